// Makes a sheet's cells what its merged ranges show.
#pragma once

#include <vector>

#include "loader/read/sheet.hpp"
#include "loader/workbook/address.hpp"

namespace kinecue::detail::xlsx {

/// Widens the first cell of each range and repeats it downwards, as `SheetCell` describes. The other cells of a range
/// are hidden by it, and are left out. Throws a `Fault` if two ranges overlap.
Sheet merge_cells(const Sheet& sheet, std::vector<Range> ranges);

}  // namespace kinecue::detail::xlsx
