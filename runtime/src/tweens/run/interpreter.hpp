// Moves a playback's values through time, either way: across one tick's boundaries, or silently across any distance.
#pragma once

#include <cstdint>
#include <span>

#include "core/random.hpp"
#include "tweens/run/interpreter_state.hpp"
#include "tweens/run/timeline.hpp"

namespace kinecue::detail {

/// Where a `spawn` step found its target, which a later step at the same tick may move.
struct SpawnPosition {
  std::uint32_t cue;
  glm::vec3 position;
};

// A shake's seed is the sum of its playback's, that of the time by which repeats have put it off, and its track's
// index.
inline std::uint64_t playback_seed(const Core& core, std::uint64_t order) { return derive(core.seed, order); }
inline std::uint64_t seed_after(Ticks time) { return static_cast<std::uint64_t>(time) * golden_ratio; }

/// It runs none of the game's callbacks, so nothing changes under it. It commits the mixes that it opens.
class Interpreter {
 public:
  struct Inputs {
    const Plan& plan;
    InterpreterState& interpreted;
    /// The main target, then the roles'.
    std::span<const std::uint32_t> targets;
    /// The playback's time at which the tween's own starts.
    Ticks delay;
    StepBudget& budget;
  };

  Interpreter(Core& core, Values& values, Vector<std::uint32_t>& item_stack, const Inputs& inputs);

  /// Crosses what happens on arriving at `time` in this direction. Nothing may lie between the run's position and it.
  void step(Ticks time, int direction, Vector<SpawnPosition>& spawn_positions);
  /// Takes no longer for a late play of a repeat than for the second.
  void seek(Ticks time);
  /// The same, but it leaves the mixes open.
  void seek_uncommitted(Ticks time);
  /// Takes the steps that are at work off it, or puts them back: for a kept playback that rests at 0.
  void set_suspended(bool is_suspended);

  /// It gave up part of the way, because the playback has taken too many steps.
  bool is_exhausted() const { return is_exhausted_; }

 private:
  /// At one tick, every step that leaves does so before any enters.
  enum class Pass : std::uint8_t { leave, enter };

  /// One play of a timeline, as it lies on the playback's time.
  struct PlacedPlay {
    const Timeline* timeline;
    Ticks origin;
    int direction;
    bool is_first_pass;
    std::uint64_t seed;

    Ticks playback_time(Ticks time) const { return origin + direction * time; }
  };

  /// A repeat within a frame.
  struct Loop {
    const PlacedPlay& outer;
    const Timeline& body;
    Ticks start;

    PlacedPlay place(std::int64_t play) const;
  };

  /// What one whole play does to a slot: it sets some components, and adds to the others.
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
  /// Null while the moves are silent.
  Vector<SpawnPosition>* spawn_positions_ = nullptr;
  bool is_exhausted_ = false;
};

}  // namespace kinecue::detail
