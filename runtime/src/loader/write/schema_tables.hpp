// The schemas of `tables`, of `patch`, and of a definition that `extends` another.
#pragma once

#include "loader/decode/record.hpp"
#include "loader/write/schema_parts.hpp"

namespace kinecue::detail {

Schema mappings_schema();

/// Some of a definition's fields. What they hold is merged into another's, so only their keys are checked. With
/// `has_columns`, any other key passes too.
Schema changes_schema(const FieldList& fields, bool has_columns);

Schema patch_schema();

}  // namespace kinecue::detail
