// Finds every name in a project's definitions, and ties each use to its definition.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "defs/definitions.hpp"
#include "defs/field.hpp"
#include "kinecue/inspect.hpp"
#include "loader/decode/spent_names.hpp"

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
  bool is_patch = false;
};

/// The definitions may have any errors. The mentions of one value lie side by side, from left to right.
std::vector<Mention> find_mentions(const Definitions& definitions, const SpentNames& spent);
/// Those of the tweens and the machines alone, with no `definition` for a use.
std::vector<Mention> find_unresolved_mentions(const Definitions& definitions);

inspect::Kind kind_of(type::Name rule);
/// "tween", "effect group".
std::string_view noun_for(inspect::Kind kind);
/// Whether each tween or machine has its own names of this kind.
bool is_local(inspect::Kind kind);

}  // namespace kinecue::detail
