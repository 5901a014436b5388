// Finding the playbacks that a selection names. It uses indices, so the cost does not grow with the size of the world.
#pragma once

#include <cstddef>

#include "kinecue/tweens.hpp"
#include "tweens/run/store.hpp"

namespace kinecue::detail::playbacks {

/// In the order in which they were created.
Vector<Playback> select(const PlaybackStore& store, const Selection& selection);
/// Into the order in which they were created.
void sort_and_deduplicate(const PlaybackStore& store, Vector<Playback>& playbacks);

/// Calls `control` with the index of each selected playback that is still alive when it is reached. Returns how many of
/// the calls returned true.
template <class Control>
std::size_t for_each(PlaybackStore& store, const Selection& selection, const Control& control) {
  std::size_t count = 0;
  for (const Playback playback : select(store, selection)) {
    count += store.is_alive(playback) && control(playback.index) ? 1U : 0U;
  }
  return count;
}

/// Whether the target's list of playbacks has at most this many.
inline bool has_at_most(const PlaybackStore& store, const TargetRecord& target, std::size_t most) {
  for (std::uint32_t at = target.playbacks.first; at != none; at = store.records[at].on_target.next) {
    if (most-- == 0) return false;
  }
  return true;
}

/// Visits the playbacks of a tween on a main target, in no set order. The visit must not end any.
template <class Visit>
void for_each_on(const PlaybackStore& store, const PlayedTween& tween, std::uint32_t target, const Visit& visit) {
  if (has_at_most(store, store.targets[target], tween.count)) {
    for (std::uint32_t at = store.targets[target].playbacks.first; at != none; at = store.records[at].on_target.next) {
      if (store.tween(at) == &tween) visit(at);
    }
    return;
  }
  for (std::uint32_t at = tween.playbacks.first; at != none; at = store.records[at].of_tween.next) {
    if (store.records[at].target == target) visit(at);
  }
}

}  // namespace kinecue::detail::playbacks
