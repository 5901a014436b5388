// Keeps a machine's own time in step with the time scales, and its first timer on the agenda.
#pragma once

#include "core/core.hpp"
#include "machines/run/live_machine.hpp"
#include "values/target_system.hpp"

namespace kinecue::detail::machines {

/// Books the machine's next turn for its first timer, in place of any turn that it had.
inline void book_next_turn(Core& core, LiveMachine& machine) {
  LiveMachine::Details& details = *machine.details;
  details.booked_deadline = machine.next_deadline();
  const Ticks due = details.booked_deadline == never ? never : machine.clock.due(details.booked_deadline, core.now);
  core.schedule(Lane::machines, details.self.index, due, details.order);
}

/// The rate that the machine's clock should have.
inline double rate_of(const TargetSystem& targets, const LiveMachine& machine) {
  return machine.chart->def->unscaled ? 1 : targets.rate(machine.details->target.index);
}

/// After a time scale has changed.
inline void update_rate(Core& core, const TargetSystem& targets, LiveMachine& machine) {
  const double rate = rate_of(targets, machine);
  if (rate == machine.clock.rate) return;
  machine.clock.set_rate(rate, core.now);
  book_next_turn(core, machine);
}

}  // namespace kinecue::detail::machines
