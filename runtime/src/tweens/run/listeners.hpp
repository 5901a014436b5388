// How playbacks reach the systems above them.
#pragma once

#include "defs/tween.hpp"
#include "kinecue/handles.hpp"
#include "kinecue/name.hpp"

namespace kinecue::detail {

class MachineListener {
 public:
  /// An `emit`, or `done.tween.NAME`. It comes in the middle of a playback's step, perhaps before `play` has returned,
  /// so only queue it. The machine may have ended.
  virtual void on_tween_event(Machine machine, Playback playback, Name event) = 0;

 protected:
  ~MachineListener() = default;
};

struct SpawnCue {
  Name effect;
  SpawnDef options;
  Target target;
  /// The target's, at the cue.
  glm::vec3 position;
  Effect spawner;
};

class SpawnListener {
 public:
  /// It comes once the playback's values have settled, and may do anything.
  virtual void on_spawn(const SpawnCue& cue) = 0;

 protected:
  ~SpawnListener() = default;
};

}  // namespace kinecue::detail
