// Pausing, stopping, seeking and the other controls.
#include <algorithm>
#include <utility>

#include "tweens/tween_system.hpp"

namespace kinecue::detail {

double TweenSystem::rate_of(std::uint32_t index) const {
  const PlaybackRecord& record = playbacks_[index];
  const PlaybackState& own = state(index);
  if (own.is_paused || own.rest == Rest::waiting) return 0;
  const bool unscaled = own.unscaled || (record.program != nullptr && record.program->unscaled);
  return (unscaled ? own.speed : own.speed * targets_.rate(record.target)) + 0.0;
}

void TweenSystem::apply_rate(std::uint32_t index) {
  PlaybackRecord& record = playbacks_[index];
  if (state(index).pause_timer) book_pause(index);
  if (state(index).rest == Rest::waiting) return;
  const double rate = rate_of(index);
  if (record.is_solo && (state(index).speed < 0 || (rate == 0 && record.is_offset))) share_channel(index);

  if (rate != record.clock.rate && record.is_solo) {
    Solo playback = solo(index);
    playback.lift(true);
    record.clock.set_rate(rate, core_.now);
    playback.put(playback.position(), false);
  } else if (rate != record.clock.rate) {
    details(index).run->open_all();
    record.clock.set_rate(rate, core_.now);
    values_.mixer().commit();
  }
  book(index);
}

void TweenSystem::book_pause(std::uint32_t index) {
  const PlaybackRecord& record = playbacks_[index];
  PlaybackState& own = details(index).state;
  const bool unscaled = own.unscaled || (record.program != nullptr && record.program->unscaled);
  own.pause_timer->clock.set_rate(unscaled ? 1 : targets_.rate(record.target), core_.now);
  core_.schedule(Lane::pauses, index, own.pause_timer->clock.due(own.pause_timer->length, core_.now), record.order);
}

void TweenSystem::set_paused(std::uint32_t index, bool is_paused) {
  PlaybackState& own = details(index).state;
  own.is_paused = is_paused;
  own.pause_timer.reset();
  core_.cancel(Lane::pauses, index);
  apply_rate(index);
}

// Readies a playback for a jump: one that waits starts out of turn, and one that has finished is back at work. Returns
// whether it is still alive.
bool TweenSystem::wake(Playback playback) {
  if (!is_alive(playback)) return false;
  const std::uint32_t index = playback.index;
  if (state(index).rest == Rest::waiting) start(index);
  if (!is_alive(playback)) return false;
  if (state(index).rest == Rest::finished) {
    details(index).state.rest = Rest::running;
    interpreter(index).set_resting(false);
  }
  return true;
}

bool TweenSystem::pause(Playback playback, Ticks length) {
  if (!is_alive(playback)) return false;
  set_paused(playback.index, true);
  if (length >= never || state(playback.index).rest == Rest::finished) return true;
  details(playback.index).state.pause_timer = PauseTimer{{core_.now, 0, 1}, length};
  book_pause(playback.index);
  return true;
}

bool TweenSystem::resume(Playback playback) {
  if (!is_alive(playback)) return false;
  if (state(playback.index).rest == Rest::finished) wake(playback);
  if (state(playback.index).is_paused) set_paused(playback.index, false);
  return true;
}

bool TweenSystem::stop(Playback playback) {
  if (!is_alive(playback)) return false;
  const std::uint32_t index = playback.index;
  const PlaybackRecord& record = playbacks_[index];
  const bool has_started = state(index).rest != Rest::waiting;
  const OnStop on_stop = record.program != nullptr && has_started ? record.program->on_stop : OnStop::hold;

  if (on_stop != OnStop::hold && record.is_solo) share_channel(index);
  if (on_stop == OnStop::complete && duration(index) < never) {
    wake(playback);
    if (!jump(index, duration(index))) return true;
  } else if (on_stop != OnStop::hold) {
    details(index).run->rewind();
  }
  hold_values(index);
  if (record.details != none) hooks_.cancel(details(index).hooks);
  report(index, EventType::tween_stopped);
  destroy(index);
  return true;
}

void TweenSystem::discard(Playback playback) {
  if (!is_alive(playback)) return;
  hold_values(playback.index);
  destroy(playback.index);
}

bool TweenSystem::complete(Playback playback, Cues cues) {
  if (!is_alive(playback)) return false;
  const std::uint32_t index = playback.index;
  if (duration(index) >= never) return stop(playback);
  if (state(index).rest == Rest::finished && elapsed(index) == duration(index)) return true;
  if (!wake(playback)) return true;

  if (playbacks_[index].is_solo) {
    solo(index).lift(false);
    solo(index).write_end();
  } else if (!(cues == Cues::fire ? fire_cues_to_end(index) : jump(index, duration(index)))) {
    return true;
  }
  finish(index, Reason::none);
  return true;
}

bool TweenSystem::fire_cues_to_end(std::uint32_t index) {
  const Program& program = *playbacks_[index].program;
  const auto is_silenced = [&program](std::uint32_t cue) {
    return cue == loop_cue || program.cues[cue].kind == Cue::Kind::spawn;
  };
  const bool has_any = std::ranges::any_of(program.cues, [](const Cue& cue) { return cue.kind != Cue::Kind::spawn; });

  Vector<std::uint32_t> cues(&core_.memory);
  std::uint32_t steps = 0;
  for (Ticks time = details(index).run->position - state(index).delay; has_any && time < program.duration;) {
    if (++steps + cues.size() >= most_steps) {
      give_up(index, "completing {} would take 1,000,000 steps, so it was stopped; complete it silently");
      return false;
    }
    time = next_time(program, program.timelines.front(), time, 1);
    collect_cues(program, time, 1, stack_, cues);
  }
  std::erase_if(cues, is_silenced);
  return jump(index, duration(index)) && fire_cues(index, cues, nullptr);
}

bool TweenSystem::restart(Playback playback) {
  if (!is_alive(playback)) return false;
  const std::uint32_t index = playback.index;
  if (playbacks_[index].is_solo) share_channel(index);
  PlaybackDetails& own = details(index);
  if (own.state.rest == Rest::waiting) {
    set_paused(index, false);
    return true;
  }
  own.state.rest = Rest::running;
  set_paused(index, false);
  ++own.revision;
  own.run->rewind();
  playbacks_[index].clock.seek(0, core_.now);
  own.run->show_early(playbacks_[index].program->timelines.front().tracks, false);
  if (step(index, 0, 1)) advance(index);
  return true;
}

bool TweenSystem::seek(Playback playback, Ticks time) {
  if (!is_alive(playback)) return false;
  if (!wake(playback)) return true;
  const std::uint32_t index = playback.index;
  PlaybackRecord& record = playbacks_[index];
  time = std::clamp<Ticks>(time, 0, std::min(duration(index), longest_tween + longest_time));

  if (record.is_solo && time < duration(index)) {
    Solo moved = solo(index);
    moved.lift(false);
    record.clock.seek(time, core_.now);
    moved.put(time, true);
    book(index);
    return true;
  }
  if (record.is_solo) share_channel(index);
  if (jump(index, time)) advance(index);
  return true;
}

bool TweenSystem::set_speed(Playback playback, double speed) {
  if (!is_alive(playback)) return false;
  details(playback.index).state.speed = speed + 0.0;
  apply_rate(playback.index);
  return true;
}

bool TweenSystem::set_keep(Playback playback, bool keep) {
  if (!is_alive(playback)) return false;
  if (keep && playbacks_[playback.index].is_solo) share_channel(playback.index);
  details(playback.index).state.keep = keep;
  // It has reported its completion, and nothing keeps it any more.
  if (!keep && state(playback.index).rest == Rest::finished) discard(playback);
  return true;
}

bool TweenSystem::add_hook(Playback playback, EventType type, Name label, Callback callback) {
  if (!is_alive(playback)) return false;
  hooks_.add(details(playback.index).hooks, type, label, std::move(callback));
  return true;
}

void TweenSystem::stop_on(Name tween, Target target) {
  for_each({.tween = tween, .target = target}, [this](Playback playback) { return stop(playback); });
}

void TweenSystem::complete_on(Name tween, Target target) {
  for_each({.tween = tween, .target = target}, [this](Playback playback) { return complete(playback, Cues::fire); });
}

}  // namespace kinecue::detail
