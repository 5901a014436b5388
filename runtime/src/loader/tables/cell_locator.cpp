#include "loader/tables/cell_locator.hpp"

#include <algorithm>
#include <optional>

#include "core/utf8.hpp"
#include "loader/wording/phrases.hpp"

namespace kinecue::detail {

CellLocator::CellLocator(const Table& table) : table_(table) {
  for (const Sheet::Row& row : table.sheet.rows) {
    if (!table.workbook && row.number != 0) spots_.push_back({row.offset, &row, nullptr});
    for (const SheetCell& cell : table.sheet.cells_of(row)) {
      const bool is_merged_repeat = table.workbook && &cell != &table.sheet.cells[cell.value.offset()];
      if (!is_merged_repeat && row.number != 0) spots_.push_back({cell.value.offset(), &row, &cell});
    }
  }
  std::ranges::stable_sort(spots_, {}, &Spot::offset);
}

const CellLocator::Spot* CellLocator::find(std::uint32_t offset) const {
  const auto after = std::ranges::upper_bound(spots_, offset, {}, &Spot::offset);
  return after == spots_.begin() ? nullptr : &*(after - 1);
}

/// A cell under an unnamed column is read only as a part of the vector or list to its left.
std::string_view CellLocator::heading_over(std::uint32_t column) const {
  if (table_.header == nullptr || (table_.header->width != 0 && column >= table_.header->width)) return {};
  const std::span<const SheetCell> header = table_.sheet.cells_of(*table_.header);
  const auto after = std::ranges::upper_bound(header, column, {}, &SheetCell::column);
  return after == header.begin() ? std::string_view() : (after - 1)->value.text();
}

Location CellLocator::locate(std::uint32_t offset) const {
  const Spot* spot = find(offset);
  if (spot == nullptr || spot->cell == nullptr) return {};
  constexpr std::ptrdiff_t neighbours = 2;
  const std::span<const SheetCell> row = table_.sheet.cells_of(*spot->row);
  const std::ptrdiff_t index = spot->cell - row.data();
  Location location{.line = spot->row->number, .column = spot->cell->column + 1};
  for (std::ptrdiff_t each = std::max<std::ptrdiff_t>(index - neighbours, 0);
       each < std::min(index + neighbours + 1, std::ssize(row)); ++each) {
    std::string text = clipped(row[static_cast<std::size_t>(each)].value.text());
    std::ranges::replace(text, '\n', ' ');
    if (!location.excerpt.empty()) location.excerpt += " | ";
    if (each == index) {
      location.excerpt_column = static_cast<std::uint32_t>(count_characters(location.excerpt)) + 1;
      location.length = static_cast<std::uint32_t>(count_characters(text));
    }
    location.excerpt += text;
  }
  return location;
}

std::string CellLocator::label(std::uint32_t offset, Code code, std::string_view message) const {
  std::string label = table_.sheet.name.empty() ? "" : ", sheet " + quote(table_.sheet.name);
  if (const Spot* spot = table_.header != nullptr ? find(offset) : nullptr) {
    std::optional<std::uint32_t> column;
    if (spot->cell != nullptr) column = spot->cell->column;
    // A cell that is missing has no place, so the problem lies at its row, and names it by our name.
    if (code == Code::missing_key && message.ends_with('\'')) {
      message.remove_suffix(1);
      const auto theirs = table_.column_of.find(message.substr(message.rfind('\'') + 1));
      column = theirs != table_.column_of.end() ? std::optional(theirs->second) : std::nullopt;
    }
    const std::string row = std::to_string(spot->row->number);
    if (traits_of(table_.tree.format).is_table)
      label += column ? ", cell " + column_letters(*column) + row : ", row " + row;
    const std::string_view heading = column && spot->row != table_.header ? heading_over(*column) : "";
    if (!heading.empty()) label += ", column " + quote(clipped(heading));
  }
  return label.empty() ? label : " (" + label.substr(2) + ")";
}

}  // namespace kinecue::detail
