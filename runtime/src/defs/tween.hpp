// A tween as it is written, in data or with the builder.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/ticks.hpp"
#include "core/vectors.hpp"
#include "defs/ease.hpp"
#include "defs/stage.hpp"
#include "defs/word.hpp"
#include "kinecue/tween_options.hpp"

namespace kinecue::detail {

/// `to` also stands for `from`, alone or together with `to`. Snapshots store these numbers, so a new kind goes last.
enum class StepKind : std::uint8_t {
  to,
  by,
  set,
  punch,
  shake,
  wait,
  emit,
  spawn,
  sequence,
  parallel,
  play,
  call,
  frames,
  each
};
inline constexpr StepKind last_step_kind = StepKind::each;

/// One `property: value` of a step.
struct TrackDef {
  /// As written: `position`, `position.x` or `angle`.
  Word property;
  /// For a track that follows, its offset. For `frames`, the first and the last.
  ValueDef value;
  /// Empty unless this property has an ease of its own.
  EaseDef ease;
  Progress progress;
  /// The role whose value is its end, if any.
  Word follow = {};
};

struct JumpDef {
  Computed<double> height;
  Computed<std::int64_t> count{1};
  Computed<Vec3> up{{0, 1, 0}};
};

/// The options of one spawn, worked out.
struct SpawnDef {
  Vec3 offset{0};
  float scale = 1;
  bool attach = false;
};

/// The options of a `spawn` step or action, as they are written.
struct SpawnStepDef {
  Computed<Vec3> offset{Vec3(0)};
  Computed<float> scale{1};
  bool attach = false;
  /// With one, even of 1, it has an `index` and a `count` of its own.
  std::optional<Computed<std::int64_t>> count = {};
};

struct RoleDef {
  Word name;
  RoleKind kind = RoleKind::one;
};

/// The most instances that one `spawn` step makes, and the most members that a list role has.
inline constexpr std::int64_t largest_burst = 10'000;
inline constexpr std::size_t longest_list = 10'000;
inline constexpr std::int64_t most_jumps = 1'000'000;
/// The limit on `cycles`, `frequency` and `fps`.
inline constexpr double highest_rate = 1e6;

struct StepDef {
  static constexpr Ticks default_duration = ticks_per_second / 5;

  StepKind kind = StepKind::wait;
  Place place;
  std::string description;

  /// What `to`, `by`, `set`, `punch`, `shake` or `frames` names.
  std::vector<TrackDef> tracks;
  std::vector<TrackDef> from;
  /// The label of `emit`, the effect of `spawn`, the tween of `play`, the role of `each`.
  Word name;
  /// An `each` has one.
  std::vector<StepDef> children;

  /// Of `to`, `by`, `punch`, `shake`, `frames` and `wait`; other steps ignore it.
  Computed<Ticks> duration{default_duration};
  /// Either takes the place of `duration`.
  std::optional<Computed<double>> velocity;
  std::optional<Computed<double>> fps;
  EaseDef ease;
  std::vector<ValueDef> bezier;
  std::vector<ValueDef> through;
  std::optional<JumpDef> jump;
  /// Of the key `bezier`, `through` or `jump`.
  Place curve_place;
  Spline spline = Spline::uniform;
  bool even = false;
  Face face = Face::none;
  Turn turn = Turn::direct;
  Computed<double> cycles{3};
  Computed<double> frequency{20};
  bool fade = true;
  bool immediate = true;
  Direction direction = Direction::forward;
  SpawnStepDef spawn;
  std::vector<ParameterDef> with;
  Computed<Ticks> stagger;

  /// The expression under `if`.
  Word condition;
  /// It may be negative only in some places. The checker enforces that, and the decoder does not.
  Computed<Ticks> delay;
  Place delay_place;
  /// At least 1, or `forever`.
  Computed<std::int64_t> repeat{1};
  Computed<Ticks> repeat_delay;
  std::optional<RepeatMode> repeat_mode;
  Word target;

  std::function<void(Playback)> call;
  Progress progress;
};

struct TweenDef {
  Word name;
  StepDef step;
  std::vector<ParameterDef> params;
  std::vector<RoleDef> roles;
  std::vector<Word> tags;
  Word exclusive;
  IfPlaying if_playing = IfPlaying::overlap;
  OnStop on_stop = OnStop::hold;
  bool unscaled = false;
  bool broken = false;
  std::optional<StageDef> stage = {};
};

}  // namespace kinecue::detail
