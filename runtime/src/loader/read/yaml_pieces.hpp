// Reads a YAML file that is being typed, by parsing only the definitions and rows that have changed.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "core/report.hpp"
#include "loader/read/tree.hpp"

namespace kinecue::detail {

/// A cache of `read_yaml`. It cuts a file by its indentation into pieces, each of which is a document by itself: one
/// entry of a section under that section's heading, or any other entry at the top.
class YamlPieces {
 public:
  /// Gives the tree and the problems that `read_yaml` would. False, with nothing done, for text that it cannot cut, and
  /// for the faults that only a reading of the whole can put into words.
  bool read(std::string_view text, Tree& tree, Report& report);

  struct Parsed {
    /// It borrows from the piece's text, which is its key. Null if the piece has any problem.
    Tree tree;
    std::uint64_t last_used = 0;
  };

 private:
  const std::pair<const std::string, Parsed>& parse(std::string text);

  std::unordered_map<std::string, Parsed> parsed_;
  std::uint64_t readings_ = 0;
};

}  // namespace kinecue::detail
