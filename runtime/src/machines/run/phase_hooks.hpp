// Runs the `update`, `late_update` or `fixed_update` hooks of one machine's active states.
#pragma once

#include "kinecue/phase.hpp"
#include "kinecue/time.hpp"
#include "machines/run/stepper.hpp"

namespace kinecue::detail::machines {

/// Runs to completion after each hook. A state that is entered on the way waits for the next phase, and one that is
/// left gets no hook.
void run_phase_hooks(Stepper& stepper, Phase phase, Time dt);

}  // namespace kinecue::detail::machines
