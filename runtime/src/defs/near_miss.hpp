// Finding the name that a misspelt one was meant to be. An edit adds, drops or changes one code point, or swaps two.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kinecue::detail {

/// 1 for one edit, 2 for two if the longer text has eight letters or more. 0 if they are equal or further apart.
int near_miss_edits(std::string_view written, std::string_view name);

/// A radix trie of names. A search visits only the branches that its remaining edits can still reach, and gives up
/// after a fixed number of steps, so its cost does not grow with the number of names.
class NearMissIndex {
 public:
  NearMissIndex() = default;
  /// The names are all different. It borrows their text.
  explicit NearMissIndex(std::vector<std::string_view> names);

  std::size_t size() const { return names_.size(); }

  /// A name that is the fewest edits away, or nothing.
  std::string_view nearest(std::string_view written) const;

 private:
  /// The names that share their first `end` letters.
  struct Branch {
    /// A bit for each letter, modulo 64, in the branch's own stretch and all below it.
    std::uint64_t letters = 0;
    /// The first of its names in sorted order. It is the one that ends here, if any does.
    std::uint32_t name = 0;
    std::uint32_t end = 0;
    std::uint32_t first_child = 0;
    std::uint32_t children = 0;
    std::uint32_t shortest = 0;
    std::uint32_t longest = 0;
  };
  class Search;

  std::u32string_view letters_of(std::uint32_t name) const;
  void split_into_branches();
  void summarise_branches();

  std::vector<std::string_view> names_;
  std::u32string letters_;
  std::vector<std::size_t> starts_;
  std::vector<Branch> branches_;
};

}  // namespace kinecue::detail
