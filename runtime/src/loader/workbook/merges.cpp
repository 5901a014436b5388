// One pass down the sheet, which looks only at the ranges that reach the row at hand. So a range costs the same
// whatever its area.
#include "loader/workbook/merges.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <iterator>
#include <map>
#include <queue>
#include <utility>

#include "loader/workbook/fault.hpp"
#include "loader/workbook/sheet_builder.hpp"

namespace kinecue::detail::xlsx {
namespace {

class Merger {
 public:
  /// Ranges and rows must come from top to bottom, and a range before its first row.
  void open(const Range& range) {
    close_above(range.first.row);
    if (const Range* const other = find_open(range.first.column, range.last.column)) {
      if (*other == range) return;
      refuse_as_damaged("the merged ranges " + range_text(*other) + " and " + range_text(range) + " overlap");
    }
    open_.emplace(range.first.column, range);
    ends_.emplace(range.last.row, range.first.column);
  }

  void add_row(std::uint32_t row, std::span<const SheetCell> cells) {
    close_above(row);
    auto repeat = repeats_.begin();
    bool shows_a_cell = false;
    for (SheetCell cell : cells) {
      const Range* const range = find_open(cell.column, cell.column);
      if (range != nullptr && range->first != Address{row, cell.column}) continue;
      shows_a_cell = true;
      for (; repeat != repeats_.end() && repeat->first < cell.column; ++repeat) merged_.repeat(row, repeat->second);
      if (range != nullptr) cell.width = static_cast<std::uint16_t>(range->last.column - cell.column + 1);
      const SheetCell& added = merged_.add(row, cell);
      // This lands before `repeat`, so it is first met in the next row.
      if (range != nullptr && range->last.row > row) repeats_.emplace(cell.column, added);
    }
    for (; shows_a_cell && repeat != repeats_.end(); ++repeat) merged_.repeat(row, repeat->second);
  }

  Sheet finish() && { return std::move(merged_).finish(); }

 private:
  void close_above(std::uint32_t row) {
    for (; !ends_.empty() && ends_.top().first < row; ends_.pop()) {
      open_.erase(ends_.top().second);
      repeats_.erase(ends_.top().second);
    }
  }

  /// An open range that has any of these columns, or null.
  const Range* find_open(std::uint32_t first_column, std::uint32_t last_column) const {
    const auto after = open_.upper_bound(last_column);
    if (after == open_.begin()) return nullptr;
    const Range& range = std::prev(after)->second;
    return range.last.column >= first_column ? &range : nullptr;
  }

  /// The last row and the first column of a range.
  using End = std::pair<std::uint32_t, std::uint32_t>;

  /// The ranges that reach the row at hand, and the cells that they repeat, by their first column.
  std::map<std::uint32_t, Range> open_;
  std::map<std::uint32_t, SheetCell> repeats_;
  std::priority_queue<End, std::vector<End>, std::greater<>> ends_;
  SheetBuilder merged_;
};

}  // namespace

Sheet merge_cells(const Sheet& sheet, std::vector<Range> ranges) {
  std::ranges::stable_sort(ranges, {}, &Range::first);
  Merger merger;
  auto next = ranges.begin();
  for (const Sheet::Row& row : sheet.rows) {
    for (; next != ranges.end() && next->first.row <= row.number; ++next) merger.open(*next);
    merger.add_row(row.number, sheet.cells_of(row));
  }
  return std::move(merger).finish();
}

}  // namespace kinecue::detail::xlsx
