#include "machines/run/evaluation.hpp"

#include <algorithm>
#include <cmath>

#include "expressions/evaluator.hpp"
#include "machines/run/machine_host.hpp"
#include "values/values.hpp"

namespace kinecue::detail::machines {
namespace {

/// A machine as the host of its expressions.
struct TermReader {
  const StepContext& context;

  KINECUE_INLINE double number(expressions::Term term) const {
    const LiveMachine& machine = context.machine;
    switch (static_cast<TermKind>(term.kind)) {
      [[likely]] case TermKind::variable : return machine.variables()[term.index];
      case TermKind::event_number:
        return number_named(context.details.event_numbers, context.chart.term_names[term.index]);
      case TermKind::host_guard:
        return expressions::boolean_as_number(ask_host_guard(context.chart.term_names[term.index]));
      case TermKind::in_state:
        return expressions::boolean_as_number(machine.is_active(static_cast<StateId>(term.index)));
      case TermKind::time_in:
        return to_seconds(machine.time_in(static_cast<StateId>(term.index), context.core.now));
      case TermKind::property:
        return vector(term).numbers[0];
      case TermKind::is_alive:
        return expressions::boolean_as_number(is_alive(context.chart.roles[term.index]));
      case TermKind::random:
        return context.details.random.next();
      case TermKind::burst_index:
        return context.details.burst_index;
      case TermKind::burst_count:
        return context.details.burst_count;
    }
    return 0;
  }

  KINECUE_NOINLINE bool is_alive(Name role) const {
    return std::ranges::any_of(context.details.roles, [&](const Role& given) {
      return given.name == role && context.services.targets.find(given.target) != nullptr;
    });
  }

  Value value_of(const Reading& reading) const {
    const Numbers shown = shown_by(reading.role, context.services.values.properties().find_key(reading.property_key));
    Value value = shown[reading.field.component == PropertyRef::all ? 0 : reading.field.component];
    value.size = static_cast<std::uint8_t>(width_of(reading.field.value_type()));
    std::copy_n(shown.begin() + 1, value.size - 1, value.numbers.begin() + 1);
    return value;
  }

  /// Only a property is one.
  KINECUE_NOINLINE Value vector(expressions::Term term) const {
    const Reading& reading = context.chart.readings[term.index];
    Value value = value_of(reading);
    // Bound memory may hold anything.
    if (expressions::zero_non_finite(value)) {
      context.core.events.error(
          Reason::not_finite, reading.property,
          {"the property {} is not finite, and the machine '", context.chart.name.text(), "' took it as 0"},
          context.machine.origin());
    }
    return value;
  }

  // It is rounded as the property holds it, so that it is the same in the middle of an update as after one.
  Numbers shown_by(Name role, std::uint32_t property) const {
    const Values& values = context.services.values;
    Target target = context.details.target;
    if (!role.empty()) {
      const auto given = std::ranges::find(context.details.roles, role, &Role::name);
      const bool is_present =
          given != context.details.roles.end() && context.services.targets.find(given->target) != nullptr;
      target = is_present ? given->target : Target();
    }
    const Property& declared = values.properties()[property];
    return as_stored(declared.type, target ? values.get(target.index, property) : declared.initial);
  }

  bool ask_host_guard(Name guard) const {
    const LiveMachine::Details& details = context.details;
    return context.services.host.guards.call(guard, {details.self, details.target, details.event_numbers});
  }

  void report_not_finite(const Expression& expression) const { machines::report_not_finite(context, expression); }
};

/// Reads as a `TermReader` does, and leaves no trace in the world.
struct TermPeeker {
  TermReader reader;
  std::span<const Number> numbers;
  bool needs_chance = false;

  double number(expressions::Term term) {
    const StepContext& context = reader.context;
    const auto kind = static_cast<TermKind>(term.kind);
    if (kind == TermKind::event_number) return number_named(numbers, context.chart.term_names[term.index]);
    if (kind == TermKind::property) return vector(term).numbers[0];
    if (kind == TermKind::host_guard) {
      const HostCall call = {context.details.self, context.details.target, numbers};
      return expressions::boolean_as_number(
          context.services.host.guards.call(context.chart.term_names[term.index], call));
    }
    needs_chance = needs_chance || kind == TermKind::random;
    return kind == TermKind::random ? 0 : reader.number(term);
  }

  Value vector(expressions::Term term) const {
    Value value = reader.value_of(reader.context.chart.readings[term.index]);
    expressions::zero_non_finite(value);
    return value;
  }

  static void report_not_finite(const Expression& /*expression*/) {}
};

}  // namespace

double evaluate(const StepContext& context, const Expression& expression) {
  const TermReader reader{context};
  return expressions::evaluate_number(context.chart.code, expression, reader, context.core.memory);
}

KINECUE_COLD void report_not_finite(const StepContext& context, const Expression& expression) {
  context.core.events.error(
      Reason::not_finite, context.chart.name,
      {"in the machine {}, a result that is not finite was taken as 0: ", expression.source->text},
      context.machine.origin());
}

Value evaluate(const StepContext& context, const Argument& argument) {
  const Expression& expression = argument.expression;
  if (expression.empty()) {
    Value value = argument.value;
    double* number = value.numbers.data();
    for (const Expression& item : argument.items.of(context.chart.items)) {
      if (!item.empty()) *number = evaluate(context, item);
      ++number;
    }
    return value;
  }
  if (expression.result.type != expressions::Type::vector) return evaluate(context, expression);
  const TermReader reader{context};
  return expressions::evaluate(context.chart.code, expression, reader, context.core.memory);
}

KINECUE_COLD std::optional<bool> would_hold(const StepContext& context, const Expression& condition,
                                            std::span<const Number> numbers) {
  if (condition.empty()) return true;
  TermPeeker peeker{{context}, numbers};
  const Value result = expressions::evaluate(context.chart.code, condition, peeker, *std::pmr::get_default_resource());
  return peeker.needs_chance ? std::nullopt : std::optional(result.numbers[0] != 0);
}

Ticks length_of(const StepContext& context, const Delay& delay) {
  if (delay.expression.empty()) return std::max<Ticks>(0, delay.ticks);
  return Time(std::clamp(evaluate(context, delay.expression), 0.0, to_seconds(longest_tween))).ticks();
}

}  // namespace kinecue::detail::machines
