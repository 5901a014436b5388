// From a file's bytes to its tree, in whatever format.
#pragma once

#include <string>
#include <string_view>

#include "core/report.hpp"
#include "loader/read/tree_builder.hpp"
#include "loader/read/yaml_pieces.hpp"

namespace kinecue::detail {

/// Converts a text file's bytes in place, as `normalise_text` does, and refuses one with a merge conflict. An empty
/// `encoding` stands for UTF-8.
bool prepare_text(std::string_view encoding, std::string_view& text, std::string& storage, TreeBuilder& builder);

/// JSON if the text starts as JSON does, else YAML.
Format guess_format(std::string_view text);

/// Reads prepared text in the tree's format, which is JSON or YAML.
void read_text_tree(std::string_view text, Tree& tree, Report& report);

/// The name's extension picks the reader; with any other extension, or a table's, the content does. The tree borrows
/// from `bytes`, or from `storage` if the text had to be converted; `bytes` may be a view of `storage`.
/// Returns the text that the tree's offsets count in, which is empty for a binary format.
std::string_view read_tree(std::string_view name, std::string_view bytes, std::string& storage, Tree& tree,
                           Report& report, YamlPieces* pieces = nullptr);

}  // namespace kinecue::detail
