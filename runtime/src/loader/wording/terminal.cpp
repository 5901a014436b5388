#include "loader/wording/terminal.hpp"

#include <utf8.h>

#ifdef KINECUE_WITH_UTF8PROC
#include <utf8proc.h>
#endif

#include "core/utf8.hpp"

namespace kinecue::detail {
namespace {

char32_t printable_form(char32_t code_point) {
  constexpr char32_t control_pictures = 0x2400;
  if (code_point == '\t') return ' ';
  if (code_point < ' ') return control_pictures + code_point;
  const bool is_control = code_point >= 0x7f && code_point <= 0x9f;
  const bool breaks_or_reorders = (code_point >= 0x2028 && code_point <= 0x202e) || code_point == 0x200e ||
                                  code_point == 0x200f || (code_point >= 0x2066 && code_point <= 0x2069);
  return is_control || breaks_or_reorders ? Character::replacement : code_point;
}

std::size_t width_of([[maybe_unused]] char32_t code_point) {
#ifdef KINECUE_WITH_UTF8PROC
  return static_cast<std::size_t>(utf8proc_charwidth(static_cast<utf8proc_int32_t>(code_point)));
#else
  return 1;
#endif
}

}  // namespace

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const Character character = first_character(text);
    utf8::append(printable_form(character.code_point), safe);
    text.remove_prefix(character.size);
  }
  return safe;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const Character character = first_character(text);
    width += width_of(character.code_point);
    text.remove_prefix(character.size);
  }
  return width;
}

std::string counted(std::size_t count, std::string_view noun) {
  return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

}  // namespace kinecue::detail
