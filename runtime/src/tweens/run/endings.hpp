// What a playback reports, and the ways in which it ends.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "core/vectors.hpp"
#include "tweens/run/store.hpp"

namespace kinecue::detail::playbacks {

/// If it is the tween of an instance, gives the newest event that instance and its place. `position` is the value of
/// the target's property, if that is not the present one.
void add_instance_to_event(PlaybackStore& store, std::uint32_t index, std::optional<Vec3> position = {});

void report_with_details(PlaybackStore& store, std::uint32_t index, EventType type, Reason reason);

/// Adds the event, and tells its callbacks and its machine.
KINECUE_INLINE void report(PlaybackStore& store, std::uint32_t index, PlaybackRecord& record, EventType type,
                           Reason reason = Reason::none) {
  if (record.details != none) return report_with_details(store, index, type, reason);
  store.core.events.add(type, record.tape->plan->name, store.origin(index, record), reason);
}
inline void report(PlaybackStore& store, std::uint32_t index, EventType type, Reason reason = Reason::none) {
  report(store, index, store.records[index], type, reason);
}

/// If `property` is not `none`, reports that this int has gone past its limits, and sets it to `none`.
KINECUE_INLINE void report_saturation(PlaybackStore& store, std::uint32_t index, std::uint32_t& property) {
  if (property != none) [[unlikely]]
    store.values.report_saturation(std::exchange(property, none), store.origin(index));
}

/// Lets the next queued playback start, for a playback of this tween that ends or finishes.
KINECUE_INLINE void defer_queue_advance(PlaybackStore& store, std::uint32_t index, const PlayedTween* tween) {
  if (tween != nullptr && tween->waiting > 0)
    store.core.defer(*store.queue_task, store.records[index].target, tween->index);
}

/// It has reached an end: reports that, and keeps it there or ends it.
void finish(PlaybackStore& store, std::uint32_t index, Reason reason);

/// Stops its steps. The values stay as they are, except that any punch or shake is taken off.
void hold_values(PlaybackStore& store, std::uint32_t index);
/// Ends it with no event, and writes nothing. None of its steps may be active, unless all playbacks are ending.
void destroy(PlaybackStore& store, std::uint32_t index);
/// Removes a built tween that has no playbacks.
void forget_tween(PlaybackStore& store, PlayedTween& tween);
/// Reports a runaway, and stops it. A `{}` in the message stands for its name.
void stop_runaway(PlaybackStore& store, std::uint32_t index, const char* message);

}  // namespace kinecue::detail::playbacks
