// One load from start to end: read, decode, check and link.
#pragma once

#include <exception>
#include <functional>
#include <span>

#include "defs/definitions.hpp"
#include "kinecue/load.hpp"
#include "loader/sources.hpp"

namespace kinecue::detail {

/// Is shown the decoded project while the text of its files is still there, whether or not it has errors.
using OnDecoded = std::function<void(const Definitions&, const Sources&)>;

/// They throw nothing. `on_decoded` may be empty.
LoadResult load_project(const Paths& paths, const LoadOptions& options, const OnDecoded& on_decoded);
LoadResult load_project(std::span<const Buffer> buffers, const LoadOptions& options, const OnDecoded& on_decoded);

/// What can still throw while a file is read is a lack of memory, and a path that the platform cannot spell.
Diagnostic diagnostic_of(const std::exception& error, std::string_view what);

}  // namespace kinecue::detail
