#include "loader/workbook/xml_text.hpp"

#include <charconv>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <system_error>

#include <utf8.h>

#include "loader/read/text.hpp"
#include "loader/workbook/fault.hpp"

namespace kinecue::detail::xlsx {
namespace {

void convert_from_utf16(Part& part, bool big_endian) {
  std::u16string units(part.bytes.size() / 2, u'\0');
  for (std::size_t index = 0; index < units.size(); ++index) {
    const auto high = static_cast<std::uint8_t>(part.bytes[2 * index + (big_endian ? 0 : 1)]);
    const auto low = static_cast<std::uint8_t>(part.bytes[2 * index + (big_endian ? 1 : 0)]);
    units[index] = static_cast<char16_t>(high << 8U | low);
  }
  part.bytes.clear();
  try {
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(part.bytes));
  } catch (const utf8::invalid_utf16&) {
    refuse_as_damaged(excerpt(part.name) + " has text that is not UTF-16");
  }
}

/// Nearly all of a sheet is ASCII, which this passes over eight bytes at a time.
bool is_utf8(std::string_view text) {
  const char* const end = text.data() + text.size();
  for (const char* at = text.data(); at != end;) {
    for (std::uint64_t word = 0; end - at >= 8; at += 8) {
      std::memcpy(&word, at, sizeof word);
      if ((word & 0x8080'8080'8080'8080U) != 0) break;
    }
    while (at != end && static_cast<std::uint8_t>(*at) < 0x80) ++at;
    const char* const first = at;
    while (at != end && static_cast<std::uint8_t>(*at) >= 0x80) ++at;
    if (!utf8::is_valid(first, at)) return false;
  }
  return true;
}

/// pugixml would cut a text short at `&#0;`, and would encode any other number, whether it is a character or not.
bool has_false_character_reference(std::string_view text) {
  for (std::size_t at = text.find("&#"); at != text.npos; at = text.find("&#", at + 2)) {
    const bool is_hex = char_at(text, at + 2) == 'x';
    std::uint32_t code = 0;
    const std::errc error =
        std::from_chars(text.data() + at + (is_hex ? 3 : 2), text.data() + text.size(), code, is_hex ? 16 : 10).ec;
    if (error == std::errc::invalid_argument) continue;
    if (error != std::errc() || code == 0 || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff)) return true;
  }
  return false;
}

}  // namespace

void normalise_xml_text(Part& part) {
  const bool big_endian = part.bytes.starts_with("\xfe\xff");
  if (big_endian || part.bytes.starts_with("\xff\xfe")) convert_from_utf16(part, big_endian);
  if (part.bytes.find('\0') != part.bytes.npos) refuse_as_damaged(excerpt(part.name) + " has NUL bytes");
  if (!is_utf8(part.bytes)) refuse_as_damaged(excerpt(part.name) + " has text that is not UTF-8");
  if (has_false_character_reference(part.bytes)) {
    refuse_as_damaged(excerpt(part.name) + " has a reference to NUL, or to a number that is no character");
  }
}

}  // namespace kinecue::detail::xlsx
