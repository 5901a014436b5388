#include "tweens/run/interpreter.hpp"

#include <algorithm>
#include <utility>

namespace kinecue::detail {

Interpreter::PlacedPlay Interpreter::Loop::place(std::int64_t play) const {
  const Ticks play_start = start + play * body.period;
  const bool returns = is_return_leg(body, play);
  // A yoyo keeps its seed, so that it retraces its shakes. Other repeats get a new seed for each play.
  return {&body, outer.playback_time(returns ? play_start + body.length : play_start),
          returns ? -outer.direction : outer.direction,
          outer.is_first_play && (play == 0 || body.mode != RepeatMode::continue_),
          outer.seed + (body.mode == RepeatMode::yoyo ? 0 : seed_after(play * body.period))};
}

Interpreter::Interpreter(Core& core, Values& values, Vector<std::uint32_t>& item_stack, const Inputs& inputs)
    : core_(core),
      values_(values),
      item_stack_(item_stack),
      plan_(inputs.plan),
      state_(inputs.interpreted),
      inputs_(inputs) {}

Interpreter::PlacedPlay Interpreter::root() const {
  return {&plan_.timelines.front(), inputs_.delay, 1, true,
          playback_seed(core_, state_.playhead.order) + seed_after(inputs_.play)};
}

Interpreter::Loop Interpreter::loop_of(const PlacedPlay& placed, const Item& item) const {
  return {placed, plan_.timelines[item.range.first], item.start};
}

Span Interpreter::span_of(const PlacedPlay& placed, const Item& item) const {
  return {placed.playback_time(item.start), item.end - item.start, placed.direction};
}

bool Interpreter::count_step() {
  is_exhausted_ = is_exhausted_ || !inputs_.budget.spend(core_);
  return !is_exhausted_;
}

void Interpreter::commit_at(Ticks time) {
  state_.position = time;
  state_.playhead.pinned = time;
  values_.mixer().commit();
  state_.playhead.pinned.reset();
}

void Interpreter::step(Ticks time, int direction, Vector<SpawnPosition>& spawn_positions) {
  spawn_positions_ = &spawn_positions;
  const Ticks to = time - inputs_.delay;
  if (count_step()) {
    cross(root(), to - direction, to, Pass::leave);
    cross(root(), to - direction, to, Pass::enter);
  }
  commit_at(time);
}

void Interpreter::seek(Ticks time) {
  seek_uncommitted(time);
  commit_at(time);
}

void Interpreter::seek_uncommitted(Ticks time) {
  state_.open_all();
  state_.resample_offsets();
  seek_in(root(), state_.position - inputs_.delay, time - inputs_.delay);
  state_.position = time;
  state_.playhead.pinned.reset();
}

void Interpreter::set_suspended(bool is_suspended) {
  state_.playhead.pinned = state_.position;
  set_active(root(), state_.position - inputs_.delay, !is_suspended);
  commit_at(state_.position);
}

// `from` and `to` are one tick apart. What changes between them is what starts or ends at the later one.
void Interpreter::cross(const PlacedPlay& placed, Ticks from, Ticks to, Pass pass) {
  const int direction = to > from ? 1 : -1;
  const Ticks edge = std::max(from, to);
  for_each_item_at(*placed.timeline, edge, direction, item_stack_, [&](const Item& item) {
    if (is_exhausted_) return;
    state_.playhead.pinned = placed.playback_time(to);
    switch (item.kind) {
      case Item::Kind::move:
        return cross_move(placed, item, edge, direction, pass);
      case Item::Kind::cue:
        if (direction > 0 && pass == Pass::enter) note_spawn_position(item.range.first);
        return;
      case Item::Kind::loop: {
        const Loop loop = loop_of(placed, item);
        if (loop.body.mode == RepeatMode::yoyo) return cross_yoyo(loop, from - item.start, to - item.start, pass);
        return cross_repeat(loop, from - item.start, to - item.start, pass);
      }
    }
  });
}

void Interpreter::cross_move(const PlacedPlay& placed, const Item& item, Ticks edge, int direction, Pass pass) {
  // Forward a step enters at its start and leaves at its end; backward, the other way round. One of no length does both
  // in the pass of its start.
  const bool is_start = item.start == edge;
  if ((pass == Pass::enter) != (is_start == (direction > 0))) return;
  const bool is_end = item.end == edge;
  const Span span = span_of(placed, item);
  const std::uint32_t count = item.range.last - item.range.first;
  for (std::uint32_t at = 0; at < count; ++at) {
    const std::uint32_t index = item.range.first + (direction > 0 ? at : count - 1 - at);
    TrackState& track = state_.tracks[index];
    if (track.use == nullptr) continue;
    const std::uint64_t seed = placed.seed + index;
    if (direction > 0) {
      if (is_start) state_.begin(track, span, placed.is_first_play, seed);
      if (is_end) state_.end(track);
    } else {
      if (is_end) state_.undo_end(track, span, seed);
      if (is_start) state_.undo_begin(track, placed.is_first_play);
    }
  }
}

void Interpreter::cross_repeat(const Loop& loop, Ticks from, Ticks to, Pass pass) {
  const Timeline& body = loop.body;
  const RepeatPosition before = locate(body, from);
  const RepeatPosition after = locate(body, to);
  if (from < 0 && pass == Pass::enter) save_repeat_bases(body);

  if (before.play == after.play) {
    if (before.time != after.time) cross(loop.place(before.play), before.time, after.time, pass);
  } else if (to > from) {
    if (before.time != body.length) cross(loop.place(before.play), before.time, body.length, pass);
    for (std::int64_t play = before.play + 1; pass == Pass::enter && play <= after.play && count_step(); ++play) {
      if (body.mode == RepeatMode::restart) undo_play(loop, {play - 1, body.length});
      cross(loop.place(play), -1, 0, pass);
    }
  } else if (pass == Pass::leave) {
    undo_play(loop, before);
    skip_plays(loop, before.play, after.play);
  } else {
    // The tracks remember only the play that has just been left, so the earlier play is run again up to here.
    seek_in(loop.place(after.play), -1, after.time);
  }
}

void Interpreter::cross_yoyo(const Loop& loop, Ticks from, Ticks to, Pass pass) {
  const RepeatPosition before = locate(loop.body, from);
  const RepeatPosition after = locate(loop.body, to);
  if (before.time == after.time) return;
  const PlacedPlay placed = loop.place(std::min(before.play, after.play));
  if (pass == Pass::leave && before.is_back_at_start) set_active(placed, 0, true);
  cross(placed, before.time, after.time, pass);
  if (pass == Pass::enter && after.is_back_at_start) set_active(placed, 0, false);
}

void Interpreter::note_spawn_position(std::uint32_t cue) {
  const Cue& spawn = plan_.cues[cue];
  const bool places_instance = spawn.kind == Cue::Kind::emit && spawn.role == 0 && plan_.tween().is_of_a_row;
  if (spawn_positions_ == nullptr || !(spawn.traits().reads_position || places_instance)) return;
  if (state_.observer != nullptr) return state_.observer->on_spawn(cue);
  const std::uint32_t target = inputs_.targets[spawn.role];
  if (target != none) spawn_positions_->push_back({cue, values_.position(target)});
}

// Seeks from mark to mark. Between two marks only the repeats have anything to do, and each of them can seek by itself.
void Interpreter::seek_in(const PlacedPlay& placed, Ticks from, Ticks to) {
  const Timeline& timeline = *placed.timeline;
  Vector<SpawnPosition>* const spawn_positions = std::exchange(spawn_positions_, nullptr);
  const int direction = to > from ? 1 : -1;
  while (from != to && count_step()) {
    const Ticks next =
        direction > 0 ? std::min(to, mark_after(timeline, from)) : std::max(to, mark_until(timeline, from) - 1);
    const Ticks before_next = next - direction;
    if (before_next != from) {
      for_each_loop_over(timeline, from, [&](std::uint32_t index) {
        const Item& item = timeline.items[index];
        seek_in_loop(loop_of(placed, item), from - item.start, before_next - item.start);
      });
    }
    cross(placed, before_next, next, Pass::leave);
    cross(placed, before_next, next, Pass::enter);
    from = next;
  }
  spawn_positions_ = spawn_positions;
}

void Interpreter::seek_in_loop(const Loop& loop, Ticks from, Ticks to) {
  const Timeline& body = loop.body;
  const RepeatPosition before = locate(body, from);
  const RepeatPosition after = locate(body, to);
  const PlacedPlay placed = loop.place(before.play);

  if (body.mode == RepeatMode::yoyo) {
    if (before.is_back_at_start && after.is_back_at_start) return;
    if (before.is_back_at_start) set_active(placed, 0, true);
    seek_in(placed, before.time, after.time);
    if (after.is_back_at_start) set_active(placed, 0, false);
    if (!after.is_back_at_start && after.play != before.play) set_active(loop.place(after.play), after.time, true);
    return;
  }
  if (before.play == after.play) return seek_in(placed, before.time, after.time);

  if (after.play > before.play && body.mode == RepeatMode::continue_) {
    seek_in(placed, before.time, body.length);
    skip_plays(loop, before.play + 1, after.play);
  } else {
    undo_play(loop, before);
    skip_plays(loop, before.play, after.play);
  }
  seek_in(loop.place(after.play), -1, after.time);
}

// Undoes a play back to its start. For a `restart` repeat, a step outside it whose base the first play took over does
// not get that base back between plays.
void Interpreter::undo_play(const Loop& loop, const RepeatPosition& position) {
  const IndexRange outer = state_.may_regain_base;
  if (loop.body.mode == RepeatMode::restart) state_.may_regain_base = loop.body.tracks;
  seek_in(loop.place(position.play), position.time, -1);
  state_.may_regain_base = outer;
}

void Interpreter::save_repeat_bases(const Timeline& body) {
  for (std::uint32_t at = 0; at < body.slots.size(); ++at) {
    if (!state_.has_target(body.slots[at])) continue;
    Mix& mix = *state_.use_of(body.slots[at]).mix;
    values_.mixer().open(mix);
    state_.repeat_bases[body.first_repeat_base + at] = mix.state.base;
  }
}

// Goes from the start of one play to the start of another without running those between. A component that a play sets
// has the same value at the start of every play but the first. Any other changes by the same amount in each play.
void Interpreter::skip_plays(const Loop& loop, std::int64_t from, std::int64_t to) {
  const Timeline& body = loop.body;
  if (body.mode != RepeatMode::continue_ || from == to) return;
  if (state_.observer != nullptr) state_.observer->on_skip();
  Vector<const ChannelUse*> skipped(&core_.memory);
  for (std::uint32_t at = 0; at < body.slots.size(); ++at) {
    if (!state_.has_target(body.slots[at])) continue;
    ChannelUse& use = state_.use_of(body.slots[at]);
    // Two roles may be one target.
    if (inputs_.targets.size() > 1 && std::ranges::find(skipped, &use) != skipped.end()) continue;
    skipped.push_back(&use);

    Mix& mix = *use.mix;
    values_.mixer().open(mix);
    const NetChange play = net_change(body, use, false);
    state_.fold(use, repeat_offset(mix.type(), play.offset, to - from),
                without(all_components(mix.type()), play.set_components));
    if (to == 0) assign(mix.state.base, state_.repeat_bases[body.first_repeat_base + at], play.set_components);
  }
  if (to == 0 && loop.outer.is_first_play) state_.show_immediate_froms_again(body.tracks);
}

// With `only_start`, only what happens at the timeline's time 0 counts. That is all that remains after a yoyo has gone
// there and back.
Interpreter::NetChange Interpreter::net_change(const Timeline& timeline, const ChannelUse& use, bool only_start) {
  const PropertyType type = use.mix->type();
  NetChange sum{0, no_offset(type)};
  for (const Item& item : timeline.items) {
    if (only_start && item.start > 0) continue;
    const bool is_whole = !only_start || item.end == 0;
    switch (item.kind) {
      case Item::Kind::cue:
        break;
      case Item::Kind::loop: {
        const Timeline& body = plan_.timelines[item.range.first];
        const bool comes_back = is_return_leg(body, body.plays - 1) && body.length > 0;
        const NetChange play = net_change(body, use, !is_whole || comes_back);
        const std::int64_t count = is_whole && body.mode == RepeatMode::continue_ ? body.plays : 1;
        sum = {static_cast<Mask>(sum.set_components | play.set_components),
               add_offset(type, sum.offset, repeat_offset(type, play.offset, count))};
        break;
      }
      case Item::Kind::move:
        for (std::uint32_t index = item.range.first; index < item.range.last; ++index) {
          const TrackState& track = state_.tracks[index];
          if (track.use != &use) continue;
          if (!track.motion->is_offset())
            sum.set_components |= track.mask & (is_whole ? track.written_to : track.written_from).mask;
          if (track.motion->is_folded() && is_whole)
            sum.offset = add_offset(type, sum.offset, to_offset(type, track.to));
        }
        break;
    }
  }
  return sum;
}

// Resumes or suspends the steps that are under way at `time`. Resuming one that is active already gives it this play's
// timing.
void Interpreter::set_active(const PlacedPlay& placed, Ticks time, bool is_active) {
  for (const Item& item : placed.timeline->items) {
    if (item.start > time || item.end <= time) continue;
    switch (item.kind) {
      case Item::Kind::cue:
        break;
      case Item::Kind::loop: {
        const Loop loop = loop_of(placed, item);
        const RepeatPosition position = locate(loop.body, time - item.start);
        if (!position.is_back_at_start) set_active(loop.place(position.play), position.time, is_active);
        break;
      }
      case Item::Kind::move:
        for (std::uint32_t index = item.range.first; index < item.range.last; ++index) {
          if (state_.tracks[index].use == nullptr) continue;
          state_.playhead.pinned = placed.playback_time(time);
          if (is_active) {
            state_.resume(state_.tracks[index], span_of(placed, item), placed.seed + index);
          } else {
            state_.suspend(state_.tracks[index]);
          }
        }
        break;
    }
  }
}

}  // namespace kinecue::detail
