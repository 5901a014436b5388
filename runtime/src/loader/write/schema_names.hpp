// The names that a schema offers.
#pragma once

#include <string>
#include <vector>

#include "defs/definitions.hpp"
#include "defs/names.hpp"

namespace kinecue::detail {

/// The names of this kind that are built in, or that the project, if there is one, defines. For a kind that has no
/// definitions, as events and tags have none, those that it uses. Sorted.
std::vector<std::string> known_names(NameKind kind, const Definitions* project);

}  // namespace kinecue::detail
