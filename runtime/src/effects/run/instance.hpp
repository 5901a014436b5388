// One use of a pooled object.
#pragma once

#include <cstdint>

#include "core/clock.hpp"
#include "core/index_list.hpp"
#include "core/slot_pool.hpp"
#include "effects/run/pools.hpp"
#include "kinecue/effect_backend.hpp"

namespace kinecue::detail {

/// A space to place things in: scaled first, then turned, then moved.
struct Frame {
  glm::vec3 origin{0};
  glm::quat turn = no_turn();
  glm::vec3 stretch{1};
};

/// An instance ends in two parts. It leaves its pool's live instances at once; its target is destroyed afterwards,
/// which can run the game's code. The slot is free when both are over.
struct Instance {
  enum class Stage : std::uint8_t { live, lingering, over };

  const Traits& traits() const { return edition->traits; }
  bool can_expire() const {
    return (!traits().loop || is_finishing) && !(traits().hold_while_attached && parent != none);
  }

  Edition* edition = nullptr;
  /// In its pool's list of live or of lingering instances.
  Links links;
  /// Null once it has been destroyed.
  Target target;
  Playback playback;
  std::uint32_t parent = none;
  /// `none` if the backend failed after a restore, or the row is gone.
  std::uint32_t object = none;
  Stage stage = Stage::over;
  /// It has lost its parent under `finish`, so `loop` counts no longer.
  bool is_finishing = false;
  bool has_frame = false;
  /// Whether the slot is in the list of those that can move. It outlasts the instance.
  bool is_watched = false;
  /// The last pass of `Poses::follow` that worked out `pose`.
  std::uint32_t pass = 0;

  std::uint64_t order = 0;
  /// The time since its spawn, or since its end while it lingers.
  Clock clock;
  Ticks duration = 0;
  /// The row's scale times the spawn's.
  glm::vec3 size{1};
  /// In its parent's list.
  Links siblings;

  /// What the backend was last told.
  Pose pose;
  /// Lies between the parent and the instance's properties, if its parent changed while a tween was moving them.
  Frame frame;
};

using Instances = SlotPool<Instance, Effect>;

}  // namespace kinecue::detail
