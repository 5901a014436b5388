// From trees to definitions.
#pragma once

#include <span>

#include "core/report.hpp"
#include "defs/definitions.hpp"
#include "loader/read/tree.hpp"

namespace kinecue::detail {

/// Decodes all of a project's files, in order. Each is a map of sections or a bare effect table; a scanned file that is
/// neither is passed over. A tree with a null root is skipped. The result borrows nothing from the trees.
Definitions decode(std::span<const Tree> trees, Report& report);

}  // namespace kinecue::detail
