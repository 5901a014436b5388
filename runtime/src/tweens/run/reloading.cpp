#include "tweens/run/reloading.hpp"

#include <algorithm>
#include <utility>

#include "tweens/run/advance.hpp"
#include "tweens/run/controls.hpp"
#include "tweens/run/handover.hpp"
#include "tweens/run/selection.hpp"

namespace kinecue::detail::playbacks {
namespace {

/// Gives the tween the plan that its name has now. If that plays differently, adds its playbacks to `changed`; they
/// keep the old plan for the moment.
void follow_definition(PlaybackStore& store, PlayedTween& tween, Vector<Playback>& changed) {
  const Plan* plan = store.defined.find(tween.name);
  const bool is_alike = plays_alike(tween.plan, plan);
  for (std::uint32_t index = tween.playbacks.first; index != none; index = store.records[index].of_tween.next) {
    if (!is_alike) {
      if (store.records[index].tape != nullptr) move_to_interpreter(store, index);
      changed.push_back(store.records.handle(index));
    } else if (store.records[index].tape == nullptr) {
      PlaybackDetails& details = store.details(index);
      details.plan = plan;
      if (details.interpreted != nullptr) details.interpreted->repoint(*plan);
    }
  }
  store.played.replace_plan(tween, plan);
}

// Every playback is rewound or stopped before any plays again, so that steps of the new plans never meet steps of the
// old. Nothing here runs the game's code: a seek fires no cues, and callbacks are deferred.
void replay_or_stop(PlaybackStore& store, Vector<Playback>& changed) {
  sort_and_deduplicate(store, changed);
  for (const Playback playback : changed) {
    if (can_replay(store, playback.index)) {
      rewind_values(store, playback.index);
    } else {
      stop_values(store, playback.index);
    }
  }
  for (const Playback playback : changed) {
    if (!store.is_alive(playback)) continue;
    if (can_replay(store, playback.index)) {
      replay(store, playback.index, store.elapsed(playback.index));
    } else {
      end_as_stopped(store, playback.index);
    }
  }
}

}  // namespace

bool define(PlaybackStore& store, std::shared_ptr<const TweenDef> tween) {
  PlayedTween* played = store.played.find(Name(tween->name.text).hash());
  if (!store.defined.define(std::move(tween))) return false;
  Vector<Playback> changed(&store.core.memory);
  if (played != nullptr) follow_definition(store, *played, changed);
  replay_or_stop(store, changed);
  return true;
}

void reload(PlaybackStore& store, std::shared_ptr<const TweenTable> table) {
  store.defined.reload(std::move(table));
  Vector<Playback> changed(&store.core.memory);
  for (std::uint32_t tween = 0; tween < store.played.size(); ++tween)
    follow_definition(store, store.played[tween], changed);
  replay_or_stop(store, changed);
}

bool can_replay(const PlaybackStore& store, std::uint32_t index) {
  const PlayedTween* tween = store.tween(index);
  return tween != nullptr && tween->plan != nullptr && store.has_roles_for(index, *tween->plan);
}

void rewind_values(PlaybackStore& store, std::uint32_t index) {
  InterpreterState* interpreted = store.details(index).interpreted;
  if (interpreted == nullptr) return;
  interpreted->rewind();
  store.values.mixer().commit();
}

void replay(PlaybackStore& store, std::uint32_t index, Ticks time) {
  PlaybackRecord& record = store.records[index];
  PlaybackDetails& details = store.details(index);
  if (details.interpreted != nullptr) details.interpreted->release();
  details.plan = details.tween->plan;
  if (details.state.pause_timer) {
    details.state.pause_timer->clock.set_rate(store.scale(index, *details.plan), store.core.now);
    book_pause_end(store, index);
  }
  if (details.state.status == PlaybackStatus::waiting) return;

  record.clock.set_rate(store.rate(index, *details.plan), store.core.now);
  set_up_interpreter(store, index);
  time = std::min(time, store.duration(index));
  if (!seek_silently(store, index, time)) return;
  if (details.state.status == PlaybackStatus::finished && (time == 0 || time == store.duration(index))) {
    interpreter_for(store, index).set_suspended(true);
  } else {
    details.state.status = PlaybackStatus::running;
  }
  advance(store, index);
}

}  // namespace kinecue::detail::playbacks
