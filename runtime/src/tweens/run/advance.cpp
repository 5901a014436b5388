#include "tweens/run/advance.hpp"

#include <algorithm>

#include "tweens/run/endings.hpp"
#include "tweens/run/forms.hpp"
#include "tweens/run/prefetching.hpp"
#include "tweens/run/tape_turn.hpp"

namespace kinecue::detail::playbacks {
namespace {

using StepKind = Tape::Step::Kind;

Ticks next_boundary(const PlaybackStore& store, std::uint32_t index, int direction) {
  const PlaybackDetails& own = *store.find_details(index);
  const Ticks delay = own.state.delay;
  const Ticks next = next_time(*own.plan, own.plan->timelines.front(), own.run->position - delay, direction);
  return std::clamp<Ticks>(next + delay, 0, store.duration(index));
}

bool is_at_goal(const PlaybackStore& store, std::uint32_t index) {
  const PlaybackDetails& own = *store.find_details(index);
  return !own.state.is_paused && own.run->position == (own.state.speed < 0 ? 0 : store.duration(index));
}

glm::vec3 take_site(Vector<SpawnSite>* sites, std::uint32_t cue, glm::vec3 otherwise) {
  if (sites == nullptr) return otherwise;
  const auto site = std::ranges::find(sites->rbegin(), sites->rend(), cue, &SpawnSite::cue);
  if (site == sites->rend()) return otherwise;
  const glm::vec3 position = site->position;
  sites->erase(std::next(site).base());
  return position;
}

void emit(PlaybackStore& store, std::uint32_t index, const Cue& cue) {
  Origin origin = store.origin(index);
  if (cue.role != 0) origin.target = store.targets.handle(store.target_of(index, cue.role));
  store.core.events.add(EventType::emitted, cue.name, origin);
  const PlaybackDetails* own = store.find_details(index);
  if (own == nullptr) return;
  store.hooks.fire(own->hooks, EventType::emitted, cue.name);
  if (own->state.machine)
    store.machine_listener->on_tween_event(own->state.machine, store.records.handle(index), cue.name);
}

// A `call` or a `spawn`, either of which may do anything.
KINECUE_NOINLINE void run_cue(PlaybackStore& store, std::uint32_t index, const Cue& cue, std::uint32_t number,
                              Vector<SpawnSite>* sites) {
  const Core::Link link(store.core);
  if (link.is_cut()) return;
  if (cue.kind == Cue::Kind::call) {
    if (cue.step->call) cue.step->call(store.records.handle(index));
    return;
  }
  const Target target = store.targets.handle(store.target_of(index, cue.role));
  const glm::vec3 position = take_site(sites, number, store.values.position(target.index));
  store.spawn_listener->on_spawn({cue.name, cue.step->spawn, target, position, store.state(index).effect});
}

KINECUE_COLD void put_off(PlaybackStore& store, std::uint32_t index, std::span<const std::uint32_t> cues,
                          bool completes) {
  const std::uint32_t number = store.put_off.create().index;
  PlaybackStore::PutOffCues& later = store.put_off[number];
  later.playback = store.records.handle(index);
  later.revision = store.records[index].revision;
  later.completes = completes;
  later.cues.assign(cues.begin(), cues.end());
  store.core.defer_nested(*store.cue_task, number, 0);
}

// `sites` are in reverse order, as taking from the back is cheap.
KINECUE_NOINLINE bool fire_cues_at(PlaybackStore& store, std::uint32_t index, std::span<const std::uint32_t> cues,
                                   Vector<SpawnSite>* sites, bool completes) {
  const Playback playback = store.records.handle(index);
  const std::uint8_t revision = store.records[index].revision;
  for (std::size_t at = 0; at < cues.size(); ++at) {
    if (cues[at] == loop_cue) {
      report(store, index, EventType::tween_looped);
      continue;
    }
    const Cue& cue = store.plan(index).cues[cues[at]];
    if (cue.kind == Cue::Kind::emit) {
      emit(store, index, cue);
      continue;
    }
    if (store.core.is_deep()) {
      put_off(store, index, cues.subspan(at), completes);
      return false;
    }
    run_cue(store, index, cue, cues[at], sites);
    if (!store.is_alive(playback) || store.records[index].revision != revision) return false;
  }
  return true;
}

KINECUE_NOINLINE Outcome advance_interpreted(PlaybackStore& store, std::uint32_t index) {
  Run& run = *store.details(index).run;
  const Ticks goal = store.elapsed(index);
  if (run.position != goal) {
    const int direction = goal > run.position ? 1 : -1;
    const Ticks next = next_boundary(store, index, direction);
    if (direction * (next - goal) <= 0)
      return step(store, index, next, direction) ? Outcome::look_again : Outcome::done;
    run.position = goal;
  }
  if (is_at_goal(store, index)) {
    finish(store, index, store.state(index).speed < 0 ? Reason::reversed : Reason::none);
  } else {
    try_tape(store, index);
    book(store, index);
  }
  return Outcome::done;
}

}  // namespace

KINECUE_NOINLINE bool take_parts(PlaybackStore& store, std::uint32_t index) {
  TapePlayer player(store, index);
  const Tape& tape = *store.records[index].tape;
  Vector<SpawnSite> sites(&store.core.memory);
  const Tape::Step* part = nullptr;
  do {
    part = &player.next_step();
    player.step(*part);
    if (part->site == none) continue;
    const std::uint32_t target = store.target_of(index, tape.plan->cues[part->site].role);
    sites.push_back({part->site, store.values.position(target)});
  } while (part->kind == StepKind::part);
  std::ranges::reverse(sites);
  report_saturation(store, index, store.saturated);
  return fire_cues_at(store, index, part->cues, &sites, false);
}

void take_turn(PlaybackStore& store, std::uint32_t index) {
  prefetch_turns(store);
  PlaybackRecord& record = store.records[index];
  if (record.tape == nullptr || advance_on_tape<false>(store, index, record) == Outcome::look_again)
    advance(store, index);
}

KINECUE_NOINLINE void advance(PlaybackStore& store, std::uint32_t index) {
  PlaybackRecord& record = store.records[index];
  Outcome outcome = Outcome::look_again;
  while (outcome == Outcome::look_again) {
    store.core.cancel(Lane::playbacks, index);
    outcome = record.tape != nullptr ? advance_on_tape<false>(store, index, record) : advance_interpreted(store, index);
  }
}

bool catch_up(PlaybackStore& store, std::uint32_t index) {
  Run& run = *store.details(index).run;
  const Ticks time = store.elapsed(index);
  const int lag = time > run.position ? 1 : -1;
  if (time != run.position && lag * (next_boundary(store, index, lag) - time) > 0) run.position = time;
  return time == run.position;
}

KINECUE_NOINLINE void book(PlaybackStore& store, std::uint32_t index) {
  const PlaybackRecord& record = store.records[index];
  Core& core = store.core;
  if (record.tape != nullptr) {
    const TapePlayer player(store, index);
    const Tape::Step& next = player.next_step();
    const bool rests = next.kind == StepKind::completion && store.state(index).is_paused;
    return core.schedule(Lane::playbacks, index, rests ? never : record.clock.due(player.time_of(next), core.now),
                         record.order);
  }

  // A control may come at the tick of a boundary but before the playback's turn, which it must then still have.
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
  Vector<SpawnSite> sites(&store.core.memory);
  Interpreter mover = interpreter(store, index);
  mover.step(time, direction, sites);
  if (mover.is_exhausted()) {
    give_up(store, index, too_many_steps);
    return false;
  }
  report_saturation(store, index, store.details(index).run->saturated);
  const Plan& plan = store.plan(index);
  if (plan.cues.empty() && plan.timelines.size() == 1) return true;
  Vector<std::uint32_t> cues(&store.core.memory);
  collect_cues(plan, time - store.state(index).delay, direction, store.stack, cues);
  std::ranges::reverse(sites);
  return fire_cues_at(store, index, cues, &sites, false);
}

bool jump(PlaybackStore& store, std::uint32_t index, Ticks time) {
  PlaybackRecord& record = store.records[index];
  Run& run = *store.details(index).run;
  ++record.revision;
  run.open_all();
  record.clock.seek(time, store.core.now);

  // A jump has a budget of its own: the game may seek any number of times between two updates.
  StepBudget budget;
  Interpreter mover = interpreter(store, index, budget);
  mover.seek(time);
  report_saturation(store, index, run.saturated);
  if (mover.is_exhausted()) give_up(store, index, too_many_steps);
  return !mover.is_exhausted();
}

bool fire_cues(PlaybackStore& store, std::uint32_t index, std::span<const std::uint32_t> cues, bool completes) {
  return fire_cues_at(store, index, cues, nullptr, completes);
}

void fire_put_off_cues(PlaybackStore& store, std::uint32_t number) {
  const PlaybackStore::PutOffCues& later = store.put_off[number];
  const std::uint32_t index = later.playback.index;
  const bool stands = store.is_alive(later.playback) && store.records[index].revision == later.revision;
  if (stands && fire_cues(store, index, later.cues, later.completes)) {
    if (later.completes) {
      finish(store, index, Reason::none);
    } else {
      advance(store, index);
    }
  }
  store.put_off.destroy(number);
}

}  // namespace kinecue::detail::playbacks
