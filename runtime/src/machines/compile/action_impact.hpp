// What an action does that the checks of a whole machine care about.
#pragma once

#include <algorithm>
#include <cstdint>

#include "machines/compile/action_compiler.hpp"
#include "tweens/compile/tween_table.hpp"

namespace kinecue::detail::machines {

enum class Impact : std::uint8_t { nothing, queues_event, starts_tween, ends_tween };

inline Impact impact_of(const Action& action) {
  switch (action.kind) {
    case Action::Kind::raise:
    case Action::Kind::send:
      return Impact::queues_event;
    case Action::Kind::play:
      return Impact::starts_tween;
    case Action::Kind::stop:
    case Action::Kind::complete:
      return Impact::ends_tween;
    case Action::Kind::send_to_role:
    case Action::Kind::set:
    case Action::Kind::skip:
    case Action::Kind::skip_unless:
    case Action::Kind::cancel:
    case Action::Kind::emit:
    case Action::Kind::spawn:
    case Action::Kind::call:
      break;
  }
  return Impact::nothing;
}

/// Whether such an action names a tween that does not exist. It may have been meant for any, so no warning is safe.
inline bool has_unknown_tween(const Chart& chart, const ProjectView& project, Impact impact) {
  return std::ranges::any_of(chart.actions, [&](const Action& action) {
    return impact_of(action) == impact && project.tweens.find(action.name) == nullptr;
  });
}

inline bool never_ends(const Plan& plan) { return !plan.broken && plan.duration >= never; }

}  // namespace kinecue::detail::machines
