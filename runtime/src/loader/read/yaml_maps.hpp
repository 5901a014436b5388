// The work on YAML maps that yaml-cpp does not do: `<<` merges, and finding expressions that a comma has cut.
#pragma once

#include <string_view>

#include "loader/read/tree_builder.hpp"

namespace kinecue::detail {

/// In `{hp: max(hp - 1, 0)}` YAML sees the value `max(hp - 1` and the key `0)`. Reports each such expression in the
/// open flow map, and joins its pieces so that nothing else is reported of them. A key with no colon has a null value
/// at the key's own offset.
void join_cut_expressions(std::string_view text, TreeBuilder& builder);

/// Replaces `map`, which has just been closed, with one that has the members of the merged maps in place of `<<`.
/// The map's own keys win, then those of the earlier source.
Node merge_keys(const Node& map, TreeBuilder& builder);

}  // namespace kinecue::detail
