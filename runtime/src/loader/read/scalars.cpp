#include "loader/read/scalars.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <system_error>

#include "core/number_text.hpp"

namespace kinecue::detail {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// Takes a sign off the front, and says whether it was a minus.
bool take_sign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

std::string_view take_digits(std::string_view& text) {
  std::size_t count = 0;
  while (count < text.size() && is_digit(text[count])) ++count;
  const std::string_view digits = text.substr(0, count);
  text.remove_prefix(count);
  return digits;
}

/// An unsigned decimal number, taken apart.
struct Decimal {
  std::string_view whole;
  std::string_view fraction;
  std::int64_t exponent = 0;

  /// How many of its digits lie before the point, once the exponent has moved it.
  std::int64_t point() const { return static_cast<std::int64_t>(whole.size()) + exponent; }
  std::int64_t size() const { return static_cast<std::int64_t>(whole.size() + fraction.size()); }

  unsigned digit(std::int64_t index) const {
    if (index >= size()) return 0;
    const auto at = static_cast<std::size_t>(index);
    return static_cast<unsigned>((at < whole.size() ? whole[at] : fraction[at - whole.size()]) - '0');
  }

  std::int64_t leading_zeros() const {
    std::int64_t count = 0;
    while (count < size() && digit(count) == 0) ++count;
    return count;
  }
};

std::optional<Decimal> split_decimal(std::string_view text) {
  Decimal decimal;
  decimal.whole = take_digits(text);
  if (text.starts_with('.')) {
    text.remove_prefix(1);
    decimal.fraction = take_digits(text);
  }
  if (decimal.size() == 0) return std::nullopt;
  if (text.starts_with('e') || text.starts_with('E')) {
    text.remove_prefix(1);
    const bool negative = take_sign(text);
    const std::string_view digits = take_digits(text);
    if (digits.empty()) return std::nullopt;
    constexpr std::int64_t largest_exponent = 1'000'000'000;
    for (const char digit : digits)
      decimal.exponent = std::min(decimal.exponent * 10 + (digit - '0'), largest_exponent);
    if (negative) decimal.exponent = -decimal.exponent;
  }
  if (!text.empty()) return std::nullopt;
  return decimal;
}

int base_of(std::string_view text) {
  if (text.starts_with("0x")) return 16;
  return text.starts_with("0o") ? 8 : 10;
}

std::optional<std::int64_t> read_digits(std::string_view text, int base) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

std::optional<double> read_hex_or_octal(std::string_view text, int base) {
  const std::string_view digits = text.substr(2);
  if (digits.empty()) return std::nullopt;
  double number = 0;
  for (std::size_t index = 0; index < digits.size(); ++index) {
    const std::optional<std::int64_t> digit = read_digits(digits.substr(index, 1), base);
    if (!digit) return std::nullopt;
    number = number * base + static_cast<double>(*digit);
  }
  return number;
}

std::optional<double> read_unsigned(std::string_view text) {
  if (text == ".inf" || text == ".Inf" || text == ".INF") return infinity;
  if (!split_decimal(text)) return std::nullopt;
  return read_leading_number(text).value;
}

}  // namespace

bool has_full_width_digits(std::string_view text) {
  constexpr std::string_view lead = "\xef\xbc";
  for (std::size_t at = text.find(lead); at != text.npos && at + 2 < text.size(); at = text.find(lead, at + 1)) {
    const auto last = static_cast<unsigned char>(text[at + 2]);
    if (last >= 0x90 && last <= 0x99) return true;
  }
  return false;
}

Node::Kind kind_of_plain_scalar(std::string_view text) {
  if (text.empty() || text == "~" || text == "null" || text == "Null" || text == "NULL") return Node::Kind::null;
  if (text == "true" || text == "True" || text == "TRUE" || text == "false" || text == "False" || text == "FALSE") {
    return Node::Kind::boolean;
  }
  return read_number(text) ? Node::Kind::number : Node::Kind::text;
}

std::optional<double> read_number(std::string_view text) {
  if (const int base = base_of(text); base != 10) return read_hex_or_octal(text, base);
  if (text == ".nan" || text == ".NaN" || text == ".NAN") return std::numeric_limits<double>::quiet_NaN();
  const bool negative = take_sign(text);
  const std::optional<double> number = read_unsigned(text);
  if (number && negative) return -*number;
  return number;
}

std::optional<std::int64_t> read_integer(std::string_view text) {
  if (const std::optional<std::int64_t> number = read_digits(text, 10)) return number;
  if (const int base = base_of(text); base != 10) {
    return read_hex_or_octal(text, base) ? read_digits(text.substr(2), base) : std::nullopt;
  }

  const bool negative = take_sign(text);
  const std::optional<Decimal> decimal = split_decimal(text);
  if (!decimal) return std::nullopt;
  const std::int64_t first = decimal->leading_zeros();
  if (first == decimal->size()) return 0;
  if (decimal->point() - first > std::numeric_limits<std::uint64_t>::digits10) return std::nullopt;
  for (std::int64_t index = std::max(first, decimal->point()); index < decimal->size(); ++index) {
    if (decimal->digit(index) != 0) return std::nullopt;
  }
  std::uint64_t size = 0;
  for (std::int64_t index = first; index < decimal->point(); ++index) size = size * 10 + decimal->digit(index);
  if (size - (negative ? 1 : 0) > std::numeric_limits<std::int64_t>::max()) return std::nullopt;
  return static_cast<std::int64_t>(negative ? 0 - size : size);
}

double as_written(float number) {
  std::array<char, 32> digits{};
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
  const double widened = read_leading_number({digits.data(), end}).value;
  // The largest float's digits are larger than any float, and a few other floats' digits round to a neighbouring float
  // once they are a double. Those floats keep their exact value.
  const bool reads_back =
      std::abs(widened) <= std::numeric_limits<float>::max() && static_cast<float>(widened) == number;
  // Adding zero turns -0 into 0.
  return (reads_back ? widened : number) + 0.0;
}

}  // namespace kinecue::detail
