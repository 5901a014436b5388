// The targets that an action of a machine works on.
#pragma once

#include <cstdint>

#include "machines/run/step_context.hpp"
#include "values/target_system.hpp"

namespace kinecue::detail::machines {

/// Visits the live targets of the role with that hash, in order. The empty name stands for the machine's own target,
/// which is visited even as it ends.
template <class Visit>
void for_each_target(const StepContext& context, std::uint64_t role, const Visit& visit) {
  if (role == Name().hash()) return visit(context.details.target);
  for (const Role& given : context.details.roles) {
    if (given.name.hash() == role && context.services.targets.find(given.target) != nullptr) visit(given.target);
  }
}

}  // namespace kinecue::detail::machines
