// The hot path of `send`.
#pragma once

#include "core/event_log.hpp"
#include "machines/instance.hpp"

namespace kinecue::detail::machines {

/// Null if the event needs the interpreter.
KINECUE_INLINE const Shortcut* find_shortcut(const Instance& machine, const Name& event) {
  const Chart& chart = *machine.chart;
  const EventClass event_class = chart.events.find_quickly(event);
  if (machine.flags != 0 || event_class == none || chart.shortcuts.empty()) return nullptr;
  const Shortcut& shortcut = chart.shortcuts[chart.cell(machine.leaf, event_class)];
  return shortcut.leaf != no_state ? &shortcut : nullptr;
}

inline bool reports_states(const EventLog& events) {
  return events.mask.has(EventType::state_exited) || events.mask.has(EventType::state_entered);
}

/// Reports the states that a shortcut is about to leave and enter.
void report_shortcut(const Instance& machine, const Shortcut& shortcut, EventLog& events);

KINECUE_INLINE void take_shortcut(Instance& machine, const Shortcut& shortcut, Ticks entered) {
  const Chart& chart = *machine.chart;
  Active* const active = machine.active().data();
  for (const Shortcut::Addition& addition : Range{shortcut.first_addition, shortcut.additions}.of(chart.additions)) {
    double& variable = *std::launder(reinterpret_cast<double*>(reinterpret_cast<std::byte*>(active) + addition.offset));
    variable = variable + addition.amounts[0] + addition.amounts[1] + addition.amounts[2];
  }
  for (const Shortcut::Placement& placed : Range{shortcut.first_placement, shortcut.placements}.of(chart.placements)) {
    active[placed.slot] = {entered, placed.state};
  }
  machine.leaf = shortcut.leaf;
  machine.last_row = shortcut.row != none ? shortcut.row : machine.last_row;
}

}  // namespace kinecue::detail::machines
