#include "preview/server/take.hpp"

#include <algorithm>
#include <utility>
#include <variant>

#include "cli/run/observation.hpp"
#include "preview/server/steps.hpp"

namespace kinecue::previewer {
namespace {

constexpr std::int64_t curve_spans = 360;
constexpr std::size_t most_curves = 48;
/// An endless tween is shown for this many plays of its repeats, and for no less than `least_of_endless`.
constexpr std::int64_t endless_plays = 4;
constexpr Time least_of_endless = 1;

inspect::TweenInfo find_tween(const Data& data, std::string_view name) {
  std::optional<inspect::TweenInfo> found = inspect::tween(*data.library, name);
  if (!found) throw Refusal::unknown("tween", name);
  return std::move(*found);
}

/// Those that the tween lacks are dropped: a save may have removed one that the page still has a value for.
std::vector<Parameter> parameters_for(const inspect::TweenInfo& tween, const Request& request) {
  std::vector<Parameter> parameters;
  for (const Parameter& given : request.parameters("params")) {
    const auto known = std::ranges::find(tween.parameters, given.name, &Parameter::name);
    if (known != tween.parameters.end()) parameters.push_back({known->name, given.value});
  }
  return parameters;
}

Json describe_parameter(const Parameter& parameter) {
  const Value& value = parameter.value;
  return {{"name", parameter.name.text()},
          {"value", std::vector<double>(value.numbers.begin(), value.numbers.begin() + value.size)}};
}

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
  }
  return "";
}

Time shown_length(Time duration, std::span<const inspect::Step> steps) {
  const Time most = Take::longest;
  if (duration != Time::forever()) return std::min(duration, most);

  Time latest_start;
  Time period;
  for (const inspect::Step& step : steps) {
    const inspect::Node& data = step.data;
    const bool does_something = !data["wait"] && !data["sequence"] && !data["parallel"] && !data["play"];
    if (does_something) latest_start = std::max(latest_start, std::min(step.start, most));
    if (data["repeat"].text == "forever" && step.length != Time::forever()) {
      period = std::max(period, std::min(step.length + data["repeat_delay"].number, most));
    }
  }
  const Time length = std::max(Time::from_ticks(endless_plays * period.ticks()), latest_start + period);
  return std::clamp(length, least_of_endless, most);
}

std::vector<double> read_components(const cli::Fact& fact) {
  if (const double* number = std::get_if<double>(&fact.content)) return {*number};
  return std::get<std::vector<double>>(fact.content);
}

struct SampledCurve {
  std::size_t role;
  inspect::Property property;
  /// For each component, its samples.
  std::vector<std::vector<double>> components;
};

void add_samples(const Scene& scene, std::vector<SampledCurve>& curves) {
  std::vector<cli::Facts> facts(scene.actors().size());
  for (SampledCurve& curve : curves) {
    cli::Facts& of_role = facts[curve.role];
    if (of_role.empty()) of_role = cli::observe(scene.world(), scene.actors()[curve.role].target);
    const std::vector<double> numbers =
        read_components(*std::ranges::find(of_role, curve.property.name.text(), &cli::Fact::key));
    curve.components.resize(numbers.size());
    for (std::size_t index = 0; index < numbers.size(); ++index) curve.components[index].push_back(numbers[index]);
  }
}

}  // namespace

Take::Take(Data data, const Request& request)
    : data_(std::move(data)),
      name_(request.text("name")),
      info_(find_tween(data_, name_)),
      parameters_(parameters_for(info_, request)) {
  start();
}

bool Take::is_asked_for(const Request& request) const {
  return name_ == request.text("name") &&
         std::ranges::equal(parameters_, parameters_for(info_, request), [](const auto& left, const auto& right) {
           return left.name == right.name && left.value == right.value;
         });
}

void Take::start() {
  scene_ = std::make_unique<Scene>(data_);
  const std::vector<Role> roles = scene_->cast(info_.roles);
  World& world = scene_->world();
  world.tweens().play(name_, scene_->actors().front().target, {.with = parameters_, .roles = roles});
  for (const Event& event : world.pending_events()) {
    const bool is_of_parameter = event.type == EventType::error && event.reason == Reason::bad_argument;
    if (is_of_parameter) throw Refusal(Refusal::bad_request, std::string(event.message));
  }
}

Json Take::sample_curves(Time length) {
  std::vector<SampledCurve> curves;
  for (const auto& moved : std::span(info_.moved).first(std::min(info_.moved.size(), most_curves))) {
    curves.push_back({moved.target, moved.property, {}});
  }
  std::ranges::stable_sort(curves, {}, &SampledCurve::role);

  start();
  const Deadline deadline;
  for (std::int64_t sample = 0; sample <= curve_spans; ++sample) {
    scene_->advance(Time::from_ticks(length.ticks() * sample / curve_spans) - scene_->world().now(), deadline);
    add_samples(*scene_, curves);
  }

  Json json = Json::array();
  for (const SampledCurve& curve : curves) {
    json.push_back({{"target", curve.role},
                    {"property", curve.property.name.text()},
                    {"type", name_of(curve.property.type)},
                    {"components", curve.components}});
  }
  return json;
}

Json Take::describe() {
  const std::vector<inspect::Step> steps = inspect::steps(*data_.library, name_);
  const Time shown = shown_length(info_.duration, steps);
  Json json = {{"name", name_},
               {"description", steps.front().data["description"].text},
               {"duration", seconds_of(info_.duration)},
               {"shown", shown.seconds()},
               {"steps", list_steps(steps)},
               {"curves", sample_curves(shown)}};
  json["curves_left_out"] = info_.moved.size() - json["curves"].size();
  json["events"] = scene_->take_events();
  Json& targets = json["targets"] = Json::array();
  for (const Scene::Actor& actor : scene_->actors()) targets.push_back(actor.name);
  Json& parameters = json["params"] = Json::array();
  for (const auto& parameter : info_.parameters) parameters.push_back(describe_parameter(parameter));
  Json& eases = json["host_eases"] = Json::array();
  for (const Name ease : info_.host_eases) eases.push_back(ease.text());
  return json;
}

Json Take::frame_at(Time time) {
  if (time < scene_->world().now()) start();
  scene_->advance(time - scene_->world().now(), Deadline());
  return scene_->frame();
}

}  // namespace kinecue::previewer
