// Writes the route of one event from one leaf, by following the steps that the interpreter would take.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "machines/compile/chart.hpp"
#include "machines/compile/entry_planner.hpp"
#include "machines/compile/route_expressions.hpp"

namespace kinecue::detail::machines {

/// For a chart without parallel states. It appends to the chart's `routes.ops`.
class RouteWriter {
 public:
  explicit RouteWriter(Chart& chart);

  void write(StateId leaf, EventClass event, bool reports_states);
  /// Grows with the time that writing has taken, and with what has been written.
  std::size_t work() const { return work_ + ops_.size() + rows_passed_ / 16; }

 private:
  /// Where a machine is, at one point of a route.
  struct Configuration {
    StateId leaf = root;
    /// The state in each slot, and whether the operations so far have yet to put it there.
    std::vector<StateId> slots;
    std::vector<bool> is_stale;
  };
  /// The states that a row leaves the inside of, and enters. Both are empty if it has no `to`.
  struct Move {
    StateId domain = no_state;
    std::vector<StateId> entries;
  };

  /// Writes the choice among the rows for an event's class, or for `no_event`, with all that follows from it. Returns
  /// whether the operations after it can be reached, as they are if no row moves or hands over.
  bool write_step(const Configuration& at, Trigger trigger);
  bool write_any_rows(const Configuration& at, Trigger trigger);
  std::uint32_t first_row(std::uint32_t row, Trigger trigger);
  /// False if it has handed over, as the row's guard may run the game's code or the route has grown too long.
  bool write_guard(std::uint32_t row, const Configuration& at, Trigger trigger, Jumps& if_passed_over);
  /// Returns whether the search for rows goes on after it.
  bool write_firing(std::uint32_t row, Configuration at, Trigger trigger);
  void write_ending(const Configuration& at, bool follows_row);

  bool plan_move(const TransitionRow& row, const Configuration& at, Move& move);
  bool can_perform(IndexRange actions);
  bool can_pass_through(const ChartState& state, IndexRange actions);
  void write_move(std::uint32_t row, const Move& move, Configuration& at);
  void write_actions(IndexRange range, Configuration& at);
  void write_slots(Configuration& at);
  void write_report(RouteOp::Kind kind, StateId state);
  void hand_over(std::uint32_t row, Trigger trigger, bool is_enabled);

  Chart& chart_;
  std::vector<RouteOp>& ops_;
  RouteExpressions expressions_;
  EntryPlanner planner_;
  std::size_t work_ = 0;
  std::size_t rows_passed_ = 0;
  /// Of the route that is being written.
  std::size_t work_at_start_ = 0;
  bool reports_states_ = false;
};

}  // namespace kinecue::detail::machines
