// Turns the rows of a sheet into maps, as they would be written in YAML.
#pragma once

#include <cstddef>
#include <memory_resource>
#include <span>
#include <vector>

#include "loader/tables/column_shapes.hpp"
#include "loader/tables/table.hpp"

namespace kinecue::detail {

struct TableRows {
  /// Our names for the columns that are read, including those that no row fills.
  std::vector<Node> columns;
  /// Maps with those keys, without the empty cells.
  std::vector<Node> rows;
  /// Indices of the rows with a cell that could not be read, which has been reported. An effect row that still has its
  /// id is kept without that cell. Any other is left out, and noted as lost names.
  std::vector<std::size_t> with_lost_cells;
};

/// The table must have a header. It also fills in the table's `column_of`.
TableRows read_table_rows(Table& table, const ColumnShapes& shapes, Decoder& decoder, std::pmr::memory_resource& arena);

}  // namespace kinecue::detail
