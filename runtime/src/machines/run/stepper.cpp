#include "machines/run/stepper.hpp"

#include <cstddef>
#include <utility>

#include "defs/machine_fields.hpp"
#include "effects/run/effect_system.hpp"
#include "machines/run/actions.hpp"
#include "machines/run/evaluation.hpp"
#include "machines/run/machine_host.hpp"
#include "machines/run/mail.hpp"
#include "machines/run/row_listener.hpp"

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

// Only with parallel states can two copies be active side by side.
StateId Stepper::scope_of(const Message& message) const {
  const Chart& chart = context_.chart;
  if (!chart.has_parallel || !chart.has_copies) return root;
  if (message.state != no_state) return chart.scope_of(message.state);
  if (!message.playback) return root;
  // A tween with `if_playing: ignore` may have several owners, and then all hear it.
  StateId scope = no_state;
  for (const auto& [state, owned] : context_.details.owned) {
    if (owned.playback != message.playback) continue;
    if (std::exchange(scope, chart.scope_of(state)) != no_state) return root;
  }
  return scope != no_state ? scope : root;
}

void Stepper::handle_message(Message message) {
  context_.details.event_scope = scope_of(message);
  switch (message.kind) {
    case Message::Kind::event:
      event_numbers_ = std::move(message.numbers);
      handle_event(message.name, event_numbers_);
      break;
    case Message::Kind::tween_stopped:
      handle_stopped_tween(message.name);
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
  context_.details.event_scope = root;
}

void Stepper::handle_event(Name event, std::span<const Number> numbers) {
  context_.details.event_numbers = numbers;
  if (!may_fire_rows()) return;
  event_ = &event;
  step(context_.chart.events.classify(event));
  if (rows_in_step_ == 0) report_row(none);
  event_ = nullptr;
  recheck_eventless_rows();
}

void Stepper::handle_stopped_tween(Name tween) {
  String text(tween_stopped_prefix, &context_.core.memory);
  const Name event = std::string_view(text.append(tween.text()));
  if (context_.chart.events.is_stop(context_.chart.events.classify(event))) handle_event(event, {});
}

void Stepper::take_over(const RouteOp& hand_over, bool has_fired, std::span<const Number> numbers) {
  const auto trigger = static_cast<Trigger>(hand_over.jump);
  context_.details.event_numbers = numbers;
  limits_.begin_step();
  if (has_fired) limits_.admit_row(root);
  trigger == no_event ? limits_.begin_step() : recheck_eventless_rows();

  const std::uint32_t row = hand_over.flag ? hand_over.index : enabled_row_from(context_, hand_over.index, trigger);
  if (context_.chart.rows[hand_over.index].source == root) return step_from(row, trigger);
  if (row != none) fire_row(row);
}

bool Stepper::change_state(StateId state, bool force) {
  if (!may_fire_rows() || (context_.machine.is_active(state) && !force)) return false;
  limits_.begin_step();
  if (!admit_row(state)) return false;
  states_.go_to(state, {}, root);
  return true;
}

void Stepper::complete_configuration() {
  if (states_.complete_configuration()) recheck_eventless_rows();
}

void Stepper::poll_rows() {
  if (may_fire_rows()) step(poll);
}

void Stepper::fire_due_timers() {
  Timers& timers = context_.details.timers;
  if (context_.details.next_cooldown_end <= context_.local_now()) {
    context_.machine.find_next_cooldown_end(context_.core.now);
    recheck_eventless_rows();
    run_to_completion();
  }
  // The timers that are due already are no consequence of each other. Any that they arm for this tick come after them.
  const std::size_t independent = timers.count_due(context_.local_now());
  for (std::size_t fired = 0; may_fire_rows() && timers.next_deadline() <= context_.local_now(); ++fired) {
    if (fired < independent) limits_.begin_chain();
    Timer timer = timers.take_first();
    if (timer.to) {
      limits_.begin_step();
      context_.services.mail.post(context_, *timer.to, timer.event, timer.numbers);
    } else if (timer.row == none) {
      handle_message({Message::Kind::event, timer.event, std::move(timer.numbers)});
    } else {
      limits_.begin_step();
      rows_in_step_ = 0;
      const TransitionRow& row = context_.chart.rows[timer.row];
      if (!context_.machine.is_cooling(row.cooldown, context_.core.now) && holds(context_, row.guard))
        fire_row(timer.row);
    }
    run_to_completion();
  }
}

void Stepper::step(Trigger trigger) {
  limits_.begin_step();
  rows_in_step_ = 0;
  step_from(first_enabled_row(context_, root, trigger), trigger);
}

void Stepper::step_from(std::uint32_t any_row, Trigger trigger) {
  Vector<StateId> settled(&context_.core.memory);
  if (any_row != none && try_any_rows(any_row, trigger, settled)) return;
  if (context_.chart.has_parallel) {
    const Vector<Firing> firings = choose_in_regions(context_, states_, trigger, settled);
    if (firings.empty() || !admit_row(context_.chart.rows[firings.front().row].source)) return;
    for (const Firing& firing : firings) report_row(firing.row);
    states_.fire(firings);
  } else if (const std::uint32_t row = first_enabled_row(context_, context_.machine.leaf, trigger); row != none) {
    fire_row(row);
  }
}

// Fires the machine's own `any` rows up to the first that has a `to`, and then likewise those of each copy. Returns
// whether that ends the step. A copy's move ends it only for that copy, which is added to `settled`.
bool Stepper::try_any_rows(std::uint32_t first, Trigger trigger, Vector<StateId>& settled) {
  const Chart& chart = context_.chart;
  for (std::uint32_t index = first, next = none; index != none; index = enabled_row_from(context_, next, trigger)) {
    const TransitionRow& row = chart.rows[index];
    const StateId target = row.targets.empty() ? no_state : chart.state_lists[row.targets.first];
    const bool fires = target == no_state || !context_.machine.is_active(target) || row.def->reenter;
    if (fires) {
      if (!admit_row(root)) return true;
      report_row(index);
      context_.machine.last_row = index;
      states_.start_cooldown(row);
    }
    next = row.next;
    if (target == no_state) {
      perform_actions(context_, limits_, row.actions);
      continue;
    }
    if (fires) {
      states_.go_to(target, row.actions, row.scope);
      if (row.scope == root || !chart.has_parallel) return true;
      settled.push_back(row.scope);
    }
    const auto is_over = [&](StateId scope) {
      return scope == row.scope || (fires && chart.contains(row.scope, scope));
    };
    while (next != none && is_over(chart.rows[next].scope)) next = chart.rows[next].next;
  }
  return false;
}

void Stepper::fire_row(std::uint32_t row) {
  if (!admit_row(context_.chart.rows[row].source)) return;
  report_row(row);
  const Firing firing = states_.firing_of(row);
  states_.fire({&firing, 1});
}

// A host guard may have stopped the machine since the step began.
bool Stepper::admit_row(StateId source) {
  if (!may_fire_rows() || !limits_.admit_row(source)) return false;
  recheck_eventless_rows();
  return true;
}

void Stepper::report_row(std::uint32_t row) {
  if (context_.services.row_listener.is_set()) tell_listener(row);
  ++rows_in_step_;
}

KINECUE_COLD void Stepper::tell_listener(std::uint32_t row) const {
  context_.services.row_listener.tell(
      {.time = Time::from_ticks(context_.core.now),
       .machine = context_.details.self,
       .machine_name = context_.chart.name,
       .row = context_.chart.written_row(row),
       .event = event_ != nullptr ? *event_ : Name(),
       .numbers = event_ != nullptr ? context_.details.event_numbers : std::span<const Number>(),
       .rows_before = rows_in_step_});
}

}  // namespace kinecue::detail::machines
