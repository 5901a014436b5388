#include "loader/read/encoding.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <iterator>
#include <string_view>
#include <utility>

#include <utf8.h>

#ifdef KINECUE_WITH_ICONV
#include <iconv.h>
#endif

#include "loader/read/spelling.hpp"
#include "loader/read/text.hpp"

namespace kinecue::detail {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view utf8_bom = "\xef\xbb\xbf";
constexpr const char* save_as_utf8 =
    "save the file as UTF-8 (in Excel, as 'CSV UTF-8'), or name a table's 'encoding' in a mapping";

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

bool normalise_unicode(std::string_view& text, std::string& storage, TreeBuilder& builder) {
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

#ifdef KINECUE_WITH_ICONV

/// Windows saves a larger set under each of these names. iconv's own Shift JIS would also turn a backslash into a yen.
std::string name_for_iconv(std::string_view name) {
  if (is_spelling_of(name, "shift_jis") || is_spelling_of(name, "sjis")) return "CP932";
  if (is_spelling_of(name, "gb2312")) return "GBK";
  return is_spelling_of(name, "euc_kr") ? "CP949" : std::string(name);
}

class Converter {
 public:
  explicit Converter(std::string_view encoding) : handle_(iconv_open("UTF-8", name_for_iconv(encoding).c_str())) {}
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;
  ~Converter() {
    if (is_open()) iconv_close(handle_);
  }

  bool is_open() const { return reinterpret_cast<std::intptr_t>(handle_) != -1; }

  /// False if it stopped at bytes that are not in the encoding. `text` then holds all that came before them.
  bool convert(std::string bytes, std::string& text) {
    char* in = bytes.data();
    std::size_t in_left = bytes.size();
    for (std::string chunk(std::size_t{1} << 16U, '\0');;) {
      // One last call with no input gives a letter that was held back for a combining mark.
      const bool is_last = in_left == 0;
      char* out = chunk.data();
      std::size_t out_left = chunk.size();
      const bool stopped = iconv(handle_, is_last ? nullptr : &in, &in_left, &out, &out_left) == std::string::npos;
      const bool failed = stopped && errno != E2BIG;
      text.append(chunk.data(), out);
      if (failed || is_last) return !failed;
    }
  }

 private:
  iconv_t handle_;
};

#else

struct Converter {
  explicit Converter(std::string_view /*encoding*/) {}
  static bool is_open() { return false; }
  static bool convert(const std::string& /*bytes*/, std::string& /*text*/) { return false; }
};

#endif

bool is_utf8_name(std::string_view name) { return is_spelling_of(name, "utf8") || is_spelling_of(name, "utf8sig"); }

}  // namespace

std::string check_encoding(std::string_view name) {
  // iconv takes no name for the locale's encoding, and what follows a slash for leave to drop characters.
  const bool is_name = !name.empty() && name.find_first_of("/\0"sv) == name.npos;
  if (is_utf8_name(name) || (is_name && Converter(name).is_open())) return {};
  if (!Converter("UTF-16").is_open()) return "this build of Kinecue has no iconv, so it cannot read " + quote(name);
  return "there is no encoding named " + quote(name);
}

bool normalise_text(std::string_view encoding, std::string_view& text, std::string& storage, TreeBuilder& builder) {
  const bool has_utf16_bom = text.starts_with("\xfe\xff") || (text.starts_with("\xff\xfe") && char_at(text, 2) != 0);
  if (is_utf8_name(encoding) || text.starts_with(utf8_bom) || has_utf16_bom) {
    return normalise_unicode(text, storage, builder);
  }
  const bool looks_like_utf8 = text.find('\0') == text.npos && utf8::is_valid(text);
  const std::size_t size = text.size();
  std::string converted;
  const bool is_whole = Converter(encoding).convert(std::string(text), converted);
  const auto changed = static_cast<std::size_t>(std::ranges::mismatch(text, converted).in1 - text.begin());
  if (is_whole && looks_like_utf8 && changed != size && static_cast<unsigned char>(text[changed]) > 0x7f) {
    builder.note(Code::suspicious, 0, "this file is read as " + quote(encoding) + ", but is also valid UTF-8",
                 "if it was saved again as UTF-8, take 'encoding' out of its mapping");
  }
  text = storage = std::move(converted);
  if (!normalise_unicode(text, storage, builder)) return false;
  if (is_whole) return true;
  builder.fail(Code::encoding, text.size(), "from here on, this text is not in the encoding " + quote(encoding),
               "correct the mapping's 'encoding', or leave it out for a file in UTF-8");
  return false;
}

}  // namespace kinecue::detail
