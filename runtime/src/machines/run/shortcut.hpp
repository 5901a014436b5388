// Takes a chart's shortcuts: the fast path of `send`, for events that need no interpreter.
#pragma once

#include "core/event_log.hpp"
#include "machines/run/live_machine.hpp"

namespace kinecue::detail::machines {

/// Points the machine at the shortcuts of its leaf, if it may take any now.
inline void enable_shortcuts(LiveMachine& machine) {
  const Chart& chart = *machine.chart;
  if (machine.flags != 0 || chart.shortcut_table.empty()) return;
  machine.shortcut_key = chart.shortcut_key;
  machine.shortcuts = &chart.shortcut_table[machine.leaf * chart.shortcut_key.count()];
}

/// Null if the event needs the interpreter, or the machine's shortcuts are not enabled.
KINECUE_INLINE const Shortcut* find_shortcut(const LiveMachine& machine, const Name& event) {
  if (machine.shortcuts == nullptr) return nullptr;
  const Shortcut* shortcut = machine.shortcuts[machine.shortcut_key.of(event.hash())];
  return shortcut != nullptr && shortcut->event_hash == event.hash() ? shortcut : nullptr;
}

inline bool reports_states(const EventLog& events) {
  return events.mask.has(EventType::state_exited) || events.mask.has(EventType::state_entered);
}

/// Reports the states that a shortcut is about to leave and enter.
void report_shortcut(const LiveMachine& machine, const Shortcut& shortcut, EventLog& events);

KINECUE_INLINE void take_shortcut(LiveMachine& machine, const Shortcut& shortcut, Ticks entered) {
  StateSlot* const slots = machine.block;
  for (const Shortcut::Addition& addition : shortcut.additions) {
    double& variable = *std::launder(reinterpret_cast<double*>(reinterpret_cast<std::byte*>(slots) + addition.offset));
    variable = variable + addition.amounts[0] + addition.amounts[1] + addition.amounts[2];
  }
  for (const Shortcut::SlotWrite& write : shortcut.slot_writes) slots[write.slot] = {entered, write.state};
  machine.shortcuts = shortcut.next;
  machine.leaf = shortcut.leaf;
  machine.last_row = shortcut.row != none ? shortcut.row : machine.last_row;
}

}  // namespace kinecue::detail::machines
