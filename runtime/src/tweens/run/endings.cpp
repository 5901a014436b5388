#include "tweens/run/endings.hpp"

#include "tweens/run/controls.hpp"
#include "tweens/run/forms.hpp"
#include "tweens/run/tape_steps.hpp"

namespace kinecue::detail::playbacks {
namespace {

void keep_at_end(PlaybackStore& store, std::uint32_t index) {
  PlaybackRecord& record = store.records[index];
  set_paused(store, index, true);
  if (record.tape != nullptr) {
    record.clock.seek(store.duration(index), store.core.now);
  } else {
    record.clock.seek(store.details(index).run->position, store.core.now);
    interpreter(store, index).set_resting(true);
  }
  store.set_rest(index, Rest::finished);
  store.core.cancel(Lane::playbacks, index);
  move_queue_on(store, index, store.tween(index));
}

}  // namespace

KINECUE_NOINLINE void report_with_details(PlaybackStore& store, std::uint32_t index, EventType type, Reason reason) {
  const PlaybackDetails& own = store.details(index);
  const Plan& plan = store.plan(index);
  EventLog& events = store.core.events;
  if (events.mask.has(type)) {
    events.add(type, own.name.empty() ? plan.name : events.keep(std::string_view(own.name)), store.origin(index),
               reason);
  }
  if (!own.hooks.empty()) store.hooks.fire(own.hooks, type);
  if (type == EventType::tween_completed && own.state.machine && !plan.one_call_ease) {
    store.machine_listener->on_tween_event(own.state.machine, store.records.handle(index), plan.done_event);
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
  } else if (Run* run = store.details(index).run) {
    run->hold();
    store.values.mixer().commit();
    report_saturation(store, index, run->saturated);
  }
}

void destroy(PlaybackStore& store, std::uint32_t index) {
  PlayedTween* tween = store.tween(index);
  store.set_rest(index, Rest::running);
  move_queue_on(store, index, tween);
  PlaybackRecord& record = store.records[index];
  TargetRecord& owner = store.targets[record.target];
  if (record.tape != nullptr) {
    TapePlayer(store, index, record).unmount(owner);
  } else {
    drop_run(store, index);
  }
  store.core.cancel(Lane::playbacks, index);
  store.destroy(index, record, owner, tween);
}

KINECUE_COLD void give_up(PlaybackStore& store, std::uint32_t index, const char* message) {
  store.core.events.error(Reason::runaway, store.name(index), {message}, store.origin(index));
  hold_values(store, index);
  report(store, index, EventType::tween_stopped);
  destroy(store, index);
}

}  // namespace kinecue::detail::playbacks
