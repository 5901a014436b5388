// The interpreter's loop: one run of a machine, from a call or a turn until both of its queues are empty.
#pragma once

#include <cstdint>
#include <span>

#include "machines/run/row_choice.hpp"
#include "machines/run/runaway_limits.hpp"
#include "machines/run/state_changer.hpp"
#include "machines/run/step_context.hpp"

namespace kinecue::detail::machines {

/// Decides which step comes next. It lives on the stack, because a hook of one machine may run another.
class Stepper {
 public:
  Stepper(const Services& services, LiveMachine& machine);
  Stepper(const Stepper&) = delete;
  Stepper& operator=(const Stepper&) = delete;

  const StepContext& context() const { return context_; }
  RunawayLimits& limits() { return limits_; }
  StateChanger& states() { return states_; }

  // Each of these takes one step. Call `run_to_completion` after it.
  void handle_event(Name event, std::span<const Number> numbers);
  bool change_state(StateId state, bool force);
  void complete_configuration();
  /// Tries the rows that have no event, and read a host guard or a property.
  void poll_rows();
  /// Takes the rest of the step in which a route has come to a `hand_over`. `has_fired` if it has fired a row.
  void take_over(const RouteOp& hand_over, bool has_fired, std::span<const Number> numbers);

  /// Has `run_to_completion` try the rows that have no event, because something that they may read has changed.
  void recheck_eventless_rows() { must_check_eventless_ = true; }
  /// Takes steps until no row without an event is enabled and both queues are empty.
  void run_to_completion();
  /// Runs to completion after the cooldowns that have ended, and after each timer.
  void fire_due_timers();

 private:
  bool is_stopped() const;
  bool may_fire_rows() const;
  void handle_message(Message message);
  StateId scope_of(const Message& message) const;
  void handle_stopped_tween(Name tween);
  void step(Trigger trigger);
  /// `any_row` is the first of the `any` rows that is enabled, or `none`.
  void step_from(std::uint32_t any_row, Trigger trigger);
  bool try_any_rows(std::uint32_t first, Trigger trigger, Vector<StateId>& settled);
  void fire_row(std::uint32_t row);
  bool admit_row(StateId source);
  /// For a tool that listens. `row` is about to fire, or is `none` after an event that no row took.
  void report_row(std::uint32_t row);
  void tell_listener(std::uint32_t row) const;

  StepContext context_;
  RunawayLimits limits_;
  StateChanger states_;
  /// Owns the numbers of the queued event that is being handled.
  Vector<Number> event_numbers_;
  /// The event of the step that is being taken, or null; and how many rows that step has fired.
  const Name* event_ = nullptr;
  std::uint32_t rows_in_step_ = 0;
  bool must_check_eventless_ = false;
};

}  // namespace kinecue::detail::machines
