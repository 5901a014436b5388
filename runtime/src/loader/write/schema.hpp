// JSON Schemas of the format, for editors.
#pragma once

#include <string>
#include <vector>

#include "defs/definitions.hpp"
#include "kinecue/tooling.hpp"

namespace kinecue::detail {

/// Draft-07 schemas, each complete in itself: `kinecue.schema.json` for any data file, and `effects.schema.json` for a
/// bare effect table. Data that loads with no diagnostics fits them. With a project, they offer its names for
/// completion and check its columns.
std::vector<tooling::Schema> schemas(const Definitions* project = nullptr);

}  // namespace kinecue::detail
