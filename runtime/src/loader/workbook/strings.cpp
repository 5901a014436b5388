#include "loader/workbook/strings.hpp"

#include <charconv>
#include <iterator>
#include <optional>
#include <utility>

#include <utf8.h>

#include "loader/read/sheet.hpp"
#include "loader/read/text.hpp"
#include "loader/workbook/fault.hpp"
#include "loader/workbook/xml.hpp"

namespace kinecue::detail::xlsx {
namespace {

/// If the text starts with an escape, takes it off and gives the UTF-16 unit that it stands for.
std::optional<char16_t> take_escape(std::string_view& text) {
  constexpr std::size_t size = std::string_view("_x000D_").size();
  if (text.size() < size || !text.starts_with("_x") || text[size - 1] != '_') return std::nullopt;
  std::uint16_t unit = 0;
  const char* const end = text.data() + size - 1;
  if (std::from_chars(text.data() + 2, end, unit, 16).ptr != end) return std::nullopt;
  text.remove_prefix(size);
  return static_cast<char16_t>(unit);
}

void append_units(const std::u16string& units, std::string& text) {
  if (units.find(u'\0') != units.npos) refuse_as_damaged("a string has a NUL in it");
  try {
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  } catch (const utf8::invalid_utf16&) {
    refuse_as_damaged("a string has half of a UTF-16 surrogate pair in it");
  }
}

void append_run(pugi::xml_node element, std::string& text) {
  const std::size_t start = text.size();
  append_content(element, text);
  resolve_escapes(text, start);
}

void end_lines_with_lf(std::string& text) {
  std::size_t size = text.find('\r');
  if (size == text.npos) return;
  for (std::size_t at = size; at < text.size(); ++at) {
    if (text[at] != '\r') {
      text[size++] = text[at];
    } else if (char_at(text, at + 1) != '\n') {
      text[size++] = '\n';
    }
  }
  text.resize(size);
}

}  // namespace

void resolve_escapes(std::string& text, std::size_t from) {
  const std::size_t first = text.find("_x", from);
  if (first == text.npos) return;
  const std::string escaped = text.substr(first);
  text.resize(first);
  for (std::string_view rest = escaped; !rest.empty();) {
    // One character may take two escapes.
    std::u16string units;
    while (const std::optional<char16_t> unit = take_escape(rest)) units += *unit;
    append_units(units, text);
    const std::size_t plain = skip_to(rest, 1, "_");
    text += rest.substr(0, plain);
    rest.remove_prefix(plain);
  }
}

void read_plain_string(pugi::xml_node element, std::string& text) {
  text.clear();
  append_run(element, text);
  end_lines_with_lf(text);
}

void read_rich_string(pugi::xml_node element, std::string& text) {
  text.clear();
  for (pugi::xml_node child = element.first_child(); child; child = child.next_sibling()) {
    const std::string_view name = local_name(child.name());
    if (name == "t") append_run(child, text);
    if (name != "r") continue;
    for (pugi::xml_node piece = child.first_child(); piece; piece = piece.next_sibling()) {
      if (local_name(piece.name()) == "t") append_run(piece, text);
    }
  }
  end_lines_with_lf(text);
}

SharedStrings::SharedStrings(Part part) {
  std::string text;
  const auto add = [&](pugi::xml_node item) {
    read_rich_string(item, text);
    letters_ += trim_cell(text);
    ends_.push_back(static_cast<std::uint32_t>(letters_.size()));
  };
  read_elements(std::move(part), {{"sst", "si", add}});
}

}  // namespace kinecue::detail::xlsx
