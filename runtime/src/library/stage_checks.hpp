// Checks the names and the values in each `stage`.
#pragma once

#include "core/report.hpp"
#include "library/tables.hpp"

namespace kinecue::detail {

/// A role that is amiss gets only a warning, so that a mod which changes roles cannot stop the game over a stage.
void check_stages(const Tables& tables, Report& report);

}  // namespace kinecue::detail
