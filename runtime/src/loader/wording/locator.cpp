#include "loader/wording/locator.hpp"

#include <algorithm>
#include <string>

#include <utf8.h>

#include "core/utf8.hpp"
#include "loader/read/text.hpp"

namespace kinecue::detail {
namespace {

constexpr std::size_t checkpoint_spacing = 256;
/// An excerpt shows up to this many code points on each side of its column.
constexpr std::size_t excerpt_radius = 70;
constexpr std::string_view ellipsis = "...";

std::size_t excerpt_start(std::string_view text, std::size_t at) {
  const std::size_t earliest = at - std::min(at, 4 * excerpt_radius);
  for (std::size_t count = 0; at > earliest && count < excerpt_radius && text[at - 1] != '\n';) {
    if (!is_continuation(text[--at])) ++count;
  }
  return at;
}

std::size_t excerpt_end(std::string_view text, std::size_t at) {
  for (std::size_t count = 0; at < text.size() && count < excerpt_radius && text[at] != '\n'; ++count) {
    at += first_character(text.substr(at)).size;
  }
  return at;
}

/// Replaces NUL and each byte that is not UTF-8, since a file with the wrong encoding is quoted too.
std::string as_valid_utf8(std::string_view text) {
  std::string valid;
  while (!text.empty()) {
    const Character character = first_character(text);
    utf8::append(character.code_point == 0 ? Character::replacement : character.code_point, valid);
    text.remove_prefix(character.size);
  }
  return valid;
}

std::size_t quoted_size(std::string_view rest) {
  for (std::size_t at = 1; at < rest.size(); ++at) {
    const bool is_doubled = rest[at] == rest.front() && char_at(rest, at + 1) == rest.front();
    if (is_doubled || (rest[at] == '\\' && rest.front() == '"')) {
      ++at;
    } else if (rest[at] == rest.front()) {
      return at + 1;
    }
  }
  return rest.size();
}

/// The size of a value, up to the separator or the bracket that ends it.
std::size_t unquoted_size(std::string_view rest) {
  int depth = 0;
  for (std::size_t at = 0; at < rest.size(); ++at) {
    const char letter = rest[at];
    const bool ends_key = letter == ':' && (at + 1 == rest.size() || rest[at + 1] == ' ');
    const bool starts_comment = letter == ' ' && char_at(rest, at + 1) == '#';
    if (depth == 0 && (is_one_of(letter, ",]}") || ends_key || starts_comment)) return at;
    if (is_one_of(letter, "([{")) ++depth;
    if (is_one_of(letter, ")]}") && depth > 0 && --depth == 0 && is_one_of(rest.front(), "[{")) return at + 1;
  }
  return rest.size();
}

/// `rest` runs from a place to the end of its excerpt.
std::string_view token_of(std::string_view rest, Format format) {
  if (rest.starts_with('"') || rest.starts_with('\'')) return rest.substr(0, quoted_size(rest));
  const std::size_t size = traits_of(format).is_table ? skip_to(rest, 0, ",;\t") : unquoted_size(rest);
  const std::string_view token = rest.substr(0, size);
  return token.substr(0, token.find_last_not_of(' ') + 1);
}

std::uint32_t character_count(std::string_view text) { return static_cast<std::uint32_t>(count_characters(text)); }

}  // namespace

void Locator::Position::advance_over(std::string_view text) {
  line += static_cast<std::uint32_t>(std::ranges::count(text, '\n'));
  const std::size_t start = line_start(text, text.size());
  column = (start == 0 ? column : 1) + character_count(text.substr(start));
}

Locator::Locator(std::string_view text, Format format) : text_(text), format_(format) {
  Position position;
  for (std::size_t at = 0; at <= text.size(); at += checkpoint_spacing) {
    checkpoints_.push_back(position);
    position.advance_over(text.substr(at, checkpoint_spacing));
  }
}

Location Locator::locate(std::size_t offset) const {
  const std::size_t at = std::min(offset, text_.size());
  Position position = checkpoints_[at / checkpoint_spacing];
  position.advance_over(text_.substr(at - at % checkpoint_spacing, at % checkpoint_spacing));

  const std::size_t start = excerpt_start(text_, at);
  const std::size_t end = excerpt_end(text_, at);
  const std::string rest = as_valid_utf8(text_.substr(at, end - at));
  Location location{
      .line = position.line, .column = position.column, .length = character_count(token_of(rest, format_))};
  if (start > 0 && text_[start - 1] != '\n') location.excerpt = ellipsis;
  location.excerpt += as_valid_utf8(text_.substr(start, at - start));
  location.excerpt_column = character_count(location.excerpt) + 1;
  location.excerpt += rest;
  if (end < text_.size() && text_[end] != '\n') location.excerpt += ellipsis;
  return location;
}

}  // namespace kinecue::detail
