#include "machines/run/shortcut.hpp"

namespace kinecue::detail::machines {

void report_shortcut(const LiveMachine& machine, const Shortcut& shortcut, EventLog& events) {
  const Chart& chart = *machine.chart;
  if (shortcut.row == none || chart.rows[shortcut.row].targets.empty()) return;
  const TransitionRow& row = chart.rows[shortcut.row];
  const Origin origin = machine.origin();
  for (StateId left = machine.leaf; left != row.domain; left = chart.states[left].parent) {
    events.add(EventType::state_exited, chart.states[left].name, origin);
  }
  for (const StateId entered : row.entries.of(chart.state_lists)) {
    events.add(EventType::state_entered, chart.states[entered].name, origin);
  }
}

}  // namespace kinecue::detail::machines
