// From a file's bytes to its tree, in whatever format.
#pragma once

#include <string>
#include <string_view>

#include "core/report.hpp"
#include "loader/read/tree.hpp"

namespace kinecue::detail {

/// The name's extension picks the reader; with any other extension, the content does. The tree borrows from `bytes`, or
/// from `storage` if the text had to be converted; `bytes` may be a view of `storage`.
/// Returns the text that the tree's offsets count in, which is empty for a binary format.
std::string_view read_tree(std::string_view name, std::string_view bytes, std::string& storage, Tree& tree,
                           Report& report);

}  // namespace kinecue::detail
