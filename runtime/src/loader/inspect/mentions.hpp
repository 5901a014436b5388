// Finds every name in a project's definitions, and ties each use to its definition.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "defs/definitions.hpp"
#include "kinecue/inspect.hpp"

namespace kinecue::detail {

/// A symbol, before its place is turned into a line and a column. It borrows from the definitions.
struct Mention {
  inspect::Kind kind;
  /// The whole value that holds the name, such as an expression.
  WordView word;
  /// A part of `word.text`.
  std::string_view name;
  /// Indices of other mentions, as in `inspect::Symbol`.
  std::optional<std::size_t> definition;
  std::optional<std::size_t> parent;
  /// It was cut from the text of a list column's cell, whose place it has.
  bool is_item = false;
};

/// The definitions may have any errors. The mentions of one value lie side by side, from left to right.
std::vector<Mention> find_mentions(const Definitions& definitions);

}  // namespace kinecue::detail
