#include "preview/server/take.hpp"

#include <algorithm>
#include <utility>

#include "preview/server/curves.hpp"
#include "preview/server/steps.hpp"
#include "preview/server/timing.hpp"

namespace kinecue::previewer {
namespace {

constexpr Scene::Reporting listed_events = {EventMask::all(), 1'000};

Json fields_of_a_take(const Request& request) {
  return request.only({"name", "params", "absent", "counts", "places", "seed"});
}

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

/// Only the default as it is `written` tells a boolean or a colour from numbers.
Json describe_parameter(const Parameter& parameter, const inspect::Node& written) {
  const Value& value = parameter.value;
  const Json numbers = std::vector<double>(value.numbers.begin(), value.numbers.begin() + value.size);
  return {{"name", parameter.name.text()},
          {"value", written.type == inspect::Node::Type::boolean ? Json(written.number != 0) : numbers},
          {"is_color", written.text.starts_with('#')}};
}

/// Why a play that has just been asked for gave no playback.
std::string refusal_in(const World& world) {
  const std::span<const Event> events = world.pending_events();
  const auto error = std::ranges::find(events, EventType::error, &Event::type);
  return error != events.end() ? std::string(error->message) : "the play was refused";
}

Json describe_actor(const Actor& actor) {
  const bool is_absolute = actor.footing != Footing::made_up && actor.footing != Footing::relative;
  return {{"name", actor.name},
          {"role", actor.role},
          {"place", json_of(actor.place)},
          {"is_in_row", actor.is_in_row},
          {"counts_from", json_of(is_absolute ? glm::dvec3(0) : actor.place)}};
}

bool draws_chance(const inspect::Node& node) {
  if (node.key == "description") return false;
  return node.key == "shake" || node.text.find("random") != std::string::npos ||
         node.text.find("pick") != std::string::npos || std::ranges::any_of(node.children, draws_chance);
}

}  // namespace

Take::Take(Data data, const Request& request)
    : data_(std::move(data)),
      name_(request.text("name")),
      info_(find_tween(data_, name_)),
      parameters_(parameters_for(info_, request)),
      cast_(cast_tween(*data_.library, name_, request)),
      seed_(request.seed()),
      asked_(fields_of_a_take(request)) {
  start();
}

bool Take::is_asked_for(const Request& request) const { return asked_ == fields_of_a_take(request); }

Playback Take::start(bool keep) {
  scene_ = std::make_unique<Scene>(data_, cast_, seed_, listed_events);
  return scene_->world().tweens().play(name_, scene_->target(0),
                                       {.with = parameters_, .roles = scene_->roles(), .keep = keep});
}

Json Take::describe_roles(const inspect::Node& marks) const {
  Json roles = Json::array();
  for (std::size_t index = 0; index < info_.roles.size(); ++index) {
    const std::string_view role = info_.roles[index].text();
    if (info_.role_kinds[index] == RoleKind::optional) roles.push_back({{"name", role}});
    if (info_.role_kinds[index] == RoleKind::list)
      roles.push_back({{"name", role}, {"count", staged_count(marks[role])}});
  }
  return roles;
}

Json Take::describe() {
  const Playback playback = start(/*keep=*/true);
  // Frames come from `scene_`, so it must never be one that measuring has used, even if that throws.
  const std::unique_ptr<Scene> trial = std::move(scene_);
  start();
  const std::string refusal = playback ? std::string() : refusal_in(trial->world());
  const Timing timing = measure(*trial, playback);
  const inspect::Node written = inspect::data(*data_.library, inspect::Kind::tween, name_);
  Json json = {{"name", name_},
               {"description", written["description"].text},
               {"refusal", refusal},
               {"duration", seconds_of(timing.duration)},
               {"lasts_longer", timing.lasts_longer},
               {"shown", timing.shown.seconds()},
               {"steps", list_steps(timing, info_, cast_)},
               {"stage", cast_.stage},
               {"roles", describe_roles(written["stage"]["roles"])}};
  json.update(sample_curves(*scene_, info_, timing));
  json["events"] = scene_->take_lines();
  // The tween of a spawned effect may draw chance too.
  json["has_chance"] = draws_chance(written) || std::ranges::any_of(timing.steps, [](const inspect::Step& step) {
                         return step.data["spawn"] || draws_chance(step.data);
                       });
  Json& targets = json["targets"] = Json::array();
  for (const Actor& actor : cast_.actors) targets.push_back(describe_actor(actor));
  Json& parameters = json["params"] = Json::array();
  for (const Parameter& parameter : info_.parameters) {
    parameters.push_back(describe_parameter(parameter, written["params"][parameter.name.text()]));
  }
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
