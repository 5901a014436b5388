// From definitions to a Library.
#pragma once

#include <memory>

#include "core/report.hpp"
#include "defs/definitions.hpp"

namespace kinecue {
class Library;
}

namespace kinecue::detail {

/// Resolves names, makes the checks that span definitions and compiles the tables. Null if `report` has any error,
/// from this call or before it.
std::shared_ptr<const Library> link(std::shared_ptr<const Definitions> definitions, Report& report);

/// The same, but never null. If there are errors the library is only for reading: no world may be given it.
std::shared_ptr<const Library> link_despite_errors(std::shared_ptr<const Definitions> definitions, Report& report);

/// What the library was linked from.
const Definitions& definitions_of(const Library& library);

}  // namespace kinecue::detail
