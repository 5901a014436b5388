// The schemas of `tables` and of `patch`.
#pragma once

#include "loader/write/schema_parts.hpp"

namespace kinecue::detail {

Schema mappings_schema(const Definitions* project);

/// `sections` has a schema for each section that can be patched.
Schema patch_schema(const Schema& sections);

}  // namespace kinecue::detail
