// From a file's bytes to the text that the readers take.
#pragma once

#include <string>
#include <string_view>

#include "loader/read/tree_builder.hpp"

namespace kinecue::detail {

/// Changes `text` from UTF-8, or UTF-16 with a BOM, to UTF-8 with LF line ends and no BOM. If that takes new bytes they
/// go in `storage`, which may also be where the old ones are. False, with the error reported, for any other encoding.
bool normalise_text(std::string_view& text, std::string& storage, TreeBuilder& builder);

}  // namespace kinecue::detail
