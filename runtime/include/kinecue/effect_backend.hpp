// How the game draws effects: one object of its own for each pooled instance.
#pragma once

#include <cstdint>
#include <optional>

#include "kinecue/effect_row.hpp"
#include "kinecue/handles.hpp"
#include "kinecue/time.hpp"
#include "kinecue/value.hpp"

namespace kinecue {

/// Where an instance is and how it looks, in world space.
struct Pose {
  PackedVec3 position{0};
  PackedQuat orientation{1, PackedVec3(0)};
  PackedVec3 scale{1};
  PackedVec4 color{1};
  float opacity = 1;

  friend bool operator==(const Pose& left, const Pose& right) = default;
};

/// Each object gets `create`, then any number of rounds of `start`, `move`..., `stop` and `recycle`, then `destroy`.
///
/// A backend must outlive its world and must not throw. Its calls may read the world and call `Effects::report_lost`;
/// a call that would spawn or change an instance from there is refused with an `error` event. A world that
/// prewarms calls `create` from its constructor, and those calls must leave it alone.
class EffectBackend {
 public:
  /// Whatever finds the object again: an index, an entity or a pointer.
  using Object = std::uint64_t;

  virtual ~EffectBackend() = default;

  /// Makes a hidden object from `row.file_path()`. Nothing if that fails, which the world reports.
  virtual std::optional<Object> create(const EffectRow& row) = 0;
  /// Shows it, playing at speed 1. `age` is 0 but after a restore or a lost object, when it is how far to skip ahead.
  virtual void start(Object object, const Pose& pose, Time age) = 0;
  /// At most once an update, and only if the pose changed; and as an instance begins to linger.
  virtual void move(Object object, const Pose& pose) = 0;
  /// Its instance has ended. What it has emitted may fade until `recycle`.
  virtual void stop(Object object) = 0;
  virtual void destroy(Object object) = 0;

  /// How long the row's resource plays. Asked once, at the first spawn of a row that has no `duration`; and
  /// again if that spawn is rolled back.
  virtual Time length(Object /*object*/) { return {}; }
  /// It is back in the pool, after the row's `linger`: hide what is left of it.
  virtual void recycle(Object /*object*/) {}
  /// A time scale has changed how fast it should play.
  virtual void set_speed(Object /*object*/, double /*speed*/) {}
  /// Which live instance it shows, until `stop`. It comes just before each `start`, when `Effects::target` already
  /// leads to the instance's properties and user value. An object that runs on through a restore hears it again,
  /// without a `start`, since those may have changed.
  virtual void set_instance(Object /*object*/, Effect /*instance*/) {}
};

/// The backend for the rows of one `res_type`. One backend may fill several slots.
struct BackendSlot {
  std::int32_t res_type = 1;
  EffectBackend* backend = nullptr;
};

}  // namespace kinecue
