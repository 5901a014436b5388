// What is stored for a playback.
#pragma once

#include <cstdint>
#include <optional>

#include "core/clock.hpp"
#include "core/core.hpp"
#include "core/index_list.hpp"
#include "tweens/program.hpp"
#include "tweens/run.hpp"

namespace kinecue::detail {

/// All that a plain playback needs, kept small because there may be a million.
///
/// A playback is *solo* while it is a `Chain`, or a one-call `to` or `by`, that has its channel to itself and runs
/// forward. It is then a row in a bucket and these few fields. Anything else gives it a `Run`, for good.
struct PlaybackRecord {
  static constexpr std::uint32_t most_solo_properties = 1U << 20;

  /// Sets it anew, but for `links`. Assigning `{}` would do, but g++ clears so many bytes with a slow instruction.
  void begin(const Clock& started, std::uint64_t place, const Program* played, std::uint32_t main_target) {
    clock = started;
    order = place;
    program = played;
    target = main_target;
    details = none;
    budget = {};
    property = mask = ease = is_offset = is_solo = 0;
    boundary = 0;
    origin = value = {};
  }

  Clock clock;
  std::uint64_t order = 0;
  /// Null for a solo one-call playback.
  const Program* program = nullptr;
  std::uint32_t target = 0;
  /// `none` while every detail is at its default.
  std::uint32_t details = none;
  StepBudget budget;

  // The rest, but for `links`, means something only while it is solo.
  std::uint32_t property : 20 = 0;
  std::uint32_t mask : 4 = 0;
  std::uint32_t ease : 5 = 0;
  std::uint32_t is_offset : 1 = 0;
  /// Two bits fill the word, so that `begin` need not read it.
  std::uint32_t is_solo : 2 = 0;
  /// When its present segment ends.
  Ticks boundary = 0;
  /// The base that it started from.
  Floats origin{};
  /// A one-call playback's end value or amount.
  Floats value{};

  /// Among its main target's playbacks.
  Links links;
};

/// Why a playback is not running.
enum class Rest : std::uint8_t {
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
};

struct PlaybackState {
  double speed = 1;
  Ticks delay = 0;
  bool is_paused = false;
  bool keep = false;
  bool unscaled = false;
  Rest rest = Rest::running;
  std::optional<PauseTimer> pause_timer;
  /// Who hears its emits and its completion, and whose tween it is.
  Machine machine;
  Effect effect;
};

struct PlaybackDetails {
  explicit PlaybackDetails(Memory* memory)
      : name(memory), tags(memory), given(memory), roles(memory), role_links(memory), targets(memory) {}

  PlaybackState state;
  /// Of a one-call playback.
  String name;
  Vector<std::uint64_t> tags;
  Vector<GivenValue> given;
  Vector<RoleTarget> roles;
  Vector<std::uint32_t> role_links;
  /// The main target, then those of the program's roles.
  Vector<std::uint32_t> targets;
  IndexList hooks;

  /// It and a playback's own program hold nothing but the world's memory, so the world's end need not destroy them.
  Run* run = nullptr;
  /// What a one-call playback that is not solo plays; `PlaybackRecord::program` is then its own.
  std::optional<OneStep> one_step;
  /// Counts its jumps in time, so that cues collected before one are not fired after it.
  std::uint32_t revision = 0;
};

}  // namespace kinecue::detail
