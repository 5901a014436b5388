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

/// Two radix tries of the names, one of them spelt backwards. Near its root a trie has too many branches to try edits
/// in each, so a search first tries few edits in the word's first half, and then, backwards, none in its second. It
/// gives up after a fixed number of steps, so its cost does not grow with the number of names.
class NearMissIndex {
 public:
  NearMissIndex() = default;
  /// It borrows the text of the names.
  explicit NearMissIndex(std::vector<std::string_view> names);

  std::size_t size() const { return names_.size(); }

  /// A name that is the fewest edits away, or nothing.
  std::string_view nearest(std::string_view written) const;

 private:
  /// The names that share their first `end` letters.
  struct Branch {
    /// A bit for each letter, modulo 64, in the branch's own stretch and all below it.
    std::uint64_t letters = 0;
    /// The first letter of its own stretch.
    char32_t letter = 0;
    /// The first of its names in sorted order. It is the one that ends here, if any does.
    std::uint32_t name = 0;
    std::uint32_t end = 0;
    std::uint32_t first_child = 0;
    std::uint32_t children = 0;
    std::uint32_t shortest = 0;
    std::uint32_t longest = 0;
  };

  struct Trie {
    void build(std::span<const std::string_view> names, bool backwards);
    void split_into_branches(std::span<const std::uint32_t> sorted);
    void summarise_branches();
    std::u32string_view letters_of(std::uint32_t name) const;

    std::u32string letters;
    std::vector<std::size_t> starts;
    std::vector<Branch> branches;
  };
  class Search;

  std::vector<std::string_view> names_;
  Trie forwards_;
  Trie backwards_;
};

}  // namespace kinecue::detail
