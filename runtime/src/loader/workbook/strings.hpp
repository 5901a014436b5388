// The strings of a workbook: how one is spelled in XML, and the table of those that cells share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <pugixml.hpp>

#include "loader/workbook/archive.hpp"

namespace kinecue::detail::xlsx {

/// Resolves the escapes such as `_x000D_` in the text from this offset on.
void resolve_escapes(std::string& text, std::size_t from = 0);

/// Sets `text` to an element's own content, with escapes resolved and LF for every line end.
void read_plain_string(pugi::xml_node element, std::string& text);

/// The same for an `si` or `is` element, whose runs it joins. Phonetic runs are left out.
void read_rich_string(pugi::xml_node element, std::string& text);

class SharedStrings {
 public:
  SharedStrings() = default;
  explicit SharedStrings(Part part);

  std::size_t size() const { return ends_.size(); }

  /// Trimmed.
  std::string_view operator[](std::size_t index) const {
    const std::size_t begin = index == 0 ? 0 : ends_[index - 1];
    return {letters_.data() + begin, ends_[index] - begin};
  }

 private:
  std::string letters_;
  std::vector<std::uint32_t> ends_;
};

}  // namespace kinecue::detail::xlsx
