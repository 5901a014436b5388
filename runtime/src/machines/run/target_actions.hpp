// The actions that play, stop and spawn on a machine's target, or on those of a role.
#pragma once

#include "machines/run/step_context.hpp"

namespace kinecue::detail::machines {

/// What these two start belongs to the state `owner`, unless that is `no_state`.
void play_tween(const StepContext& context, const Action& action, StateId owner);
void spawn_effects(const StepContext& context, const Action& action, StateId owner);
/// A `stop` or a `complete`.
void end_tween(const StepContext& context, const Action& action);

/// Starts the state's `play` and `spawn`, and makes it their owner.
void start_owned(const StepContext& context, StateId state);
void stop_owned(const StepContext& context, const Owned& owned);

}  // namespace kinecue::detail::machines
