// What follows from a plan's times alone: how far a repeat has got, when the next thing happens, which cues fire.
//
// The state at a time includes all that starts or ends at that time, whichever way time runs. So going back, what
// happened at t is undone on the way to t − 1, while a cue fires on arrival at t.
#pragma once

#include <algorithm>
#include <cstdint>

#include "tweens/compile/plan.hpp"

namespace kinecue::detail {

/// How far a repeat has got.
struct RepeatPosition {
  std::int64_t play = 0;
  /// Within the play's timeline, which a yoyo's return leg goes through backwards. −1 before the repeat starts.
  Ticks time = -1;
  /// A yoyo has come back to its start. What its steps do at time 0 is applied, but they are not active.
  bool is_back_at_start = false;
};

inline bool is_return_leg(const Timeline& body, std::int64_t play) {
  return body.mode == RepeatMode::yoyo && play % 2 == 1;
}

/// `time` counts from the repeat's start, and is not past its end.
RepeatPosition locate(const Timeline& body, Ticks time);

/// The first time beyond `time`, in this direction, at which something may happen; `direction · never` if none.
Ticks next_time(const Plan& plan, const Timeline& timeline, Ticks time, int direction);

/// The first mark after `time`, and the last one not after it; `±never` if there is none.
Ticks mark_after(const Timeline& timeline, Ticks time);
Ticks mark_until(const Timeline& timeline, Ticks time);

/// Visits the loops with `start ≤ time < end`, latest first.
template <class Visit>
void for_each_loop_over(const Timeline& timeline, Ticks time, const Visit& visit) {
  auto loop = std::ranges::upper_bound(timeline.loops, time, {}, &Timeline::Loop::start);
  while (loop != timeline.loops.begin() && (--loop)->latest_end > time) {
    if (timeline.items[loop->item].end > time) visit(loop->item);
  }
}

/// Pushes the items that start or end at `time`, and the loops around it, in document order.
void push_items_at(const Timeline& timeline, Ticks time, Vector<std::uint32_t>& item_stack);

/// Visits those items in document order, or for a negative direction in reverse. `visit` may use the stack too.
template <class Visit>
void for_each_item_at(const Timeline& timeline, Ticks time, int direction, Vector<std::uint32_t>& item_stack,
                      const Visit& visit) {
  const std::size_t first = item_stack.size();
  push_items_at(timeline, time, item_stack);
  const std::size_t count = item_stack.size() - first;
  for (std::size_t at = 0; at < count; ++at)
    visit(timeline.items[item_stack[first + (direction > 0 ? at : count - 1 - at)]]);
  item_stack.resize(first);
}

/// In a list of cues, this marks the start of a further play of the top step, which reports `tween_looped`.
inline constexpr std::uint32_t loop_cue = none;

/// Appends the cues that fire on arriving at `time`, in order.
void collect_cues(const Plan& plan, Ticks time, int direction, Vector<std::uint32_t>& item_stack,
                  Vector<std::uint32_t>& cues);

}  // namespace kinecue::detail
