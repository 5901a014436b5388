// The readers of the three text formats. Each takes normalised text, which the tree then borrows. If it meets an error
// that it cannot read past, it reports that one and leaves the root null.
#pragma once

#include <string_view>

#include "loader/read/tree_builder.hpp"

namespace kinecue::detail {

void read_json(std::string_view text, TreeBuilder& builder);
void read_yaml(std::string_view text, TreeBuilder& builder);
void read_csv(std::string_view text, TreeBuilder& builder);

}  // namespace kinecue::detail
