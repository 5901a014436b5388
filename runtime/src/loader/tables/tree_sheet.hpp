// From the rows of a JSON or YAML file to a sheet.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "loader/read/sheet.hpp"
#include "loader/tables/mapping.hpp"

namespace kinecue::detail {

/// A row of a tree, and the key that it stands under. That is null in a list.
using TreeRow = Member;

/// The rows that a mapping's `rows` leads to. If a step of the way leads nowhere, `stuck_at` is set to that step.
std::vector<TreeRow> find_tree_rows(const Node& root, std::string_view way, std::string_view& stuck_at);

/// Rows that are maps get a header of all their keys, and of the nested ones that the mapping names, such as `pos.x`.
/// Rows that are lists are read as a CSV file's are. Nothing, with the error reported, if there are no such rows.
std::optional<Sheet> read_tree_sheet(const Node& root, const Mapping& mapping, Decoder& decoder);

}  // namespace kinecue::detail
