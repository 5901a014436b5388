// Moving playbacks through time: their turns on the agenda, their jumps, and the cues that they fire.
#pragma once

#include <cstdint>
#include <span>

#include "tweens/run/store.hpp"

namespace kinecue::detail::playbacks {

inline constexpr const char* too_many_steps = "the playback of {} took 1,000,000 steps in one update, and was stopped";

/// Crosses the boundaries up to its clock's time, and then completes it or books its next turn.
void advance(PlaybackStore& store, std::uint32_t index);
/// The same, for its turn on the agenda.
void take_turn(PlaybackStore& store, std::uint32_t index);
/// Books its next turn, which is at once if it lags behind its clock.
void book_turn(PlaybackStore& store, std::uint32_t index);

/// Brings the position of an interpreted playback up to its clock, unless a boundary lies between: then returns false.
bool catch_up(PlaybackStore& store, std::uint32_t index);

// These are for an interpreted playback. They return false if it has ended, or if a cue has moved it or has been put
// off: then its next turn has been seen to.

/// Crosses the next boundary, and fires its cues.
bool step(PlaybackStore& store, std::uint32_t index, Ticks time, int direction);
/// Sets its clock to this time, and goes there silently.
bool jump(PlaybackStore& store, std::uint32_t index, Ticks time);
/// The same for one on tape, at a boundary that has a `spawn` and so is in several steps.
bool take_spawning_steps(PlaybackStore& store, std::uint32_t index);
/// With `completes`, cues that are put off go on to complete it, and not to advance it.
bool fire_cues(PlaybackStore& store, std::uint32_t index, std::span<const std::uint32_t> cues, bool completes = false);
void fire_deferred_cues(PlaybackStore& store, std::uint32_t number);

}  // namespace kinecue::detail::playbacks
