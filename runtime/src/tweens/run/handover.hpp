// Moving a playback between its tape and the interpreter. Neither way changes what it shows or will do.
#pragma once

#include <cstdint>

#include "tweens/run/interpreter_setup.hpp"
#include "tweens/run/store.hpp"
#include "tweens/run/tape_player.hpp"

namespace kinecue::detail::playbacks {

/// What a one-call playback plays, whether it is on tape or not.
OneCallTween one_call_of(PlaybackStore& store, std::uint32_t index);

/// Makes it interpreted, if it is on tape; and gives its run. The caller books its next turn.
InterpreterState& move_to_interpreter(PlaybackStore& store, std::uint32_t index);
/// For a playback whose run has been prepared: brings that to `position` and to this state, and writes nothing.
void resume_interpreter(PlaybackStore& store, std::uint32_t index, const TapeState& state, Ticks position);

/// The tape for a playback that has a plan but is not on tape, or null.
const Tape* find_tape(PlaybackStore& store, std::uint32_t index);
/// Puts a playback that has a plan, and no channels, at the start of that tape. False if something else writes its
/// properties.
bool put_at_tape_start(PlaybackStore& store, std::uint32_t index, const Tape& tape);
/// Puts an interpreted playback that has caught up with its clock back on its tape, if it is running forward and has
/// its properties to itself again. The caller books its next turn.
void try_return_to_tape(PlaybackStore& store, std::uint32_t index);

/// Where a playback that has crossed all up to this time of its own stands on the tape.
Tape::Place place_on(const PlaybackStore& store, std::uint32_t index, const Tape& tape, Ticks position);

}  // namespace kinecue::detail::playbacks
