// The cells of the game's own columns.
#pragma once

#include <optional>
#include <vector>

#include "defs/effect.hpp"
#include "loader/decode/decoder.hpp"

namespace kinecue::detail {

/// Reads the cells of one declared column.
class CellReader {
 public:
  explicit CellReader(const ColumnDef& column);

  const ColumnDef& column() const { return *column_; }

  /// The cell in the column's type, if it is within its range and among its values.
  std::optional<CellValue> read_cell(Decoder& decoder, const Node& node) const;

 private:
  const ColumnDef* column_;
  std::vector<CellValue> sorted_values_;
};

/// The cell of a column that is not declared, in the type it was written in.
std::optional<CellValue> read_undeclared_cell(Decoder& decoder, const Node& node);

}  // namespace kinecue::detail
