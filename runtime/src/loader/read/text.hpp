// Helpers for scanning a file's text. An offset past its end is taken as its end.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace kinecue::detail {

/// The searches of `string_view` call `memchr` for each letter of the text, which costs more than the search.
constexpr bool is_one_of(char letter, std::string_view letters) {
  bool is_there = false;
  for (const char each : letters) is_there |= each == letter;
  return is_there;
}

/// Gives NUL past the end. Normalised text has no NUL of its own.
constexpr char char_at(std::string_view text, std::size_t at) { return at < text.size() ? text[at] : '\0'; }

constexpr std::string_view text_from(std::string_view text, std::size_t at) {
  return text.substr(std::min(at, text.size()));
}

/// The first offset from `at` on that does not hold one of these letters.
constexpr std::size_t skip(std::string_view text, std::size_t at, std::string_view letters) {
  while (at < text.size() && is_one_of(text[at], letters)) ++at;
  return std::min(at, text.size());
}

/// The first offset from `at` on that holds one of these letters, or the end.
constexpr std::size_t skip_to(std::string_view text, std::size_t at, std::string_view letters) {
  while (at < text.size() && !is_one_of(text[at], letters)) ++at;
  return std::min(at, text.size());
}

constexpr std::size_t line_start(std::string_view text, std::size_t at) { return text.substr(0, at).rfind('\n') + 1; }

constexpr std::size_t line_end(std::string_view text, std::size_t at) {
  return std::min(text.find('\n', at), text.size());
}

/// The first offset from `at` on that is past JSON's spaces and comments. It stops at a comment that is never closed.
constexpr std::size_t skip_json_space(std::string_view text, std::size_t at) {
  for (;;) {
    while (at < text.size() && (text[at] == ' ' || text[at] == '\n' || text[at] == '\t')) ++at;
    if (char_at(text, at) != '/') return at;
    const char second = char_at(text, at + 1);
    const std::size_t close = second == '*' ? text.find("*/", at + 2) : text.npos;
    if (second != '/' && close == text.npos) return at;
    at = second == '/' ? line_end(text, at) : close + 2;
  }
}

/// Changes only ASCII letters, whatever the locale.
constexpr char lower_case(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = lower_case(letter);
  return lower;
}

/// The pieces between the separators, less the empty ones.
inline std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(separators), text.size());
    if (end != 0) pieces.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return pieces;
}

}  // namespace kinecue::detail
