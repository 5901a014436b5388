#include "loader/read/sheet.hpp"

#include <array>

#include "core/look_alikes.hpp"

namespace kinecue::detail {

std::string_view trim_cell(std::string_view text) {
  constexpr std::array<std::string_view, 6> spaces = {" ", "\t", "\n", "\r", no_break_space, ideographic_space};
  const auto is_visible_ascii = [](char letter) { return letter > ' ' && letter <= '~'; };
  if (text.empty() || (is_visible_ascii(text.front()) && is_visible_ascii(text.back()))) return text;
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space : spaces) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

std::string column_letters(std::uint32_t column) {
  constexpr std::uint32_t letters = 26;
  const auto last = static_cast<char>('A' + column % letters);
  return column < letters ? std::string(1, last) : column_letters(column / letters - 1) + last;
}

}  // namespace kinecue::detail
