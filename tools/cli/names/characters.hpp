// Steps through the UTF-8 text of names and descriptions.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace kinecue::cli {

struct Character {
  char32_t code_point = 0;
  std::string_view bytes;

  bool is_within(char32_t first, char32_t last) const { return code_point >= first && code_point <= last; }
  bool is_lower() const { return is_within('a', 'z'); }
  bool is_upper() const { return is_within('A', 'Z'); }
  bool is_digit() const { return is_within('0', '9'); }
  bool is_alphanumeric() const { return is_lower() || is_upper() || is_digit(); }
};

/// The loader has checked that the text is UTF-8.
inline std::vector<Character> characters_of(std::string_view text) {
  std::vector<Character> characters;
  characters.reserve(text.size());
  while (!text.empty()) {
    const auto lead = static_cast<std::uint8_t>(text.front());
    const auto ones = static_cast<std::size_t>(std::countl_one(lead));
    Character character = {lead & (0x7fU >> ones), text.substr(0, std::max<std::size_t>(ones, 1))};
    for (const char byte : character.bytes.substr(1)) {
      character.code_point = (character.code_point << 6U) | (static_cast<std::uint8_t>(byte) & 0x3fU);
    }
    text.remove_prefix(character.bytes.size());
    characters.push_back(character);
  }
  return characters;
}

/// In a base of up to 16, in lower case, with zeros in front to fill the width.
inline std::string padded_digits(std::uint64_t number, std::uint64_t base, std::size_t width) {
  std::string digits;
  for (; number != 0 || digits.size() < width; number /= base) {
    digits.insert(digits.begin(), "0123456789abcdef"[number % base]);
  }
  return digits;
}

}  // namespace kinecue::cli
