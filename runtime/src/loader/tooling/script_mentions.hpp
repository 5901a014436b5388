// Finds the names of the data's that a line passes on to the runtime unchecked.
#pragma once

#include "loader/decode/script_fields.hpp"
#include "loader/tooling/script_scope.hpp"

namespace kinecue::detail::script {

/// Also notes it as a near miss, if it is one.
void mention_unchecked(ScriptScope& scope, Kind kind, const Node& node, Owner owner = {});

/// `line` is what has been made of the record.
void mention_line(ScriptScope& scope, const Record& record, Verb verb, const Data& line);

}  // namespace kinecue::detail::script
