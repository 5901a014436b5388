// What one `c` element of a sheet holds.
#pragma once

#include <string>
#include <string_view>

#include <pugixml.hpp>

#include "loader/read/sheet.hpp"
#include "loader/workbook/address.hpp"
#include "loader/workbook/date_styles.hpp"
#include "loader/workbook/strings.hpp"

namespace kinecue::detail::xlsx {

struct CellValue {
  /// Trimmed, and empty for an empty cell.
  std::string_view text;
  Commas commas = Commas::separate;
  SheetCell::Flaw flaw = SheetCell::Flaw::none;
  /// The text lies in the shared strings. Any other is gone once the next cell is read.
  bool is_shared = false;
};

class CellValueReader {
 public:
  /// See `Contents::awaits_calculation`.
  CellValueReader(const SharedStrings& strings, const DateStyles& styles, bool awaits_calculation)
      : strings_(strings), styles_(styles), awaits_calculation_(awaits_calculation) {}

  /// The address is for messages.
  CellValue read(pugi::xml_node cell, Address address);

 private:
  CellValue read_stored_number(std::string_view stored);
  CellValue read_shared_string(std::string_view stored, Address address) const;

  const SharedStrings& strings_;
  const DateStyles& styles_;
  bool awaits_calculation_;
  std::string text_;
};

}  // namespace kinecue::detail::xlsx
