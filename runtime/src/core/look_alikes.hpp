// Characters that word processors and input methods put in the place of plain ones.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "core/report.hpp"

namespace kinecue::detail {

/// Spaces that look like any other, and that web pages and CJK keyboards leave behind.
inline constexpr std::string_view no_break_space = "\xc2\xa0";
inline constexpr std::string_view ideographic_space = "\xe3\x80\x80";

struct LookAlike {
  std::string_view written;
  std::string_view meant;
  /// It stands for an operator or a bracket of an expression.
  bool is_arithmetic = false;

  std::string message() const { return "the character " + quote(written) + " only looks like " + std::string(meant); }
  std::string hint() const { return "type it again as " + std::string(meant); }
};

/// The one that the text starts with, or null.
inline const LookAlike* look_alike_at(std::string_view text) {
  static constexpr std::array<LookAlike, 19> all = {{
      {"\xe2\x80\x9c", "a straight quote (\")"},    {"\xe2\x80\x9d", "a straight quote (\")"},
      {"\xe2\x80\x9e", "a straight quote (\")"},    {"\xe2\x80\x98", "a straight quote (\")"},
      {"\xe2\x80\x99", "a straight quote (\")"},    {"\xef\xbc\x8c", "a plain comma (,)"},
      {"\xef\xbc\x9a", "a plain colon (:)"},        {no_break_space, "a plain space"},
      {ideographic_space, "a plain space"},         {"\xe2\x80\x93", "a hyphen (-)", true},
      {"\xe2\x88\x92", "a hyphen (-)", true},       {"\xef\xbc\x8d", "a hyphen (-)", true},
      {"\xef\xbc\x8b", "a plain plus (+)", true},   {"\xc3\x97", "a star (*)", true},
      {"\xef\xbc\x8a", "a star (*)", true},         {"\xc3\xb7", "a slash (/)", true},
      {"\xef\xbc\x8f", "a slash (/)", true},        {"\xef\xbc\x88", "a plain bracket, (", true},
      {"\xef\xbc\x89", "a plain bracket, )", true},
  }};
  const auto found = std::ranges::find_if(all, [&](const LookAlike& mark) { return text.starts_with(mark.written); });
  return found != all.end() ? &*found : nullptr;
}

}  // namespace kinecue::detail
