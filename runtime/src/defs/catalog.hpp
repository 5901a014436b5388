// Every name that a project defines, for the compilers to resolve references with.
#pragma once

#include "core/report.hpp"
#include "defs/definitions.hpp"
#include "defs/scope.hpp"

namespace kinecue::detail {

/// Each scope gives an index into the list of that name in `Definitions`, whose text it borrows. Properties and eases
/// have built-ins, so their tables keep their own scopes.
struct Catalog {
  /// Reports the names that are defined twice. A host name may be listed any number of times.
  Catalog(const Definitions& definitions, Report& report);

  Scope tweens;
  /// By id and by name.
  Scope effects;
  Scope machines;
  Scope res_types;
  Scope columns;
  Scope groups;
  Scope host_actions;
  Scope host_guards;
};

}  // namespace kinecue::detail
