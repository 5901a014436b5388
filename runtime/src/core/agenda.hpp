// The agenda: the tick at which each playback, pause, machine and effect next has something to do. That moment is its
// *turn*. Nothing is visited between its turns, so waiting costs nothing.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "core/memory.hpp"
#include "core/name_map.hpp"
#include "core/paged.hpp"
#include "core/ticks.hpp"

namespace kinecue::detail {

/// The kinds of thing that have turns. Each kind has its own indices.
enum class Lane : std::uint8_t { pauses, playbacks, machines, effects };
inline constexpr std::size_t lane_count = 4;

/// A timing wheel, with a heap for turns too far ahead for it. Each slot of the wheel covers 4,096 ticks, and is sorted
/// only when time reaches it, so booking a turn is an append.
///
/// A cancelled turn is not searched for. Each thing has a counter, its ticket, which changes when its turn is booked,
/// taken or cancelled. A turn that holds an old ticket is skipped.
class Agenda {
 public:
  struct Turn {
    Ticks due;
    /// Orders the turns of one tick: by the thing's order of creation, then by its lane.
    std::uint64_t rank;
    std::uint32_t index;
    std::uint32_t ticket;

    Lane lane() const { return static_cast<Lane>(rank % lane_count); }
  };

  explicit Agenda(Memory& memory);
  Agenda(const Agenda&) = delete;
  Agenda& operator=(const Agenda&) = delete;

  /// A thing has at most one turn: this replaces the one it had. `due` is not before the last turn taken; `never`
  /// books nothing.
  KINECUE_INLINE void schedule(Lane lane, std::uint32_t index, Ticks due, std::uint64_t order) {
    std::uint32_t& ticket = tickets_[static_cast<std::size_t>(lane)].make(index);
    if (ticket % 2 == 1) cancel_ticket(ticket);
    if (due >= never) return;
    ++booked_;
    insert(due, order * lane_count + static_cast<std::size_t>(lane), index, ++ticket);
  }
  void cancel(Lane lane, std::uint32_t index) {
    std::uint32_t* ticket = tickets_[static_cast<std::size_t>(lane)].find(index);
    if (ticket != nullptr && *ticket % 2 == 1) cancel_ticket(*ticket);
  }

  bool is_booked(Lane lane, std::uint32_t index) const {
    const std::uint32_t* ticket = tickets_[static_cast<std::size_t>(lane)].find(index);
    return ticket != nullptr && *ticket % 2 == 1;
  }

  /// Takes the next turn that is due by `limit`, in order of time, then of creation.
  KINECUE_INLINE std::optional<Turn> take(Ticks limit) {
    if (next_ == end_ || has_late()) return take_slowly(limit);
    const Turn& turn = *next_;
    std::uint32_t& ticket = ticket_of(turn);
    if (turn.due > limit || ticket != turn.ticket) return take_slowly(limit);
    ++ticket;
    --booked_;
    if (end_ - ++next_ > prefetch_distance) prefetch(&ticket_of(next_[prefetch_distance]));
    return turn;
  }

  /// Takes the next turn if it is of this lane and due at this tick, and gives its index. It may also give `none` for
  /// such a turn, which is then left to `take`.
  KINECUE_INLINE std::uint32_t take_at(Lane lane, Ticks now) {
    if (next_ == end_ || next_->due != now || next_->lane() != lane || has_late()) return none;
    std::uint32_t& ticket = tickets_[static_cast<std::size_t>(lane)][next_->index];
    if (ticket != next_->ticket) return none;
    ++ticket;
    --booked_;
    return next_++->index;
  }

  /// For prefetching: the turns that probably come next, in order. Some may have been cancelled.
  std::span<const Turn> upcoming() const { return {next_, end_}; }
  /// Prefetches what taking the turn will read.
  void prefetch_turn(const Turn& turn) const { prefetch(&ticket_of(turn)); }
  /// For prefetching: the index of the thing whose turn probably comes `distance` turns after the next, or `none` if
  /// that is unknown or of another lane. The thing may have ended since it booked the turn.
  KINECUE_INLINE std::uint32_t upcoming(Lane lane, std::ptrdiff_t distance) const {
    return end_ - next_ > distance && next_[distance].lane() == lane ? next_[distance].index : none;
  }

  /// Cancels every turn, and moves to a time that may be earlier.
  void reset(Ticks now);

  /// How many turns each part holds, cancelled ones included. For tests.
  struct Counts {
    std::size_t wheel = 0;
    std::size_t far = 0;
    std::size_t late = 0;
    std::size_t in_order = 0;
  };
  Counts counts() const;

 private:
  static constexpr int slot_bits = 12;
  static constexpr std::size_t slot_count = 1024;

  static constexpr std::ptrdiff_t prefetch_distance = 16;

  /// Its turns lie after it. A slot's first chunk is small, because in a small world few slots need more, and a
  /// checkpoint copies them all.
  struct Chunk {
    static constexpr std::uint32_t first_capacity = 5;
    static constexpr std::uint32_t later_capacity = 21;

    static std::size_t size_for(std::uint32_t capacity) { return sizeof(Chunk) + capacity * sizeof(Turn); }
    std::uint32_t capacity() const { return older == nullptr ? first_capacity : later_capacity; }
    Turn* turns() { return reinterpret_cast<Turn*>(this + 1); }

    Chunk* older;
  };

  /// A list of chunks, all full but the newest. The newest one's count is kept here, so that booking writes to the
  /// chunk without first waiting to read it.
  struct Slot {
    Chunk* newest = nullptr;
    std::uint32_t used = 0;
    std::uint32_t capacity = 0;
  };

  std::uint32_t& ticket_of(const Turn& turn) const { return tickets_[turn.rank % lane_count][turn.index]; }
  bool has_late() const { return !late_.empty() || !in_order_.empty(); }
  bool is_booked(const Turn& turn) const { return ticket_of(turn) == turn.ticket; }

  KINECUE_INLINE void insert(Ticks due, std::uint64_t rank, std::uint32_t index, std::uint32_t ticket) {
    const Ticks number = due >> slot_bits;
    const Ticks ahead = number - slot_;
    if (ahead <= 0 || ahead >= static_cast<Ticks>(slot_count)) return insert_outside_wheel({due, rank, index, ticket});
    const std::size_t at = static_cast<std::size_t>(number) % slot_count;
    Slot& slot = wheel_[at];
    if (slot.used == slot.capacity) add_chunk(at);
    new (slot.newest->turns() + slot.used++) Turn{due, rank, index, ticket};
  }
  std::optional<Turn> take_slowly(Ticks limit);
  void insert_outside_wheel(const Turn& turn);
  void add_chunk(std::size_t slot);
  void cancel_ticket(std::uint32_t& ticket);
  void empty_slot(std::size_t slot, Vector<Turn>& into);
  Ticks next_busy_slot() const;
  bool enter_next_slot(Ticks limit);
  void sort_current();
  void gather_all(Vector<Turn>& into);
  void drop_cancelled();

  Memory& memory_;
  /// Odd while the thing has a turn.
  std::array<Paged<std::uint32_t>, lane_count> tickets_;
  std::size_t booked_ = 0;
  std::size_t cancelled_ = 0;

  /// The number of the slot that time is in, counted from time 0, and its turns in order. `next_` is the first of them
  /// that has not been taken.
  Ticks slot_ = 0;
  Vector<Turn> current_;
  const Turn* next_ = nullptr;
  const Turn* end_ = nullptr;
  /// A heap of the late turns: those that were booked for the current slot after it was sorted.
  Vector<Turn> late_;
  /// Those of the late turns that were booked in order, as they mostly are: a queue is cheaper than the heap.
  Vector<Turn> in_order_;
  std::size_t next_in_order_ = 0;

  std::array<Slot, slot_count> wheel_{};
  /// A bit for each slot that has turns.
  std::array<std::uint64_t, slot_count / 64> busy_{};
  /// A heap of the turns that were beyond the wheel when they were booked.
  Vector<Turn> far_;
  Vector<Turn> scratch_;
  Vector<Chunk*> chunks_;
};

}  // namespace kinecue::detail
