#include "loader/read/encoding.hpp"

#include <cstdint>
#include <iterator>
#include <string_view>

#include <utf8.h>

namespace kinecue::detail {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view utf8_bom = "\xef\xbb\xbf";
constexpr const char* save_as_utf8 = "save the file as UTF-8 (in Excel, as 'CSV UTF-8')";

/// Damage (half a surrogate pair, or an odd last byte) gives bytes that are not UTF-8, so it is reported at its place.
std::string from_utf16(std::string_view bytes, bool big_endian) {
  std::u16string units(bytes.size() / 2, u'\0');
  for (std::size_t index = 0; index < units.size(); ++index) {
    const auto high = static_cast<std::uint8_t>(bytes[2 * index + (big_endian ? 0 : 1)]);
    const auto low = static_cast<std::uint8_t>(bytes[2 * index + (big_endian ? 1 : 0)]);
    units[index] = static_cast<char16_t>(high << 8U | low);
  }
  std::string text;
  try {
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  } catch (const utf8::invalid_utf16&) {
    // The diagnostic quotes the rest of the line too.
    units.erase(0, utf8::utf8to16(text).size());
    for (const char16_t unit : units) utf8::unchecked::append(unit, std::back_inserter(text));
  }
  if (bytes.size() % 2 != 0) text += '\xff';
  return text;
}

std::string with_lf_line_ends(std::string_view text) {
  std::string changed;
  changed.reserve(text.size());
  for (std::size_t end = text.find('\r'); end != text.npos; end = text.find('\r')) {
    changed.append(text.substr(0, end)) += '\n';
    text.remove_prefix(end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
  }
  changed += text;
  return changed;
}

}  // namespace

bool normalise_text(std::string_view& text, std::string& storage, TreeBuilder& builder) {
  const auto refuse = [&](std::size_t offset, const char* message) {
    builder.fail(Code::encoding, offset, message, save_as_utf8);
    return false;
  };
  if (text.starts_with("PK\x03\x04")) return refuse(0, "this is a workbook or an archive, not text");
  if (text.starts_with("\xff\xfe\0\0"sv) || text.starts_with("\0\0\xfe\xff"sv)) {
    return refuse(0, "this file is in UTF-32, not UTF-8");
  }

  const bool big_endian = text.starts_with("\xfe\xff");
  const bool is_utf16 = big_endian || text.starts_with("\xff\xfe");
  if (is_utf16) text = storage = from_utf16(text, big_endian);
  while (text.starts_with(utf8_bom)) text.remove_prefix(utf8_bom.size());
  if (text.find('\r') != text.npos) text = storage = with_lf_line_ends(text);

  if (const std::size_t nul = text.find('\0'); nul != text.npos) {
    return refuse(nul, "this file has NUL bytes: it is damaged, or is UTF-16 with no byte order mark");
  }
  if (const std::size_t invalid = utf8::find_invalid(text); invalid != text.npos) {
    return refuse(invalid, is_utf16 ? "this UTF-16 text is damaged" : "this text is not UTF-8");
  }
  return true;
}

}  // namespace kinecue::detail
