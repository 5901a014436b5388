// Works out which states are entered on the way to some targets. The compiler uses it for the rows that history plays
// no part in, and the interpreter for the others.
#pragma once

#include <cstddef>
#include <memory_resource>
#include <span>

#include "core/memory.hpp"
#include "machines/compile/chart.hpp"

namespace kinecue::detail::machines {

/// Each result is in document order, and good until the next call.
class EntryPlanner {
 public:
  EntryPlanner(const Chart& chart, std::pmr::memory_resource* memory)
      : chart_(chart), targets_(memory), entries_(memory) {}

  /// The targets, with each history state replaced by where it leads. `history` is a machine's, or empty.
  std::span<const StateId> resolve(std::span<const StateId> targets, std::span<const StateId> history);

  /// The targets, their ancestors below `domain`, and the default entries that make a legal configuration of those.
  std::span<const StateId> plan(StateId domain, std::span<const StateId> targets, std::span<const StateId> history);

  /// Of the last result.
  bool depends_on_history() const { return depends_on_history_; }

 private:
  void add_targets(std::span<const StateId> targets);
  void add_remembered(const ChartState& history);
  void add_entries_below(StateId state, std::size_t first, std::size_t last);

  const Chart& chart_;
  std::span<const StateId> history_;
  Vector<StateId> targets_;
  Vector<StateId> entries_;
  bool depends_on_history_ = false;
};

}  // namespace kinecue::detail::machines
