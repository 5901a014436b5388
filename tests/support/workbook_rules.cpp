#include "support/workbook_rules.hpp"

#include <cstddef>
#include <cstdint>

#include <utf8.h>

#include "loader/workbook/workbook.hpp"

namespace kinecue::test {
namespace {

bool is_clean_text(std::string_view text) { return utf8::is_valid(text) && text.find('\0') == text.npos; }

std::string_view broken_cell_rule(const detail::Sheet& sheet, const detail::SheetCell& cell) {
  const std::string_view text = cell.value.text();
  if (text.empty() || text != detail::trim_cell(text)) return "a cell is trimmed, and not empty";
  if (!is_clean_text(text) || text.find('\r') != text.npos) return "a cell is UTF-8 with no NUL and no CR";
  if (cell.width == 0 || cell.column + cell.width > 16'384) return "a cell lies on the sheet";
  if (cell.value.offset() > static_cast<std::size_t>(&cell - sheet.cells.data())) return "a place is no later cell's";
  const detail::SheetCell& first = sheet.cells[cell.value.offset()];
  const bool is_same = first.column == cell.column && first.value.text().data() == text.data();
  return is_same ? "" : "a cell has its own place, or that of the cell that it repeats";
}

std::string_view broken_sheet_rule(const detail::Sheet& sheet) {
  std::uint32_t last_number = 0;
  std::size_t count = 0;
  for (const detail::Sheet::Row& row : sheet.rows) {
    if (row.number <= last_number || row.size == 0 || row.first != count) return "rows are in order, and not empty";
    last_number = row.number;
    count += row.size;
    std::uint32_t free_column = 0;
    for (const detail::SheetCell& cell : sheet.cells_of(row)) {
      if (cell.column < free_column) return "cells are in order, and do not overlap";
      free_column = cell.column + cell.width;
      if (const std::string_view rule = broken_cell_rule(sheet, cell); !rule.empty()) return rule;
    }
  }
  return count == sheet.cells.size() ? "" : "every cell is in a row";
}

}  // namespace

std::string_view broken_workbook_rule(std::string_view bytes) {
  detail::Tree tree;
  detail::Report report;
  detail::TreeBuilder builder(tree, report);
  const auto workbook = detail::Workbook::open(bytes, builder);
  std::size_t failures = workbook ? 0 : 1;
  if (workbook && workbook->tabs().empty()) return "a workbook has a tab";
  for (std::size_t tab = 0; workbook && tab < workbook->tabs().size(); ++tab) {
    if (!is_clean_text(workbook->tabs()[tab].name)) return "a tab's name is UTF-8 with no NUL";
    const std::optional<detail::Sheet> sheet = workbook->read(tab, builder);
    if (!sheet) {
      ++failures;
    } else if (const std::string_view rule = broken_sheet_rule(*sheet); !rule.empty()) {
      return rule;
    }
  }
  for (const detail::Problem& problem : report.problems()) {
    if (!is_clean_text(problem.message) || problem.hint.empty()) return "a message is UTF-8, and has a hint";
  }
  return report.problems().size() == failures ? "" : "each call that fails reports one error";
}

}  // namespace kinecue::test
