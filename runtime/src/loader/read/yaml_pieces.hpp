// Reads a YAML file that is being typed, by parsing only the definitions and rows that have changed.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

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

 private:
  /// By the piece's text, which the tree borrows from. Its root is null if the piece has any problem.
  using Parsed = std::unordered_map<std::string, Tree>;

  const Parsed::value_type& parse(std::string text);

  Parsed parsed_;
};

}  // namespace kinecue::detail
