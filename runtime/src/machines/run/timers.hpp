// A machine's pending timers.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>

#include "core/assert.hpp"
#include "core/memory.hpp"
#include "kinecue/arguments.hpp"
#include "machines/compile/chart.hpp"

namespace kinecue::detail::machines {

/// A row's `after`, or, with no row, a delayed send.
struct Timer {
  std::uint32_t row;
  /// The row's state, or the hash of the send's id.
  std::uint64_t id;
  Name event;
  Vector<Number> numbers;
  /// For a send that has a `to`, the hash of its `Action::role`.
  std::optional<std::uint64_t> to = {};
};

/// Ordered by deadline in the machine's own time, and then by when they were added.
class Timers {
 public:
  struct Key {
    Ticks deadline;
    std::uint64_t serial;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy objects to a 0 in the code that the compiler generates
    friend auto operator<=>(const Key& left, const Key& right) = default;
  };

  explicit Timers(Memory* memory) : timers_(memory), index_(memory) {}

  bool empty() const { return timers_.empty(); }
  std::size_t size() const { return timers_.size(); }
  auto begin() const { return timers_.begin(); }
  auto end() const { return timers_.end(); }
  Ticks next_deadline() const { return empty() ? never : begin()->first.deadline; }
  std::size_t count_due(Ticks now) const;

  void add(Ticks deadline, Timer&& timer);
  Timer take_first();
  void cancel_rows_of(StateId state) { cancel(true, state); }
  void cancel_sends(std::uint64_t id) { cancel(false, id); }
  void cancel_all_sends();
  void clear();

  /// Whether cancelling uses the index, and so does not search every timer.
  bool is_indexed() const { return !index_.empty(); }
  void validate(Validation& validation) const;

 private:
  struct Entry {
    bool is_row;
    std::uint64_t id;
    Key key;

    // NOLINTNEXTLINE(modernize-use-nullptr): as above
    friend auto operator<=>(const Entry& left, const Entry& right) = default;
  };

  /// Up to this many are quicker to search than to index.
  static constexpr std::size_t most_unindexed = 8;

  static Entry entry_of(const Key& key, const Timer& timer) { return {timer.row != none, timer.id, key}; }
  void cancel(bool is_row, std::uint64_t id);

  std::pmr::map<Key, Timer> timers_;
  std::uint64_t next_serial_ = 0;
  /// The timers by what cancels them. It is empty until there are too many to search, and from then on has them all.
  std::pmr::set<Entry> index_;
};

}  // namespace kinecue::detail::machines
