// Which columns of a sheet are read, and for which of our columns.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/name_map.hpp"
#include "loader/tables/cell_maker.hpp"
#include "loader/tables/column_shapes.hpp"
#include "loader/tables/table.hpp"

namespace kinecue::detail {

/// A slot is one of the sheet's columns that is read. The first slots are those of `Mapping::wanted`.
class TableColumns {
 public:
  /// One of our columns.
  struct Column {
    Node key;
    ColumnShape shape;
    /// Null if it is simply what stands under a heading.
    const ColumnSource* source = nullptr;
    /// What its constant or its template costs in each row, by `count_values`.
    std::size_t cost = 0;
  };

  /// The table must have a header. This also fills in its `column_of`.
  TableColumns(Table& table, const ColumnShapes& shapes, Decoder& decoder);

  /// Those of the mapping come first.
  std::span<const Column> columns() const { return columns_; }
  /// The column without a source that the slot fills, or null.
  const Column* column_of(std::uint32_t slot) const {
    return column_of_slot_[slot] != none ? &columns_[column_of_slot_[slot]] : nullptr;
  }

  /// Puts a row's cells in the slots.
  void fill(std::span<const SheetCell> cells);
  std::span<const CellsUnder> slots() const { return slots_; }
  /// The slots that have a cell.
  std::span<const std::uint32_t> filled() const { return filled_; }
  const Node& heading_of(std::uint32_t slot) const { return headings_[slot]->value; }
  /// That of `id`, or of a transition's `from`. Null if there is none.
  const CellsUnder* key_slot() const { return key_slot_ != none ? &slots_[key_slot_] : nullptr; }

 private:
  std::uint32_t add_slot(const SheetCell& heading);
  void claim_columns(std::uint32_t slot, ColumnShape shape);
  void add_column(const Node& key, const ColumnSource* source, std::uint32_t first_slot);
  void choose_own_column(const SheetCell& heading, bool is_needed);
  void find_spread_vectors();

  Table& table_;
  const Mapping& mapping_;
  const ColumnShapes& shapes_;
  std::span<const SheetCell> header_;

  std::vector<Column> columns_;
  std::vector<CellsUnder> slots_;
  std::vector<const SheetCell*> headings_;
  std::vector<std::uint32_t> column_of_slot_;
  /// Two wanted names may spell one heading, so a column of the sheet may be in several slots.
  std::vector<std::vector<std::uint32_t>> slots_of_column_;
  std::uint32_t key_slot_ = none;
  /// Some slot takes in an unnamed column.
  bool has_wide_slot_ = false;
  std::vector<std::uint32_t> filled_;
};

}  // namespace kinecue::detail
