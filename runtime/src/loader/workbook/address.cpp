#include "loader/workbook/address.hpp"

#include <algorithm>
#include <charconv>

#include "loader/read/sheet.hpp"
#include "loader/read/text.hpp"

namespace kinecue::detail::xlsx {

std::optional<std::uint32_t> read_row_number(std::string_view text) {
  std::uint32_t number = 0;
  const char* const end = text.data() + text.size();
  if (std::from_chars(text.data(), end, number).ptr != end || number == 0 || number > most_rows) return std::nullopt;
  return number;
}

std::optional<Address> read_address(std::string_view text) {
  if (text.starts_with('$')) text.remove_prefix(1);
  std::uint32_t columns = 0;
  for (; !text.empty() && columns <= most_columns; text.remove_prefix(1)) {
    const char letter = lower_case(text.front());
    if (letter < 'a' || letter > 'z') break;
    columns = columns * 26 + static_cast<std::uint32_t>(letter - 'a' + 1);
  }
  if (text.starts_with('$')) text.remove_prefix(1);
  const std::optional<std::uint32_t> row = read_row_number(text);
  if (!row || columns == 0 || columns > most_columns) return std::nullopt;
  return Address{*row, columns - 1};
}

std::optional<Range> read_range(std::string_view text) {
  const std::size_t colon = text.find(':');
  const std::optional<Address> one = read_address(text.substr(0, colon));
  const std::optional<Address> other = colon == text.npos ? one : read_address(text.substr(colon + 1));
  if (!one || !other) return std::nullopt;
  return Range{{std::min(one->row, other->row), std::min(one->column, other->column)},
               {std::max(one->row, other->row), std::max(one->column, other->column)}};
}

std::string address_text(Address address) { return column_letters(address.column) + std::to_string(address.row); }

std::string range_text(const Range& range) { return address_text(range.first) + ':' + address_text(range.last); }

}  // namespace kinecue::detail::xlsx
