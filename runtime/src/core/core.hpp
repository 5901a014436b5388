// What a world's systems share: its memory, its clock, the agenda, the events, and the order in which things happen.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "core/agenda.hpp"
#include "core/assert.hpp"
#include "core/chain.hpp"
#include "core/clock.hpp"
#include "core/event_log.hpp"
#include "core/holdings.hpp"
#include "core/memory.hpp"
#include "core/name_map.hpp"
#include "core/ticks.hpp"

namespace kinecue::detail {

/// The most steps that one playback or machine may take in one update.
inline constexpr std::uint32_t most_steps = 1'000'000;

/// Takes the turns of one lane of the agenda.
class TurnTaker {
 public:
  /// `runaway` says that the turn ends a chain that is too long or too wide: report an error, and book nothing at this
  /// tick.
  virtual void take_turn(std::uint32_t index, bool runaway) = 0;

 protected:
  ~TurnTaker() = default;
};

/// Does work that had to wait until the call or turn that asked for it had finished.
class DeferredTask {
 public:
  /// With `cut` the chain was too long and has been reported: drop the work, and only tidy up.
  virtual void run_deferred(std::uint32_t index, std::uint32_t generation, bool cut) = 0;

 protected:
  ~DeferredTask() = default;
};

class Core {
 public:
  /// Every public call that can change something holds one, and so does every turn. Deferred work runs when the
  /// outermost one ends.
  class Call {
   public:
    explicit Call(Core& core) : core_(core) { ++core_.calls_; }
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;
    ~Call() {
      if (core_.is_unsettled_ && core_.calls_ == 1) core_.settle();
      --core_.calls_;
    }

   private:
    Core& core_;
  };

  /// Counts one level of stack depth. It is held around work that may recurse, such as a spawn whose tween spawns.
  class Nesting {
   public:
    explicit Nesting(Core& core) : core_(core) { ++core_.nesting_; }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() {
      if (core_.nesting_-- == deepest_nesting) core_.run_nested();
    }

   private:
    Core& core_;
  };

  /// Held while the game's code runs in the middle of a step, where it may start more steps that run it again. It
  /// counts as one level of `Nesting`, and as one link of the chain of consequences.
  class Link {
   public:
    explicit Link(Core& core);
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;
    ~Link();

    /// The chain is too long, and that has been reported: do not run the code.
    bool is_cut() const { return core_.is_cut(); }

   private:
    Core& core_;
    std::uint32_t siblings_;
  };

  Core(std::pmr::memory_resource* upstream, std::uint64_t world_seed, EventMask mask);

  Holdings holdings;
  /// A checkpoint copies all of it. See world/checkpoints.hpp.
  Memory memory;
  Ticks now = 0;
  /// The world's scaled time. Its rate is the world's time scale.
  Clock scaled;
  std::uint64_t seed;
  /// Counts updates, so that a thing can tell how many steps it has taken in this one. It is not saved.
  std::uint32_t update_number = 0;
  EventLog events;

  double time_scale() const { return scaled.rate; }

  /// Things take their turns at one tick in the order of these numbers.
  std::uint64_t next_order() { return ++last_order_; }
  /// What `next_order` will give.
  std::uint64_t coming_order() const { return last_order_ + 1; }

  /// Names the system that takes the turns of this lane.
  void serve(Lane lane, TurnTaker& taker) { takers_[static_cast<std::size_t>(lane)] = &taker; }
  /// Books the thing's next turn in place of any it had. `due` is not before `now`, and may be `never`.
  KINECUE_INLINE void schedule(Lane lane, std::uint32_t index, Ticks due, std::uint64_t order) {
    if (due <= now) note_chain(lane, index);
    agenda_.schedule(lane, index, due, order);
  }
  void cancel(Lane lane, std::uint32_t index) { agenda_.cancel(lane, index); }

  /// For a `TurnTaker` that has finished a turn: takes the next, and gives its index, if that is of its lane and at
  /// this tick and nothing has to run in between. Otherwise `none`. Such a turn is no runaway.
  KINECUE_INLINE std::uint32_t take_further_turn(Lane lane) {
    return is_unsettled_ || chained_tick_ == now ? none : agenda_.take_at(lane, now);
  }

  /// As `Agenda::upcoming`.
  std::span<const Agenda::Turn> upcoming() const { return agenda_.upcoming(); }
  void prefetch_turn(const Agenda::Turn& turn) const { agenda_.prefetch_turn(turn); }
  KINECUE_INLINE std::uint32_t upcoming(Lane lane, std::ptrdiff_t distance) const {
    return agenda_.upcoming(lane, distance);
  }
  bool is_booked(Lane lane, std::uint32_t index) const { return agenda_.is_booked(lane, index); }

  /// Only within a `Call`. Work runs in the order deferred, and what it defers in turn runs before the next.
  void defer(DeferredTask& task, std::uint32_t index, std::uint32_t generation);
  /// For work that would have run at once, had the stack not been too deep. It runs, depth first, as soon as the
  /// innermost `Nesting` or `Link` has ended. Deferring it does not lengthen the chain: the work holds its own `Link`
  /// when it runs.
  void defer_nested(DeferredTask& task, std::uint32_t index, std::uint32_t generation);

  /// Resets the count of instant steps, which take no time. It is for a tween or machine that the game starts, and not
  /// one that other data starts.
  void begin_instants() { instants_ = 0; }
  /// The same, but it keeps counting if this cause last reset the count for the same target.
  void begin_instants(Target source) {
    is_unsettled_ = true;
    if (std::exchange(instants_source_, source) != source) instants_ = 0;
  }
  /// Counts the instant steps of a tween that data is about to start. False if it must not: that has been reported.
  bool admit_instants(std::uint32_t steps, Name name, const Origin& origin);
  /// Makes `admit_instants` refuse until the count is reset. The caller has reported why.
  void exhaust_instants() { instants_ = most_instants + 1; }

  /// The world is ending: from now on every `Link` and all deferred work is cut, silently.
  void end() { is_ending_ = true; }
  bool is_ending() const { return is_ending_; }

  /// Whether a call or a turn is in progress, so that any further call by the game comes from a callback.
  bool is_busy() const { return calls_ > 0; }

  /// Whether so many `Link`s and `Nesting`s are held that the stack should grow no further. Work that would run
  /// the game's code must then be deferred.
  bool is_deep() const { return nesting_ >= deepest_nesting; }

  /// Moves the clock to `time`, giving each turn that falls due with the clock standing at its tick.
  void advance_to(Ticks time);

  /// The core's part of a snapshot, as it was read.
  struct Image {
    Ticks now = 0;
    Clock scaled;
    std::uint64_t seed = 0;
    std::uint64_t last_order = 0;
  };

  void save(Writer& writer) const;
  void read(Reader& reader);
  /// What the last `read` found.
  const Image& image() const { return image_; }
  /// Empties the agenda: each system books its turns anew.
  void restore();

 private:
  struct Deferred {
    DeferredTask* task;
    std::uint32_t index;
    std::uint32_t generation;
    /// The length of the chain while it runs.
    std::uint32_t chain;
  };

  /// A turn that is booked for the present tick continues the chain that booked it. This remembers that chain.
  struct ChainedTurn {
    /// The entry is stale unless this equals `round_`.
    std::uint64_t round = 0;
    std::uint32_t length = 0;
    std::uint32_t cause = 0;
  };

  bool is_cut() const { return cutting_ || cause_.is_cut || is_ending_; }
  void count(std::uint32_t consequences = 1);
  void check_length();
  void settle();
  void run_nested();
  void run_depth_first(Vector<Deferred>& stack);
  void note_chain(Lane lane, std::uint32_t index);
  bool resume_chain(const Agenda::Turn& turn);

  Agenda agenda_;
  std::array<TurnTaker*, lane_count> takers_{};
  std::uint64_t last_order_ = 0;
  Vector<Deferred> deferred_;
  Vector<Deferred> nested_;
  std::uint32_t calls_ = 0;
  std::uint32_t nesting_ = 0;
  /// Whether the outermost call has anything for `settle` to run or to reset.
  bool is_unsettled_ = false;
  bool is_running_nested_ = false;
  bool is_ending_ = false;

  /// Whether the running chain has been cut for being too long; its length; and its length without the `Link`s that are
  /// held.
  bool cutting_ = false;
  std::uint32_t chain_ = 0;
  std::uint32_t outer_chain_ = 0;
  /// The direct consequences of the running step.
  std::uint32_t siblings_ = 0;
  std::uint32_t instants_ = 0;
  Target instants_source_;
  /// The running cause, and its place in `causes_` once it has booked a turn for this tick.
  Cause cause_;
  std::uint32_t cause_index_ = none;

  /// The causes that have booked turns for the tick `chained_tick_`, at that same tick. `round_` goes up whenever the
  /// list starts anew, which makes all of `chained_` stale without clearing it.
  Vector<Cause> causes_;
  Paged<std::array<ChainedTurn, lane_count>> chained_;
  Ticks chained_tick_ = -1;
  std::uint64_t round_ = 0;
  Image image_;
};

/// Counts one thing's steps in the running update, in four bytes.
class StepBudget {
 public:
  /// False once there are too many.
  bool spend(const Core& core, std::uint32_t steps = 1) {
    const std::uint32_t stamp = core.update_number << count_bits;
    const std::uint32_t spent = (bits_ & ~count_mask) == stamp ? bits_ & count_mask : 0;
    const std::uint32_t total = std::min(most_steps, spent + std::min(steps, most_steps));
    bits_ = stamp | total;
    return total < most_steps;
  }

 private:
  static constexpr int count_bits = 20;
  static constexpr std::uint32_t count_mask = (1U << count_bits) - 1;

  std::uint32_t bits_ = 0;
};

}  // namespace kinecue::detail
