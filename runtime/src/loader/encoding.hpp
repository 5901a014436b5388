// From a file's bytes to the text that the readers take.
#pragma once

#include <string>

#include "loader/tree_builder.hpp"

namespace kinecue::detail {

/// Turns UTF-8, or UTF-16 with a BOM, into UTF-8 with LF line ends and no BOM. False, with the error reported, for
/// anything else.
bool normalise_text(std::string& bytes, TreeBuilder& builder);

void append_utf8(char32_t code_point, std::string& text);

}  // namespace kinecue::detail
