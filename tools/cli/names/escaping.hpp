// Puts any text into source code, where it stays text.
#pragma once

#include <string>
#include <string_view>

#include "cli/names/language.hpp"

namespace kinecue::cli {

/// In ASCII, so that its value does not depend on the encoding that a compiler assumes.
std::string string_literal(std::string_view text, Language language);

/// One line, without its end. Empty if the text has nothing to show.
std::string doc_comment(std::string_view text, Language language);

}  // namespace kinecue::cli
