// A definition that is not yet decoded.
#pragma once

#include <string_view>
#include <vector>

#include "loader/read/spelling.hpp"
#include "loader/read/tree.hpp"

namespace kinecue::detail {

struct Draft {
  /// Its name. An effect row in a list has none, and then this has no place.
  Node key;
  Node value;
  /// For a row of a sheet, our names for the sheet's columns.
  const std::vector<Node>* columns = nullptr;
  /// Whether an `extends` in it is ours. In a pack it can only be a column of the game's.
  bool may_extend = true;
  /// An error has kept a cell out of it, so what it lacks is not reported.
  bool has_lost_cells = false;

  bool has_key() const { return key.place().file != Place::no_file; }
};

/// The field that is spelt like this, or null.
inline const Member* find_field(const Node& map, std::string_view name) {
  for (const Member& member : map.members()) {
    if (is_spelling_of(member.key.text(), name)) return &member;
  }
  return nullptr;
}

}  // namespace kinecue::detail
