// Steps through UTF-8 text, for the rules on names. The runtime depends on no Unicode library.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace kinecue::detail {

struct Character {
  static constexpr char32_t replacement = 0xfffd;

  char32_t code_point = replacement;
  /// In bytes.
  std::size_t size = 1;
};

constexpr bool is_continuation(char byte) { return (static_cast<std::uint8_t>(byte) & 0xc0U) == 0x80; }

/// The text must not be empty. A byte that starts no valid character gives `replacement`, with a size of 1.
constexpr Character first_character(std::string_view text) {
  const auto lead = static_cast<std::uint8_t>(text.front());
  if (lead < 0x80) return {lead, 1};
  const auto size = static_cast<std::size_t>(std::countl_one(lead));
  if (size < 2 || size > 4 || size > text.size()) return {};
  char32_t code_point = lead & (0x7fU >> size);
  for (const char byte : text.substr(1, size - 1)) {
    if (!is_continuation(byte)) return {};
    code_point = (code_point << 6U) | (static_cast<std::uint8_t>(byte) & 0x3fU);
  }
  constexpr std::array<char32_t, 3> smallest_of_size = {0x80, 0x800, 0x10000};
  const bool is_surrogate = code_point >= 0xd800 && code_point <= 0xdfff;
  if (code_point < smallest_of_size[size - 2] || code_point > 0x10ffff || is_surrogate) return {};
  return {code_point, size};
}

constexpr std::size_t count_characters(std::string_view text) {
  std::size_t count = 0;
  for (const char byte : text) count += is_continuation(byte) ? 0U : 1U;
  return count;
}

}  // namespace kinecue::detail
