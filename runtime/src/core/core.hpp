// What a world's systems share: its memory, its clock, the agenda, the events, and the order in which things happen.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/agenda.hpp"
#include "core/clock.hpp"
#include "core/event_log.hpp"
#include "core/memory.hpp"
#include "core/ticks.hpp"

namespace kinecue::detail {

/// The longest chain of consequences at one tick.
inline constexpr std::uint32_t longest_chain = 1000;
/// How many of those may be calls within calls, on the stack.
inline constexpr std::uint32_t deepest_nesting = 32;
/// The most steps that one playback or machine may take in one update.
inline constexpr std::uint32_t most_steps = 1'000'000;

/// Takes the turns of one lane of the agenda.
class TurnTaker {
 public:
  /// `runaway` says that the turn ends a chain that is too long: report an error, and book nothing at this tick.
  virtual void take_turn(std::uint32_t index, bool runaway) = 0;
  /// These things' turns come soon. Some may have ended since they booked.
  virtual void prefetch_turns(std::span<const std::uint32_t> /*indices*/) const {}

 protected:
  ~TurnTaker() = default;
};

/// Does work that was put off until the running step had settled.
class Follower {
 public:
  /// With `cut` the chain was too long and has been reported: drop the work, and only tidy up.
  virtual void follow_up(std::uint32_t index, std::uint32_t generation, bool cut) = 0;

 protected:
  ~Follower() = default;
};

class Core {
 public:
  /// Every call of the game's that can change something holds one. What was deferred runs as the outermost one ends.
  class Call {
   public:
    explicit Call(Core& core) : core_(core) { ++core_.calls_; }
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;
    ~Call() {
      if (core_.calls_ == 1 && !core_.deferred_.empty()) core_.settle();
      --core_.calls_;
    }

   private:
    Core& core_;
  };

  /// Held while the game's code runs in the middle of a step, where it may start more steps that run it again.
  class Link {
   public:
    explicit Link(Core& core);
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;
    ~Link() {
      --core_.chain_;
      --core_.links_;
    }

    /// The chain is too long, and that has been reported: do not run the code.
    bool is_cut() const { return core_.cutting_; }

   private:
    Core& core_;
  };

  Core(std::pmr::memory_resource* upstream, std::uint64_t world_seed, EventMask mask);

  Memory memory;
  Ticks now = 0;
  /// Its rate is the world's time scale.
  Clock scaled;
  std::uint64_t seed;
  /// Counts updates, so that a thing can tell how many steps it has taken in this one. It is not saved.
  std::uint32_t update_number = 0;
  EventLog events;

  double time_scale() const { return scaled.rate; }

  /// Things take their turns at one tick in the order of these numbers.
  std::uint64_t next_order() { return ++last_order_; }

  void serve(Lane lane, TurnTaker& taker) { takers_[static_cast<std::size_t>(lane)] = &taker; }
  /// Books the thing's next turn in place of any it had. `due` is not before `now`, and may be `never`.
  KINECUE_INLINE void schedule(Lane lane, std::uint32_t index, Ticks due, std::uint64_t order) {
    if (due <= now) note_chain(lane, index);
    agenda_.schedule(lane, index, due, order);
  }
  void cancel(Lane lane, std::uint32_t index) { agenda_.cancel(lane, index); }

  /// For a thing that has had a turn.
  void prefetch_booking(Lane lane, std::uint32_t index) const { agenda_.prefetch_ticket(lane, index); }

  /// Only within a `Call`. Work runs in the order deferred, and what it defers in turn runs before the next.
  void defer(Follower& follower, std::uint32_t index, std::uint32_t generation) {
    deferred_.push_back({&follower, index, generation});
  }

  /// Whether the game is being called back.
  bool is_busy() const { return calls_ > 0; }

  /// Whether so many `Link`s are held, one inside another, that the stack should grow no further. Work that would run
  /// the game's code must then be deferred.
  bool is_deep() const { return links_ >= deepest_nesting; }

  /// Moves the clock to `time`, giving each turn that falls due with the clock standing at its tick.
  void advance_to(Ticks time);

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
    Follower* follower;
    std::uint32_t index;
    std::uint32_t generation;
  };

  /// How long the chain was that booked a turn for the tick at which it was booked.
  struct Chained {
    Ticks tick = -1;
    std::uint32_t length = 0;
  };

  void settle();
  void follow_up_from(std::size_t first);
  void note_chain(Lane lane, std::uint32_t index);
  std::uint32_t chain_of(const Agenda::Turn& turn) const;
  void prefetch_turns(std::span<const Agenda::Turn> turns) const;

  Agenda agenda_;
  std::array<TurnTaker*, lane_count> takers_{};
  std::uint64_t last_order_ = 0;
  Vector<Deferred> deferred_;
  Paged<std::array<Chained, lane_count>> chained_;
  Ticks last_chained_tick_ = -1;
  std::uint32_t calls_ = 0;
  std::uint32_t chain_ = 0;
  std::uint32_t links_ = 0;
  bool cutting_ = false;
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
