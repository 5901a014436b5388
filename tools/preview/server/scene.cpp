#include "preview/server/scene.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <glm/gtc/quaternion.hpp>

#include "cli/run/trace.hpp"
#include "cli/text.hpp"
#include "kinecue/inspect.hpp"

namespace kinecue::previewer {
namespace {

constexpr std::chrono::seconds longest_call{5};
/// The deadline is checked between updates of this length.
constexpr Time longest_update = 0.02;
/// Data that spawns without end must not take all the computer's memory.
constexpr std::size_t most_instances = 20'000;
constexpr double role_spacing = 1.5;
constexpr int list_members = 3;
constexpr std::size_t most_drawn = 200;
constexpr std::size_t most_events = 200;

template <class Vector>
Json numbers_of(const Vector& vector) {
  Json numbers = Json::array();
  for (int index = 0; index < Vector::length(); ++index) numbers.push_back(cli::with_shortest_digits(vector[index]));
  return numbers;
}

/// The axes are the pose's own x and y, turned and scaled, so the page needs no rule of the runtime's to draw it.
Json json_of(std::string_view name, const Pose& pose) {
  return {{"name", name},
          {"position", numbers_of(pose.position)},
          {"x_axis", numbers_of(pose.orientation * glm::vec3(pose.scale.x, 0, 0))},
          {"y_axis", numbers_of(pose.orientation * glm::vec3(0, pose.scale.y, 0))},
          {"color", numbers_of(pose.color)},
          {"opacity", cli::with_shortest_digits(pose.opacity)}};
}

/// About the fixed axes X, then Y, then Z. In doubles, so that a long spin keeps its precision.
glm::quat turn_of(const glm::vec3& degrees) { return {glm::dquat(glm::radians(glm::dvec3(degrees)))}; }

}  // namespace

Data::Data(std::shared_ptr<const Library> loaded) : library(std::move(loaded)) {
  std::set<std::int32_t> types;
  for (const EffectRow& row : library->effects()) types.insert(row.res_type());
  res_types.assign(types.begin(), types.end());
}

void Deadline::check() const {
  if (std::chrono::steady_clock::now() - start_ > longest_call) {
    throw Refusal(Refusal::too_heavy, "this takes too long to play here");
  }
}

Scene::Scene(const Data& data) : world_(make_world(data)), actors_{{"target", world_.targets().create()}} {}

World Scene::make_world(const Data& data) {
  res_types_ = data.res_types;
  std::vector<BackendSlot> backends;
  for (const std::int32_t type : res_types_) backends.push_back({type, &backend_});
  World world(data.library, {.backends = backends, .prewarm = false});
  cli::StandIn::define_host_eases(world, *data.library);
  return world;
}

Target Scene::stand_in(Name role, const std::string& name) {
  const auto actor = std::ranges::find(actors_.begin() + 1, actors_.end(), name, &Actor::name);
  if (actor != actors_.end()) return actor->target;
  const Target target = world_.targets().create();
  world_.targets().set(target, "position.x", role_spacing * static_cast<double>(actors_.size()));
  actors_.push_back({name, target, role.to_string()});
  return target;
}

std::vector<Role> Scene::cast(std::span<const Name> roles, std::span<const RoleKind> kinds) {
  std::vector<Role> targets;
  for (std::size_t index = 0; index < roles.size(); ++index) {
    const Name role = roles[index];
    if (kinds[index] != RoleKind::list) {
      targets.push_back({role, stand_in(role, role.to_string())});
      continue;
    }
    for (int member = 0; member < list_members; ++member) {
      targets.push_back({role, stand_in(role, role.to_string() + '[' + std::to_string(member) + ']')});
    }
  }
  return targets;
}

void Scene::advance(Time length, const Deadline& deadline) {
  const Time end = world_.now() + length;
  do {
    deadline.check();
    if (spawned_.size() > most_instances) {
      throw Refusal(Refusal::too_heavy, "more than " + std::to_string(most_instances) + " effects are live at once");
    }
    world_.update(std::min(end - world_.now(), longest_update));
    const std::span<const Event> events = world_.events();
    for (const Event& event : events) {
      if (event.type == EventType::effect_spawned) spawned_.push_back({event.effect(), name_in(event).to_string()});
    }
    for (const Event& event : events.last(std::min(events.size(), most_events))) note(event);
    std::erase_if(spawned_, [&](const Spawned& spawned) { return !world_.effects().is_alive(spawned.effect); });
  } while (world_.now() < end);
}

void Scene::reload(const Data& data) {
  if (std::ranges::includes(res_types_, data.res_types)) {
    cli::StandIn::reload(world_, data.library);
    return;
  }
  // A world's backends are fixed, so a new `res_type` needs a new world.
  const std::vector<std::byte> snapshot = world_.save();
  world_ = make_world(data);
  if (const RestoreResult result = world_.restore(snapshot); !result) {
    throw Refusal(Refusal::too_heavy, "this cannot go on in the new data: " + std::string(result.reason));
  }
}

Name Scene::name_in(const Event& event) const {
  const bool is_of_effect = event.type == EventType::effect_spawned || event.type == EventType::effect_ended ||
                            event.type == EventType::effect_rejected;
  const std::optional<EffectRow> row = is_of_effect ? world_.library()->effect(event.name) : std::nullopt;
  return row && !row->name().empty() ? Name(row->name()) : event.name;
}

void Scene::note(const Event& event) {
  Event shown = event;
  shown.name = name_in(event);
  const auto actor = std::ranges::find(actors_.begin() + 1, actors_.end(), event.target, &Actor::target);
  if (events_.size() == most_events) events_.pop_front();
  events_.push_back(cli::json_of(shown, actor != actors_.end() ? actor->name : ""));
}

std::vector<Effect> Scene::effects() const {
  std::vector<Effect> handles;
  for (const Spawned& spawned : spawned_) handles.push_back(spawned.effect);
  return handles;
}

Json Scene::describe(const Actor& actor) const {
  const Targets& targets = world_.targets();
  const Target target = actor.target;
  Json json = json_of(actor.name, {.position = targets.get<glm::vec3>(target, "position"),
                                   .orientation = targets.get<glm::quat>(target, "orientation") *
                                                  turn_of(targets.get<glm::vec3>(target, "rotation")),
                                   .scale = targets.get<glm::vec3>(target, "scale"),
                                   .color = targets.get<glm::vec4>(target, "color"),
                                   .opacity = targets.get<float>(target, "opacity")});
  const cli::Facts facts = cli::observe(world_, target);
  json["values"] = Json::parse(cli::json_of(facts));
  Json& changed = json["changed"] = Json::array();
  for (const cli::Fact& fact : facts) {
    if (!fact.is_usual) changed.push_back(fact.key);
  }
  return json;
}

Json Scene::describe(const Spawned& spawned) const {
  Json json = json_of(spawned.name, world_.effects().pose(spawned.effect).value_or(Pose()));
  json["age"] = world_.effects().age(spawned.effect).seconds();
  const Time lifetime = inspect::lifetime(world_, spawned.effect).value_or(Time::forever());
  json["lifetime"] = lifetime != Time::forever() ? lifetime.seconds() : 0;
  return json;
}

Json Scene::frame() const {
  Json targets = Json::array();
  for (const Actor& actor : actors().first(std::min(actors_.size(), most_drawn))) targets.push_back(describe(actor));
  Json instances = Json::array();
  for (const Spawned& spawned : std::span(spawned_).last(std::min(spawned_.size(), most_drawn))) {
    instances.push_back(describe(spawned));
  }
  return {{"time", world_.now().seconds()}, {"targets", std::move(targets)}, {"effects", std::move(instances)}};
}

Json Scene::take_events() {
  Json events = Json::array();
  for (const std::string& event : std::exchange(events_, {})) events.push_back(Json::parse(event, nullptr, false));
  return events;
}

}  // namespace kinecue::previewer
