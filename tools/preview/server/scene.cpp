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
constexpr std::size_t most_drawn_targets = 1'000;
constexpr std::size_t most_drawn_effects = 200;
/// A runaway's error comes after all its events, and is the one line that explains them.
constexpr std::size_t room_for_errors = 20;

template <class Vector>
Json numbers_of(const Vector& vector) {
  Json numbers = Json::array();
  for (int index = 0; index < Vector::length(); ++index) numbers.push_back(cli::with_shortest_digits(vector[index]));
  return numbers;
}

/// The axes are the pose's own, turned and scaled, so the page needs no rule of the runtime's to draw it.
Json describe_pose(std::string_view name, const Pose& pose) {
  return {{"name", name},
          {"position", numbers_of(pose.position)},
          {"x_axis", numbers_of(pose.orientation * glm::vec3(pose.scale.x, 0, 0))},
          {"y_axis", numbers_of(pose.orientation * glm::vec3(0, pose.scale.y, 0))},
          {"z_axis", numbers_of(pose.orientation * glm::vec3(0, 0, pose.scale.z))},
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

Scene::Scene(const Data& data, Cast cast, std::uint64_t seed, const Reporting& reporting)
    : seed_(seed), reporting_(reporting), world_(make_world(data)), cast_(std::move(cast)) {
  for (const Actor& actor : cast_.actors) targets_.push_back(set_up(actor, world_.targets().create()));
}

World Scene::make_world(const Data& data) {
  res_types_ = data.res_types;
  std::vector<BackendSlot> backends;
  for (const std::int32_t type : res_types_) backends.push_back({type, &backend_});
  World world(data.library, {.backends = backends, .prewarm = false, .seed = seed_, .events = reporting_.types});
  cli::StandIn::define_host_eases(world, *data.library);
  return world;
}

Target Scene::set_up(const Actor& actor, Target target) {
  world_.targets().set(target, "position", glm::vec3(actor.start()));
  for (const auto& [property, value] : actor.values.items()) {
    world_.targets().set(target, property, value_of(property, value));
  }
  return target;
}

std::optional<std::size_t> Scene::find(std::string_view name) const {
  const auto actor = std::ranges::find(cast_.actors, name, &Actor::name);
  return actor != cast_.actors.end() ? std::optional<std::size_t>(actor - cast_.actors.begin()) : std::nullopt;
}

void Scene::move(std::string_view name, const glm::dvec3& place) {
  const std::optional<std::size_t> actor = find(name);
  if (actor) world_.targets().set(targets_[*actor], "position", glm::vec3(place - cast_.actors[*actor].origin()));
}

std::vector<Role> Scene::roles() const {
  std::vector<Role> given;
  for (std::size_t actor = 1; actor < targets_.size(); ++actor)
    given.push_back({cast_.actors[actor].role, targets_[actor]});
  return given;
}

Target Scene::admit(const Actor& actor) {
  const std::optional<std::size_t> known = find(actor.name);
  if (!known) {
    cast_.actors.push_back(actor);
    return targets_.emplace_back(set_up(actor, world_.targets().create()));
  }
  const Actor before = std::exchange(cast_.actors[*known], actor);
  return before.starts_like(actor) ? targets_[*known] : set_up(actor, targets_[*known]);
}

void Scene::advance(Time length, const Deadline& deadline) {
  const Time end = world_.now() + length;
  do {
    deadline.check();
    if (spawned_.size() > most_instances) {
      throw Refusal(Refusal::too_heavy, "more than " + std::to_string(most_instances) + " effects are live at once");
    }
    world_.update(std::min(end - world_.now(), longest_update));
    hear(world_.events());
    heard_ = 0;
    std::erase_if(spawned_, [&](const Spawned& spawned) { return !world_.effects().is_alive(spawned.effect); });
  } while (world_.now() < end);
}

void Scene::reload(const Data& data, const std::function<void()>& connect) {
  if (std::ranges::includes(res_types_, data.res_types)) {
    connect();
    cli::StandIn::reload(world_, data.library);
    return;
  }
  // A world's backends are fixed, so a new `res_type` needs a new world.
  const Saved saved = save();
  world_ = make_world(data);
  connect();
  restore(saved);
}

Scene::Saved Scene::save() {
  hear(world_.pending_events());
  return {world_.save(), spawned_, heard_};
}

void Scene::restore(const Saved& saved) {
  if (const RestoreResult result = world_.restore(saved.world); !result) {
    throw Refusal(Refusal::too_heavy, "this cannot go on in the new data: " + std::string(result.reason));
  }
  spawned_ = saved.spawned;
  heard_ = saved.heard;
}

Name Scene::name_in(const Event& event) const {
  const bool is_of_effect = event.type == EventType::effect_spawned || event.type == EventType::effect_ended ||
                            event.type == EventType::effect_rejected;
  const std::optional<EffectRow> row = is_of_effect ? world_.library()->effect(event.name) : std::nullopt;
  return row && !row->name().empty() ? Name(row->name()) : event.name;
}

bool Scene::has_room_for_line(bool is_error) {
  const bool has_room = lines_.size() < reporting_.most_lines + (is_error ? room_for_errors : 0);
  if (!has_room) ++lines_left_out_;
  return has_room;
}

void Scene::hear(std::span<const Event> events) {
  for (; heard_ < events.size(); ++heard_) {
    Event event = events[heard_];
    event.name = name_in(event);
    if (event.type == EventType::effect_spawned) spawned_.push_back({event.effect(), event.name.to_string()});
    if (!has_room_for_line(event.type == EventType::error)) continue;
    const auto actor = static_cast<std::size_t>(std::ranges::find(targets_, event.target) - targets_.begin());
    const bool is_role = actor > 0 && actor < targets_.size();
    lines_.push_back(Json::parse(cli::json_of(event, is_role ? cast_.actors[actor].name : "")));
  }
}

void Scene::note(Json line) {
  hear(world_.pending_events());
  if (has_room_for_line()) lines_.push_back(std::move(line));
}

Json Scene::take_lines() {
  hear(world_.pending_events());
  if (const std::size_t more = std::exchange(lines_left_out_, 0); more > 0) {
    lines_.push_back(notice(world_.now(), "Left out: " + cli::counted(more, "more event") + "."));
  }
  return std::exchange(lines_, Json::array());
}

std::vector<Effect> Scene::effects() const {
  std::vector<Effect> handles;
  for (const Spawned& spawned : spawned_) handles.push_back(spawned.effect);
  return handles;
}

cli::Facts Scene::facts_of(std::size_t actor) const {
  cli::Facts facts = cli::observe(world_, targets_[actor]);
  const Actor& placed = cast_.actors[actor];
  if (placed.footing != Footing::made_up) return facts;
  auto& position = std::get<std::vector<double>>(std::ranges::find(facts, "position", &cli::Fact::key)->content);
  for (int axis = 0; axis < 3; ++axis) {
    double& number = position[static_cast<std::size_t>(axis)];
    number = cli::with_shortest_digits(
        static_cast<float>(number - cli::with_shortest_digits(static_cast<float>(placed.place[axis]))));
  }
  return facts;
}

Json Scene::describe(std::size_t actor) const {
  const Targets& targets = world_.targets();
  const Target target = targets_[actor];
  const Actor& placed = cast_.actors[actor];
  Json json =
      describe_pose(placed.name, {.position = targets.get<glm::vec3>(target, "position") + glm::vec3(placed.origin()),
                                  .orientation = targets.get<glm::quat>(target, "orientation") *
                                                 turn_of(targets.get<glm::vec3>(target, "rotation")),
                                  .scale = targets.get<glm::vec3>(target, "scale"),
                                  .color = targets.get<glm::vec4>(target, "color"),
                                  .opacity = targets.get<float>(target, "opacity")});
  json["role"] = placed.role;
  json["size"] = placed.size;
  json["layer"] = placed.layer;
  const cli::Facts facts = facts_of(actor);
  json["values"] = Json::parse(cli::json_of(facts));
  Json& changed = json["changed"] = Json::array();
  for (const cli::Fact& fact : facts) {
    if (!fact.is_usual) changed.push_back(fact.key);
  }
  return json;
}

Json Scene::describe(const Spawned& spawned) const {
  Json json = describe_pose(spawned.name, world_.effects().pose(spawned.effect).value_or(Pose()));
  json["age"] = world_.effects().age(spawned.effect).seconds();
  const Time lifetime = inspect::lifetime(world_, spawned.effect).value_or(Time::forever());
  json["lifetime"] = lifetime != Time::forever() ? lifetime.seconds() : 0;
  return json;
}

Json Scene::frame() const {
  Json targets = Json::array();
  for (std::size_t actor = 0; actor < std::min(targets_.size(), most_drawn_targets); ++actor)
    targets.push_back(describe(actor));
  Json instances = Json::array();
  for (const Spawned& spawned : std::span(spawned_).last(std::min(spawned_.size(), most_drawn_effects))) {
    if (world_.effects().is_alive(spawned.effect)) instances.push_back(describe(spawned));
  }
  const std::size_t left_out =
      targets_.size() - targets.size() + std::max(spawned_.size(), most_drawn_effects) - most_drawn_effects;
  return {{"time", world_.now().seconds()},
          {"targets", std::move(targets)},
          {"effects", std::move(instances)},
          {"left_out", left_out}};
}

Json notice(Time time, const std::string& message) {
  return {{"t", time.seconds()}, {"type", "notice"}, {"name", ""}, {"message", message}};
}

}  // namespace kinecue::previewer
