#include "tweens/run/forms.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "tweens/run/tape_steps.hpp"

namespace kinecue::detail::playbacks {
namespace {

/// By how much a playback that is not on tape would stretch its tape.
Ticks stretch_of(const Plan& plan) { return plan.one_call_ease ? std::max<Ticks>(1, plan.duration) : 1; }

/// After a reload, a plan may no longer take all the values that a playback was given.
Vector<GivenValue> taken_values(PlaybackStore& store, const PlaybackDetails& own) {
  Vector<GivenValue> given(&store.core.memory);
  std::ranges::copy_if(own.given, std::back_inserter(given),
                       [&](const GivenValue& value) { return own.plan->takes(value); });
  return given;
}

/// The start and the end that a track has when it has found this base, with no other playback in its way.
std::pair<Numbers, Numbers> ends_for(const TrackState& track, const Numbers& found) {
  std::pair ends(found, found);
  assign(ends.first, track.written_from.numbers, track.written_from.mask);
  assign(ends.second, track.written_to.numbers, track.written_to.mask);
  if (track.motion->type == PropertyType::quat) ends.second = nearer_sign(ends.first, ends.second);
  return ends;
}

bool agree(const Numbers& left, const Numbers& right, Mask mask) {
  bool same = true;
  for_each_component(mask, [&](std::size_t at) { same = same && left[at] == right[at]; });
  return same;
}

/// Whether the run is doing what the tape would be, with no trace of other writers that the tape could not keep.
bool is_as_on_tape(Run& run, const Tape& tape, Tape::Place place, Ticks origin, Ticks stretch) {
  for (const Tape::Lane& lane : tape.lanes) {
    const Touch& touch = run.touch_of(lane.slot);
    const Mix& mix = *touch.mix;
    const bool is_taken = lane.taken_at < place.cursor;
    if ((touch.taken & lane.mask) != (is_taken ? lane.mask : 0)) return false;

    const Tape::Phase phase = tape.phase_of(lane, place.cursor);
    const Mover* owner = nullptr;
    std::uint32_t offsets = 0;
    for (const std::uint16_t index : {phase.under, phase.over}) {
      if (index == no_move) continue;
      const Tape::Move& move = tape.moves[index];
      const TrackState& track = run.tracks[move.track];
      const Span span{origin + move.span.origin * stretch, move.span.duration * stretch, move.span.direction};
      if (!track.is_active || track.span != span) return false;
      if (move.is_offset) ++offsets;
      if (!move.is_offset) owner = &track;
    }
    for (std::size_t at = lane.first; at < std::size_t{lane.first} + lane.width; ++at) {
      const Mover* moving = mix.owners[at] != nullptr && mix.owners[at]->span.direction != 0 ? mix.owners[at] : nullptr;
      if (moving != owner || mix.offsets_on[at] != offsets) return false;
      if (is_taken && mix.last_taker[at] != run.playhead.order) return false;
    }
  }
  return std::ranges::all_of(tape.founds, [&](const Tape::Found& found) {
    const TrackState& track = run.tracks[found.track];
    if (found.step >= place.cursor || !track.has_begun) return true;
    const Mask mask = tape.lanes[found.lane].mask;
    const auto [from, to] = ends_for(track, track.found);
    return agree(track.from, from, mask) && agree(track.to, to, mask) && agree(track.shift, {}, mask);
  });
}

TapeState state_of(PlaybackStore& store, Run& run, const Plan& plan) {
  TapeState state(store.core.memory, plan);
  for (std::uint32_t slot = 0; slot < state.slots.size(); ++slot) {
    const Touch& touch = run.touch_of(slot);
    state.slots[slot] = {touch.taken, touch.origin, whole(touch.mix->type()), store.values.mixer().state_of(*touch.mix),
                         touch.standing_offset()};
  }
  for (std::size_t track = 0; track < state.found.size(); ++track) {
    if (run.tracks[track].has_begun) state.found[track] = {run.tracks[track].found, run.tracks[track].mask};
  }
  return state;
}

void forget_plan(PlaybackStore& store, PlaybackDetails& own) {
  if (own.tween == nullptr) store.core.memory.destroy(const_cast<Plan*>(own.plan));
  own.tween = nullptr;
  own.plan = nullptr;
}

}  // namespace

void give_plan(PlaybackStore& store, std::uint32_t index, PlayedTween& tween) {
  PlaybackDetails& own = store.details(index);
  own.tween = &tween;
  own.plan = tween.plan;
}

void give_plan(PlaybackStore& store, std::uint32_t index, const OneStep& step) {
  auto* plan = store.core.memory.make<Plan>(&store.core.memory);
  make_plan(step, *plan);
  store.details(index).plan = plan;
}

OneStep one_step_of(PlaybackStore& store, std::uint32_t index) {
  OneStep step = one_step_of(store.plan(index));
  if (store.records[index].tape == nullptr) return step;
  step.value.numbers = {};
  assign(step.value.numbers, TapePlayer(store, index).one_call_value(), step.value.mask);
  step.duration *= store.records[index].stretch;
  return step;
}

Run& make_run(PlaybackStore& store, std::uint32_t index) {
  Run*& run = store.details(index).run;
  const PlaybackRecord& record = store.records[index];
  if (run == nullptr) run = store.core.memory.make<Run>(store.core.memory, store.values, record.clock, record.order);
  return *run;
}

void prepare_run(PlaybackStore& store, std::uint32_t index) {
  Run& run = make_run(store, index);
  const PlaybackDetails& own = store.details(index);
  store.assign_roles(index, *own.plan);
  run.claim(*own.plan, own.targets);
  run.prepare(*own.plan, own.targets, own.given);
  run.position = -1;
}

void set_up_run(PlaybackStore& store, std::uint32_t index) {
  prepare_run(store, index);
  store.details(index).run->show_early(store.plan(index).timelines.front().tracks, false);
}

Interpreter interpreter(PlaybackStore& store, std::uint32_t index, StepBudget& budget) {
  const PlaybackDetails& own = store.details(index);
  return {store.core, store.values, store.stack, {*own.plan, *own.run, own.targets, own.state.delay, budget}};
}

void drop_run(PlaybackStore& store, std::uint32_t index) {
  PlaybackDetails& own = store.details(index);
  if (own.run != nullptr) own.run->release();
  store.core.memory.destroy(std::exchange(own.run, nullptr));
  forget_plan(store, own);
}

Run& interpret(PlaybackStore& store, std::uint32_t index) {
  PlaybackRecord& record = store.records[index];
  if (record.tape == nullptr) return *store.details(index).run;

  TapePlayer player(store, index);
  const Ticks position = player.position();
  player.settle();
  const TapeState state = player.state();
  if (PlayedTween* tween = record.tape->tween) {
    give_plan(store, index, *tween);
  } else {
    give_plan(store, index, one_step_of(store, index));
  }
  player.unmount(store.targets[record.target]);
  prepare_run(store, index);
  resume_run(store, index, state, position);
  return *store.details(index).run;
}

// Playing it again from its first bases gives all that the tape does not keep: who has begun, and who lost to whom. The
// numbers are then put right, as the game may have moved the bases on the way.
void resume_run(PlaybackStore& store, std::uint32_t index, const TapeState& state, Ticks position) {
  Run& run = *store.details(index).run;
  run.open_all();
  for (std::uint32_t slot = 0; slot < state.slots.size(); ++slot) {
    assign(run.touch_of(slot).mix->state.base, state.slots[slot].origin, state.slots[slot].taken);
  }
  run.show_early(store.plan(index).timelines.front().tracks, false);
  StepBudget budget;
  interpreter(store, index, budget).seek_uncommitted(position);
  run.saturated = none;

  for (std::size_t at = 0; at < state.found.size(); ++at) {
    TrackState& track = run.tracks[at];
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
    Touch& touch = run.touch_of(at);
    BaseAndShown& values = touch.mix->state;
    values.base = values.shown;
    assign(values.base, slot.values.base, slot.kept);
    assign(values.shown, slot.values.shown, slot.kept);
    // A seek passes over whole plays of a repeat, and with them over steps that have taken a base.
    touch.taken |= slot.taken;
    for_each_component(slot.taken,
                       [&](std::size_t component) { touch.mix->last_taker[component] = run.playhead.order; });
    assign(touch.origin, slot.origin, slot.taken);
    touch.folded = touch.standing_offset();
    touch.folded_at = touch.mix->takeovers;
    assign(touch.folded, slot.folded, slot.kept);
  }
  store.values.mixer().commit_silently();
}

const Tape* find_tape(PlaybackStore& store, std::uint32_t index) {
  const PlaybackDetails& own = store.details(index);
  const bool is_delayed = own.state.delay > 0;
  if (own.tween != nullptr) return store.played.tape_for(*own.tween, taken_values(store, own), is_delayed);
  const OneStep step = one_step_of(*own.plan);
  return store.played.tape_for(store.values.properties().find_key(step.property_key), step.value.mask, step.ease,
                               step.is_offset, step.duration > 0, is_delayed);
}

Tape::Place place_on(const PlaybackStore& store, std::uint32_t index, const Tape& tape, Ticks position) {
  const Ticks time = position - store.state(index).delay;
  return tape.place_at(time < 0 ? -1 : time / stretch_of(store.plan(index)));
}

bool mount_at_start(PlaybackStore& store, std::uint32_t index, const Tape& tape) {
  PlaybackDetails& own = store.details(index);
  store.assign_roles(index, *own.plan);
  PlaybackRecord& record = store.records[index];
  if (!TapePlayer::mount(store, index, record, store.targets[record.target], tape, own.state.delay,
                         stretch_of(*own.plan)))
    return false;
  TapePlayer player(store, index);
  if (own.tween != nullptr) {
    player.fill_inputs(taken_values(store, own));
  } else {
    player.one_call_value() = one_step_of(*own.plan).value.numbers;
  }
  forget_plan(store, own);
  if (own.are_default() && own.hooks.empty()) store.drop_details(index);
  return true;
}

void try_tape(PlaybackStore& store, std::uint32_t index) {
  const PlaybackRecord& record = store.records[index];
  if (record.tape != nullptr || record.clock.rate <= 0) return;
  PlaybackDetails& own = store.details(index);
  Run& run = *own.run;
  const auto is_shared = [](const Touch& touch) { return touch.mix->claims > 1; };
  if (std::ranges::any_of(run.touches, is_shared) || run.touches.size() != own.plan->slots.size()) return;

  const Tape* tape = find_tape(store, index);
  const Tape::Place place = tape != nullptr ? place_on(store, index, *tape, run.position) : Tape::Place{none, 0};
  if (place.cursor == none || !is_as_on_tape(run, *tape, place, own.state.delay + place.shift, stretch_of(*own.plan)))
    return;

  const TapeState state = state_of(store, run, *own.plan);
  run.release();
  store.core.memory.destroy(std::exchange(own.run, nullptr));
  [[maybe_unused]] const bool is_mounted = mount_at_start(store, index, *tape);
  KINECUE_ASSERT(is_mounted);
  TapePlayer(store, index).set_state(state, place);
}

}  // namespace kinecue::detail::playbacks
