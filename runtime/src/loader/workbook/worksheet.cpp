#include "loader/workbook/worksheet.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "loader/workbook/address.hpp"
#include "loader/workbook/fault.hpp"
#include "loader/workbook/merges.hpp"
#include "loader/workbook/sheet_builder.hpp"
#include "loader/workbook/xml.hpp"

namespace kinecue::detail::xlsx {
namespace {

template <class Found>
Found require_on_sheet(const std::optional<Found>& found, const char* kind, std::string_view written) {
  if (!found) refuse_as_damaged(excerpt(written) + " is not a " + kind + " of a sheet");
  return *found;
}

/// A row or a cell that does not say where it is follows the one before it.
class RowReader {
 public:
  RowReader(CellValueReader& values, TreeBuilder& builder) : values_(values), builder_(builder) {}

  void read(pugi::xml_node row) {
    const std::string_view number = attribute_of(row, "r");
    is_row_known_ = !number.empty();
    next_ = {is_row_known_ ? require_on_sheet(read_row_number(number), "row", number) : next_.row + 1, 0};
    if (next_.row > most_rows) refuse_as_damaged("it has more rows than a sheet can");
    for (pugi::xml_node cell = row.first_child(); cell; cell = cell.next_sibling()) {
      if (local_name(cell.name()) == "c") add(cell, locate(cell));
    }
  }

  Sheet finish() && { return std::move(cells_).finish(); }

 private:
  Address locate(pugi::xml_node cell) {
    const std::string_view written = attribute_of(cell, "r");
    const Address address = written.empty() ? next_ : require_on_sheet(read_address(written), "cell", written);
    if (address.column >= most_columns) refuse_as_damaged("a row has more cells than a sheet has columns");
    if (is_row_known_ && address.row != next_.row) {
      refuse_as_damaged("cell " + address_text(address) + " is written in row " + std::to_string(next_.row));
    }
    is_row_known_ = true;
    next_ = {address.row, address.column + 1};
    return address;
  }

  void add(pugi::xml_node cell, Address address) {
    const CellValue value = values_.read(cell, address);
    if (value.text.empty()) return;
    const std::string_view text = value.is_shared ? value.text : builder_.keep(value.text);
    const Node node(Node::Kind::text, text, builder_.place(0), Node::Style::cell, value.commas);
    cells_.add(address.row, {.value = node, .column = address.column, .flaw = value.flaw});
  }

  CellValueReader& values_;
  TreeBuilder& builder_;
  SheetBuilder cells_;
  Address next_{.row = 0};
  /// The row at hand has a number of its own, or has one from its first cell.
  bool is_row_known_ = false;
};

}  // namespace

Sheet read_worksheet(Part part, CellValueReader& values, TreeBuilder& builder) {
  RowReader rows(values, builder);
  std::vector<Range> merges;
  const auto read_row = [&](pugi::xml_node row) { rows.read(row); };
  const auto read_merge = [&](pugi::xml_node merge) {
    const std::string_view written = attribute_of(merge, "ref");
    const Range range = require_on_sheet(read_range(written), "range", written);
    if (range.first != range.last) merges.push_back(range);
  };
  const std::string name = part.name;
  const std::string root =
      read_elements(std::move(part), {{"sheetData", "row", read_row}, {"mergeCells", "mergeCell", read_merge}});
  if (root != "worksheet") refuse_as_damaged(excerpt(name) + " is not a worksheet");

  Sheet sheet = std::move(rows).finish();
  if (merges.empty()) return sheet;
  return merge_cells(sheet, std::move(merges));
}

}  // namespace kinecue::detail::xlsx
