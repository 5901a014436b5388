// From a file's bytes to the text that the readers take.
#pragma once

#include <string>
#include <string_view>

#include "loader/read/tree_builder.hpp"

namespace kinecue::detail {

/// Makes `text`, which is UTF-8 or UTF-16 with a BOM, view UTF-8 with LF line ends and no BOM. Text that has to be
/// changed is put in `storage`, which may be what it viewed. False, with the error reported, for any other encoding.
bool normalise_text(std::string_view& text, std::string& storage, TreeBuilder& builder);

void append_utf8(char32_t code_point, std::string& text);

}  // namespace kinecue::detail
