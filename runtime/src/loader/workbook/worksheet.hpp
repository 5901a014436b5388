// Reads the part that holds one sheet.
#pragma once

#include "loader/read/sheet.hpp"
#include "loader/read/tree_builder.hpp"
#include "loader/workbook/archive.hpp"
#include "loader/workbook/cell_values.hpp"

namespace kinecue::detail::xlsx {

/// The builder keeps the text that is not shared. The sheet has no name yet.
Sheet read_worksheet(Part part, CellValueReader& values, TreeBuilder& builder);

}  // namespace kinecue::detail::xlsx
