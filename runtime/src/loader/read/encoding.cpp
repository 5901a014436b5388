#include "loader/read/encoding.hpp"

#include <cstdint>
#include <cstring>
#include <string_view>

#include "core/utf8.hpp"

namespace kinecue::detail {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view utf8_bom = "\xef\xbb\xbf";
constexpr const char* save_as_utf8 = "save the file as UTF-8 (in Excel, as 'CSV UTF-8')";

bool is_high_surrogate(char32_t unit) { return unit >= 0xd800 && unit < 0xdc00; }
bool is_low_surrogate(char32_t unit) { return unit >= 0xdc00 && unit < 0xe000; }

/// Half a pair and half a unit become bytes that are not UTF-8, and so are reported where they stand.
std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit_at = [&](std::size_t at) {
    const auto first = static_cast<std::uint8_t>(bytes[at]);
    const auto second = static_cast<std::uint8_t>(bytes[at + 1]);
    return static_cast<char32_t>(big_endian ? first << 8 | second : second << 8 | first);
  };
  std::string text;
  text.reserve(bytes.size() / 2);
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t code_point = unit_at(at);
    if (is_high_surrogate(code_point) && at + 3 < bytes.size() && is_low_surrogate(unit_at(at + 2))) {
      at += 2;
      code_point = 0x10000 + ((code_point - 0xd800) << 10U) + (unit_at(at) - 0xdc00);
    }
    append_utf8(code_point, text);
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

std::size_t find_invalid_byte(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    std::uint64_t word = 0;
    if (text.size() - at >= sizeof word) {
      std::memcpy(&word, text.data() + at, sizeof word);
      if ((word & 0x8080808080808080) == 0) {
        at += sizeof word;
        continue;
      }
    }
    const Character character = first_character(text.substr(at));
    if (!character.is_valid()) return at;
    at += character.size;
  }
  return std::string_view::npos;
}

}  // namespace

void append_utf8(char32_t code_point, std::string& text) {
  if (code_point < 0x80) {
    text += static_cast<char>(code_point);
    return;
  }
  unsigned following = code_point < 0x800 ? 1 : code_point < 0x10000 ? 2 : 3;
  text += static_cast<char>((0xff80U >> following) | (code_point >> (6 * following)));
  while (following-- > 0) text += static_cast<char>(0x80U | ((code_point >> (6 * following)) & 0x3fU));
}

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
  if (const std::size_t invalid = find_invalid_byte(text); invalid != text.npos) {
    return refuse(invalid, is_utf16 ? "this UTF-16 text is damaged" : "this text is not UTF-8");
  }
  return true;
}

}  // namespace kinecue::detail
