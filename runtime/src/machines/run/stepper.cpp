#include "machines/run/stepper.hpp"

#include <cstddef>
#include <utility>

#include "effects/run/effect_system.hpp"
#include "machines/run/actions.hpp"
#include "machines/run/evaluation.hpp"
#include "machines/run/machine_host.hpp"

namespace kinecue::detail::machines {

Stepper::Stepper(const Services& services, LiveMachine& machine)
    : context_(services, machine),
      limits_(context_),
      states_(context_, limits_),
      event_numbers_(&services.core.memory) {
  services.effects.begin_instants();
}

// Postponed calls were made before the `stop`, so they still run.
bool Stepper::is_stopped() const {
  return context_.machine.is(LiveMachine::stopping) && !context_.machine.is(LiveMachine::has_postponed_calls);
}

bool Stepper::may_fire_rows() const {
  return !limits_.is_cut() && !is_stopped() && !context_.machine.is(LiveMachine::finished);
}

void Stepper::run_to_completion() {
  LiveMachine::Details& details = context_.details;
  context_.machine.set(LiveMachine::wake_deferred, false);
  while (!is_stopped()) {
    if (std::exchange(must_check_eventless_, false) && context_.chart.has_eventless && may_fire_rows()) {
      step(no_event);
      continue;
    }
    MessageQueue& queue = details.internal.empty() ? details.external : details.internal;
    if (queue.empty()) break;
    if (limits_.admit_message()) handle_message(queue.pop());
  }
  context_.machine.set(LiveMachine::has_postponed_calls, false);
  details.event_numbers = {};
}

void Stepper::handle_message(Message message) {
  switch (message.kind) {
    case Message::Kind::event:
      event_numbers_ = std::move(message.numbers);
      handle_event(message.name, event_numbers_);
      break;
    case Message::Kind::set:
      for (const Number& given : message.numbers) context_.machine.variable(given.name) = given.value;
      recheck_eventless_rows();
      break;
    case Message::Kind::change_state:
    case Message::Kind::force_state:
      change_state(context_.chart.find_state(message.name), message.kind == Message::Kind::force_state);
      break;
    case Message::Kind::start:
      complete_configuration();
      break;
    case Message::Kind::init_object:
      context_.services.host.ensure_object(context_.machine, message.name);
      break;
  }
}

void Stepper::handle_event(Name event, std::span<const Number> numbers) {
  context_.details.event_numbers = numbers;
  if (!may_fire_rows()) return;
  step(context_.chart.events.classify(event));
  recheck_eventless_rows();
}

bool Stepper::change_state(StateId state, bool force) {
  if (!may_fire_rows() || (context_.machine.is_active(state) && !force)) return false;
  limits_.begin_step();
  if (!admit_row(state)) return false;
  states_.go_to(state, {});
  return true;
}

void Stepper::complete_configuration() {
  if (states_.complete_configuration()) recheck_eventless_rows();
}

void Stepper::poll_host_guards() {
  if (may_fire_rows()) step(host_guard_poll);
}

void Stepper::fire_due_timers() {
  Timers& timers = context_.details.timers;
  // The timers that are due already are no consequence of each other. Any that they arm for this tick come after them.
  const std::size_t independent = timers.count_due(context_.local_now());
  for (std::size_t fired = 0; may_fire_rows() && timers.next_deadline() <= context_.local_now(); ++fired) {
    if (fired < independent) limits_.begin_chain();
    Timer timer = timers.take_first();
    if (timer.row == none) {
      handle_message({Message::Kind::event, timer.event, std::move(timer.numbers)});
    } else {
      limits_.begin_step();
      if (holds(context_, context_.chart.rows[timer.row].guard)) fire_row(timer.row);
    }
    run_to_completion();
  }
}

void Stepper::step(Trigger trigger) {
  limits_.begin_step();
  if (try_any_rows(trigger)) return;
  if (context_.chart.has_parallel) {
    const Vector<Firing> firings = choose_in_regions(context_, states_, trigger);
    if (!firings.empty() && admit_row(context_.chart.rows[firings.front().row].source)) states_.fire(firings);
  } else if (const std::uint32_t row = first_enabled_row(context_, context_.machine.leaf, trigger); row != none) {
    fire_row(row);
  }
}

// Fires the `any` rows up to the first that has a `to`. Returns whether that ends the step.
bool Stepper::try_any_rows(Trigger trigger) {
  const Chart& chart = context_.chart;
  for (std::uint32_t index = first_enabled_row(context_, root, trigger); index != none;
       index = enabled_row_from(context_, chart.rows[index].next, trigger)) {
    const TransitionRow& row = chart.rows[index];
    const StateId target = row.targets.empty() ? no_state : chart.state_lists[row.targets.first];
    if (target != no_state && context_.machine.is_active(target) && !row.def->reenter) return false;
    if (!admit_row(root)) return true;
    context_.machine.last_row = index;
    if (target != no_state) {
      states_.go_to(target, row.actions);
      return true;
    }
    perform_actions(context_, limits_, row.actions);
  }
  return false;
}

void Stepper::fire_row(std::uint32_t row) {
  if (!admit_row(context_.chart.rows[row].source)) return;
  const Firing firing = states_.firing_of(row);
  states_.fire({&firing, 1});
}

// A host guard may have stopped the machine since the step began.
bool Stepper::admit_row(StateId source) {
  if (!may_fire_rows() || !limits_.admit_row(source)) return false;
  recheck_eventless_rows();
  return true;
}

}  // namespace kinecue::detail::machines
