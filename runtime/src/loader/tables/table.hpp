// One sheet of a project, with the mapping that it is read by.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <unordered_map>

#include "loader/read/sheet.hpp"
#include "loader/tables/mapping.hpp"
#include "loader/workbook/workbook.hpp"

namespace kinecue::detail {

struct Table {
  const Mapping* mapping = nullptr;
  /// Has the number of its source. It and the workbook hold the text that the cells cannot borrow from the file.
  Tree tree;
  std::shared_ptr<Workbook> workbook;
  Sheet sheet;
  /// A row of `sheet`. Null if the table could not be read, or has nothing to read.
  const Sheet::Row* header = nullptr;
  /// An error has kept all its rows out.
  bool is_unread = true;
  /// For each of our columns that is made from theirs, the first of those.
  std::unordered_map<std::string_view, std::uint32_t> column_of;

  /// Whether a diagnostic names the cell. A CSV file with our own names needs no more than its line and column.
  bool names_cells() const { return !mapping->is_default() || workbook; }

  /// Its rows are JSON's maps, so its header is made of their keys.
  bool is_of_maps() const { return header->number == 0; }

  void drop_sheet() {
    header = nullptr;
    sheet = {};
  }
};

}  // namespace kinecue::detail
