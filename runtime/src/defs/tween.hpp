// A tween as it is written, in data or with the builder.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/ticks.hpp"
#include "defs/ease.hpp"
#include "defs/word.hpp"
#include "kinecue/tween_options.hpp"

namespace kinecue::detail {

/// `to` also stands for `from`, alone or together with `to`. Snapshots store these numbers, so a new kind goes last.
enum class StepKind : std::uint8_t { to, by, set, punch, shake, wait, emit, spawn, sequence, parallel, play, call };
inline constexpr StepKind last_step_kind = StepKind::call;

/// One `property: value` of a step.
struct TrackDef {
  /// As written: `position`, `position.x` or `angle`.
  Word property;
  ValueDef value;
  /// Empty unless this property has an ease of its own.
  EaseDef ease;
  Progress progress;
};

/// An entry of `params` or of `with`.
struct ParameterDef {
  Word name;
  ValueDef value;
};

struct JumpDef {
  double height = 0;
  std::int64_t count = 1;
};

/// The options of the `spawn` step and of the `spawn` action.
struct SpawnDef {
  glm::vec3 offset{0};
  float scale = 1;
  bool attach = false;
};

struct StepDef {
  static constexpr Ticks default_duration = ticks_per_second / 5;

  StepKind kind = StepKind::wait;
  Place place;
  std::string description;

  /// What `to`, `by`, `set`, `punch` or `shake` names.
  std::vector<TrackDef> tracks;
  std::vector<TrackDef> from;
  /// The label of `emit`, the effect of `spawn`, the tween of `play`.
  Word name;
  std::vector<StepDef> children;

  /// Of `to`, `by`, `punch`, `shake` and `wait`; other steps ignore it.
  Ticks duration = default_duration;
  EaseDef ease;
  std::vector<ValueDef> bezier;
  std::vector<ValueDef> through;
  std::optional<JumpDef> jump;
  /// Of the key `bezier`, `through` or `jump`.
  Place curve_place;
  double cycles = 3;
  double frequency = 20;
  bool immediate = true;
  Direction direction = Direction::forward;
  SpawnDef spawn;
  std::vector<ParameterDef> with;
  Ticks stagger = 0;

  /// It may be negative only in some places. The checker enforces that, and the decoder does not.
  Ticks delay = 0;
  Place delay_place;
  /// At least 1, or `forever`.
  std::int64_t repeat = 1;
  Ticks repeat_delay = 0;
  std::optional<RepeatMode> repeat_mode;
  Word target;

  std::function<void(Playback)> call;
  Progress progress;
};

struct TweenDef {
  Word name;
  StepDef step;
  std::vector<ParameterDef> params;
  std::vector<Word> roles;
  std::vector<Word> tags;
  IfPlaying if_playing = IfPlaying::overlap;
  OnStop on_stop = OnStop::hold;
  bool unscaled = false;
  bool broken = false;
};

}  // namespace kinecue::detail
