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

  /// The cell in the column's type, if it is within its range and among its values. In a list, each item must be.
  std::optional<CellValue> read_cell(Decoder& decoder, const Node& node) const;

 private:
  std::optional<CellValue> read_item(Decoder& decoder, const Node& node) const;

  const ColumnDef* column_;
  std::vector<CellValue> sorted_values_;
};

/// The items of a list column's cell: those of a list, the parts of a text, or the value alone.
std::vector<Node> items_of_list(const Node& node, ColumnType type);

/// The cell of a column that is not declared, in the type it was written in.
std::optional<CellValue> read_undeclared_cell(Decoder& decoder, const Node& node);

}  // namespace kinecue::detail
