#include "loader/workbook/sheet_builder.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "loader/read/formats.hpp"
#include "loader/workbook/address.hpp"
#include "loader/workbook/fault.hpp"

namespace kinecue::detail::xlsx {

const SheetCell& SheetBuilder::add(std::uint32_t row, SheetCell cell) {
  const Place place{cell.value.place().file, static_cast<std::uint32_t>(sheet_.cells.size())};
  cell.value = Node(Node::Kind::text, cell.value.text(), place, Node::Style::cell, cell.value.commas());
  repeat(row, cell);
  return sheet_.cells.back();
}

void SheetBuilder::repeat(std::uint32_t row, const SheetCell& cell) {
  // Shared strings and merges let a small file stand for a table far larger than any CSV file may be.
  constexpr std::size_t least_size = 4;
  text_size_ += std::max(cell.value.text().size(), least_size);
  if (text_size_ > largest_file) refuse_as_too_large("the text of its cells is larger than the limit of 64 MiB");

  if (!sheet_.cells.empty()) {
    const Address last{sheet_.rows.back().number, sheet_.cells.back().column};
    if (Address{row, cell.column} <= last) is_in_order_ = false;
  }
  if (sheet_.rows.empty() || sheet_.rows.back().number != row) {
    const auto first = static_cast<std::uint32_t>(sheet_.cells.size());
    sheet_.rows.push_back({.number = row, .first = first, .offset = first});
  }
  ++sheet_.rows.back().size;
  sheet_.cells.push_back(cell);
}

Sheet SheetBuilder::finish() && { return is_in_order_ ? std::move(sheet_) : sorted(); }

Sheet SheetBuilder::sorted() const {
  struct Entry {
    Address address;
    const SheetCell* cell;
  };
  std::vector<Entry> entries;
  entries.reserve(sheet_.cells.size());
  for (const Sheet::Row& row : sheet_.rows) {
    for (const SheetCell& cell : sheet_.cells_of(row)) entries.push_back({{row.number, cell.column}, &cell});
  }
  std::ranges::sort(entries, {}, &Entry::address);
  if (const auto twin = std::ranges::adjacent_find(entries, {}, &Entry::address); twin != entries.end()) {
    refuse_as_damaged("cell " + address_text(twin->address) + " is written twice");
  }

  SheetBuilder in_order;
  for (const Entry& entry : entries) in_order.add(entry.address.row, *entry.cell);
  return std::move(in_order.sheet_);
}

}  // namespace kinecue::detail::xlsx
