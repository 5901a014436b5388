// Evaluates a machine's expressions, with its variables, states and event as they are at that moment.
#pragma once

#include <optional>
#include <span>

#include "core/ticks.hpp"
#include "machines/compile/chart.hpp"
#include "machines/run/step_context.hpp"

namespace kinecue::detail::machines {

/// A boolean gives 0 or 1.
double evaluate(const StepContext& context, const Expression& expression);
Value evaluate(const StepContext& context, const Argument& argument);
/// Reports that an operation of the expression had a result that is not finite.
void report_not_finite(const StepContext& context, const Expression& expression);

/// A condition that was left out holds.
inline bool holds(const StepContext& context, const Expression& condition) {
  return condition.empty() || evaluate(context, condition) != 0;
}

/// What `holds` would give with these numbers for the event's, for tools: it reports no error and uses up no chance.
/// Nothing if the condition draws chance.
std::optional<bool> would_hold(const StepContext& context, const Expression& condition,
                               std::span<const Number> numbers);

/// Never negative.
Ticks length_of(const StepContext& context, const Delay& delay);

}  // namespace kinecue::detail::machines
