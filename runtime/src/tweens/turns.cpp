// Moving playbacks through time: their turns on the agenda, their jumps, and the cues that they fire.
#include <algorithm>
#include <array>

#include "tweens/tween_system.hpp"

namespace kinecue::detail {
namespace {

constexpr const char* too_many_steps = "the playback of {} took 1,000,000 steps in one update, and was stopped";
constexpr const char* chain_too_long =
    "the playback of {} ended a chain of 1,000 consequences at one tick, and was stopped";

}  // namespace

// Each pass follows the pointers that the pass before has asked for.
void TweenSystem::prefetch_turns(std::span<const std::uint32_t> indices) const {
  for (const std::uint32_t index : indices) playbacks_.prefetch_slot(index);

  std::array<const Channel*, Agenda::batch_size> channels;
  std::array<bool, Agenda::batch_size> ending;
  std::array<bool, Agenda::batch_size> repeating;
  std::size_t count = 0;
  for (const std::uint32_t index : indices) {
    const PlaybackRecord& record = playbacks_[index];
    if (!record.is_solo || !playbacks_.is_live(index)) continue;
    const bool ends = record.program == nullptr || record.boundary >= record.program->duration;
    if (ends) targets_.prefetch_record(record.target, TargetRecord::playback_part());
    prefetch(channels[count++] = &values_.channels().at(record.target, record.property));
    ending[count - 1] = ends;
    repeating[count - 1] = !ends && record.program->chain.repeats_alike();
  }
  for (std::size_t at = 0; at < count; ++at) {
    if (ending[at]) prefetch(channels[at]->memory);
    if (channels[at]->row == none) continue;
    if (repeating[at]) {
      values_.channels().buckets().prefetch_timing(channels[at]->row);
    } else {
      values_.channels().buckets().prefetch_row(channels[at]->row);
    }
  }
}

void TweenSystem::prefetch_ended() {
  for (const Ended& ended : ended_) {
    targets_.prefetch_record(ended.target, TargetRecord::playback_part());
    prefetch(ended.channel);
    core_.prefetch_booking(Lane::playbacks, ended.playback);
  }
  ended_.clear();
}

void TweenSystem::take_turn(std::uint32_t index, bool runaway) {
  if (runaway) return give_up(index, chain_too_long);
  if (playbacks_[index].is_solo) return take_solo_turn(index);
  advance(index);
}

void TweenSystem::PauseTaker::take_turn(std::uint32_t index, bool runaway) {
  if (runaway) return system_.give_up(index, chain_too_long);
  system_.resume(system_.playbacks_.handle(index));
}

KINECUE_FLAT void TweenSystem::take_solo_turn(std::uint32_t index) {
  PlaybackRecord& record = playbacks_[index];
  Solo playback = solo(index);
  const Ticks time = record.clock.local(core_.now);
  const Ticks end = playback.duration();
  if (record.boundary < end && record.clock.rate != 0 && record.program->chain.repeats_alike()) {
    const Chain& chain = record.program->chain;
    const Ticks period = chain.segments.front().end;
    if (time >= record.boundary && time - record.boundary < period && record.budget.spend(core_)) {
      if (chain.reports) report(index, EventType::tween_looped);
      playback.repeat(record.boundary, period);
      return core_.schedule(Lane::playbacks, index, record.clock.due(record.boundary, core_.now), record.order);
    }
  }
  for (Ticks boundary = record.boundary; boundary <= time && boundary < end;) {
    if (!record.budget.spend(core_)) {
      playback.lift(false);
      return give_up(index, too_many_steps);
    }
    const Solo::Stretch next = playback.stretch_at(boundary);
    boundary = next.end;
    if (next.loops) report(index, EventType::tween_looped);
    if (boundary <= time || record.clock.rate == 0) continue;
    playback.move_on(next);
    return core_.schedule(Lane::playbacks, index, record.clock.due(boundary, core_.now), record.order);
  }
  playback.lift(false);
  if (time < end) {
    playback.put(time, record.clock.rate == 0);
    return book(index);
  }
  playback.write_end();
  if (ended_.size() < most_ended && live() > most_ended) ended_.push_back({index, record.target, &playback.channel()});
  finish(index, Reason::none);
}

Interpreter TweenSystem::interpreter(std::uint32_t index) {
  PlaybackRecord& record = playbacks_[index];
  const PlaybackDetails& own = details(index);
  return {core_, values_, stack_, {*record.program, *own.run, own.targets, own.state.delay, record.budget}};
}

Ticks TweenSystem::next_boundary(std::uint32_t index, int direction) const {
  const PlaybackRecord& record = playbacks_[index];
  const PlaybackDetails& own = details_[record.details];
  const Ticks delay = own.state.delay;
  const Ticks next =
      next_time(*record.program, record.program->timelines.front(), own.run->position - delay, direction);
  return std::clamp<Ticks>(next + delay, 0, duration(index));
}

bool TweenSystem::is_at_goal(std::uint32_t index) const {
  const PlaybackDetails& own = details_[playbacks_[index].details];
  return !own.state.is_paused && own.run->position == (own.state.speed < 0 ? 0 : duration(index));
}

// Crosses the boundaries up to its clock's time, and then completes it or books its next turn.
void TweenSystem::advance(std::uint32_t index) {
  for (Run& run = *details(index).run; run.position != elapsed(index);) {
    const Ticks goal = elapsed(index);
    const int direction = goal > run.position ? 1 : -1;
    const Ticks next = next_boundary(index, direction);
    if (direction * (next - goal) > 0) {
      run.position = goal;
    } else if (!step(index, next, direction)) {
      return;
    }
  }
  if (is_at_goal(index)) return finish(index, state(index).speed < 0 ? Reason::reversed : Reason::none);
  book(index);
}

KINECUE_APART void TweenSystem::book(std::uint32_t index) {
  const PlaybackRecord& record = playbacks_[index];
  if (record.is_solo)
    return core_.schedule(Lane::playbacks, index, record.clock.due(record.boundary, core_.now), record.order);

  // A control may come at the tick of a boundary but before the playback's turn, which it must then still have.
  Run& run = *details(index).run;
  const Ticks time = elapsed(index);
  const int lag = time > run.position ? 1 : -1;
  if (time != run.position && lag * (next_boundary(index, lag) - time) > 0) run.position = time;

  Ticks due = never;
  if (time != run.position || is_at_goal(index)) {
    due = core_.now;
  } else if (record.clock.rate != 0) {
    due = record.clock.due(next_boundary(index, record.clock.rate < 0 ? -1 : 1), core_.now);
  }
  core_.schedule(Lane::playbacks, index, due, record.order);
}

// `step` and `jump` return false if the playback has ended, or if a cue has moved it and so has seen to its next turn.

bool TweenSystem::step(std::uint32_t index, Ticks time, int direction) {
  Vector<SpawnSite> sites(&core_.memory);
  Interpreter mover = interpreter(index);
  mover.step(time, direction, sites);
  if (mover.is_exhausted()) {
    give_up(index, too_many_steps);
    return false;
  }
  const Program& program = *playbacks_[index].program;
  if (program.cues.empty() && program.timelines.size() == 1) return true;
  Vector<std::uint32_t> cues(&core_.memory);
  collect_cues(program, time - state(index).delay, direction, stack_, cues);
  return fire_cues(index, cues, &sites);
}

bool TweenSystem::jump(std::uint32_t index, Ticks time) {
  PlaybackRecord& record = playbacks_[index];
  PlaybackDetails& own = details(index);
  ++own.revision;
  own.run->open_all();
  record.clock.seek(time, core_.now);

  // A jump has a budget of its own: the game may seek any number of times between two updates.
  StepBudget budget;
  Interpreter mover(core_, values_, stack_, {*record.program, *own.run, own.targets, own.state.delay, budget});
  mover.seek(time);
  if (mover.is_exhausted()) give_up(index, too_many_steps);
  return !mover.is_exhausted();
}

bool TweenSystem::fire_cues(std::uint32_t index, std::span<const std::uint32_t> cues, Vector<SpawnSite>* sites) {
  const Playback playback = playbacks_.handle(index);
  const Program& program = *playbacks_[index].program;
  const PlaybackDetails& own = details(index);
  const std::uint32_t revision = own.revision;
  // Taking from the back is cheap.
  if (sites != nullptr) std::reverse(sites->begin(), sites->end());
  for (const std::uint32_t cue : cues) {
    if (cue == loop_cue) {
      report(index, EventType::tween_looped);
    } else {
      fire(index, program.cues[cue], cue, sites);
      if (!is_alive(playback) || own.revision != revision) return false;
    }
  }
  return true;
}

void TweenSystem::fire(std::uint32_t index, const Cue& cue, std::uint32_t number, Vector<SpawnSite>* sites) {
  const Playback playback = playbacks_.handle(index);
  const PlaybackDetails& own = details(index);
  const Target target = targets_.handle(own.targets[cue.role]);
  if (cue.kind == Cue::Kind::emit) {
    core_.events.add(EventType::emitted, cue.name, {playback, target});
    hooks_.fire(own.hooks, EventType::emitted, cue.name);
    if (own.state.machine) machine_listener_->on_tween_event(own.state.machine, playback, cue.name);
    return;
  }

  const Core::Link link(core_);
  if (link.is_cut()) return;
  if (cue.kind == Cue::Kind::call) {
    if (cue.step->call) cue.step->call(playback);
    return;
  }
  glm::vec3 position = values_.position(target.index);
  if (sites != nullptr) {
    const auto site = std::ranges::find(sites->rbegin(), sites->rend(), number, &SpawnSite::cue);
    if (site != sites->rend()) {
      position = site->position;
      sites->erase(std::next(site).base());
    }
  }
  spawn_listener_->on_spawn({cue.name, cue.step->spawn, target, position, own.state.effect});
}

KINECUE_APART void TweenSystem::give_up(std::uint32_t index, const char* message) {
  core_.events.error(Reason::runaway, name_of(index), {message}, origin(index));
  hold_values(index);
  report(index, EventType::tween_stopped);
  destroy(index);
}

}  // namespace kinecue::detail
