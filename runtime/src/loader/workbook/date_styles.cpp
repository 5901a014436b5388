#include "loader/workbook/date_styles.hpp"

#include <cstdint>
#include <unordered_map>
#include <utility>

#include "loader/read/scalars.hpp"
#include "loader/read/text.hpp"
#include "loader/workbook/xml.hpp"

namespace kinecue::detail::xlsx {
namespace {

/// The numbers that ECMA-376 gives to formats of dates and times, those of East Asia included.
bool is_built_in_date_format(std::int64_t id) {
  return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) || (id >= 50 && id <= 58);
}

/// Its first placeholder decides, so `mm:ss.0` is a time and `0 "ms"` is not.
bool is_date_format(std::string_view code) {
  for (std::size_t at = 0; at < code.size(); ++at) {
    const char letter = lower_case(code[at]);
    if (is_one_of(letter, "0#?@g")) return false;
    if (is_one_of(letter, "ymdhs")) return true;
    if (is_one_of(letter, "\\_*")) ++at;
    if (letter == '"') at = skip_to(code, at + 1, "\"");
    // Brackets hold a colour, a condition or a language, but in `[h]` they count hours past 24.
    if (letter == '[' && char_at(code, skip(code, at + 1, "hHmMsS")) != ']') at = skip_to(code, at, "]");
  }
  return false;
}

}  // namespace

DateStyles::DateStyles(Part styles) {
  std::unordered_map<std::int64_t, bool> own_formats;
  std::vector<std::int64_t> formats;
  const auto id_of = [](pugi::xml_node element) { return read_integer(attribute_of(element, "numFmtId")).value_or(0); };
  const auto read_format = [&](pugi::xml_node format) {
    own_formats[id_of(format)] = is_date_format(attribute_of(format, "formatCode"));
  };
  const auto read_style = [&](pugi::xml_node style) { formats.push_back(id_of(style)); };
  read_elements(std::move(styles), {{"numFmts", "numFmt", read_format}, {"cellXfs", "xf", read_style}});
  for (const std::int64_t id : formats) {
    const auto own = own_formats.find(id);
    is_date_.push_back(own != own_formats.end() ? own->second : is_built_in_date_format(id));
  }
}

bool DateStyles::shows_date(std::string_view style) const {
  const std::int64_t index = style.empty() ? 0 : read_integer(style).value_or(-1);
  return index >= 0 && index < std::ssize(is_date_) && is_date_[static_cast<std::size_t>(index)];
}

}  // namespace kinecue::detail::xlsx
