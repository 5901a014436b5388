#include "loader/wording/terminal.hpp"

#include <algorithm>
#include <span>

#include "core/utf8.hpp"
#include "loader/read/encoding.hpp"
#include "loader/wording/character_widths.hpp"

namespace kinecue::detail {
namespace {

char32_t harmless(char32_t code_point) {
  constexpr char32_t control_pictures = 0x2400;
  if (code_point == '\t') return ' ';
  if (code_point < ' ') return control_pictures + code_point;
  const bool is_control = code_point >= 0x7f && code_point <= 0x9f;
  const bool breaks_or_reorders = (code_point >= 0x2028 && code_point <= 0x202e) || code_point == 0x200e ||
                                  code_point == 0x200f || (code_point >= 0x2066 && code_point <= 0x2069);
  return is_control || breaks_or_reorders ? Character::replacement : code_point;
}

bool lies_in(std::span<const char32_t> bounds, char32_t code_point) {
  return (std::ranges::upper_bound(bounds, code_point) - bounds.begin()) % 2 == 1;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const Character character = first_character(text);
    append_utf8(harmless(character.code_point), safe);
    text.remove_prefix(character.size);
  }
  return safe;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const Character character = first_character(text);
    if (!lies_in(zero_width_bounds, character.code_point))
      width += lies_in(wide_bounds, character.code_point) ? 2U : 1U;
    text.remove_prefix(character.size);
  }
  return width;
}

std::string counted(std::size_t count, std::string_view noun) {
  return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

}  // namespace kinecue::detail
