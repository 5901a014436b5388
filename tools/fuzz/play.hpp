// Plays whatever a load accepted: data that validates must not fail when it runs.
#pragma once

#include <string_view>
#include <vector>

#include "checks.hpp"
#include "kinecue/kinecue.hpp"

namespace kinecue::fuzz {

/// Errors that say the data asked for something that is not there. The others are the game's, or cut off a runaway.
inline void require_no_unknown_names(const World& world) {
  for (const Event& event : world.events()) {
    const bool is_unknown = event.type == EventType::error && event.reason == Reason::unknown;
    require(!is_unknown, "every name of a loaded project is found", event.message);
  }
}

/// A list gets two members.
inline std::vector<Role> cast(World& world, const std::vector<detail::RoleDef>& roles) {
  std::vector<Role> given;
  for (const detail::RoleDef& role : roles) {
    for (int member = 0; member < (role.kind == RoleKind::list ? 2 : 1); ++member) {
      given.push_back({role.name.text, world.targets().create()});
    }
  }
  return given;
}

/// Starts each tween and machine on a target of its own, sends each machine its events, and runs a few frames.
inline void play(const LoadResult& loaded) {
  if (!loaded) return;
  const detail::Definitions& definitions = detail::definitions_of(*loaded.library);
  World world(loaded.library, {.prewarm = false});
  for (const detail::Word& ease : definitions.host_eases) world.tweens().set_ease(ease.text, [](float u) { return u; });
  for (const detail::Word& action : definitions.host_actions)
    world.machines().set_action(action.text, [](const HostCall&) {});
  for (const detail::Word& guard : definitions.host_guards) {
    world.machines().set_guard(guard.text, [](const HostCall&) { return true; });
  }

  for (const detail::TweenDef& tween : definitions.tweens) {
    const std::vector<Role> roles = cast(world, tween.roles);
    world.tweens().play(tween.name.text, world.targets().create(), {.roles = roles});
  }
  for (const detail::MachineDef& def : definitions.machines) {
    const std::vector<Role> roles = cast(world, def.roles);
    const Machine machine = world.machines().start(def.root.name.text, world.targets().create(), {.roles = roles});
    if (def.events) {
      for (const detail::EventDef& event : *def.events) world.machines().send(machine, event.name.text);
      continue;
    }
    for (const detail::TransitionDef& row : def.transitions) {
      if (!row.events.empty()) world.machines().send(machine, row.events.front().text, {{"damage", 2}});
    }
  }
  for (const double seconds : {0.001, 0.05, 0.25}) {
    world.update(seconds);
    require_no_unknown_names(world);
  }
}

}  // namespace kinecue::fuzz
