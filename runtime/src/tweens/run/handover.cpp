#include "tweens/run/handover.hpp"

#include <algorithm>
#include <utility>

#include "tweens/run/tape_player_inline.hpp"
#include "tweens/run/tape_recorder.hpp"
#include "tweens/run/working_out.hpp"

namespace kinecue::detail::playbacks {
namespace {

/// The timing that a playback which is not on tape would have at the start of this one.
KINECUE_INLINE TapeTiming timing_on(const PlaybackStore& store, std::uint32_t index, const Tape& tape) {
  const Ticks stretch = tape.tween == nullptr ? std::max<Ticks>(1, store.plan(index).duration) : 1;
  return {store.state(index).delay, tape.is_timed ? 0 : stretch, store.worksheet.times.table().data()};
}

KINECUE_INLINE bool claim_tape(PlaybackStore& store, std::uint32_t index, const Tape& tape) {
  PlaybackRecord& record = store.records[index];
  const TapeTiming timing = timing_on(store, index, tape);
  return TapePlayer::put_on_tape(store, index, record, store.targets[record.target], tape, timing.origin,
                                 timing.stretch);
}

/// The start and end values of a track that began on the base `found`, if no other playback has interfered.
std::pair<Numbers, Numbers> ends_for(const TrackState& track, const Numbers& found) {
  std::pair ends(found, found);
  assign(ends.first, track.written_from.numbers, track.written_from.mask);
  assign(ends.second, track.written_to.numbers, track.written_to.mask);
  if (track.motion->type == PropertyType::quat) ends.second = nearer_sign(ends.first, ends.second);
  if (track.motion->turns_shortest) ends.first = nearest_turns(ends.first, ends.second);
  return ends;
}

bool agree(const Numbers& left, const Numbers& right, Mask mask) {
  bool same = true;
  for_each_component(mask, [&](std::size_t at) { same = same && left[at] == right[at]; });
  return same;
}

/// Whether the interpreter's state is one that the tape has at this place. It is not if another playback has changed
/// who owns a base, or the values that a step moves between.
bool is_as_on_tape(InterpreterState& interpreted, const Tape& tape, Tape::Place place, TapeTiming timing) {
  timing.origin += place.shift;
  for (const Tape::Slice& slice : tape.slices) {
    const ChannelUse& use = interpreted.use_of(slice.slot);
    const Mix& mix = *use.mix;
    const bool is_taken = slice.taken_at < place.cursor;
    if ((use.taken & slice.mask) != (is_taken ? slice.mask : 0)) return false;

    const Tape::Phase phase = tape.phase_of(slice, place.cursor);
    const Mover* owner = nullptr;
    std::uint32_t offsets = 0;
    for (const std::uint16_t index : {phase.under, phase.over}) {
      if (index == no_move) continue;
      const Tape::Move& move = tape.moves[index];
      const TrackState& track = interpreted.tracks[move.track];
      if (!track.is_active || track.span != timing.at(move.span)) return false;
      if (move.is_offset) ++offsets;
      if (!move.is_offset) owner = &track;
    }
    for (std::size_t at = slice.first; at < std::size_t{slice.first} + slice.width; ++at) {
      const Mover* moving = mix.owners[at] != nullptr && mix.owners[at]->span.direction != 0 ? mix.owners[at] : nullptr;
      if (moving != owner || mix.offsets_on[at] != offsets) return false;
      if (is_taken && mix.last_taker[at] != interpreted.playhead.order) return false;
    }
  }
  return std::ranges::all_of(tape.found_bases, [&](const Tape::FoundBase& found) {
    const TrackState& track = interpreted.tracks[found.track];
    if (found.step >= place.cursor || !track.has_begun) return true;
    const Mask mask = tape.slices[found.slice].mask;
    const auto [from, to] = ends_for(track, track.found);
    return agree(track.from, from, mask) && agree(track.to, to, mask) && agree(track.shift, {}, mask);
  });
}

TapeState state_of(PlaybackStore& store, InterpreterState& interpreted, const Plan& plan) {
  TapeState state(store.core.memory, plan);
  for (std::uint32_t slot = 0; slot < state.slots.size(); ++slot) {
    const ChannelUse& use = interpreted.use_of(slot);
    state.slots[slot] = {use.taken, use.first_base, all_components(use.mix->type()),
                         store.values.mixer().state_of(*use.mix), use.folded_in_base()};
  }
  for (std::size_t track = 0; track < state.found.size(); ++track) {
    if (interpreted.tracks[track].has_begun)
      state.found[track] = {interpreted.tracks[track].found, interpreted.tracks[track].mask};
  }
  return state;
}

}  // namespace

OneCallTween one_call_of(PlaybackStore& store, std::uint32_t index) {
  OneCallTween step = one_call_of(store.plan(index));
  if (store.records[index].tape == nullptr) return step;
  step.value.numbers = {};
  assign(step.value.numbers, TapePlayer(store, index).one_call_value(), step.value.mask);
  step.duration *= store.records[index].stretch;
  return step;
}

InterpreterState& move_to_interpreter(PlaybackStore& store, std::uint32_t index) {
  PlaybackRecord& record = store.records[index];
  if (record.tape == nullptr) return *store.details(index).interpreted;

  TapePlayer player(store, index);
  const Ticks position = player.position();
  player.stop_sampling();
  const TapeState state = player.state();
  if (PlayedTween* tween = record.tape->tween) {
    give_plan(store, index, *tween);
    [[maybe_unused]] const bool has_plan = renew_plan(store, index);
    KINECUE_ASSERT(has_plan);
  } else {
    give_plan(store, index, one_call_of(store, index));
  }
  player.take_off_tape(store.targets[record.target]);
  prepare_interpreter(store, index);
  resume_interpreter(store, index, state, position);
  return *store.details(index).interpreted;
}

// A tape does not keep which steps have begun, or which took a base over from which. Seeking from the start, on the
// first bases, works that out again. The numbers are then overwritten with the tape's, as the game may have moved the
// bases since.
void resume_interpreter(PlaybackStore& store, std::uint32_t index, const TapeState& state, Ticks position) {
  InterpreterState& interpreted = *store.details(index).interpreted;
  interpreted.open_all();
  for (std::uint32_t slot = 0; slot < state.slots.size(); ++slot) {
    assign(interpreted.use_of(slot).mix->state.base, state.slots[slot].first_base, state.slots[slot].taken);
  }
  interpreted.show_immediate_froms();
  StepBudget budget;
  interpreter_for(store, index, budget).seek_uncommitted(position);
  interpreted.saturated = none;

  for (std::size_t at = 0; at < state.found.size(); ++at) {
    TrackState& track = interpreted.tracks[at];
    const auto mask =
        static_cast<Mask>(track.has_begun && !track.motion->is_offset() ? state.found[at].mask & track.mask : 0);
    if (mask == 0) continue;
    const auto [from, to] = ends_for(track, state.found[at].numbers);
    assign(track.found, state.found[at].numbers, mask);
    assign(track.from, from, mask);
    assign(track.to, to, mask);
  }
  for (std::uint32_t at = 0; at < state.slots.size(); ++at) {
    const TapeState::Slot& slot = state.slots[at];
    ChannelUse& use = interpreted.use_of(at);
    BaseAndShown& values = use.mix->state;
    values.base = values.shown;
    assign(values.base, slot.values.base, slot.kept);
    assign(values.shown, slot.values.shown, slot.kept);
    // A seek skips whole plays of a repeat, so it may have missed steps that took a base.
    use.taken |= slot.taken;
    for_each_component(slot.taken,
                       [&](std::size_t component) { use.mix->last_taker[component] = interpreted.playhead.order; });
    assign(use.first_base, slot.first_base, slot.taken);
    use.folded = use.folded_in_base();
    use.takeovers_at_fold = use.mix->takeovers;
    assign(use.folded, slot.folded, slot.kept);
  }
  store.values.mixer().commit_silently();
}

const Tape* find_tape(PlaybackStore& store, std::uint32_t index) {
  const PlaybackDetails& details = store.details(index);
  const bool is_delayed = details.state.delay > 0;
  if (!may_have_tape(*details.plan)) return nullptr;
  if (details.tween == nullptr) {
    const OneCallTween step = one_call_of(*details.plan);
    return store.played.tape_for(store.values.properties().find_key(step.property_key), step.value.mask, step.ease,
                                 step.is_offset, step.duration > 0, is_delayed);
  }
  if (details.plan->source != nullptr) {
    work_out(store, *details.plan->source, index);
    return store.played.tape_for(*details.tween, store.worksheet, is_delayed);
  }
  store.list_taken_values(index, *details.plan, store.worksheet.given);
  return store.played.tape_for(*details.tween, store.worksheet.given, is_delayed);
}

Tape::Place place_on(const PlaybackStore& store, std::uint32_t index, const Tape& tape, Ticks position) {
  return tape.place_at(position, timing_on(store, index, tape));
}

bool put_at_tape_start(PlaybackStore& store, std::uint32_t index, const Tape& tape) {
  PlaybackDetails& details = store.details(index);
  store.assign_roles(index, *details.plan);
  if (!claim_tape(store, index, tape)) return false;
  TapePlayer player(store, index);
  if (details.tween == nullptr) {
    player.one_call_value() = one_call_of(*details.plan).value.numbers;
  } else if (details.plan->source != nullptr) {
    player.fill_inputs(store.worksheet);
  } else {
    player.fill_inputs(store.worksheet.given);
  }
  forget_plan(store, details);
  const bool is_needed = !details.callbacks.empty() || !details.results.empty() || !tape.plan->tween().roles.empty();
  if (details.are_default() && !is_needed) store.drop_details(index);
  return true;
}

bool put_worked_out_on_tape(PlaybackStore& store, std::uint32_t index, PlayedTween& tween) {
  const Tape* tape = store.played.tape_for(tween, store.worksheet, store.state(index).delay > 0);
  if (tape == nullptr || !claim_tape(store, index, *tape)) return false;
  TapePlayer(store, index, store.records[index]).fill_inputs(store.worksheet);
  return true;
}

void drop_unused_variants(PlaybackStore& store) {
  store.played.drop_variants_unless_used([&](const PlayedTween& tween, const auto& keep) {
    for (std::uint32_t at = tween.playbacks.first; at != none; at = store.records[at].of_tween.next)
      keep(store.records[at].tape);
  });
}

void try_return_to_tape(PlaybackStore& store, std::uint32_t index) {
  const PlaybackRecord& record = store.records[index];
  if (record.tape != nullptr || record.clock.rate <= 0) return;
  PlaybackDetails& details = store.details(index);
  InterpreterState& interpreted = *details.interpreted;
  const auto is_gone_or_shared = [](const ChannelUse& use) { return use.mix == nullptr || use.mix->claims > 1; };
  if (interpreted.has_no_tape || !may_have_tape(*details.plan) ||
      std::ranges::any_of(interpreted.channel_uses, is_gone_or_shared) ||
      interpreted.channel_uses.size() != details.plan->slots.size())
    return;

  const Tape* tape = find_tape(store, index);
  interpreted.has_no_tape = tape == nullptr;
  const Tape::Place place =
      tape != nullptr ? place_on(store, index, *tape, interpreted.position) : Tape::Place{none, 0};
  if (place.cursor == none || !is_as_on_tape(interpreted, *tape, place, timing_on(store, index, *tape))) return;

  const TapeState state = state_of(store, interpreted, *details.plan);
  interpreted.release();
  store.core.memory.destroy(std::exchange(details.interpreted, nullptr));
  [[maybe_unused]] const bool is_on_tape = put_at_tape_start(store, index, *tape);
  KINECUE_ASSERT(is_on_tape);
  TapePlayer(store, index).set_state(state, place);
}

}  // namespace kinecue::detail::playbacks
