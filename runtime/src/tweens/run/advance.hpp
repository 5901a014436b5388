// Moving playbacks through time: their turns on the agenda, their seeks, and the cues that they fire.
#pragma once

#include <cstdint>
#include <span>

#include "tweens/run/store.hpp"

namespace kinecue::detail::playbacks {

inline constexpr const char* too_many_steps = "the playback of {} took 1,000,000 steps in one update, and was stopped";

/// Crosses the playback's boundaries up to its clock's time, and then completes it or books its next turn. A boundary
/// is a tick at which a step starts or ends.
void advance(PlaybackStore& store, std::uint32_t index);
/// The same, for its turn on the agenda.
void take_turn(PlaybackStore& store, std::uint32_t index);
/// Books its next turn, which is at once if it lags behind its clock.
void book_turn(PlaybackStore& store, std::uint32_t index);

/// Brings the position of an interpreted playback up to its clock, unless a boundary lies between: then returns false.
bool catch_up(PlaybackStore& store, std::uint32_t index);

// These return false if the caller must do nothing more with the playback: it has ended, a cue has made it seek, or its
// cues have been deferred. Its next turn has then been taken care of.

/// For an interpreted playback: crosses the next boundary, which is at `time`, and fires its cues.
bool step(PlaybackStore& store, std::uint32_t index, Ticks time, int direction);
/// For an interpreted playback: sets its clock to this time, and goes there without firing cues.
bool seek_silently(PlaybackStore& store, std::uint32_t index, Ticks time);
/// For a playback on tape: crosses a boundary that has a `spawn`, and fires its cues. The tape splits such a boundary
/// into several steps, so that each `spawn` can note where its target is.
bool take_spawning_steps(PlaybackStore& store, std::uint32_t index);
/// If the cues have to be deferred, the playback is advanced after them; or with `completes`, completed.
bool fire_cues(PlaybackStore& store, std::uint32_t index, std::span<const std::uint32_t> cues, bool completes = false);
void fire_deferred_cues(PlaybackStore& store, std::uint32_t number);

}  // namespace kinecue::detail::playbacks
