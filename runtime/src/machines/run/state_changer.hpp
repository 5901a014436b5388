// Leaves and enters states: the microstep of SCXML's Appendix D.
#pragma once

#include <cstdint>
#include <span>

#include "core/index_range.hpp"
#include "machines/compile/entry_planner.hpp"
#include "machines/run/runaway_limits.hpp"
#include "machines/run/step_context.hpp"

namespace kinecue::detail::machines {

/// A row that is about to fire.
struct Firing {
  std::uint32_t row;
  /// `no_state` if the row has no `to`.
  StateId domain;
};

/// It alone changes which states are active while the interpreter runs.
class StateChanger {
 public:
  StateChanger(const StepContext& context, RunawayLimits& limits)
      : context_(context), limits_(limits), planner_(context.chart, &context.core.memory) {}

  /// Finds the row's domain, which may depend on what its history targets remember now.
  Firing firing_of(std::uint32_t row);
  /// Leaves all that the rows leave, performs their actions, and enters all that they enter. Their domains must not
  /// overlap, and must be in document order.
  void fire(std::span<const Firing> firings);
  /// Goes to a state from wherever the machine is within `scope`, and leaves only what it must. The actions come
  /// between.
  void go_to(StateId state, IndexRange actions, StateId scope);
  /// Enters what the active states lack to be a legal configuration, which for a machine with none is its start.
  /// Returns whether it entered any.
  bool complete_configuration();
  void leave_all() { exit_within(root); }

  /// Starts the timer of a row whose state is active, counting from the state's entry.
  void arm_timer(std::uint32_t row);
  /// For a row that is about to fire. It does nothing if that has no cooldown.
  void start_cooldown(const TransitionRow& row);
  void finish_machine();

 private:
  void exit_within(StateId domain);
  void save_history(std::span<const StateSlot> leaving);
  void exit(StateId id);
  void enter_towards(StateId domain, std::span<const StateId> targets);
  void enter(StateId id);
  void call_hook(StateId state, void (StateHooks::*hook)());
  void raise_done_events(StateId final_state);

  const StepContext& context_;
  RunawayLimits& limits_;
  EntryPlanner planner_;
};

}  // namespace kinecue::detail::machines
