// Small questions about a file's text. An offset past its end is taken as its end.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

namespace kinecue::detail {

constexpr bool is_one_of(char letter, std::string_view letters) { return letters.find(letter) != letters.npos; }

/// NUL past the end; the text itself has none.
constexpr char char_at(std::string_view text, std::size_t at) { return at < text.size() ? text[at] : '\0'; }

constexpr std::string_view text_from(std::string_view text, std::size_t at) {
  return text.substr(std::min(at, text.size()));
}

/// The first offset from `at` on that does not hold one of these letters.
constexpr std::size_t skip(std::string_view text, std::size_t at, std::string_view letters) {
  return std::min(text.find_first_not_of(letters, at), text.size());
}

/// The first offset from `at` on that holds one of these letters, or the end.
constexpr std::size_t skip_to(std::string_view text, std::size_t at, std::string_view letters) {
  return std::min(text.find_first_of(letters, at), text.size());
}

constexpr std::size_t line_start(std::string_view text, std::size_t at) { return text.substr(0, at).rfind('\n') + 1; }

constexpr std::size_t line_end(std::string_view text, std::size_t at) {
  return std::min(text.find('\n', at), text.size());
}

/// Of the ASCII letters, whatever the locale.
inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  return lower;
}

/// Spaces that look like any other, and that web pages and CJK keyboards leave behind.
inline constexpr std::string_view no_break_space = "\xc2\xa0";
inline constexpr std::string_view ideographic_space = "\xe3\x80\x80";

}  // namespace kinecue::detail
