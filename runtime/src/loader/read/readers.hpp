// One reader for each format that is a tree. The tree borrows from the text or the bytes, so they must outlive it. A
// reader that meets an error that it cannot read past reports it, and leaves the root null.
#pragma once

#include <string_view>

#include "loader/read/tree_builder.hpp"

namespace kinecue::detail {

void read_json(std::string_view text, TreeBuilder& builder);
void read_yaml(std::string_view text, TreeBuilder& builder);
void read_pack(std::string_view bytes, TreeBuilder& builder);

}  // namespace kinecue::detail
