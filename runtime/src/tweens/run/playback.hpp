// What is stored for a playback.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "core/clock.hpp"
#include "core/core.hpp"
#include "core/index_list.hpp"
#include "tweens/run/interpreter_state.hpp"
#include "tweens/run/played_tweens.hpp"
#include "tweens/run/tape.hpp"

namespace kinecue::detail {

/// What every playback has: three cache lines with its slot's header, in the order of how often they are needed.
///
/// A playback is *on tape* while it runs forward and has its properties to itself. Otherwise it is *interpreted*, and
/// its details hold a `InterpreterState`; or it is queued, and has neither.
struct PlaybackRecord {
  Clock clock;
  std::uint64_t order = 0;
  const Tape* tape = nullptr;
  /// A time `t` of its tape is `origin + t · stretch` on its clock.
  Ticks origin = 0;
  std::uint32_t target = 0;
  /// The tape's next step.
  std::uint16_t cursor = 0;
  /// Counts its jumps in time, so that cues collected before one are not fired after it.
  std::uint8_t revision = 0;
  /// Some channel on its tape is, or was, bound to a getter and a setter.
  bool has_accessors = false;

  Ticks stretch = 1;
  /// `none` while every detail is at its default.
  std::uint32_t details = none;
  StepBudget budget;
  /// Among its main target's playbacks, and among its tween's.
  Links on_target;
  Links of_tween;
  /// On tape: its slices and then its cells if they fit, and otherwise a pointer to them.
  alignas(Numbers) std::array<std::byte, 96> storage;
};

/// Why a playback is not running.
enum class PlaybackStatus : std::uint8_t {
  running,
  /// Queued behind another playback of its tween.
  waiting,
  /// Kept, at the end that it completed on.
  finished,
};

/// A pause that ends by itself, when its clock reaches `length`.
struct PauseTimer {
  Clock clock;
  Ticks length = 0;
};

struct RoleTarget {
  std::uint64_t name;
  std::uint32_t target;
  /// In the target's list of roles.
  std::uint32_t link = none;
};

struct PlaybackState {
  double speed = 1;
  Ticks delay = 0;
  bool is_paused = false;
  bool keep = false;
  bool unscaled = false;
  PlaybackStatus status = PlaybackStatus::running;
  /// Who hears its emits and its completion, and whose tween it is.
  Machine machine;
  Effect effect;
  std::optional<PauseTimer> pause_timer;

  /// `scale` is what the time scales give a playback of its tween on its target. This applies `unscaled` to it.
  KINECUE_INLINE double own_scale(double scale) const { return unscaled ? 1 : scale; }
  /// The rate of its clock while it is neither paused nor queued.
  KINECUE_INLINE double running_rate(double scale) const { return speed * own_scale(scale); }
};

struct PlaybackDetails {
  explicit PlaybackDetails(Memory* memory)
      : given(memory), tags(memory), roles(memory), targets(memory), name(memory) {}

  /// Whether a snapshot would lose nothing without them. It holds no callbacks.
  bool are_default() const {
    return state.speed == 1 && state.delay == 0 && !state.is_paused && !state.keep && !state.unscaled &&
           state.status == PlaybackStatus::running && !state.machine && !state.effect && name.empty() && tags.empty() &&
           given.empty() && roles.empty();
  }

  PlaybackState state;
  IndexList callbacks;
  /// These three are for a playback that is not on tape. A one-call playback has no `tween`, and owns its `plan`.
  /// That and the run hold nothing but the world's memory, so the world's end need not destroy them.
  PlayedTween* tween = nullptr;
  const Plan* plan = nullptr;
  InterpreterState* interpreted = nullptr;

  Vector<GivenValue> given;
  Vector<TagIndex::Entry> tags;
  Vector<RoleTarget> roles;
  /// The main target, then those of the plan's roles. It is empty for a playback on tape that has no roles.
  Vector<std::uint32_t> targets;
  /// Of a one-call playback.
  String name;
  TagIndex::Entry name_entry{};
};

}  // namespace kinecue::detail
