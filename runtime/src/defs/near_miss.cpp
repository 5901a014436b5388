#include "defs/near_miss.hpp"

#include <algorithm>
#include <bit>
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

void append_letters(std::string_view text, std::u32string& letters) {
  for (; !text.empty(); text = after_first(text)) letters += first_character(text).code_point;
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
  Search(const NearMissIndex& index, std::string_view written) : index_(index), written_(written) {
    append_letters(written, letters_);
    rest_.resize(letters_.size() + 1);
    for (std::size_t at = letters_.size(); at-- > 0;) rest_[at] = rest_[at + 1] | bit_of(letters_[at]);
  }

  std::string_view run() {
    for (const int edits : {1, 2}) {
      steps_left_ = 20'000;
      if (follow({index_.branches_.data(), 0}, 0, edits)) break;
    }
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
    return std::span(index_.branches_).subspan(position.branch->first_child, position.branch->children);
  }

  std::optional<Position> step(Position position, char32_t letter) const {
    const auto letter_of = [&](const Branch& way) { return index_.letters_of(way.name)[position.depth]; };
    const std::span<const Branch> ways = ways_on(position);
    const auto way = std::ranges::lower_bound(ways, letter, {}, letter_of);
    if (way == ways.end() || letter_of(*way) != letter) return std::nullopt;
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
    const std::string_view name = index_.names_[position.branch->name];
    if (position.depth != position.branch->shortest || near_miss_edits(written_, name) == 0) return false;
    found_ = name;
    return true;
  }

  /// Matches the written letters from `at` on, trying an edit before each.
  bool follow(Position position, std::size_t at, int edits) {
    for (; steps_left_-- > 0 && in_reach(position, at, edits); ++at) {
      if (at == letters_.size() && accept(position)) return true;
      if (edits > 0 && edit(position, at, edits - 1)) return true;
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

  const NearMissIndex& index_;
  std::string_view written_;
  std::u32string letters_;
  /// The bits of the written letters from each one on.
  std::vector<std::uint64_t> rest_;
  int steps_left_ = 0;
  std::string_view found_;
};

NearMissIndex::NearMissIndex(std::vector<std::string_view> names) : names_(std::move(names)) {
  if (names_.empty()) return;
  // UTF-8 sorts as its code points do.
  std::ranges::sort(names_);
  starts_.reserve(names_.size() + 1);
  starts_.push_back(0);
  for (const std::string_view name : names_) {
    append_letters(name, letters_);
    starts_.push_back(letters_.size());
  }
  split_into_branches();
  summarise_branches();
}

std::string_view NearMissIndex::nearest(std::string_view written) const {
  return names_.empty() ? std::string_view() : Search(*this, written).run();
}

std::u32string_view NearMissIndex::letters_of(std::uint32_t name) const {
  return {letters_.data() + starts_[name], starts_[name + 1] - starts_[name]};
}

/// Breadth first, so that each branch's children lie together.
void NearMissIndex::split_into_branches() {
  std::vector<std::uint32_t> past_last = {static_cast<std::uint32_t>(names_.size())};
  branches_.emplace_back();
  for (std::size_t index = 0; index < branches_.size(); ++index) {
    Branch branch = branches_[index];
    const std::uint32_t past = past_last[index];
    const std::u32string_view first = letters_of(branch.name);
    const std::u32string_view last = letters_of(past - 1);
    for (; branch.end < std::min(first.size(), last.size()) && first[branch.end] == last[branch.end]; ++branch.end) {
      branch.letters |= bit_of(first[branch.end]);
    }
    branch.first_child = static_cast<std::uint32_t>(branches_.size());
    for (std::uint32_t name = branch.name; name < past; ++name) {
      const std::u32string_view letters = letters_of(name);
      if (letters.size() <= branch.end) continue;
      if (branch.children == 0 || letters[branch.end] != letters_of(branches_.back().name)[branch.end]) {
        branches_.push_back({.name = name, .end = branch.end});
        past_last.emplace_back();
        ++branch.children;
      }
      past_last.back() = name + 1;
    }
    branches_[index] = branch;
  }
}

void NearMissIndex::summarise_branches() {
  for (std::size_t index = branches_.size(); index-- > 0;) {
    Branch& branch = branches_[index];
    branch.shortest = branch.longest = static_cast<std::uint32_t>(letters_of(branch.name).size());
    for (const Branch& child : std::span(branches_).subspan(branch.first_child, branch.children)) {
      branch.letters |= child.letters;
      branch.shortest = std::min(branch.shortest, child.shortest);
      branch.longest = std::max(branch.longest, child.longest);
    }
  }
}

}  // namespace kinecue::detail
