#include "loader/write/json_text.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "defs/field.hpp"

namespace kinecue::detail {

void append_json_string(std::string& json, std::string_view text) {
  constexpr std::string_view hex_digits = "0123456789abcdef";
  json += '"';
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (letter == '"' || letter == '\\') {
      json += {'\\', letter};
    } else if (letter == '\n') {
      json += "\\n";
    } else if (byte < 0x20 || byte == 0x7f) {
      json += {'\\', 'u', '0', '0', hex_digits[byte / 16], hex_digits[byte % 16]};
    } else {
      json += letter;
    }
  }
  json += '"';
}

double as_written(float number) {
  std::array<char, 32> digits{};
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
  double widened = 0;
  std::from_chars(digits.data(), end, widened);
  // The digits of the largest float lie above it, and a very few others round to a neighbour by way of a double.
  const bool reads_back = std::abs(widened) <= type::largest_float && static_cast<float>(widened) == number;
  return (reads_back ? widened : number) + 0.0;
}

}  // namespace kinecue::detail
