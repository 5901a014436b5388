// One turn of a playback on tape, or its start. It is in a header so that it can be inlined.
#pragma once

#include "tweens/run/advance.hpp"
#include "tweens/run/endings.hpp"
#include "tweens/run/handover.hpp"
#include "tweens/run/last_plays.hpp"
#include "tweens/run/prefetching.hpp"
#include "tweens/run/tape_player_inline.hpp"

namespace kinecue::detail::playbacks {

/// After `call_advance` the playback is alive but may have changed in any way, and `advance` has to go on with it.
enum class TurnResult : bool { done, call_advance };

/// For a playback that has taken its last step, and has no turn on the agenda.
KINECUE_INLINE void finish_on_tape(PlaybackStore& store, std::uint32_t index, PlaybackRecord& record,
                                   TapePlayer& player) {
  if (record.details != none) {
    const PlaybackState& state = store.all_details[record.details].state;
    if (state.is_paused) return;
    if (state.keep) return finish(store, index, Reason::none);
  }
  report(store, index, record, EventType::tween_completed);
  TargetRecord& target_record = store.targets[record.target];
  note_completion(store, index, *record.tape, player, target_record);
  PlayedTween* tween = record.tape->tween;
  defer_queue_advance(store, index, tween);
  player.take_off_tape(target_record);
  store.destroy(index, record, target_record, tween);
}

/// Takes the steps that are due, and then completes the playback or books its next turn. It must have no turn on the
/// agenda.
template <bool starts>
KINECUE_INLINE TurnResult advance_on_tape(PlaybackStore& store, std::uint32_t index, PlaybackRecord& record) {
  using Kind = Tape::Step::Kind;
  const Tape& tape = *record.tape;
  Core& core = store.core;
  TapePlayer player(store, index, record);
  const Ticks time = starts ? 0 : record.clock.local(core.now);
  for (;;) {
    const Tape::Step& next = player.next_step();
    if (const Ticks due = player.time_of(next); due > time && (!starts || record.cursor > 0)) {
      core.schedule(Lane::playbacks, index, record.clock.due(due, core.now), record.order);
      return TurnResult::done;
    }
    if (next.kind == Kind::completion) {
      if (starts) return TurnResult::call_advance;
      if (record.has_accessors) [[unlikely]]
        TapePlayer(store, index).show_on_written_bases();
      if (tape.plan->continues && !store.state(index).is_paused) [[unlikely]]
        return begin_next_play(store, index) ? TurnResult::call_advance : TurnResult::done;
      finish_on_tape(store, index, record, player);
      return TurnResult::done;
    }
    if (next.kind == Kind::handover) {
      move_to_interpreter(store, index);
      return TurnResult::call_advance;
    }
    // Without a cycle, a tape is far too short to reach the limit.
    if (!starts && tape.cycle_end != none && !record.budget.spend(core)) [[unlikely]] {
      stop_runaway(store, index, too_many_steps);
      return TurnResult::done;
    }
    if (next.kind == Kind::until_spawn)
      return take_spawning_steps(store, index) ? TurnResult::call_advance : TurnResult::done;

    player.step(next);
    report_saturation(store, index, store.saturated);
    if (next.cues.empty()) continue;
    if (next.only_reports_loop) {
      report(store, index, record, EventType::tween_looped);
      continue;
    }
    const bool runs_code = next.runs_code;
    if (!fire_cues(store, index, next.cues)) return TurnResult::done;
    if (runs_code) return TurnResult::call_advance;
  }
}

/// For a playback that has just been put at the start of its tape.
KINECUE_INLINE void take_first_tape_steps(PlaybackStore& store, std::uint32_t index, PlaybackRecord& record) {
  if (advance_on_tape<true>(store, index, record) == TurnResult::call_advance) advance(store, index);
}

}  // namespace kinecue::detail::playbacks
