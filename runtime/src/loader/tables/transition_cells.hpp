// The cells that a transition table has and an effect table has not: lists of names, and actions.
#pragma once

#include <cstddef>
#include <memory_resource>
#include <span>
#include <vector>

#include "loader/decode/decoder.hpp"
#include "loader/read/sheet.hpp"

namespace kinecue::detail {

class TransitionMaker {
 public:
  TransitionMaker(const Sheet& sheet, Decoder& decoder, std::pmr::memory_resource& arena)
      : sheet_(sheet), decoder_(decoder), arena_(arena) {}

  /// Turns a row's cells into the members of a transition. `from`, `event` and `to` become lists. The YAML under `do`,
  /// and the names under `call`, `emit`, `play` and `spawn`, become one list of actions, in the order of their columns.
  void make(std::vector<Member>& row);

  /// The cells that were split at spaces alone, into words that all start with a capital.
  std::span<const Node> spaced_names() const { return spaced_names_; }

 private:
  Place place_in(const Node& cell, std::size_t offset) const;
  std::vector<Node> names_in(const Node& value);
  void add_actions(const Member& cell);
  Node parse_yaml(const Node& cell);
  Node move_into(const Node& cell, const Node& value);

  const Sheet& sheet_;
  Decoder& decoder_;
  std::pmr::memory_resource& arena_;
  std::vector<Node> actions_;
  std::vector<Node> spaced_names_;
};

}  // namespace kinecue::detail
