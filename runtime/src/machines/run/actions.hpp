// Performs a machine's actions.
#pragma once

#include "core/index_range.hpp"
#include "machines/run/runaway_limits.hpp"
#include "machines/run/step_context.hpp"

namespace kinecue::detail::machines {

/// Performs a list of the chart's actions, in order.
void perform_actions(const StepContext& context, RunawayLimits& limits, IndexRange actions);

/// Starts the state's `play` and `spawn`, and makes it their owner.
void start_owned(const StepContext& context, StateId state);
void stop_owned(const StepContext& context, const Owned& owned);

}  // namespace kinecue::detail::machines
