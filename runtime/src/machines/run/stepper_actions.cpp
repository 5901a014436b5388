// Running actions.
#include <algorithm>

#include "effects/run/effect_system.hpp"
#include "machines/run/machine_host.hpp"
#include "machines/run/stepper.hpp"
#include "tweens/run/tween_system.hpp"
#include "values/values.hpp"

namespace kinecue::detail::machines {

void Stepper::execute(IndexRange actions) {
  for (std::uint32_t at = actions.first; at < actions.last; ++at) {
    const Action& action = chart_.actions[at];
    if (action.kind == Action::Kind::add_constant) {
      machine_.variables()[action.index] += action.amount;
    } else {
      at += perform(action);
    }
  }
}

/// Returns how many of the next actions to pass over.
std::uint32_t Stepper::perform(const Action& action) {
  switch (action.kind) {
    case Action::Kind::add_constant:
    case Action::Kind::set:
      machine_.variables()[action.index] = evaluate(action.expression);
      break;
    case Action::Kind::skip:
      return action.index;
    case Action::Kind::skip_unless:
      return holds(action.expression) ? 0 : action.index;
    case Action::Kind::raise:
      if (may_queue()) details_.internal.push({Message::Kind::event, action.name, numbers_of(action)});
      break;
    case Action::Kind::send:
      if (may_queue()) send(action);
      break;
    case Action::Kind::cancel:
      details_.timers.cancel_sends(action.id);
      break;
    case Action::Kind::emit:
      core_.events.add(EventType::emitted, action.name, machine_.origin(), Reason::none, numbers_of(action));
      break;
    case Action::Kind::play:
      play(action);
      break;
    case Action::Kind::stop:
      services_.tweens.stop_on(action.name, details_.target);
      break;
    case Action::Kind::complete:
      services_.tweens.complete_on(action.name, details_.target);
      break;
    case Action::Kind::spawn:
      spawn(action, action.def->spawn.attach);
      break;
    case Action::Kind::call: {
      const Vector<Number> numbers = numbers_of(action);
      core_.events.add(EventType::called, action.name, machine_.origin(), Reason::none, numbers);
      services_.host.actions.call(action.name, {details_.self, details_.target, numbers});
      break;
    }
  }
  return 0;
}

// Rows that each queue many events multiply, and would run out of memory long before they ran out of steps.
bool Stepper::may_queue() {
  if (queued_ == most_steps) return false;
  if (++queued_ < most_steps) return true;
  cut_ = true;
  core_.events.error(Reason::runaway, chart_.name,
                     {"the machine {} was cut off after it raised and sent 1,000,000 events at one tick"},
                     machine_.origin());
  details_.internal.clear();
  details_.external.clear();
  details_.timers.cancel_all_sends();
  return false;
}

void Stepper::send(const Action& action) {
  Vector<Number> numbers = numbers_of(action);
  const Ticks delay = length_of(action.delay);
  if (delay == 0) return details_.external.push({Message::Kind::event, action.name, std::move(numbers)});
  details_.timers.add(local_now() + delay, {none, action.id, action.name, std::move(numbers)});
}

Playback Stepper::play(const Action& action) {
  if (!core_.admit_instants(action.index, action.name, machine_.origin())) return {};
  Vector<Parameter> parameters(&core_.memory);
  for (const Argument& argument : action.arguments.of(chart_.arguments)) {
    parameters.push_back({argument.name, argument.expression.empty() ? argument.value : evaluate(argument.expression)});
  }
  PlayRequest request;
  request.with = parameters;
  request.roles = details_.roles;
  request.machine = details_.self;
  if (!action.expression.empty()) request.speed = evaluate(action.expression);
  return services_.tweens.play(action.name, details_.target, request);
}

Effect Stepper::spawn(const Action& action, bool attach) {
  SpawnDef options = action.def->spawn;
  options.attach = attach;
  return services_.effects.spawn(
      SpawnCue{action.name, options, details_.target, services_.values.position(details_.target.index), Effect()});
}

Vector<Number> Stepper::numbers_of(const Action& action) {
  Vector<Number> numbers(&core_.memory);
  numbers.reserve(action.arguments.size());
  for (const Argument& argument : action.arguments.of(chart_.arguments)) {
    numbers.push_back({argument.name, evaluate(argument.expression)});
  }
  return numbers;
}

}  // namespace kinecue::detail::machines
