#include "tweens/run/endings.hpp"

#include "tweens/run/controls.hpp"
#include "tweens/run/handover.hpp"
#include "tweens/run/tape_player_inline.hpp"

namespace kinecue::detail::playbacks {
namespace {

void keep_at_end(PlaybackStore& store, std::uint32_t index) {
  PlaybackRecord& record = store.records[index];
  set_paused(store, index, true);
  if (record.tape != nullptr) {
    record.clock.seek(store.duration(index), store.core.now);
  } else {
    record.clock.seek(store.details(index).interpreted->position, store.core.now);
    interpreter_for(store, index).set_suspended(true);
  }
  store.set_status(index, PlaybackStatus::finished);
  store.core.cancel(Lane::playbacks, index);
  defer_queue_advance(store, index, store.tween(index));
}

}  // namespace

void add_instance_to_event(PlaybackStore& store, std::uint32_t index, std::optional<Vec3> position) {
  const Effect instance = store.state(index).effect;
  if (!instance) return;
  const Target target = store.origin(index).target;
  Event& event = store.core.events.newest();
  event.instance = instance;
  event.position = store.spawn_listener->in_world(target, position ? *position : store.values.position(target.index));
}

KINECUE_NOINLINE void report_with_details(PlaybackStore& store, std::uint32_t index, EventType type, Reason reason) {
  const PlaybackDetails& details = store.details(index);
  const Plan& plan = store.plan(index);
  EventLog& events = store.core.events;
  if (events.mask.has(type)) {
    events.add(type, details.name.empty() ? plan.name : events.keep(std::string_view(details.name)),
               store.origin(index), reason);
    add_instance_to_event(store, index);
  }
  if (!details.callbacks.empty()) store.callbacks.fire(details.callbacks, type);
  if (!details.state.machine || plan.one_call_ease) return;
  const Playback playback = store.records.handle(index);
  if (type == EventType::tween_completed) {
    store.machine_listener->on_tween_event(details.state.machine, playback, plan.done_event, {});
  } else if (type == EventType::tween_stopped) {
    store.machine_listener->on_tween_stopped(details.state.machine, playback, plan.name);
  }
}

KINECUE_NOINLINE void finish(PlaybackStore& store, std::uint32_t index, Reason reason) {
  report(store, index, EventType::tween_completed, reason);
  if (store.state(index).keep) return keep_at_end(store, index);
  hold_values(store, index);
  destroy(store, index);
}

void hold_values(PlaybackStore& store, std::uint32_t index) {
  if (store.records[index].tape != nullptr) {
    TapePlayer(store, index).hold();
    report_saturation(store, index, store.saturated);
  } else if (InterpreterState* interpreted = store.details(index).interpreted) {
    interpreted->hold();
    store.values.mixer().commit();
    report_saturation(store, index, interpreted->saturated);
  }
}

void destroy(PlaybackStore& store, std::uint32_t index) {
  PlayedTween* tween = store.tween(index);
  store.set_status(index, PlaybackStatus::running);
  defer_queue_advance(store, index, tween);
  PlaybackRecord& record = store.records[index];
  TargetRecord& target_record = store.targets[record.target];
  if (record.tape != nullptr) {
    TapePlayer(store, index, record).take_off_tape(target_record);
  } else {
    drop_interpreter_state(store, index);
  }
  store.core.cancel(Lane::playbacks, index);
  store.destroy(index, record, target_record, tween);
  if (tween != nullptr && tween->is_unnamed) forget_tween(store, *tween);
}

void forget_tween(PlaybackStore& store, PlayedTween& tween) {
  const std::uint64_t key = tween.name;
  store.played.forget(tween);
  store.defined.remove(key);
}

KINECUE_COLD void stop_runaway(PlaybackStore& store, std::uint32_t index, const char* message) {
  store.core.events.error(Reason::runaway, store.name(index), {message}, store.origin(index));
  hold_values(store, index);
  report(store, index, EventType::tween_stopped);
  destroy(store, index);
}

}  // namespace kinecue::detail::playbacks
