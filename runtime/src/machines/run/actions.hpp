// Performs a machine's actions.
#pragma once

#include "core/index_range.hpp"
#include "machines/run/runaway_limits.hpp"
#include "machines/run/step_context.hpp"

namespace kinecue::detail::machines {

/// Performs a list of the chart's actions, in order.
void perform_actions(const StepContext& context, RunawayLimits& limits, IndexRange actions);
/// Performs one `emit`, which no limit counts.
void emit(const StepContext& context, const Action& action);

}  // namespace kinecue::detail::machines
