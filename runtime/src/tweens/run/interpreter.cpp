#include "tweens/run/interpreter.hpp"

#include <algorithm>
#include <utility>

namespace kinecue::detail {

Interpreter::Frame Interpreter::Loop::frame(std::int64_t play) const {
  const Ticks play_start = start + play * body.period;
  const bool returns = is_return_leg(body, play);
  // A yoyo retraces its shakes; other repeats shake anew.
  return {&body, outer.playback_time(returns ? play_start + body.length : play_start),
          returns ? -outer.direction : outer.direction,
          outer.is_first_pass && (play == 0 || body.mode != RepeatMode::continue_),
          outer.seed + (body.mode == RepeatMode::yoyo ? 0 : seed_after(play * body.period))};
}

Interpreter::Interpreter(Core& core, Values& values, Vector<std::uint32_t>& stack, const Subject& subject)
    : core_(core), values_(values), stack_(stack), plan_(subject.plan), run_(subject.run), subject_(subject) {}

Interpreter::Frame Interpreter::root() const {
  return {&plan_.timelines.front(), subject_.delay, 1, true, playback_seed(core_, run_.playhead.order)};
}

Interpreter::Loop Interpreter::loop_of(const Frame& frame, const Item& item) const {
  return {frame, plan_.timelines[item.range.first], item.start};
}

Span Interpreter::span_of(const Frame& frame, const Item& item) const {
  return {frame.playback_time(item.start), item.end - item.start, frame.direction};
}

bool Interpreter::spend() {
  is_exhausted_ = is_exhausted_ || !subject_.budget.spend(core_);
  return !is_exhausted_;
}

void Interpreter::finish(Ticks time) {
  run_.position = time;
  run_.playhead.pinned = time;
  values_.mixer().commit();
  run_.playhead.pinned.reset();
}

void Interpreter::step(Ticks time, int direction, Vector<SpawnSite>& sites) {
  sites_ = &sites;
  const Ticks to = time - subject_.delay;
  if (spend()) {
    cross(root(), to - direction, to, Pass::leave);
    cross(root(), to - direction, to, Pass::enter);
  }
  finish(time);
}

void Interpreter::seek(Ticks time) {
  seek_uncommitted(time);
  finish(time);
}

void Interpreter::seek_uncommitted(Ticks time) {
  run_.open_all();
  run_.resample_offsets();
  sweep(root(), run_.position - subject_.delay, time - subject_.delay);
  run_.position = time;
  run_.playhead.pinned.reset();
}

void Interpreter::set_resting(bool is_resting) {
  run_.playhead.pinned = run_.position;
  set_at_work(root(), run_.position - subject_.delay, !is_resting);
  finish(run_.position);
}

// `from` and `to` are neighbours. What changes between them is what starts or ends at the later one.
void Interpreter::cross(const Frame& frame, Ticks from, Ticks to, Pass pass) {
  const int direction = to > from ? 1 : -1;
  const Ticks edge = std::max(from, to);
  for_each_item_at(*frame.timeline, edge, direction, stack_, [&](const Item& item) {
    if (is_exhausted_) return;
    run_.playhead.pinned = frame.playback_time(to);
    if (item.kind == Item::Kind::move) {
      cross_move(frame, item, edge, direction, pass);
    } else if (item.kind == Item::Kind::cue) {
      if (direction > 0 && pass == Pass::enter) note_spawn_site(item.range.first);
    } else if (const Loop loop = loop_of(frame, item); loop.body.mode == RepeatMode::yoyo) {
      cross_yoyo(loop, from - item.start, to - item.start, pass);
    } else {
      cross_repeat(loop, from - item.start, to - item.start, pass);
    }
  });
}

void Interpreter::cross_move(const Frame& frame, const Item& item, Ticks edge, int direction, Pass pass) {
  // Forward a step enters at its start and leaves at its end; backward, the other way round. One of no length does both
  // in the pass of its start.
  const bool is_start = item.start == edge;
  if ((pass == Pass::enter) != (is_start == (direction > 0))) return;
  const bool is_end = item.end == edge;
  const Span span = span_of(frame, item);
  const std::uint32_t count = item.range.last - item.range.first;
  for (std::uint32_t at = 0; at < count; ++at) {
    const std::uint32_t index = item.range.first + (direction > 0 ? at : count - 1 - at);
    TrackState& track = run_.tracks[index];
    const std::uint64_t seed = frame.seed + index;
    if (direction > 0) {
      if (is_start) run_.begin(track, span, frame.is_first_pass, seed);
      if (is_end) run_.end(track);
    } else {
      if (is_end) run_.undo_end(track, span, seed);
      if (is_start) run_.undo_begin(track, frame.is_first_pass);
    }
  }
}

void Interpreter::cross_repeat(const Loop& loop, Ticks from, Ticks to, Pass pass) {
  const Timeline& body = loop.body;
  const Position before = locate(body, from);
  const Position after = locate(body, to);
  if (from < 0 && pass == Pass::enter) record_bases(body);

  if (before.play == after.play) {
    if (before.time != after.time) cross(loop.frame(before.play), before.time, after.time, pass);
  } else if (to > from) {
    if (before.time != body.length) cross(loop.frame(before.play), before.time, body.length, pass);
    for (std::int64_t play = before.play + 1; pass == Pass::enter && play <= after.play && spend(); ++play) {
      if (body.mode == RepeatMode::restart) undo_play(loop, {play - 1, body.length});
      cross(loop.frame(play), -1, 0, pass);
    }
  } else if (pass == Pass::leave) {
    undo_play(loop, before);
    skip_plays(loop, before.play, after.play);
  } else {
    // The records are those of the play just left, so the earlier one is played again up to here.
    sweep(loop.frame(after.play), -1, after.time);
  }
}

void Interpreter::cross_yoyo(const Loop& loop, Ticks from, Ticks to, Pass pass) {
  const Position before = locate(loop.body, from);
  const Position after = locate(loop.body, to);
  if (before.time == after.time) return;
  const Frame frame = loop.frame(std::min(before.play, after.play));
  if (pass == Pass::leave && before.is_closed) set_at_work(frame, 0, true);
  cross(frame, before.time, after.time, pass);
  if (pass == Pass::enter && after.is_closed) set_at_work(frame, 0, false);
}

void Interpreter::note_spawn_site(std::uint32_t cue) {
  const Cue& spawn = plan_.cues[cue];
  if (sites_ == nullptr || spawn.kind != Cue::Kind::spawn) return;
  if (run_.observer != nullptr) return run_.observer->on_spawn_site(cue);
  sites_->push_back({cue, values_.position(subject_.targets[spawn.role])});
}

// Between two marks of a timeline its repeats do not wait for each other, so each can skip its own plays.
void Interpreter::sweep(const Frame& frame, Ticks from, Ticks to) {
  const Timeline& timeline = *frame.timeline;
  Vector<SpawnSite>* const sites = std::exchange(sites_, nullptr);
  const int direction = to > from ? 1 : -1;
  while (from != to && spend()) {
    const Ticks next =
        direction > 0 ? std::min(to, mark_after(timeline, from)) : std::max(to, mark_until(timeline, from) - 1);
    const Ticks brink = next - direction;
    if (brink != from) {
      for_each_loop_over(timeline, from, [&](std::uint32_t index) {
        const Item& item = timeline.items[index];
        sweep_loop(loop_of(frame, item), from - item.start, brink - item.start);
      });
    }
    cross(frame, brink, next, Pass::leave);
    cross(frame, brink, next, Pass::enter);
    from = next;
  }
  sites_ = sites;
}

void Interpreter::sweep_loop(const Loop& loop, Ticks from, Ticks to) {
  const Timeline& body = loop.body;
  const Position before = locate(body, from);
  const Position after = locate(body, to);
  const Frame frame = loop.frame(before.play);

  if (body.mode == RepeatMode::yoyo) {
    if (before.is_closed && after.is_closed) return;
    if (before.is_closed) set_at_work(frame, 0, true);
    sweep(frame, before.time, after.time);
    if (after.is_closed) set_at_work(frame, 0, false);
    if (!after.is_closed && after.play != before.play) set_at_work(loop.frame(after.play), after.time, true);
    return;
  }
  if (before.play == after.play) return sweep(frame, before.time, after.time);

  if (after.play > before.play && body.mode == RepeatMode::continue_) {
    sweep(frame, before.time, body.length);
    skip_plays(loop, before.play + 1, after.play);
  } else {
    undo_play(loop, before);
    skip_plays(loop, before.play, after.play);
  }
  sweep(loop.frame(after.play), -1, after.time);
}

// A step outside a `restart` repeat that lost to the first play does not get its base back between plays.
void Interpreter::undo_play(const Loop& loop, const Position& position) {
  const IndexRange outer = run_.hands_back_to;
  if (loop.body.mode == RepeatMode::restart) run_.hands_back_to = loop.body.tracks;
  sweep(loop.frame(position.play), position.time, -1);
  run_.hands_back_to = outer;
}

void Interpreter::record_bases(const Timeline& body) {
  for (std::uint32_t at = 0; at < body.slots.size(); ++at) {
    Mix& mix = *run_.touch_of(body.slots[at]).mix;
    values_.mixer().open(mix);
    run_.records[body.first_record + at] = mix.state.base;
  }
}

// From the start of one play to the start of another. A component that a play sets starts every play but the first
// alike; the others drift by the same amount in each.
void Interpreter::skip_plays(const Loop& loop, std::int64_t from, std::int64_t to) {
  const Timeline& body = loop.body;
  if (body.mode != RepeatMode::continue_ || from == to) return;
  if (run_.observer != nullptr) run_.observer->on_skip();
  Vector<const Touch*> skipped(&core_.memory);
  for (std::uint32_t at = 0; at < body.slots.size(); ++at) {
    Touch& touch = run_.touch_of(body.slots[at]);
    // Two roles may be one target.
    if (subject_.targets.size() > 1 && std::ranges::find(skipped, &touch) != skipped.end()) continue;
    skipped.push_back(&touch);

    Mix& mix = *touch.mix;
    values_.mixer().open(mix);
    const Outcome play = outcome(body, touch, false);
    run_.fold(touch, repeat_offset(mix.type(), play.offset, to - from), without(whole(mix.type()), play.absolute));
    if (to == 0) assign(mix.state.base, run_.records[body.first_record + at], play.absolute);
  }
  if (to == 0 && loop.outer.is_first_pass) run_.show_early(body.tracks, true);
}

// With `only_start`, what is left after a yoyo has gone there and back: the state at its time 0.
Interpreter::Outcome Interpreter::outcome(const Timeline& timeline, const Touch& touch, bool only_start) {
  const PropertyType type = touch.mix->type();
  Outcome sum{0, no_offset(type)};
  for (const Item& item : timeline.items) {
    if (only_start && item.start > 0) continue;
    const bool is_whole = !only_start || item.end == 0;
    if (item.kind == Item::Kind::loop) {
      const Timeline& body = plan_.timelines[item.range.first];
      const bool comes_back = is_return_leg(body, body.plays - 1) && body.length > 0;
      const Outcome play = outcome(body, touch, !is_whole || comes_back);
      const std::int64_t count = is_whole && body.mode == RepeatMode::continue_ ? body.plays : 1;
      sum = {static_cast<Mask>(sum.absolute | play.absolute),
             add_offset(type, sum.offset, repeat_offset(type, play.offset, count))};
    }
    for (std::uint32_t index = item.range.first; item.kind == Item::Kind::move && index < item.range.last; ++index) {
      const TrackState& track = run_.tracks[index];
      if (track.touch != &touch) continue;
      if (!track.motion->is_offset())
        sum.absolute |= track.mask & (is_whole ? track.written_to : track.written_from).mask;
      if (track.motion->kind == Motion::Kind::by && is_whole)
        sum.offset = add_offset(type, sum.offset, to_offset(type, track.to));
    }
  }
  return sum;
}

// Putting a step to work that is already at it gives it this frame's timing.
void Interpreter::set_at_work(const Frame& frame, Ticks time, bool at_work) {
  for (const Item& item : frame.timeline->items) {
    if (item.start > time || item.end <= time) continue;
    if (item.kind == Item::Kind::loop) {
      const Loop loop = loop_of(frame, item);
      const Position position = locate(loop.body, time - item.start);
      if (!position.is_closed) set_at_work(loop.frame(position.play), position.time, at_work);
      continue;
    }
    for (std::uint32_t index = item.range.first; index < item.range.last; ++index) {
      run_.playhead.pinned = frame.playback_time(time);
      if (at_work) {
        run_.resume(run_.tracks[index], span_of(frame, item), frame.seed + index);
      } else {
        run_.suspend(run_.tracks[index]);
      }
    }
  }
}

}  // namespace kinecue::detail
