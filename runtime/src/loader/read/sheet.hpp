// A table as a spreadsheet shows it, before anything is made of its rows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "loader/read/tree.hpp"

namespace kinecue::detail {

/// A cell that is not empty.
struct SheetCell {
  /// What is wrong with a workbook's cell. It is reported only if the cell is wanted.
  enum class Flaw : std::uint8_t {
    none,
    /// A formula gave an error, which is the cell's text.
    error,
    /// The file has a formula, which is the cell's text, but not its result.
    no_result,
    /// It is shown as a date or a time of day, and its number counts days.
    date,
  };

  /// In a workbook, its offset is its index in `Sheet::cells`. A cell that is merged downwards is repeated in each of
  /// its rows that has cells of its own, with the place of the first.
  Node value;
  /// From 0.
  std::uint32_t column = 0;
  /// How many columns it is merged across.
  std::uint16_t width = 1;
  Flaw flaw = Flaw::none;
};

struct Sheet {
  /// A row that is not empty.
  struct Row {
    /// From 1, as a spreadsheet shows it.
    std::uint32_t number = 1;
    /// Where its cells lie in `cells`.
    std::uint32_t first = 0;
    std::uint32_t size = 0;
    /// For text: where its line starts, and how many cells that has with the empty ones. A workbook's row has the
    /// offset of its first cell, and a width of 0.
    std::uint32_t offset = 0;
    std::uint32_t width = 0;
  };

  /// Empty unless it is in a workbook.
  std::string name;
  /// The file's text if it is CSV, which most cells borrow from.
  std::string_view text;
  /// From top to bottom, and in each row from left to right. In a sheet that was made of JSON's maps, the first row has
  /// their keys and the number 0, and cells are in the order written.
  std::vector<Row> rows;
  std::vector<SheetCell> cells;

  std::span<const SheetCell> cells_of(const Row& row) const { return std::span(cells).subspan(row.first, row.size); }
};

/// The text without the spaces around it, also those that only look like plain ones.
std::string_view trim_cell(std::string_view text);

/// "A" for column 0, "AA" for column 26.
std::string column_letters(std::uint32_t column);

}  // namespace kinecue::detail
