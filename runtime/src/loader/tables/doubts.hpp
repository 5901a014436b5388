// Warnings that only the whole of a table can give rise to.
#pragma once

#include <span>

#include "loader/decode/decoder.hpp"
#include "loader/read/sheet.hpp"

namespace kinecue::detail {

/// Among effect rows with integer ids, the first ones with names are likely captions, and a last one a total.
void doubt_named_rows(std::span<const Node> rows, Decoder& decoder);

/// `1.500` is likely over a thousand in a table whose other cells have decimal commas.
void doubt_points(std::span<const Node> values, const Sheet& sheet, Decoder& decoder);

/// Whether `doubt_points` wants to see this cell.
bool may_have_point_for_thousands(const Node& cell);

/// `Wall Slide` is likely one name and not two, unless one of its words also stands alone.
void doubt_spaced_names(std::span<const Node> cells, const Sheet& sheet, Decoder& decoder);

}  // namespace kinecue::detail
