// The invariants of a world's machines between two calls.
#pragma once

#include "core/assert.hpp"
#include "machines/run/machine_store.hpp"
#include "machines/run/phase_lists.hpp"

namespace kinecue::detail::machines {

void validate_machines(const MachineStore& store, const PhaseLists& phases, Validation& validation);

}  // namespace kinecue::detail::machines
