// Starting playbacks. These report their own errors.
#pragma once

#include <cstdint>
#include <span>

#include "kinecue/tweens.hpp"
#include "tweens/run/store.hpp"

namespace kinecue::detail {

struct PlayRequest {
  std::span<const Parameter> with{};
  /// Those that the tween does not list are ignored.
  std::span<const Role> roles{};
  std::span<const Name> tags{};
  double speed = 1;
  Ticks delay = 0;
  bool keep = false;
  bool unscaled = false;
  /// It hears the playback's emits and its completion.
  Machine machine{};
  /// The instance whose tween it is.
  Effect effect{};
  /// Its order of creation, or 0 for the next number.
  std::uint64_t order = 0;
  /// The name for a one-call playback.
  const Name* name = nullptr;
  const Callback* on_complete = nullptr;
};

namespace playbacks {

// `request` is null if it would be all defaults.

Playback play(PlaybackStore& store, const Name& name, Target target, const PlayRequest* request);
/// A one-call `to`, or with `is_offset` a `by`.
Playback play_one_call(PlaybackStore& store, Target target, const Name& property, const Value& value, Ticks duration,
                       Ease ease, bool is_offset, const PlayRequest* request);

/// Whether `play` would take these parameters.
bool accepts(PlaybackStore& store, Name tween, std::span<const Parameter> with, const Origin& origin);
bool check_speed(Core& core, double speed, const Origin& origin);

void start_queued(PlaybackStore& store, std::uint32_t index);
/// Starts the first playback of the tween that is queued on the target, unless one is running there. With `cut`, it
/// stops them all instead.
void advance_queue(PlaybackStore& store, PlayedTween& tween, std::uint32_t target, bool cut);

}  // namespace playbacks
}  // namespace kinecue::detail
