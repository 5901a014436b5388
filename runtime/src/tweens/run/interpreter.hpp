// The interpreter defines what a tween does to values. It moves a playback forward or back: across the boundaries of
// one tick, or in a seek across any distance.
#pragma once

#include <cstdint>
#include <span>

#include "core/random.hpp"
#include "core/vectors.hpp"
#include "tweens/run/interpreter_state.hpp"
#include "tweens/run/timeline.hpp"

namespace kinecue::detail {

/// The position of a `spawn` step's target, or of an `emit` step's instance, when the step was reached. A later step at
/// the same tick may move the target before the cue fires.
struct SpawnPosition {
  std::uint32_t cue;
  Vec3 position;
};

// A shake's seed is the sum of three parts: `playback_seed`; `seed_after` the time from the first play of each repeat
// around it to the present play, or for a `refresh` repeat after the number of that play; and its track's index.
inline std::uint64_t playback_seed(const Core& core, std::uint64_t order) { return derive(core.seed, order); }
inline std::uint64_t seed_after(Ticks time) { return static_cast<std::uint64_t>(time) * golden_ratio; }

/// A short-lived view of one playback. It runs none of the game's callbacks, so nothing changes while it works. It
/// commits the mixes that it opens.
class Interpreter {
 public:
  struct Inputs {
    const Plan& plan;
    InterpreterState& interpreted;
    /// As `Cast::targets`.
    std::span<const std::uint32_t> targets;
    /// The playback's time at which the tween's own starts.
    Ticks delay;
    /// As `TopPlays::present`.
    std::int64_t play;
    StepBudget& budget;
  };

  Interpreter(Core& core, Values& values, Vector<std::uint32_t>& item_stack, const Inputs& inputs);

  /// Starts and ends the steps that do so on arriving at `time` in this direction. No boundary may lie between the
  /// playback's position and `time`.
  void step(Ticks time, int direction, Vector<SpawnPosition>& spawn_positions);
  /// Goes to any time. It skips whole plays of a repeat, so a late play costs no more to reach than the second.
  void seek(Ticks time);
  /// The same, but it leaves the mixes open.
  void seek_uncommitted(Ticks time);
  /// Suspends the active steps, or resumes them. It is for a kept playback that has finished at time 0, where its first
  /// steps would otherwise go on owning their properties.
  void set_suspended(bool is_suspended);

  /// It stopped short, because the playback has taken too many steps.
  bool is_exhausted() const { return is_exhausted_; }

 private:
  /// A boundary is crossed in two passes: every step that is left, and then every step that is entered.
  enum class Pass : std::uint8_t { leave, enter };

  /// One play of a timeline, placed on the playback's time.
  struct PlacedPlay {
    const Timeline* timeline;
    Ticks origin;
    int direction;
    /// No `continue` repeat around it has gone past its first play.
    bool is_first_play;
    std::uint64_t seed;

    Ticks playback_time(Ticks time) const { return origin + direction * time; }
  };

  /// A repeat within such a play. In this code a repeat as a whole is a loop, and `body` is one play of it.
  struct Loop {
    const PlacedPlay& outer;
    const Timeline& body;
    Ticks start;

    PlacedPlay place(std::int64_t play) const;
  };

  /// What one whole play does to a slot: it sets some components, and adds `offset` to the others.
  struct NetChange {
    Mask set_components;
    Numbers offset;
  };

  PlacedPlay root() const;
  Loop loop_of(const PlacedPlay& placed, const Item& item) const;
  bool count_step();
  void commit_at(Ticks time);

  void cross(const PlacedPlay& placed, Ticks from, Ticks to, Pass pass);
  void cross_move(const PlacedPlay& placed, const Item& item, Ticks edge, int direction, Pass pass);
  void cross_repeat(const Loop& loop, Ticks from, Ticks to, Pass pass);
  void cross_yoyo(const Loop& loop, Ticks from, Ticks to, Pass pass);
  void note_spawn_position(std::uint32_t cue);

  void seek_in(const PlacedPlay& placed, Ticks from, Ticks to);
  void seek_in_loop(const Loop& loop, Ticks from, Ticks to);
  void undo_play(const Loop& loop, const RepeatPosition& position);
  void save_repeat_bases(const Timeline& body);
  void skip_plays(const Loop& loop, std::int64_t from, std::int64_t to);
  NetChange net_change(const Timeline& timeline, const ChannelUse& use, bool only_start);

  void set_active(const PlacedPlay& placed, Ticks time, bool is_active);
  Span span_of(const PlacedPlay& placed, const Item& item) const;

  Core& core_;
  Values& values_;
  Vector<std::uint32_t>& item_stack_;
  const Plan& plan_;
  InterpreterState& state_;
  const Inputs inputs_;
  /// Null during a seek, which spawns nothing.
  Vector<SpawnPosition>* spawn_positions_ = nullptr;
  bool is_exhausted_ = false;
};

}  // namespace kinecue::detail
