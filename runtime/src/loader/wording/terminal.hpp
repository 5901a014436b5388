// Showing an author's text on a terminal.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace kinecue::detail {

/// Replaces each code point that could move the cursor, reorder the line or start an escape sequence, and each byte
/// that is not UTF-8, with one harmless code point.
std::string printable(std::string_view text);

/// In terminal cells: two for CJK text and emoji, none for a combining mark. A build without utf8proc counts one each.
std::size_t display_width(std::string_view text);

/// "1 error", "2 errors".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace kinecue::detail
