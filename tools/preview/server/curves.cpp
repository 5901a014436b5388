#include "preview/server/curves.hpp"

#include <algorithm>
#include <cstdint>
#include <set>
#include <variant>
#include <vector>

namespace kinecue::previewer {
namespace {

constexpr std::int64_t even_spans = 360;
/// A step that the even samples would cut into fewer spans than this gets as many of its own.
constexpr std::int64_t spans_of_a_step = 24;
/// Of a repeat, the ends of this many plays are sampled at its start, and as many at its end.
constexpr std::int64_t sampled_plays = 8;
constexpr std::size_t most_samples = 3'000;
constexpr std::size_t most_curves = 48;

/// Even samples miss the tick at which a step starts or ends, and that is where a curve has most of its extremes.
class SampleTimes {
 public:
  explicit SampleTimes(const Timing& timing) : last_(timing.shown.ticks()) {
    for (std::int64_t span = 0; span <= even_spans; ++span) ticks_.insert(last_ * span / even_spans);
    for (const auto& [start, end] : timing.top_plays) add_edge(end.ticks());
    // For each depth, how much later than the first the further plays of the steps around it come.
    std::vector<std::vector<std::int64_t>> shifts = {{0}};
    for (const inspect::Step& step : timing.steps) {
      shifts.resize(step.depth + 1);
      shifts.push_back(shifts_inside(step, shifts.back()));
      if (step.start > timing.shown) continue;
      for (const std::int64_t shift : shifts.back()) {
        add_edge(step.start.ticks() + shift);
        if (step.length <= timing.shown) add_edge((step.start + step.length).ticks() + shift);
      }
    }
    for (const inspect::Step& step : timing.steps) {
      if (step.start > timing.shown || step.length.ticks() > last_ / even_spans * spans_of_a_step) continue;
      for (std::int64_t span = 1; span < spans_of_a_step; ++span) {
        add(step.start.ticks() + step.length.ticks() * span / spans_of_a_step);
      }
    }
  }

  const std::set<std::int64_t>& ticks() const { return ticks_; }

 private:
  std::vector<std::int64_t> shifts_inside(const inspect::Step& step, const std::vector<std::int64_t>& around) const {
    if (step.length.ticks() > last_ || step.start.ticks() > last_ || step.length + step.gap == Time()) return around;
    const std::int64_t period = (step.length + step.gap).ticks();
    const std::int64_t further = (std::min(step.end.ticks(), last_) - step.start.ticks() - 1) / period;
    std::set<std::int64_t> all(around.begin(), around.end());
    for (const std::int64_t shift : {around.front(), around.back()}) {
      for (std::int64_t play = 0; play <= std::min(further, sampled_plays); ++play) {
        all.insert({shift + play * period, shift + (further - play) * period});
      }
    }
    return {all.begin(), all.end()};
  }

  /// The tick before it has the value that a jump leaves behind.
  void add_edge(std::int64_t tick) {
    add(tick - 1);
    add(tick);
  }

  void add(std::int64_t tick) {
    if (tick >= 0 && tick <= last_ && ticks_.size() < most_samples) ticks_.insert(tick);
  }

  std::int64_t last_;
  std::set<std::int64_t> ticks_;
};

/// As the data spells it.
const char* name_of(PropertyType type) {
  switch (type) {
    case PropertyType::float_:
      return "float";
    case PropertyType::int_:
      return "int";
    case PropertyType::vec2:
      return "vec2";
    case PropertyType::vec3:
      return "vec3";
    case PropertyType::vec4:
      return "vec4";
    case PropertyType::quat:
      return "quat";
    case PropertyType::color:
      return "color";
    case PropertyType::bool_:
      return "bool";
  }
  return "";
}

std::vector<double> read_components(const cli::Fact& fact) {
  if (const double* number = std::get_if<double>(&fact.content)) return {*number};
  if (const bool* truth = std::get_if<bool>(&fact.content)) return {*truth ? 1.0 : 0.0};
  return std::get<std::vector<double>>(fact.content);
}

struct SampledCurve {
  /// In `Cast::actors`.
  std::size_t actor;
  inspect::Property property;
  /// For each component, its samples.
  std::vector<std::vector<double>> components;
};

/// Without samples. A list has one for each member, and a role that is left out has none.
std::vector<SampledCurve> curves_of(const inspect::TweenInfo& tween, const std::vector<Actor>& actors) {
  std::vector<SampledCurve> curves;
  for (const auto& [target, property] : tween.moved) {
    const std::string_view role = target > 0 ? tween.roles[target - 1].text() : std::string_view();
    for (std::size_t actor = 0; actor < actors.size(); ++actor) {
      if (actors[actor].role == role) curves.push_back({actor, property, {}});
    }
  }
  return curves;
}

void add_samples(const Scene& scene, std::vector<SampledCurve>& curves) {
  std::vector<cli::Facts> facts(scene.cast().actors.size());
  for (SampledCurve& curve : curves) {
    cli::Facts& of_actor = facts[curve.actor];
    if (of_actor.empty()) of_actor = scene.facts_of(curve.actor);
    const std::vector<double> numbers =
        read_components(*std::ranges::find(of_actor, curve.property.name.text(), &cli::Fact::key));
    curve.components.resize(numbers.size());
    for (std::size_t index = 0; index < numbers.size(); ++index) curve.components[index].push_back(numbers[index]);
  }
}

}  // namespace

Json sample_curves(Scene& scene, const inspect::TweenInfo& tween, const Timing& timing) {
  std::vector<SampledCurve> curves = curves_of(tween, scene.cast().actors);
  Json json = {{"curves_left_out", std::max(curves.size(), most_curves) - most_curves}};
  if (curves.size() > most_curves) curves.resize(most_curves);
  std::ranges::stable_sort(curves, {}, &SampledCurve::actor);

  const Deadline deadline;
  const SampleTimes times(timing);
  for (const std::int64_t tick : times.ticks()) {
    scene.advance(Time::from_ticks(tick) - scene.world().now(), deadline);
    add_samples(scene, curves);
    json["times"].push_back(scene.world().now().seconds());
  }
  Json& listed = json["curves"] = Json::array();
  for (const SampledCurve& curve : curves) {
    listed.push_back({{"target", curve.actor},
                      {"property", curve.property.name.text()},
                      {"type", name_of(curve.property.type)},
                      {"components", curve.components}});
  }
  return json;
}

}  // namespace kinecue::previewer
