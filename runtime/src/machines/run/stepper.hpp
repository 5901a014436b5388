// The interpreter: one machine's steps, from one call or turn until both of its queues are empty.
#pragma once

#include <cstdint>
#include <span>

#include "core/core.hpp"
#include "machines/compile/entry_planner.hpp"
#include "machines/run/evaluation.hpp"
#include "machines/run/live_machine.hpp"

namespace kinecue::detail::machines {

/// It lives on the stack, because a hook of one machine may run another. The machine is marked `running` meanwhile.
class Stepper {
 public:
  Stepper(const Services& services, LiveMachine& machine);

  // Each of these takes one step, which `drain` follows up.
  void react(Name event, std::span<const Number> numbers);
  bool change_state(StateId state, bool force);
  /// Enters what the active states lack to be a legal configuration. For a machine that has none, that is its start.
  void fill_configuration();
  /// Tries the rows that have no event and read a host guard.
  void poll();
  /// Has `drain` try the rows that have no event.
  void recheck() { unchecked_ = true; }

  /// Takes steps until no row without an event is enabled and both queues are empty.
  void drain();
  void fire_due_timers();
  void run_hooks(Phase phase, Time dt);
  /// Reports a chain that is too long, and drops all that would go on with it.
  void cut();
  /// Leaves every active state.
  void leave_all();

  /// Starts the timer of a row whose state is active, counting from the state's entry.
  void arm(std::uint32_t index);
  void release(const Owned& owned);
  void finish();

  /// How many events, timers and rows without an event it has dealt with.
  std::uint32_t steps() const { return steps_; }

 private:
  /// Stand for an event class where there is no event.
  static constexpr EventClass no_event = none;
  static constexpr EventClass polled = none - 1;
  /// How many states of a cycle its error names.
  static constexpr std::size_t most_named = 8;

  /// A row that is about to fire, and the state that it stays within, if it has a `to`.
  struct Firing {
    std::uint32_t row;
    StateId domain;
  };

  // stepper.cpp: which rows fire
  bool is_stopped() const {
    return machine_.is(LiveMachine::stopping) && !machine_.is(LiveMachine::has_postponed_calls);
  }
  bool is_halted() const { return cut_ || is_stopped() || machine_.is(LiveMachine::finished); }
  void handle(Message message);
  void step(EventClass event);
  bool try_any_rows(EventClass event);
  std::span<const IndexRange> slots_waiting_for(EventClass event, Vector<IndexRange>& merged) const;
  void step_regions(EventClass event);
  void add_unless_preempted(Firing firing, Vector<Firing>& firings, Vector<std::size_t>& leaving) const;
  std::uint32_t enabled_from(std::uint32_t row, EventClass event);
  std::uint32_t first_enabled(StateId state, EventClass event);
  bool holds(const Expression& guard) { return guard.empty() || evaluate(guard) != 0; }
  void fire_alone(std::uint32_t row);
  void begin_step();
  bool admit(StateId state);
  void note_in_cycle(StateId state);

  // stepper_states.cpp: leaving and entering
  Firing prepare(std::uint32_t index);
  void fire(std::span<const Firing> firings);
  void jump(StateId state, IndexRange actions);
  void remember(std::span<const StateSlot> leaving);
  void exit_within(StateId domain);
  void exit(StateId id);
  void enter_towards(StateId domain, std::span<const StateId> targets);
  void enter(StateId id);
  void call_hook(StateId state, void (StateHooks::*hook)());
  void announce_final(StateId state);
  bool is_done(StateId id) const;

  // stepper_actions.cpp
  void execute(IndexRange actions);
  std::uint32_t perform(const Action& action);
  bool may_queue();
  void send(const Action& action);
  Playback play(const Action& action);
  Effect spawn(const Action& action, bool attach);
  Vector<Number> numbers_of(const Action& action);
  Ticks length_of(const Delay& delay) { return machines::length_of({services_, machine_}, delay); }

  double evaluate(const Expression& expression) { return machines::evaluate({services_, machine_}, expression); }
  Ticks local_now() const { return machine_.clock.local(core_.now); }

  const Services& services_;
  Core& core_;
  LiveMachine& machine_;
  LiveMachine::Details& details_;
  const Chart& chart_;
  EntryPlanner planner_;
  /// Holds the numbers of the queued event that is being handled.
  Vector<Number> numbers_;

  std::uint32_t steps_ = 0;
  /// The messages that it has taken from its queues, and the events that its actions have raised and sent.
  std::uint32_t messages_ = 0;
  std::uint32_t queued_ = 0;
  /// The steps of this chain that have fired a row, and the states that the later ones fired from.
  std::uint32_t chain_ = 0;
  Vector<StateId> cycle_;
  /// Whether the running step has fired a row.
  bool fired_ = false;
  /// Something has happened since the rows without an event were last tried.
  bool unchecked_ = false;
  bool cut_ = false;
};

}  // namespace kinecue::detail::machines
