#include "preview/server/take.hpp"

#include <algorithm>
#include <utility>
#include <variant>

#include "cli/run/observation.hpp"
#include "library/tables.hpp"
#include "preview/server/steps.hpp"

namespace kinecue::previewer {
namespace {

constexpr std::int64_t curve_spans = 360;
constexpr std::size_t most_curves = 48;
/// An endless tween is shown for this many plays of its repeats, and for no less than `least_of_endless`.
constexpr std::int64_t endless_plays = 4;
constexpr Time least_of_endless = 1;

std::uint32_t find_tween(const Data& data, std::string_view name) {
  const std::uint32_t index = detail::Tables::of(*data.library).catalog.tweens.find(name);
  if (index == detail::none) throw Refusal(Refusal::not_found, "there is no tween named " + detail::quote(name));
  return index;
}

/// Those that the tween lacks are dropped: a save may have removed one that the page still has a value for.
std::vector<Parameter> parameters_for(const detail::Plan& plan, const Request& request) {
  std::vector<Parameter> parameters;
  for (const Parameter& given : request.parameters("params")) {
    const std::uint32_t index = plan.find_parameter(given.name.hash());
    if (index != detail::none) parameters.push_back({plan.parameters[index].name, given.value});
  }
  return parameters;
}

Json describe_parameter(const detail::Plan::Parameter& parameter) {
  const Value& value = parameter.initial.value;
  return {{"name", parameter.name.text()},
          {"value", std::vector<double>(value.numbers.begin(), value.numbers.begin() + value.size)}};
}

std::vector<double> read_components(const cli::Fact& fact) {
  if (const double* number = std::get_if<double>(&fact.content)) return {*number};
  return std::get<std::vector<double>>(fact.content);
}

struct SampledCurve {
  std::uint32_t role;
  const detail::Property* property;
  /// For each component, its samples.
  std::vector<std::vector<double>> components;
};

void add_samples(const Scene& scene, std::vector<SampledCurve>& curves) {
  std::vector<cli::Facts> facts(scene.actors().size());
  for (SampledCurve& curve : curves) {
    cli::Facts& of_role = facts[curve.role];
    if (of_role.empty()) of_role = cli::observe(scene.world(), scene.actors()[curve.role].target);
    const std::vector<double> numbers =
        read_components(*std::ranges::find(of_role, std::string_view(curve.property->name), &cli::Fact::key));
    curve.components.resize(numbers.size());
    for (std::size_t index = 0; index < numbers.size(); ++index) curve.components[index].push_back(numbers[index]);
  }
}

}  // namespace

Take::Take(Data data, const Request& request)
    : data_(std::move(data)),
      index_(find_tween(data_, request.text("name"))),
      plan_(detail::Tables::of(*data_.library).tweens[index_]),
      parameters_(parameters_for(plan_, request)) {
  start();
}

bool Take::is_asked_for(const Request& request) const {
  return plan_.name == request.text("name") &&
         std::ranges::equal(parameters_, parameters_for(plan_, request), [](const auto& left, const auto& right) {
           return left.name == right.name && left.value == right.value;
         });
}

void Take::start() {
  scene_ = std::make_unique<Scene>(data_);
  const std::vector<Role> roles = scene_->cast(plan_.roles);
  World& world = scene_->world();
  world.tweens().play(plan_.name, scene_->actors().front().target, {.with = parameters_, .roles = roles});
  for (const Event& event : world.pending_events()) {
    const bool is_of_parameter = event.type == EventType::error && event.reason == Reason::bad_argument;
    if (is_of_parameter) throw Refusal(Refusal::bad_request, std::string(event.message));
  }
}

Time Take::shown_length() const {
  const detail::Ticks most = Time(longest).ticks();
  if (plan_.duration < detail::never) return Time::from_ticks(std::min(plan_.duration, most));
  detail::Ticks latest_start = 0;
  for (const detail::Track& track : plan_.tracks) latest_start = std::max(latest_start, track.first_start);
  for (const detail::Cue& cue : plan_.cues) latest_start = std::max(latest_start, cue.first_time);
  detail::Ticks period = 0;
  for (const detail::Timeline& timeline : plan_.timelines) {
    if (timeline.plays >= detail::never) period = std::clamp(timeline.period, period, std::max(period, most));
  }
  const detail::Ticks length = std::max(endless_plays * period, std::min(latest_start, most) + period);
  return Time::from_ticks(std::clamp(length, least_of_endless.ticks(), most));
}

Json Take::sample_curves() {
  const detail::PropertyTable& properties = detail::Tables::of(*data_.library).properties;
  std::vector<SampledCurve> curves;
  for (const detail::Slot& slot : std::span(plan_.slots).first(std::min(plan_.slots.size(), most_curves))) {
    curves.push_back({slot.role, &properties[properties.find_key(slot.property_key)], {}});
  }
  std::ranges::stable_sort(curves, {}, &SampledCurve::role);

  start();
  const Deadline deadline;
  const detail::Ticks length = shown_length().ticks();
  for (std::int64_t sample = 0; sample <= curve_spans; ++sample) {
    scene_->advance(Time::from_ticks(length * sample / curve_spans) - scene_->world().now(), deadline);
    add_samples(*scene_, curves);
  }

  Json json = Json::array();
  for (const SampledCurve& curve : curves) {
    json.push_back({{"target", curve.role},
                    {"property", std::string_view(curve.property->name)},
                    {"type", detail::name_of(curve.property->type)},
                    {"components", curve.components}});
  }
  return json;
}

Json Take::describe() {
  const detail::Tables& tables = detail::Tables::of(*data_.library);
  const detail::TweenDef& tween = tables.definitions->tweens[index_];
  Json json = {{"name", tween.name.text},
               {"description", tween.step.description},
               {"duration", plan_.duration < detail::never ? Json(detail::to_seconds(plan_.duration)) : Json()},
               {"shown", shown_length().seconds()},
               {"steps", list_steps(tables, tween)},
               {"curves", sample_curves()}};
  json["curves_left_out"] = plan_.slots.size() - json["curves"].size();
  json["events"] = scene_->take_events();
  Json& targets = json["targets"] = Json::array();
  for (const Scene::Actor& actor : scene_->actors()) targets.push_back(actor.name);
  Json& parameters = json["params"] = Json::array();
  for (const auto& parameter : plan_.parameters) parameters.push_back(describe_parameter(parameter));
  Json& eases = json["host_eases"] = Json::array();
  for (const Name ease : plan_.host_eases) eases.push_back(ease.text());
  return json;
}

Json Take::frame_at(Time time) {
  if (time < scene_->world().now()) start();
  scene_->advance(time - scene_->world().now(), Deadline());
  return scene_->frame();
}

}  // namespace kinecue::previewer
