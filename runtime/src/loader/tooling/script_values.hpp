// Checks the paths and values of an `expect` line.
#pragma once

#include "loader/tooling/script_scope.hpp"

namespace kinecue::detail::script {

/// A list, with a map for each path.
Data decode_expected_values(ScriptScope& scope, const Node& node);

/// A number, or a map that has a `min`, a `max` or both. Each may be a time.
Data decode_number_or_range(ScriptScope& scope, const Node& node);

}  // namespace kinecue::detail::script
