#include "lsp/text_map.hpp"

#include <algorithm>

namespace kinecue::lsp {
namespace {

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80; }
std::size_t units_from(char first_byte) { return static_cast<unsigned char>(first_byte) >= 0xf0 ? 2 : 1; }

std::size_t count_in(const Json& position, const char* key) {
  const Json& number = position.at(key);
  if (number.is_number_unsigned()) return number.get<std::size_t>();
  throw Refusal(ErrorCode::invalid_params, "a position's " + std::string(key) + " must be a whole number from 0");
}

}  // namespace

std::string replaced(std::string_view text, const std::vector<Replacement>& replacements) {
  std::string result;
  result.reserve(text.size() + (replacements.empty() ? 0 : replacements.front().text.size()));
  std::size_t passed = 0;
  for (const Replacement& each : replacements) {
    result.append(text.substr(passed, each.stretch.begin - passed)).append(each.text);
    passed = each.stretch.end;
  }
  result.append(text.substr(passed));
  return result;
}

TextMap::TextMap(std::string_view text) : text_(text), starts_{0} {
  std::size_t feed = text.find('\n');
  std::size_t carriage_return = text.find('\r');
  while (std::min(feed, carriage_return) != text.npos) {
    const bool is_pair = carriage_return != text.npos && carriage_return + 1 == feed;
    const std::size_t start = starts_.emplace_back((is_pair ? feed : std::min(feed, carriage_return)) + 1);
    if (feed < start) feed = text.find('\n', start);
    if (carriage_return < start) carriage_return = text.find('\r', start);
  }
  mark_ = start_of(0);
}

std::size_t TextMap::line_of(std::size_t offset) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(starts_, offset) - starts_.begin()) - 1;
}

/// A BOM that an editor passes on is a character to it, and none to Kinecue.
TextMap::Mark TextMap::start_of(std::size_t line) const {
  return line == 0 && text_.starts_with("\xef\xbb\xbf") ? Mark{0, 3, 0, 1} : Mark{line, starts_[line]};
}

std::size_t TextMap::seek(std::size_t line, std::size_t Mark::*count, std::size_t wanted) {
  if (line >= starts_.size()) return seek(starts_.size() - 1, &Mark::offset, text_.size());
  const Mark start = start_of(line);
  if (mark_.line != line) mark_ = start;
  while (mark_.*count < wanted && mark_.offset < text_.size() && text_[mark_.offset] != '\n' &&
         text_[mark_.offset] != '\r') {
    mark_.units += units_from(text_[mark_.offset]);
    ++mark_.points;
    for (++mark_.offset; mark_.offset < text_.size() && continues_character(text_[mark_.offset]);) ++mark_.offset;
  }
  while (mark_.*count > wanted && mark_.offset > start.offset) {
    for (--mark_.offset; mark_.offset > start.offset && continues_character(text_[mark_.offset]);) --mark_.offset;
    mark_.units -= units_from(text_[mark_.offset]);
    --mark_.points;
  }
  return mark_.offset;
}

std::size_t TextMap::offset_of(const Json& position) {
  const std::size_t units = count_in(position, "character");
  const std::size_t line = count_in(position, "line");
  return line == 0 && units == 0 ? 0 : seek(line, &Mark::units, units);
}

Stretch TextMap::stretch_of(const Json& range) {
  const Stretch stretch{offset_of(range.at("start")), offset_of(range.at("end"))};
  if (stretch.end < stretch.begin) throw Refusal(ErrorCode::invalid_params, "a range must not end before it starts");
  return stretch;
}

Stretch TextMap::stretch_of(std::size_t line, std::size_t column, std::size_t length) {
  return {seek(line - 1, &Mark::points, column - 1), seek(line - 1, &Mark::points, column - 1 + length)};
}

std::pair<std::size_t, std::size_t> TextMap::line_and_column_of(std::size_t offset) {
  seek(line_of(offset), &Mark::offset, offset);
  return {mark_.line + 1, mark_.points + 1};
}

Json TextMap::position_of(std::size_t offset) {
  seek(line_of(offset), &Mark::offset, offset);
  return {{"line", mark_.line}, {"character", mark_.units}};
}

Json TextMap::range_of(Stretch stretch) {
  return {{"start", position_of(stretch.begin)}, {"end", position_of(stretch.end)}};
}

}  // namespace kinecue::lsp
