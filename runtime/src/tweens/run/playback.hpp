// What is stored for a playback.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "core/clock.hpp"
#include "core/core.hpp"
#include "core/index_list.hpp"
#include "tweens/compile/first_reads.hpp"
#include "tweens/run/cast.hpp"
#include "tweens/run/interpreter_state.hpp"
#include "tweens/run/played_tweens.hpp"
#include "tweens/run/tape.hpp"

namespace kinecue::detail {

/// What every playback has. With its slot's header it takes three cache lines, and the fields that are needed most
/// often come first.
///
/// A playback is *on tape* while it runs forward and has its properties to itself. Otherwise it is *interpreted*, and
/// its details hold an `InterpreterState`; or it is queued, and is neither.
struct PlaybackRecord {
  Clock clock;
  std::uint64_t order = 0;
  const Tape* tape = nullptr;
  /// A time `t` of its tape is `origin + t · stretch` on its clock: see `TapeTiming`.
  Ticks origin = 0;
  std::uint32_t target = 0;
  /// The tape's next step.
  std::uint16_t cursor = 0;
  /// Counts its seeks and restarts, so that cues collected before one are not fired after it.
  std::uint8_t seek_count = 0;
  /// Some channel on its tape is, or was, bound to a getter and a setter.
  bool has_accessors = false;

  /// The duration of a one-call playback, whose tape is one tick long. On a timed tape it is 0, and otherwise 1.
  Ticks stretch = 1;
  /// The index of its `PlaybackDetails`, or `none` while every detail is at its default.
  std::uint32_t details = none;
  StepBudget budget;
  /// Its links in its main target's list of playbacks, and in its tween's.
  Links on_target;
  Links of_tween;
  /// On tape: its `SliceState`s and then its cells if they fit, and otherwise a pointer to them.
  alignas(Numbers) std::array<std::byte, 96> storage;
};

enum class PlaybackStatus : std::uint8_t {
  running,
  /// Queued behind another playback of its tween.
  waiting,
  /// It has completed, and `keep` holds it at that end.
  finished,
};

/// A pause that ends by itself, when its clock reaches `length`.
struct PauseTimer {
  Clock clock;
  Ticks length = 0;
};

/// A list role has one for each member, side by side.
struct RoleTarget {
  std::uint64_t name;
  /// `none` if it is not alive.
  std::uint32_t target;
  /// Its entry in `PlaybackStore::role_links`, by which the target lists it.
  std::uint32_t link = none;
};

struct PlaybackState {
  double speed = 1;
  Ticks delay = 0;
  bool is_paused = false;
  bool keep = false;
  bool unscaled = false;
  PlaybackStatus status = PlaybackStatus::running;
  /// The machine that hears its emits and its completion, and the effect instance whose tween it is. Either may be
  /// null.
  Machine machine;
  Effect effect;
  std::optional<PauseTimer> pause_timer;

  /// `scale` is what the time scales give a playback of its tween on its target. This applies `unscaled` to it.
  KINECUE_INLINE double own_scale(double scale) const { return unscaled ? 1 : scale; }
  /// The rate of its clock while it is neither paused nor queued.
  KINECUE_INLINE double running_rate(double scale) const { return speed * own_scale(scale); }
};

/// The plays of a playback's top step.
struct TopPlays {
  /// Which play of a `refresh` repeat it is in, from 0.
  std::int64_t present = 0;
  /// The most that `finish` has left it.
  std::int64_t most = never;
};

/// What only some playbacks need. It is kept apart, so that the others stay small.
struct PlaybackDetails {
  explicit PlaybackDetails(Memory* memory)
      : given(memory), reads(memory), tags(memory), roles(memory), cast(memory), results(memory), name(memory) {}

  /// Whether all that a snapshot stores of them is at its default. A snapshot does not store callbacks.
  bool are_default() const {
    return state.speed == 1 && state.delay == 0 && !state.is_paused && !state.keep && !state.unscaled &&
           state.status == PlaybackStatus::running && !state.machine && !state.effect && name.empty() && tags.empty() &&
           given.empty() && roles.empty() && !has_worked_out_state();
  }
  /// Which member of its list the role at this index is, from 0.
  std::uint32_t member_at(std::uint32_t place) const {
    const auto is_other = [&](const RoleTarget& role) { return role.name != roles[place].name; };
    const auto own = roles.begin() + place;
    return static_cast<std::uint32_t>(own - std::partition_point(roles.begin(), own, is_other));
  }
  bool has_worked_out_state() const { return plays.present != 0 || plays.most != never || !reads.empty(); }

  PlaybackState state;
  IndexList callbacks;
  TopPlays plays;
  /// These three are for a playback that is not on tape. A one-call playback has no `tween`. It owns its `plan`, and so
  /// does one whose plan has a `source`. Such a plan and the interpreter's state hold nothing but the world's memory,
  /// so the world's end need not destroy them.
  PlayedTween* tween = nullptr;
  const Plan* plan = nullptr;
  InterpreterState* interpreted = nullptr;

  Vector<GivenValue> given;
  Vector<FirstRead> reads;
  Vector<TagIndex::Entry> tags;
  Vector<RoleTarget> roles;
  /// It may be empty for a playback on tape that has no roles.
  Cast cast;
  /// Its `Layout::results`, if a cue needs them.
  Vector<PartialValue> results;
  /// The name that a one-call playback was given, and its entry in `PlaybackStore::named`.
  String name;
  TagIndex::Entry name_entry{};
};

}  // namespace kinecue::detail
