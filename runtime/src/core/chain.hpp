// The limits on what may follow from one cause at one tick.
#pragma once

#include <algorithm>
#include <cstdint>

namespace kinecue::detail {

/// The longest chain of consequences at one tick.
inline constexpr std::uint32_t longest_chain = 1000;
/// How many of those may be calls within calls, on the stack.
inline constexpr std::uint32_t deepest_nesting = 32;
/// The most instant steps that one tween or machine may set off through the tweens and effects that it starts.
inline constexpr std::uint32_t most_instants = 100'000;

/// Counts all that follows at one tick from one call by the game, or from one turn that was booked at an earlier tick.
/// Causes share nothing, so no number of independent things adds up to a runaway.
class Cause {
 public:
  /// `siblings` is how many direct consequences the same step has had so far. A step that reaches a whole crowd is a
  /// loop and no runaway, so each member of the largest crowd brings an allowance of its own.
  void add(std::uint32_t consequences, std::uint32_t siblings) {
    consequences_ += consequences;
    widest_ = std::max(widest_, std::min(siblings, largest_crowd));
  }
  bool is_over_limit() const { return consequences_ > base_allowance + std::uint64_t{widest_} * member_allowance; }

  /// It has been reported, and all that is left of it is dropped.
  bool is_cut = false;

 private:
  static constexpr std::uint32_t base_allowance = 500'000;
  static constexpr std::uint32_t member_allowance = 16;
  static constexpr std::uint32_t largest_crowd = 4'000'000;

  std::uint32_t widest_ = 0;
  std::uint64_t consequences_ = 0;
};

}  // namespace kinecue::detail
