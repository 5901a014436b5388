// Makes the value of one of our columns from the cells of a studio's row.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "loader/read/sheet.hpp"
#include "loader/tables/column_shapes.hpp"
#include "loader/tables/mapping.hpp"

namespace kinecue::detail {

/// The cells of one row that lie under one heading: its own, and those under the unnamed columns after it.
struct CellsUnder {
  std::uint32_t column = 0;
  std::span<const SheetCell> cells = {};
  /// How many columns that is.
  std::uint32_t width = 1;
  /// The heading is merged across the columns.
  bool is_merged = false;
  /// Some row has a vector's numbers side by side here, so one number alone is its first.
  bool is_spread = false;

  /// The heading's own cell, or null if that is empty.
  const SheetCell* own() const { return !cells.empty() && cells.front().column == column ? cells.data() : nullptr; }
};

/// A null node stands for an empty cell, unless it has a place: then `values` gave it. What cannot be made is reported,
/// and counted by the decoder.
class CellMaker {
 public:
  CellMaker(bool is_patch, Decoder& decoder, std::pmr::memory_resource& arena)
      : is_patch_(is_patch), decoder_(decoder), arena_(arena) {}

  /// The cell as it is, or for a vector or a list, the cells side by side as one list.
  Node take(const CellsUnder& under, ColumnShape shape);

  /// `row` has the cells under each of the mapping's wanted columns.
  Node make(const ColumnSource& source, ColumnShape shape, std::span<const CellsUnder> row);

  /// The first cell that was read and `may_have_point_for_thousands`, if there is one.
  std::span<const Node> with_points() const { return with_points_; }

 private:
  bool is_sound(const SheetCell& cell);
  void refuse_gap_in_patch(const Node& value);
  Node take_items(const CellsUnder& under, ColumnShape shape);
  Node take_components(const CellsUnder& under, std::uint32_t most);
  Node fill_template(const ColumnSource& source, ColumnShape shape, std::span<const CellsUnder> row);
  void doubt_gap(const ColumnSource& source, const Node& value);
  Node look_up(const ColumnSource& source, const Node& value);
  Node scale(const Node& value, double factor, ColumnShape shape);
  Node scale_number(const Node& value, double factor, bool is_time);

  bool is_patch_;
  Decoder& decoder_;
  std::pmr::memory_resource& arena_;
  std::size_t values_missed_ = 0;
  std::string text_;
  std::vector<Node> with_points_;
};

}  // namespace kinecue::detail
