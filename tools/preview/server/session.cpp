#include "preview/server/session.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "preview/server/chart.hpp"

namespace kinecue::previewer {
namespace {

constexpr double longest_step = 1;
constexpr std::size_t most_spawned_at_once = 100;
/// Pools fill over several steps, so that a large table opens at once.
constexpr std::size_t prewarmed_per_step = 5'000;

/// Spawns are spread like the seeds of a sunflower, so that each can be seen.
glm::vec3 place_of(std::size_t spawn) {
  constexpr std::size_t places = 24;
  constexpr double golden_angle = 2 * std::numbers::pi * (2 - std::numbers::phi);
  const auto index = static_cast<double>(spawn % places);
  const double radius = 0.4 * std::sqrt(index);
  return {1.6 * radius * std::cos(index * golden_angle), 0.7 * radius * std::sin(index * golden_angle), 0};
}

/// The page gives every number with every event, but a machine that declares its events refuses the others' numbers.
bool goes_with(const inspect::MachineInfo& machine, Name event, Name number) {
  if (!machine.declared_events) return true;
  const auto found = std::ranges::find(*machine.declared_events, event, &inspect::MachineInfo::DeclaredEvent::name);
  return found != machine.declared_events->end() && std::ranges::count(found->numbers, number) > 0;
}

/// Stand-ins for the roles of the row's tween.
std::vector<Role> cast_for_effect(Scene& scene, Name row) {
  const Library& library = *scene.world().library();
  const inspect::Node name = inspect::data(library, inspect::Kind::effect, row)["tween"];
  const std::optional<inspect::TweenInfo> tween = inspect::tween(library, name.text);
  return tween ? scene.cast(tween->roles, tween->role_kinds) : std::vector<Role>();
}

Json playing_tweens(const World& world, std::span<const Name> tweens, Target target) {
  std::set<std::string_view> names;
  for (const Name tween : tweens) {
    if (world.tweens().count({.tween = tween, .target = target}) > 0) names.insert(tween.text());
  }
  return names;
}

}  // namespace

Session::Session(const Data& data, const Request& request) : scene_(data), machine_name_(request.text("machine")) {
  if (machine_name_.empty()) return;
  info_ = find_machine(*data.library, machine_name_);
  supply_guards(*data.library);
  start_machine();
}

void Session::start_machine() {
  const std::vector<Role> roles = scene_.cast(info_->roles, info_->role_kinds);
  machine_ = scene_.world().machines().start(machine_name_, scene_.actors().front().target, {.roles = roles});
}

void Session::supply_guards(const Library& library) {
  for (const inspect::Definition& guard : inspect::definitions(library, inspect::Kind::host_guard)) {
    scene_.world().machines().set_guard(guard.name, [this, name = std::string(guard.name)](const HostCall& /*call*/) {
      return true_guards_.contains(name);
    });
  }
}

void Session::reload(const Data& data) {
  scene_.reload(data);
  info_ = inspect::machine(*data.library, machine_name_);
  supply_guards(*data.library);
  // The save before may have removed the machine, and this one brought it back.
  if (info_ && !scene_.world().machines().is_alive(machine_)) start_machine();
}

void Session::drive_machine(const Request& request) {
  const std::vector<std::string_view> guards = request.texts("guards");
  true_guards_ = std::set<std::string>(guards.begin(), guards.end());

  Machines& machines = scene_.world().machines();
  if (const std::vector<Variable> values = request.variables("set"); !values.empty()) machines.set(machine_, values);
  if (const std::string_view event = request.text("send"); !event.empty()) {
    std::vector<Number> numbers;
    for (const Variable& number : request.variables("with")) {
      if (goes_with(*info_, event, number.name)) numbers.emplace_back(number.name, number.value);
    }
    machines.send(machine_, event, numbers);
  }
}

void Session::drive_effects(const Request& request) {
  Effects& effects = scene_.world().effects();
  effects.prewarm(prewarmed_per_step);

  const std::vector<Effect> live = scene_.effects();
  if (live.empty()) spawns_ = 0;
  if (request.text("stop") == "all") {
    for (const Effect effect : live) effects.stop(effect);
  }
  const std::size_t count = request.count("count", most_spawned_at_once);
  if (count == 0) return;
  const std::string_view row = request.text("spawn");
  const std::vector<Role> roles = cast_for_effect(scene_, row);
  for (std::size_t spawn = 0; spawn < count; ++spawn) {
    effects.spawn(row, {.position = place_of(spawns_++), .roles = roles});
  }
}

Json Session::observe_machine() const {
  const World& world = scene_.world();
  if (!world.machines().is_alive(machine_)) return nullptr;
  const std::optional<std::size_t> last_row = inspect::last_row(world, machine_);
  Json json = {{"finished", world.machines().is_finished(machine_)},
               {"playing", playing_tweens(world, info_->tweens, scene_.actors().front().target)},
               {"last_row", last_row ? Json(*last_row) : Json()}};
  Json& leaves = json["leaves"] = Json::array();
  for (const Name state : world.machines().current_states(machine_)) leaves.push_back(state.text());
  Json& variables = json["variables"] = Json::array();
  for (const Variable& variable : world.machines().variables(machine_)) {
    if (variables.size() == Request::most_rows) break;
    const Json value = variable.is_boolean ? Json(variable.value != 0) : Json(variable.value);
    variables.push_back({{"name", variable.name.text()}, {"value", value}});
  }
  return json;
}

Json Session::observe_pool(std::string_view name) const {
  const std::optional<PoolCounters> counters = scene_.world().effects().counters(name);
  if (!counters) return nullptr;
  const inspect::PoolInfo load = *inspect::pool(scene_.world(), name);
  return {{"live", counters->live},         {"lingering", load.lingering},
          {"free", counters->free},         {"created", counters->created},
          {"peak", counters->peak},         {"stolen", counters->stolen},
          {"rejected", counters->rejected}, {"live_in_group", load.live_in_group}};
}

Json Session::step(const Request& request) {
  const Time dt = request.number("dt", 0, longest_step);
  const std::vector<std::string_view> watched = request.texts("pools");
  if (machine_name_.empty()) {
    drive_effects(request);
  } else {
    drive_machine(request);
  }
  scene_.advance(dt, Deadline());

  Json frame = scene_.frame();
  frame["events"] = scene_.take_events();
  frame["machine"] = observe_machine();
  const PrewarmProgress progress = scene_.world().effects().prewarm_progress();
  frame["prewarm"] = {{"done", progress.done}, {"total", progress.total}};
  Json& pools = frame["pools"] = Json::array();
  for (const std::string_view name : watched) pools.push_back(observe_pool(name));
  return frame;
}

}  // namespace kinecue::previewer
