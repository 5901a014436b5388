// Moves a playback's values through time, either way: across one tick's boundaries, or silently across any distance.
#pragma once

#include <cstdint>
#include <span>

#include "core/random.hpp"
#include "tweens/run/run.hpp"
#include "tweens/run/timeline.hpp"

namespace kinecue::detail {

/// Where a `spawn` step found its target, which a later step at the same tick may move.
struct SpawnSite {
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
  struct Subject {
    const Plan& plan;
    Run& run;
    /// The main target, then the roles'.
    std::span<const std::uint32_t> targets;
    /// The playback's time at which the tween's own starts.
    Ticks delay;
    StepBudget& budget;
  };

  Interpreter(Core& core, Values& values, Vector<std::uint32_t>& stack, const Subject& subject);

  /// Crosses what happens on arriving at `time` in this direction. Nothing may lie between the run's position and it.
  void step(Ticks time, int direction, Vector<SpawnSite>& sites);
  /// Takes no longer for a late play of a repeat than for the second.
  void seek(Ticks time);
  /// The same, but it leaves the mixes open.
  void seek_uncommitted(Ticks time);
  /// Takes the steps that are at work off it, or puts them back: for a kept playback that rests at 0.
  void set_resting(bool is_resting);

  /// It gave up part of the way, because the playback has taken too many steps.
  bool is_exhausted() const { return is_exhausted_; }

 private:
  /// At one tick, every step that leaves does so before any enters.
  enum class Pass : std::uint8_t { leave, enter };

  /// One play of a timeline, as it lies on the playback's time.
  struct Frame {
    const Timeline* timeline;
    Ticks origin;
    int direction;
    bool is_first_pass;
    std::uint64_t seed;

    Ticks playback_time(Ticks time) const { return origin + direction * time; }
  };

  /// A repeat within a frame.
  struct Loop {
    const Frame& outer;
    const Timeline& body;
    Ticks start;

    Frame frame(std::int64_t play) const;
  };

  /// What one whole play does to a slot: it sets some components, and adds to the others.
  struct Outcome {
    Mask absolute;
    Numbers offset;
  };

  Frame root() const;
  Loop loop_of(const Frame& frame, const Item& item) const;
  bool spend();
  void finish(Ticks time);

  void cross(const Frame& frame, Ticks from, Ticks to, Pass pass);
  void cross_move(const Frame& frame, const Item& item, Ticks edge, int direction, Pass pass);
  void cross_repeat(const Loop& loop, Ticks from, Ticks to, Pass pass);
  void cross_yoyo(const Loop& loop, Ticks from, Ticks to, Pass pass);
  void note_spawn_site(std::uint32_t cue);

  void sweep(const Frame& frame, Ticks from, Ticks to);
  void sweep_loop(const Loop& loop, Ticks from, Ticks to);
  void undo_play(const Loop& loop, const Position& position);
  void record_bases(const Timeline& body);
  void skip_plays(const Loop& loop, std::int64_t from, std::int64_t to);
  Outcome outcome(const Timeline& timeline, const Touch& touch, bool only_start);

  void set_at_work(const Frame& frame, Ticks time, bool at_work);
  Span span_of(const Frame& frame, const Item& item) const;

  Core& core_;
  Values& values_;
  Vector<std::uint32_t>& stack_;
  const Plan& plan_;
  Run& run_;
  const Subject subject_;
  /// Null while the moves are silent.
  Vector<SpawnSite>* sites_ = nullptr;
  bool is_exhausted_ = false;
};

}  // namespace kinecue::detail
