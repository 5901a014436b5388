#include "loader/workbook/cell_values.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <system_error>

#include "loader/read/scalars.hpp"
#include "loader/read/text.hpp"
#include "loader/wording/phrases.hpp"
#include "loader/workbook/fault.hpp"
#include "loader/workbook/xml.hpp"

namespace kinecue::detail::xlsx {
namespace {

struct CellChildren {
  pugi::xml_node value;
  pugi::xml_node formula;
  pugi::xml_node inline_string;
};

CellChildren children_of(pugi::xml_node cell) {
  CellChildren children;
  for (pugi::xml_node child = cell.first_child(); child; child = child.next_sibling()) {
    const std::string_view name = local_name(child.name());
    if (name == "v") children.value = child;
    if (name == "f") children.formula = child;
    if (name == "is") children.inline_string = child;
  }
  return children;
}

bool is_plain_integer(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

CellValue read_boolean(std::string_view stored, Address address) {
  const std::string word = lower_case(stored);
  if (word == "1" || word == "true") return {"TRUE"};
  if (word == "0" || word == "false") return {"FALSE"};
  refuse_as_damaged("cell " + address_text(address) + " has " + excerpt(stored) + " for a boolean");
}

}  // namespace

CellValue CellValueReader::read(pugi::xml_node cell, Address address) {
  const CellChildren children = children_of(cell);
  const std::string_view type = attribute_of(cell, "t");
  if (children.inline_string && (type == "inlineStr" || !children.value)) {
    read_rich_string(children.inline_string, text_);
    return {trim_cell(text_)};
  }

  read_plain_string(children.value, text_);
  const std::string_view stored = trim_cell(text_);
  const bool is_number = type.empty() || type == "n";
  if (children.formula) {
    const bool gave_empty_text = type == "str" && children.value;
    // XlsxWriter stores 0 as the result of every formula.
    const bool is_placeholder = awaits_calculation_ && is_number && stored == "0";
    if (is_placeholder || (stored.empty() && !gave_empty_text)) {
      read_plain_string(children.formula, text_);
      if (!text_.starts_with('=')) text_.insert(0, 1, '=');
      return {.text = trim_cell(text_), .flaw = SheetCell::Flaw::no_result};
    }
  }

  if (stored.empty()) return {};
  if (is_number) {
    CellValue number = read_stored_number(stored);
    if (styles_.shows_date(attribute_of(cell, "s"))) number.flaw = SheetCell::Flaw::date;
    return number;
  }
  if (type == "s") return read_shared_string(stored, address);
  if (type == "b") return read_boolean(stored, address);
  if (type == "e") return {.text = stored, .flaw = SheetCell::Flaw::error};
  if (type == "str" || type == "d" || type == "inlineStr") return {stored};
  refuse_as_damaged("cell " + address_text(address) + " has the unknown type " + excerpt(type));
}

CellValue CellValueReader::read_stored_number(std::string_view stored) {
  // A long id would lose digits on its way through a double.
  if (is_plain_integer(stored)) return {stored, Commas::none};
  const std::optional<double> number = read_number(stored);
  // Some writers leave out the type of a cell that holds text.
  if (!number || !std::isfinite(*number)) return {stored};
  text_ = number_text(*number);
  return {text_, Commas::none};
}

CellValue CellValueReader::read_shared_string(std::string_view stored, Address address) const {
  std::size_t index = 0;
  const char* const end = stored.data() + stored.size();
  const std::from_chars_result result = std::from_chars(stored.data(), end, index);
  if (result.ec != std::errc() || result.ptr != end || index >= strings_.size()) {
    refuse_as_damaged("cell " + address_text(address) + " asks for shared string " + clipped(stored) +
                      ", and there are " + std::to_string(strings_.size()));
  }
  return {.text = strings_[index], .is_shared = true};
}

}  // namespace kinecue::detail::xlsx
