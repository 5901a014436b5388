// The hot path of `send`.
#pragma once

#include "core/core.hpp"
#include "machines/instance.hpp"

namespace kinecue::detail::machines {

/// Reports the states that a shortcut is about to leave and enter.
void report_shortcut(const Instance& machine, const Shortcut& shortcut, EventLog& events);

/// Does all that the event does, or else nothing and returns false. The machine has no flag set.
inline bool take_shortcut(Instance& machine, Name event, Core& core) {
  const Chart& chart = *machine.chart;
  const EventClass event_class = chart.events.find_quickly(event);
  if (event_class == none || chart.shortcuts.empty()) return false;
  const Shortcut shortcut = chart.shortcuts[chart.cell(machine.leaf, event_class)];
  if (shortcut.leaf == no_state) return false;
  if (core.events.mask.has(EventType::state_exited) || core.events.mask.has(EventType::state_entered)) {
    report_shortcut(machine, shortcut, core.events);
  }

  const Ticks now = machine.clock.local(core.now);
  for (const Shortcut::Addition& addition : Range{shortcut.first_addition, shortcut.additions}.of(chart.additions)) {
    machine.variables[addition.variable] += addition.amount;
  }
  for (const Shortcut::Placement& placed : Range{shortcut.first_placement, shortcut.placements}.of(chart.placements)) {
    machine.active[placed.slot] = {now, placed.state};
  }
  machine.leaf = shortcut.leaf;
  machine.last_row = shortcut.row != none ? shortcut.row : machine.last_row;
  return true;
}

}  // namespace kinecue::detail::machines
