// Reads the project in a .kcpack.
#pragma once

#include <string_view>

#include "loader/read/tree_builder.hpp"

namespace kinecue::detail {

/// Reads one MessagePack map of what JSON can hold, and refuses anything else. The tree borrows its text from `bytes`,
/// which is why this is not left to nlohmann's reader: that copies each string, and is slower than reading JSON.
/// There are no lines to point into, so every value lies at offset 0.
void read_message_pack(std::string_view bytes, TreeBuilder& builder);

}  // namespace kinecue::detail
