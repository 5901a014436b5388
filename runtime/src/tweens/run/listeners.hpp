// How playbacks reach the systems above them.
#pragma once

#include "defs/tween.hpp"
#include "kinecue/handles.hpp"
#include "kinecue/name.hpp"

namespace kinecue::detail {

class MachineListener {
 public:
  /// Passes on an `emit`, or `done.tween.NAME`. It is called in the middle of a playback's step, perhaps before `play`
  /// has returned, so it must only queue the event. The machine may have ended.
  virtual void on_tween_event(Machine machine, Playback playback, Name event) = 0;

 protected:
  ~MachineListener() = default;
};

/// What a `spawn` step asks of the effect system.
struct SpawnCue {
  Name effect;
  SpawnDef options;
  Target target;
  /// The target's position when the step was reached.
  glm::vec3 position;
  /// The instance whose own tween has the step, if there is one.
  Effect spawner;
};

class SpawnListener {
 public:
  /// It is called after the playback's values have been written, and may do anything.
  virtual void on_spawn(const SpawnCue& cue) = 0;

 protected:
  ~SpawnListener() = default;
};

}  // namespace kinecue::detail
