#include "tweens/run/advance.hpp"

#include <algorithm>

#include "tweens/run/cues.hpp"
#include "tweens/run/endings.hpp"
#include "tweens/run/handover.hpp"
#include "tweens/run/prefetching.hpp"
#include "tweens/run/tape_turn.hpp"

namespace kinecue::detail::playbacks {
namespace {

using TapeStepKind = Tape::Step::Kind;

Ticks next_boundary(const PlaybackStore& store, std::uint32_t index, int direction) {
  const PlaybackDetails& details = *store.find_details(index);
  const Ticks delay = details.state.delay;
  const Ticks next =
      next_time(*details.plan, details.plan->timelines.front(), details.interpreted->position - delay, direction);
  return std::clamp<Ticks>(next + delay, 0, store.duration(index));
}

// Whether it is not paused, and has reached the end that it is heading for.
bool is_at_goal(const PlaybackStore& store, std::uint32_t index) {
  const PlaybackDetails& details = *store.find_details(index);
  return !details.state.is_paused &&
         details.interpreted->position == (details.state.speed < 0 ? 0 : store.duration(index));
}

std::optional<Vec3> take_noted_position(Vector<SpawnPosition>* spawn_positions, std::uint32_t cue) {
  if (spawn_positions == nullptr) return std::nullopt;
  const auto noted = std::ranges::find(spawn_positions->rbegin(), spawn_positions->rend(), cue, &SpawnPosition::cue);
  if (noted == spawn_positions->rend()) return std::nullopt;
  const Vec3 position = noted->position;
  spawn_positions->erase(std::next(noted).base());
  return position;
}

// A `call` or a `spawn`, either of which may do anything.
KINECUE_NOINLINE void run_cue(PlaybackStore& store, std::uint32_t index, const Cue& cue, std::uint32_t number,
                              Vector<SpawnPosition>* spawn_positions) {
  KINECUE_ASSERT(cue.traits().runs_code);
  const Core::Link link(store.core);
  if (link.is_cut()) return;
  switch (cue.kind) {
    case Cue::Kind::call:
      if (cue.step->call) cue.step->call(store.records.handle(index));
      return;
    case Cue::Kind::spawn: {
      const std::uint32_t target = store.target_of(index, cue.role);
      if (target == none) return;
      return spawn(store, index, cue,
                   take_noted_position(spawn_positions, number).value_or(store.values.position(target)));
    }
    case Cue::Kind::emit:
      return;
  }
}

KINECUE_COLD void defer_cues(PlaybackStore& store, std::uint32_t index, std::span<const std::uint32_t> cues,
                             bool completes) {
  const std::uint32_t number = store.deferred_cues.create().index;
  PlaybackStore::DeferredCues& later = store.deferred_cues[number];
  later.playback = store.records.handle(index);
  later.seek_count = store.records[index].seek_count;
  later.completes = completes;
  later.cues.assign(cues.begin(), cues.end());
  store.core.defer_nested(*store.cue_task, number, 0);
}

// `spawn_positions` are in reverse order, as taking from the back is cheap.
KINECUE_NOINLINE bool fire_cues_at(PlaybackStore& store, std::uint32_t index, std::span<const std::uint32_t> cues,
                                   Vector<SpawnPosition>* spawn_positions, bool completes) {
  const Playback playback = store.records.handle(index);
  const std::uint8_t seek_count = store.records[index].seek_count;
  for (std::size_t at = 0; at < cues.size(); ++at) {
    if (cues[at] == loop_cue) {
      report(store, index, EventType::tween_looped);
      continue;
    }
    const Cue& cue = store.plan(index).cues[cues[at]];
    switch (cue.kind) {
      case Cue::Kind::emit:
        emit(store, index, cue, take_noted_position(spawn_positions, cues[at]));
        continue;
      case Cue::Kind::spawn:
      case Cue::Kind::call:
        break;
    }
    if (store.core.is_deep()) {
      defer_cues(store, index, cues.subspan(at), completes);
      return false;
    }
    run_cue(store, index, cue, cues[at], spawn_positions);
    if (!store.is_alive(playback) || store.records[index].seek_count != seek_count) return false;
  }
  return true;
}

KINECUE_NOINLINE TurnResult advance_interpreted(PlaybackStore& store, std::uint32_t index) {
  InterpreterState& interpreted = *store.details(index).interpreted;
  const Ticks goal = store.elapsed(index);
  if (interpreted.position != goal) {
    const int direction = goal > interpreted.position ? 1 : -1;
    const Ticks next = next_boundary(store, index, direction);
    if (direction * (next - goal) <= 0)
      return step(store, index, next, direction) ? TurnResult::call_advance : TurnResult::done;
    interpreted.position = goal;
  }
  if (is_at_goal(store, index)) {
    const bool is_reversed = store.state(index).speed < 0;
    if (!is_reversed && store.plan(index).continues) {
      return begin_next_play(store, index) ? TurnResult::call_advance : TurnResult::done;
    }
    finish(store, index, is_reversed ? Reason::reversed : Reason::none);
  } else {
    try_return_to_tape(store, index);
    book_turn(store, index);
  }
  return TurnResult::done;
}

}  // namespace

KINECUE_NOINLINE bool take_spawning_steps(PlaybackStore& store, std::uint32_t index) {
  TapePlayer player(store, index);
  const Tape& tape = *store.records[index].tape;
  Vector<SpawnPosition> spawn_positions(&store.core.memory);
  const Tape::Step* part = nullptr;
  do {
    part = &player.next_step();
    player.step(*part);
    if (part->spawn_cue == none) continue;
    const std::uint32_t target = store.target_of(index, tape.plan->cues[part->spawn_cue].role);
    if (target != none) spawn_positions.push_back({part->spawn_cue, store.values.position(target)});
  } while (part->kind == TapeStepKind::until_spawn);
  std::ranges::reverse(spawn_positions);
  report_saturation(store, index, store.saturated);
  return fire_cues_at(store, index, part->cues, &spawn_positions, false);
}

void take_turn(PlaybackStore& store, std::uint32_t index) {
  prefetch_turns(store);
  PlaybackRecord& record = store.records[index];
  if (record.tape == nullptr || advance_on_tape<false>(store, index, record) == TurnResult::call_advance)
    advance(store, index);
}

KINECUE_NOINLINE void advance(PlaybackStore& store, std::uint32_t index) {
  PlaybackRecord& record = store.records[index];
  TurnResult result = TurnResult::call_advance;
  while (result == TurnResult::call_advance) {
    store.core.cancel(Lane::playbacks, index);
    result = record.tape != nullptr ? advance_on_tape<false>(store, index, record) : advance_interpreted(store, index);
  }
}

bool catch_up(PlaybackStore& store, std::uint32_t index) {
  InterpreterState& interpreted = *store.details(index).interpreted;
  const Ticks time = store.elapsed(index);
  const int lag = time > interpreted.position ? 1 : -1;
  if (time != interpreted.position && lag * (next_boundary(store, index, lag) - time) > 0) interpreted.position = time;
  return time == interpreted.position;
}

KINECUE_NOINLINE void book_turn(PlaybackStore& store, std::uint32_t index) {
  const PlaybackRecord& record = store.records[index];
  Core& core = store.core;
  if (record.tape != nullptr) {
    const TapePlayer player(store, index);
    const Tape::Step& next = player.next_step();
    const bool is_held = next.kind == TapeStepKind::completion && store.state(index).is_paused;
    return core.schedule(Lane::playbacks, index, is_held ? never : record.clock.due(player.time_of(next), core.now),
                         record.order);
  }

  // A control may be called at the tick of a boundary, but before the playback's turn at that tick. The playback must
  // then still have that turn.
  const bool lags = !catch_up(store, index);
  Ticks due = never;
  if (lags || is_at_goal(store, index)) {
    due = core.now;
  } else if (record.clock.rate != 0) {
    due = record.clock.due(next_boundary(store, index, record.clock.rate < 0 ? -1 : 1), core.now);
  }
  core.schedule(Lane::playbacks, index, due, record.order);
}

bool step(PlaybackStore& store, std::uint32_t index, Ticks time, int direction) {
  Vector<SpawnPosition> spawn_positions(&store.core.memory);
  Interpreter interpreter = interpreter_for(store, index);
  interpreter.step(time, direction, spawn_positions);
  if (interpreter.is_exhausted()) {
    stop_runaway(store, index, too_many_steps);
    return false;
  }
  report_saturation(store, index, store.details(index).interpreted->saturated);
  const Plan& plan = store.plan(index);
  if (plan.cues.empty() && plan.timelines.size() == 1) return true;
  Vector<std::uint32_t> cues(&store.core.memory);
  collect_cues(plan, time - store.state(index).delay, direction, store.item_stack, cues);
  std::ranges::reverse(spawn_positions);
  return fire_cues_at(store, index, cues, &spawn_positions, false);
}

bool seek_silently(PlaybackStore& store, std::uint32_t index, Ticks time) {
  PlaybackRecord& record = store.records[index];
  InterpreterState& interpreted = *store.details(index).interpreted;
  ++record.seek_count;
  interpreted.open_all();
  record.clock.seek(time, store.core.now);

  // A seek has a budget of its own: the game may seek any number of times between two updates.
  StepBudget budget;
  Interpreter interpreter = interpreter_for(store, index, budget);
  interpreter.seek(time);
  report_saturation(store, index, interpreted.saturated);
  if (interpreter.is_exhausted()) stop_runaway(store, index, too_many_steps);
  return !interpreter.is_exhausted();
}

bool fire_cues(PlaybackStore& store, std::uint32_t index, std::span<const std::uint32_t> cues, bool completes) {
  return fire_cues_at(store, index, cues, nullptr, completes);
}

void fire_deferred_cues(PlaybackStore& store, std::uint32_t number) {
  const PlaybackStore::DeferredCues& later = store.deferred_cues[number];
  const std::uint32_t index = later.playback.index;
  const bool is_unchanged = store.is_alive(later.playback) && store.records[index].seek_count == later.seek_count;
  if (is_unchanged && fire_cues(store, index, later.cues, later.completes)) {
    if (later.completes) {
      finish(store, index, Reason::none);
    } else {
      advance(store, index);
    }
  }
  store.deferred_cues.destroy(number);
}

}  // namespace kinecue::detail::playbacks
