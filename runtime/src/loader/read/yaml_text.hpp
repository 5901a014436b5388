// Finding the quotes and comments of YAML text without a parser.
#pragma once

#include <cstddef>
#include <string_view>

#include "loader/read/text.hpp"

namespace kinecue::detail {

/// Whether a key or a value may start here, going by what is before it on its line.
inline bool starts_value(std::string_view text, std::size_t at) {
  const std::size_t before = text.substr(0, at).find_last_not_of(' ');
  if (before == text.npos || is_one_of(text[before], "\n,[{")) return true;
  return is_one_of(text[before], ":-") && before + 1 < at;
}

inline bool starts_comment(std::string_view text, std::size_t at) {
  return text[at] == '#' && (at == 0 || is_one_of(text[at - 1], " \t\n"));
}

/// The offset of the quote that closes the one at `at`, or the end.
inline std::size_t closing_quote(std::string_view text, std::size_t at) {
  const char mark = text[at];
  for (++at; at < text.size(); ++at) {
    const bool is_escape = mark == '"' ? text[at] == '\\' : text[at] == '\'' && char_at(text, at + 1) == '\'';
    if (is_escape) {
      ++at;
    } else if (text[at] == mark) {
      return at;
    }
  }
  return text.size();
}

/// Where the value starts whose anchor is at `at`.
inline std::size_t skip_anchor(std::string_view text, std::size_t at) {
  at = skip(text, skip_to(text, at, " \t\n,]}"), " \t\n");
  while (char_at(text, at) == '#') at = skip(text, line_end(text, at), " \t\n");
  return at;
}

}  // namespace kinecue::detail
