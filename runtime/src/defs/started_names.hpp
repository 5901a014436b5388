// Resolves what a `play` or a `spawn` names, and says so where one has been taken for the other.
#pragma once

#include <cstdint>

#include "core/report.hpp"
#include "defs/catalog.hpp"
#include "defs/definitions.hpp"

namespace kinecue::detail {

// Each gives `none` for an unknown name, which it reports, and for an empty one, which the decoder has reported.

std::uint32_t resolve_played(WordView name, const Definitions& definitions, const Catalog& catalog, Report& report);
std::uint32_t resolve_spawned(WordView name, const Definitions& definitions, const Catalog& catalog, Report& report);

}  // namespace kinecue::detail
