#include "machines/run/runaway_limits.hpp"

#include <algorithm>

namespace kinecue::detail::machines {

bool RunawayLimits::admit_row_of_long_chain(StateId source) {
  if (chain_length_ > longest_chain) {
    cut_chain();
    return false;
  }
  add_to_cycle(source);
  return true;
}

bool RunawayLimits::admit_queued_event() {
  if (events_queued_ == most_steps) return false;
  if (++events_queued_ < most_steps) return true;
  context_.core.events.error(Reason::runaway, context_.chart.name,
                             {"the machine {} was cut off after it raised and sent 1,000,000 events at one tick"},
                             context_.machine.origin());
  cut();
  context_.details.timers.cancel_all_sends();
  return false;
}

// The root has no name to show, so the active leaves stand for it.
void RunawayLimits::add_to_cycle(StateId state) {
  if (state == root) {
    for (const StateSlot& slot : context_.machine.slots()) {
      if (context_.machine.holds_leaf(slot)) add_to_cycle(slot.state);
    }
  } else if (cycle_.size() <= most_named && std::ranges::find(cycle_, state) == cycle_.end()) {
    cycle_.push_back(state);
  }
}

void RunawayLimits::cut_chain() {
  if (cycle_.empty()) add_to_cycle(root);
  String states(&context_.core.memory);
  for (std::size_t at = 0; at < std::min(cycle_.size(), most_named); ++at) {
    states.append(at == 0 ? "'" : ", '").append(context_.chart.states[cycle_[at]].name.text()).append("'");
  }
  context_.core.events.error(Reason::runaway, context_.chart.name,
                             {"the machine {} was cut off after a chain of 1,000 steps at one tick, going round ",
                              states, cycle_.size() > most_named ? " and more" : ""},
                             context_.machine.origin());
  cut();
  Timers& timers = context_.details.timers;
  while (timers.next_deadline() <= context_.local_now()) timers.take_first();
  context_.machine.find_next_cooldown_end(context_.core.now);
}

void RunawayLimits::cut() {
  is_cut_ = true;
  context_.details.internal.clear();
  context_.details.external.clear();
}

}  // namespace kinecue::detail::machines
