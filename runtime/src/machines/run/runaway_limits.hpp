// The limits that cut off a machine which goes round at one tick.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "core/chain.hpp"
#include "core/memory.hpp"
#include "machines/run/step_context.hpp"

namespace kinecue::detail::machines {

/// Counts what one run of a machine does. Each `admit_` function counts one more thing; at its limit it reports an
/// error, drops the work that would carry the runaway on, and returns false.
class RunawayLimits {
 public:
  explicit RunawayLimits(const StepContext& context) : context_(context), cycle_(&context.core.memory) {}

  void begin_step() {
    ++steps_;
    step_has_fired_ = false;
  }
  /// The next step is no consequence of the earlier ones.
  void begin_chain() { chain_length_ = 0; }

  /// Before a row of that state fires. A step counts once in the chain, however many rows it fires.
  bool admit_row(StateId source) {
    if (std::exchange(step_has_fired_, true) || ++chain_length_ <= longest_chain / 2) return true;
    return admit_row_of_long_chain(source);
  }
  /// Before a message is taken from a queue. A host guard can go on queueing them without any row firing.
  bool admit_message() {
    if (++messages_taken_ < most_steps) return true;
    cut_chain();
    return false;
  }
  /// Before an action raises or sends an event. Rows that each queue several would run out of memory long before they
  /// ran out of steps.
  bool admit_queued_event();

  /// Reports a chain that is too long, and drops the queued messages and the timers that are due.
  void cut_chain();
  /// Once it is, no row fires for the rest of the run.
  bool is_cut() const { return is_cut_; }
  std::uint32_t steps() const { return steps_; }

 private:
  /// How many states of a cycle its error names.
  static constexpr std::size_t most_named = 8;

  bool admit_row_of_long_chain(StateId source);
  void add_to_cycle(StateId state);
  void cut();

  const StepContext& context_;
  std::uint32_t steps_ = 0;
  std::uint32_t messages_taken_ = 0;
  std::uint32_t events_queued_ = 0;
  /// How many steps of this chain have fired a row.
  std::uint32_t chain_length_ = 0;
  /// The states that rows have fired from in the second half of a long chain, for the error to name.
  Vector<StateId> cycle_;
  bool step_has_fired_ = false;
  bool is_cut_ = false;
};

}  // namespace kinecue::detail::machines
