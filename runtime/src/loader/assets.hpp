// Checks that the resources which effect rows name exist.
#pragma once

#include <string>

#include "core/report.hpp"
#include "defs/definitions.hpp"
#include "loader/sources.hpp"

namespace kinecue::detail {

/// Reports each `file_path`, and each value of a `path` column, that names no file under the folder. Letter case
/// counts on every platform, so that a project that passes on Windows also runs on a console.
void check_assets(const Definitions& definitions, const std::string& folder, Sources& sources, Report& report);

}  // namespace kinecue::detail
