// How playbacks reach the systems above them.
#pragma once

#include <span>

#include "core/vectors.hpp"
#include "defs/tween.hpp"
#include "kinecue/arguments.hpp"
#include "kinecue/handles.hpp"
#include "kinecue/name.hpp"

namespace kinecue::detail {

class MachineListener {
 public:
  /// Passes on an `emit`, or `done.tween.NAME`. It is called in the middle of a playback's step, perhaps before `play`
  /// has returned, so it must only queue the event. The machine may have ended.
  virtual void on_tween_event(Machine machine, Playback playback, Name event, std::span<const Number> numbers) = 0;
  /// Likewise for a playback that has been stopped.
  virtual void on_tween_stopped(Machine machine, Playback playback, Name tween) = 0;

 protected:
  ~MachineListener() = default;
};

/// What a `spawn` step asks of the effect system.
struct SpawnCue {
  Name effect;
  SpawnDef options;
  Target target;
  /// The target's position when the step was reached.
  Vec3 position;
  /// The instance whose own tween has the step, if there is one.
  Effect spawner;
  /// For the row's tween.
  std::span<const Role> roles = {};
  std::span<const Parameter> with = {};
};

class SpawnListener {
 public:
  /// It is called after the playback's values have been written, and may do anything. False for a runaway, after which
  /// the rest of a burst is left out.
  virtual bool on_spawn(const SpawnCue& cue) = 0;
  /// An instance's tween, which is not endless, has begun a further play of this length.
  virtual void on_tween_refreshed(Effect effect, Ticks length) = 0;
  /// Where a value of the target's `position` lies in the world.
  virtual Vec3 in_world(Target target, Vec3 position) const = 0;

 protected:
  ~SpawnListener() = default;
};

}  // namespace kinecue::detail
