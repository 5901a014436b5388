// Names the sheet, the cell and the studio's own column that a place in a table lies in.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/report.hpp"
#include "kinecue/diagnostics.hpp"
#include "loader/tables/table.hpp"

namespace kinecue::detail {

/// Made only for a table that has a problem.
class CellLocator {
 public:
  explicit CellLocator(const Table& table);

  /// For a workbook: the row as the line and the column as the column, and the cell with its neighbours as the excerpt.
  Location locate(std::uint32_t offset) const;

  /// " (sheet 'Skills', cell C2, column 'Life')", or as much of that as the table has.
  std::string label(std::uint32_t offset, Code code, std::string_view message) const;

 private:
  /// A cell, or with a null one, the start of a row.
  struct Spot {
    std::uint32_t offset;
    const Sheet::Row* row;
    const SheetCell* cell;
  };

  const Spot* find(std::uint32_t offset) const;
  std::string_view heading_over(std::uint32_t column) const;

  const Table& table_;
  /// Sorted by offset.
  std::vector<Spot> spots_;
};

}  // namespace kinecue::detail
