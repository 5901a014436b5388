// From the rows of a JSON or YAML file to a sheet.
#pragma once

#include <optional>
#include <string_view>

#include "loader/read/sheet.hpp"
#include "loader/tables/mapping.hpp"

namespace kinecue::detail {

/// The value under this key, or at this index from 0. Null if there is none.
const Node* child_of(const Node& node, std::string_view step);

/// Rows that are maps get a header of all their keys, and of the nested ones that the mapping names, such as `pos.x`.
/// Rows that are lists are read as a CSV file's are. Nothing, with the error reported, if there are no such rows.
std::optional<Sheet> read_tree_sheet(const Node& root, const Mapping& mapping, Decoder& decoder);

}  // namespace kinecue::detail
