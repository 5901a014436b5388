// Gives one state a copy of a machine, with the names in it made the copy's own.
#pragma once

#include <cstddef>

#include "core/report.hpp"
#include "defs/machine.hpp"
#include "defs/scope.hpp"

namespace kinecue::detail::machines {

/// A machine while its copies are being made.
struct CopyingMachine {
  MachineDef& def;
  /// The variables that it declares itself, by their index.
  const NameMap& variables;
  /// Its roles by their index, with those that its copies have added so far.
  NameMap& roles;
  const Scope& host_guards;
};

/// Fills in the state's `states` and `with`, and adds the copy's rows, variables, roles and events to the machine.
/// `used` has its own copies already.
void add_copy(const MachineDef& used, StateDef& state, const CopyingMachine& machine, Report& report);

/// How large a copy of the machine is: one for each state, row, action, variable and name, and more for long text.
/// `prefix_size` is the length of the name of the state that would have it.
std::size_t size_of_copy(const MachineDef& used, std::size_t prefix_size);

}  // namespace kinecue::detail::machines
