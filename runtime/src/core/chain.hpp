// The limits that stop a runaway. A *cause* is one call by the game, or one turn that was booked at an earlier tick.
// Its *consequences* are the callbacks, deferred work and turns that follow from it at the same tick. A *chain* is a
// line of consequences in which each leads to the next.
#pragma once

#include <algorithm>
#include <cstdint>

namespace kinecue::detail {

/// The longest chain of consequences at one tick.
inline constexpr std::uint32_t longest_chain = 1000;
/// How many links of a chain may be nested calls. Deeper ones are deferred, to keep the stack small.
inline constexpr std::uint32_t deepest_nesting = 32;
/// The most instant steps that one tween or machine may set off through the tweens and effects that it starts.
inline constexpr std::uint32_t most_instants = 100'000;

/// Counts the consequences of one cause. Each cause has its own count, so independent things never add up to a runaway,
/// however many there are.
class Cause {
 public:
  /// `siblings` is how many direct consequences the same step has had so far. One step may rightly affect very many
  /// things, as when the game stops all playbacks, so the limit grows with the most siblings seen.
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
