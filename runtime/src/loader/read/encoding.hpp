// From a file's bytes to the text that the readers take.
#pragma once

#include <string>
#include <string_view>

#include "loader/read/tree_builder.hpp"

namespace kinecue::detail {

/// Why text in the encoding of this name cannot be read; empty if it can.
std::string check_encoding(std::string_view name);

/// Changes `text` to UTF-8 with LF line ends and no BOM. A BOM of UTF-8 or UTF-16 overrules `encoding`, which
/// `check_encoding` must accept. If the change takes new bytes they go in `storage`, which may also be where the old
/// ones are. False, with the error reported, for text that is not in the encoding.
bool normalise_text(std::string_view encoding, std::string_view& text, std::string& storage, TreeBuilder& builder);

}  // namespace kinecue::detail
