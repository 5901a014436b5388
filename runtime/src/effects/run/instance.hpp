// What is stored for an instance: one use of a pooled object.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/clock.hpp"
#include "core/index_list.hpp"
#include "core/vectors.hpp"
#include "effects/run/pools.hpp"
#include "kinecue/effect_backend.hpp"
#include "values/channels.hpp"

namespace kinecue::detail::effects {

/// Applied to a point, it scales first, then rotates, then moves.
struct Transform {
  Vec3 position{0};
  Quat orientation{};
  Vec3 scale{1};
};

enum class Stage : std::uint8_t {
  live,
  lingering,
  /// Its object is back in the pool. The slot stays in use until its target has been destroyed too.
  returned,
};

/// The fields that every expiry and spawn touch come first, since only those are prefetched.
struct Instance {
  const Columns& columns() const { return version->columns; }
  Pool& pool() const { return version->pool; }
  bool can_expire() const {
    return (!columns().loop || is_finishing) && !(columns().hold_while_attached && parent != none);
  }
  bool is_past_duration(Ticks now) const { return clock.local(now) >= duration; }

  RowVersion* version = nullptr;
  /// In its pool's list of live or of lingering instances.
  Links links;
  /// Null once it has been destroyed.
  Target target;
  /// The index of the target that it is attached to.
  std::uint32_t parent = none;
  /// `none` if the backend failed after a restore, or the row is gone.
  std::uint32_t object = none;
  Stage stage = Stage::returned;
  /// It has lost its parent under `finish`, so it expires even if its row loops.
  bool is_finishing = false;
  bool has_tween_space = false;
  /// Whether `Display` lists this slot among those that can move. The slot's next instance may find it still set.
  bool is_watched = false;
  /// Where `target` and `object` lead, while it has them. None of these ever moves.
  TargetRecord* target_record = nullptr;
  ObjectRecord* object_record = nullptr;
  /// The channel that its spawn wrote its position to, if any.
  Channel* position = nullptr;

  /// Of the row's tween.
  Playback playback;
  std::uint64_t order = 0;
  /// The time since its spawn, or since its end while it lingers.
  Clock clock;
  Ticks duration = 0;
  /// The row's scale times the spawn's.
  Vec3 size{1};
  /// What the backend was last told.
  Pose pose;

  /// The last pass of `Display::update` that worked out `pose`.
  std::uint32_t pass = 0;
  /// In its parent's list.
  Links siblings;
  /// If its parent changed while a tween played on it, the space that the tween goes on in, relative to the new parent.
  Transform tween_space;
  /// It makes a slot four cache lines long, so that the fields above `pass` lie on three.
  std::array<std::byte, 12> padding{};
};

}  // namespace kinecue::detail::effects
