// When each waiting thing next needs a turn.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "core/memory.hpp"
#include "core/paged.hpp"
#include "core/ticks.hpp"

namespace kinecue::detail {

/// The kinds of thing that wait. Each numbers its own.
enum class Lane : std::uint8_t { pauses, playbacks, machines, effects };
inline constexpr std::size_t lane_count = 4;

/// A timing wheel with a heap for what lies beyond it. A slot is sorted when time arrives in it, so booking a turn is
/// an append. A turn that is called off stays where it is, known by its old ticket, until its time or a sweep.
class Agenda {
 public:
  struct Turn {
    Ticks due;
    /// The thing's order of creation, then its lane.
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
  void schedule(Lane lane, std::uint32_t index, Ticks due, std::uint64_t order);
  void cancel(Lane lane, std::uint32_t index);

  /// Takes the next turn that is due by `limit`, in order of time, then of creation.
  std::optional<Turn> take(Ticks limit);

  /// A turn that probably comes this many after the next, for prefetching; or null.
  const Turn* peek(std::size_t ahead) const {
    return next_ + ahead < current_.size() ? &current_[next_ + ahead] : nullptr;
  }

  /// Calls off every turn, and moves to a time that may be earlier.
  void reset(Ticks now);

 private:
  static constexpr int slot_bits = 12;
  static constexpr std::size_t slot_count = 1024;

  struct Chunk {
    Chunk* next = nullptr;
    std::size_t size = 0;
    std::array<Turn, 21> turns;
  };

  std::uint32_t& ticket_of(const Turn& turn) const { return tickets_[turn.rank % lane_count][turn.index]; }
  bool is_booked(const Turn& turn) const { return ticket_of(turn) == turn.ticket; }

  void insert(const Turn& turn);
  void empty_slot(std::size_t slot, Vector<Turn>& into);
  Ticks next_busy_slot() const;
  bool arrive(Ticks limit);
  void sort_current();
  void gather_all(Vector<Turn>& into);
  void sweep();

  Memory& memory_;
  /// Odd while the thing has a turn.
  std::array<Paged<std::uint32_t>, lane_count> tickets_;
  std::size_t booked_ = 0;
  std::size_t called_off_ = 0;

  /// The slot that time is in, counted from time 0; its turns in order; and a heap of those booked since it was sorted.
  Ticks slot_ = 0;
  Vector<Turn> current_;
  std::size_t next_ = 0;
  Vector<Turn> late_;

  std::array<Chunk*, slot_count> wheel_{};
  std::array<std::uint64_t, slot_count / 64> busy_{};
  Vector<Turn> far_;
  Vector<Turn> scratch_;
};

}  // namespace kinecue::detail
