#include "defs/near_miss.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <optional>
#include <utility>

#include "core/utf8.hpp"

namespace kinecue::detail {
namespace {

constexpr std::size_t long_name = 8;

std::string_view first_letter(std::string_view text) {
  return text.empty() ? text : text.substr(0, first_character(text).size);
}

std::string_view after_first(std::string_view text) { return text.substr(first_letter(text).size()); }

bool within(std::string_view left, std::string_view right, int edits) {
  if (edits == 0) return left == right;
  while (!left.empty() && first_letter(left) == first_letter(right)) {
    left = after_first(left);
    right = after_first(right);
  }
  const std::string_view left_rest = after_first(left);
  const std::string_view right_rest = after_first(right);
  const bool swapped = first_letter(left) == first_letter(right_rest) && first_letter(left_rest) == first_letter(right);
  return within(left_rest, right_rest, edits - 1) || within(left_rest, right, edits - 1) ||
         within(left, right_rest, edits - 1) ||
         (swapped && within(after_first(left_rest), after_first(right_rest), edits - 1));
}

void append_letters(std::string_view text, bool backwards, std::u32string& letters) {
  const auto start = static_cast<std::ptrdiff_t>(letters.size());
  for (; !text.empty(); text = after_first(text)) letters += first_character(text).code_point;
  if (backwards) std::reverse(letters.begin() + start, letters.end());
}

std::uint64_t bit_of(char32_t letter) { return std::uint64_t{1} << (letter % 64); }

}  // namespace

int near_miss_edits(std::string_view written, std::string_view name) {
  const auto [shorter, longer] = std::minmax({count_characters(written), count_characters(name)});
  if (longer - shorter > 2 || written == name) return 0;
  if (within(written, name, 1)) return 1;
  return longer >= long_name && within(written, name, 2) ? 2 : 0;
}

class NearMissIndex::Search {
 public:
  Search(const NearMissIndex& index, std::string_view written, bool backwards)
      : names_(index.names_), trie_(backwards ? index.backwards_ : index.forwards_), written_(written) {
    append_letters(written, backwards, letters_);
    rest_.resize(letters_.size() + 1);
    for (std::size_t at = letters_.size(); at-- > 0;) rest_[at] = rest_[at + 1] | bit_of(letters_[at]);
    // A swap that starts in the first half may reach one letter into the second.
    const std::size_t half = letters_.size() / 2;
    head_ = backwards ? letters_.size() - std::min(letters_.size(), half + 1) : half;
  }

  /// Of the edits, `held_back` may not be spent on the half that is read first.
  std::string_view run(int edits, int held_back) {
    held_back_ = held_back;
    steps_left_ = 10'000;
    follow({trie_.branches.data(), 0}, 0, edits);
    return found_;
  }

 private:
  /// A prefix of some names: the first `depth` letters of a branch.
  struct Position {
    const Branch* branch;
    std::uint32_t depth;
  };

  /// The branches that hold the position's next letters.
  std::span<const Branch> ways_on(Position position) const {
    if (position.depth < position.branch->end) return {position.branch, 1};
    return std::span(trie_.branches).subspan(position.branch->first_child, position.branch->children);
  }

  std::optional<Position> step(Position position, char32_t letter) const {
    const std::span<const Branch> ways = ways_on(position);
    if (position.depth < position.branch->end) {
      if (trie_.letters_of(position.branch->name)[position.depth] != letter) return std::nullopt;
      return Position{position.branch, position.depth + 1};
    }
    const auto way = std::ranges::lower_bound(ways, letter, {}, &Branch::letter);
    if (way == ways.end() || way->letter != letter) return std::nullopt;
    return Position{&*way, position.depth + 1};
  }

  /// Each letter too many or too few takes an edit, and so does each letter that no name below has.
  bool in_reach(Position position, std::size_t at, int edits) const {
    const std::size_t length = position.depth + letters_.size() - at;
    const auto slack = static_cast<std::size_t>(edits);
    return length + slack >= position.branch->shortest && length <= position.branch->longest + slack &&
           std::popcount(rest_[at] & ~position.branch->letters) <= edits;
  }

  bool accept(Position position) {
    const std::string_view name = names_[position.branch->name];
    if (position.depth != position.branch->shortest || near_miss_edits(written_, name) == 0) return false;
    found_ = name;
    return true;
  }

  /// Matches the written letters from `at` on, trying an edit before each.
  bool follow(Position position, std::size_t at, int edits) {
    for (; steps_left_-- > 0 && in_reach(position, at, edits); ++at) {
      if (at == letters_.size() && accept(position)) return true;
      if (edits > (at < head_ ? held_back_ : 0) && edit(position, at, edits - 1)) return true;
      const std::optional<Position> next = at < letters_.size() ? step(position, letters_[at]) : std::nullopt;
      if (!next) break;
      position = *next;
    }
    return false;
  }

  bool edit(Position position, std::size_t at, int edits) {
    const bool has_letter = at < letters_.size();
    if (at + 1 < letters_.size()) {
      std::optional<Position> swapped = step(position, letters_[at + 1]);
      if (swapped) swapped = step(*swapped, letters_[at]);
      if (swapped && follow(*swapped, at + 2, edits)) return true;
    }
    if (has_letter && follow(position, at + 1, edits)) return true;
    for (const Branch& way : ways_on(position)) {
      const Position next{&way, position.depth + 1};
      if (follow(next, at, edits) || (has_letter && follow(next, at + 1, edits))) return true;
      if (steps_left_ <= 0) break;
    }
    return false;
  }

  std::span<const std::string_view> names_;
  const Trie& trie_;
  std::string_view written_;
  std::u32string letters_;
  /// The bits of the written letters from each one on.
  std::vector<std::uint64_t> rest_;
  std::size_t head_ = 0;
  int held_back_ = 0;
  int steps_left_ = 0;
  std::string_view found_;
};

NearMissIndex::NearMissIndex(std::vector<std::string_view> names) : names_(std::move(names)) {
  if (names_.empty()) return;
  forwards_.build(names_, false);
  backwards_.build(names_, true);
}

std::string_view NearMissIndex::nearest(std::string_view written) const {
  if (names_.empty()) return {};
  Search forwards(*this, written, false);
  Search backwards(*this, written, true);
  for (const int edits : {1, 2}) {
    if (const std::string_view name = forwards.run(edits, 1); !name.empty()) return name;
    if (const std::string_view name = backwards.run(edits, edits); !name.empty()) return name;
  }
  return {};
}

std::u32string_view NearMissIndex::Trie::letters_of(std::uint32_t name) const {
  return {letters.data() + starts[name], starts[name + 1] - starts[name]};
}

void NearMissIndex::Trie::build(std::span<const std::string_view> names, bool backwards) {
  starts = {0};
  for (const std::string_view name : names) {
    append_letters(name, backwards, letters);
    starts.push_back(letters.size());
  }
  std::vector<std::uint32_t> sorted(names.size());
  std::iota(sorted.begin(), sorted.end(), 0U);
  std::ranges::stable_sort(sorted, {}, [this](std::uint32_t name) { return letters_of(name); });
  split_into_branches(sorted);
  summarise_branches();
}

/// Breadth first, so that each branch's children lie together.
void NearMissIndex::Trie::split_into_branches(std::span<const std::uint32_t> sorted) {
  std::vector<std::span<const std::uint32_t>> names_of = {sorted};
  branches.push_back({.name = sorted.front()});
  for (std::size_t index = 0; index < branches.size(); ++index) {
    Branch branch = branches[index];
    const std::span<const std::uint32_t> names = names_of[index];
    const std::u32string_view first = letters_of(names.front());
    const std::u32string_view last = letters_of(names.back());
    for (; branch.end < std::min(first.size(), last.size()) && first[branch.end] == last[branch.end]; ++branch.end) {
      branch.letters |= bit_of(first[branch.end]);
    }
    branch.first_child = static_cast<std::uint32_t>(branches.size());
    for (const std::uint32_t& name : names) {
      const std::u32string_view word = letters_of(name);
      if (word.size() <= branch.end) continue;
      if (branch.children > 0 && word[branch.end] == branches.back().letter) {
        names_of.back() = {names_of.back().data(), names_of.back().size() + 1};
        continue;
      }
      branches.push_back({.letter = word[branch.end], .name = name, .end = branch.end});
      names_of.emplace_back(&name, 1);
      ++branch.children;
    }
    branches[index] = branch;
  }
}

void NearMissIndex::Trie::summarise_branches() {
  for (std::size_t index = branches.size(); index-- > 0;) {
    Branch& branch = branches[index];
    branch.shortest = branch.longest = static_cast<std::uint32_t>(letters_of(branch.name).size());
    for (const Branch& child : std::span(branches).subspan(branch.first_child, branch.children)) {
      branch.letters |= child.letters;
      branch.shortest = std::min(branch.shortest, child.shortest);
      branch.longest = std::max(branch.longest, child.longest);
    }
  }
}

}  // namespace kinecue::detail
