// The lists that may be long: they are searched here, and the page asks only for the rows that it shows.
#pragma once

#include <span>

#include "kinecue/diagnostics.hpp"
#include "kinecue/library.hpp"
#include "preview/server/request.hpp"

namespace kinecue::previewer {

/// Takes `query`, `kind`, `offset` and `limit`. An item matches if each word of the query is somewhere in its names,
/// its description or its other text, in either case. Also gives the `place` among them of the `chosen` item of the
/// `chosen_kind`.
Json search(const Library& library, const Request& request);

/// The row with this id or name, and its place in the table.
Json find_effect(const Library& library, std::string_view name);

/// The first hundred, errors first, each with its source line.
Json list_diagnostics(std::span<const Diagnostic> diagnostics);

}  // namespace kinecue::previewer
