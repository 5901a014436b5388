#include "machines/run/actions.hpp"

#include <cstdint>
#include <optional>
#include <utility>

#include "machines/run/evaluation.hpp"
#include "machines/run/machine_host.hpp"
#include "machines/run/mail.hpp"
#include "machines/run/target_actions.hpp"

namespace kinecue::detail::machines {
namespace {

Vector<Number> evaluate_numbers(const StepContext& context, const Action& action) {
  Vector<Number> numbers(&context.core.memory);
  numbers.reserve(action.arguments.size());
  for (const Argument& argument : action.arguments.of(context.chart.arguments)) {
    numbers.push_back({argument.name, evaluate(context, argument.expression)});
  }
  return numbers;
}

void send_event(const StepContext& context, const Action& action) {
  Vector<Number> numbers = evaluate_numbers(context, action);
  const Ticks delay = length_of(context, action.delay);
  const auto to = action.kind == Action::Kind::send_to_role ? std::optional(action.role.hash()) : std::nullopt;
  if (delay > 0) {
    context.details.timers.add(context.local_now() + delay, {none, action.id, action.name, std::move(numbers), to});
  } else if (to) {
    context.services.mail.post(context, *to, action.name, numbers);
  } else {
    context.details.external.push({Message::Kind::event, action.name, std::move(numbers)});
  }
}

void call_host_action(const StepContext& context, const Action& action) {
  const Vector<Number> numbers = evaluate_numbers(context, action);
  context.core.events.add(EventType::called, action.name, context.machine.origin(), Reason::none, numbers);
  context.services.host.actions.call(action.name, {context.details.self, context.details.target, numbers});
}

/// Returns how many of the next actions to skip.
std::uint32_t perform_action(const StepContext& context, RunawayLimits& limits, const Action& action) {
  switch (action.kind) {
    case Action::Kind::set:
      context.machine.variables()[action.index] = evaluate(context, action.expression);
      break;
    case Action::Kind::skip:
      return action.index;
    case Action::Kind::skip_unless:
      return holds(context, action.expression) ? 0 : action.index;
    case Action::Kind::raise:
      if (!limits.admit_queued_event()) break;
      context.details.internal.push({Message::Kind::event, action.name, evaluate_numbers(context, action)});
      break;
    case Action::Kind::send:
    case Action::Kind::send_to_role:
      if (limits.admit_queued_event()) send_event(context, action);
      break;
    case Action::Kind::cancel:
      context.details.timers.cancel_sends(action.id);
      break;
    case Action::Kind::emit:
      emit(context, action);
      break;
    case Action::Kind::play:
      play_tween(context, action, no_state);
      break;
    case Action::Kind::stop:
    case Action::Kind::complete:
      end_tween(context, action);
      break;
    case Action::Kind::spawn:
      spawn_effects(context, action, no_state);
      break;
    case Action::Kind::call:
      call_host_action(context, action);
      break;
  }
  return 0;
}

}  // namespace

void perform_actions(const StepContext& context, RunawayLimits& limits, IndexRange actions) {
  for (std::uint32_t at = actions.first; at < actions.last; ++at) {
    at += perform_action(context, limits, context.chart.actions[at]);
  }
}

void emit(const StepContext& context, const Action& action) {
  context.core.events.add(EventType::emitted, action.name, context.machine.origin(), Reason::none,
                          evaluate_numbers(context, action));
}

}  // namespace kinecue::detail::machines
