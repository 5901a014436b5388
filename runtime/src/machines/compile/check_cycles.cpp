// Finds the rows that are certain to go round for ever. It reports nothing where a guard, history or another region
// might break the cycle: the runaway limits catch those that do go round.
#include <algorithm>
#include <memory_resource>
#include <string>
#include <utility>
#include <vector>

#include "machines/compile/chart_checks.hpp"
#include "machines/compile/entry_planner.hpp"

namespace kinecue::detail::machines {
namespace {

class CycleFinder {
 public:
  CycleFinder(const Chart& chart, Report& report)
      : chart_(chart),
        report_(report),
        planner_(chart, std::pmr::new_delete_resource()),
        inner_rows_(chart.states.size()),
        certain_rows_(chart.states.size(), none),
        reported_(chart.def->transitions.size()) {
    for (const TransitionRow& row : chart.rows) {
      if (row.is_eventless() && row.source != root) add_to_ancestors(row);
      has_copied_any_row_ = has_copied_any_row_ || (row.is_eventless() && row.source == root && row.scope != root);
    }
    for (StateId state = 1; state < chart.state_count(); ++state) {
      if (chart.states[state].is_leaf() && !chart.finishes_machine(state)) certain_rows_[state] = certain_row(state);
    }
  }

  // Each leaf has at most one successor, so a walk either ends, joins an earlier walk, or meets itself.
  void report_cycles() {
    std::vector<StateId> walk_of(chart_.states.size(), no_state);
    for (StateId start = 1; start < chart_.state_count(); ++start) {
      std::vector<StateId> path;
      StateId leaf = start;
      for (; leaf != no_state && walk_of[leaf] == no_state; leaf = successor(leaf)) {
        walk_of[leaf] = start;
        path.push_back(leaf);
      }
      if (leaf != no_state && walk_of[leaf] == start) report_cycle({std::ranges::find(path, leaf), path.end()});
    }
  }

 private:
  /// A summary of the rows with no event that come from one state's descendants.
  struct InnerRows {
    bool exist = false;
    /// The first descendant that has such a row which may leave the state.
    StateId first_leaving_source = no_state;
  };

  void add_to_ancestors(const TransitionRow& row) {
    const bool moves = !row.def->to.empty();
    for (StateId outer = chart_.states[row.source].parent; outer != no_state; outer = chart_.states[outer].parent) {
      InnerRows& inner = inner_rows_[outer];
      inner.exist = true;
      const bool stays_inside = row.domain != no_state && chart_.contains(outer, row.domain);
      if (moves && !stays_inside) inner.first_leaving_source = std::min(inner.first_leaving_source, row.source);
    }
  }

  /// The row that fires as soon as this leaf is active, whatever else holds; or `none`.
  std::uint32_t certain_row(StateId leaf) const {
    if (const std::uint32_t first = chart_.states[root].first_eventless_row; first != none) {
      const TransitionRow& any = chart_.rows[first];
      if (!any.is_unconditional() || any.targets.empty()) return none;
      if (any.def->reenter) return first;
      if (!chart_.is_or_contains(chart_.state_lists[any.targets.first], leaf))
        return chart_.has_parallel ? none : first;
      if (has_copied_any_row_) return none;
    }
    const std::uint32_t own = chart_.states[leaf].first_eventless_row;
    return own != none && chart_.rows[own].is_unconditional() && !may_be_preempted(chart_.rows[own], leaf) ? own : none;
  }

  /// Whether a row of another region might fire in its place, or leave the leaf in the same step.
  bool may_be_preempted(const TransitionRow& row, StateId leaf) const {
    for (StateId region = leaf; region != root; region = chart_.states[region].parent) {
      const StateId parent = chart_.states[region].parent;
      if (chart_.states[parent].kind != ChartState::Kind::parallel) continue;
      const InnerRows& inner = inner_rows_[parent];
      if (inner.first_leaving_source < region || (inner.exist && chart_.is_or_contains(row.source, parent)))
        return true;
      // A row without `to` preempts nothing, so a later region can leave as well.
      if (row.targets.empty() && inner.first_leaving_source != no_state) return true;
    }
    return false;
  }

  /// The leaf from which the next certain row fires after this leaf's has; or `no_state`.
  StateId successor(StateId leaf) {
    if (certain_rows_[leaf] == none) return no_state;
    const TransitionRow& row = chart_.rows[certain_rows_[leaf]];
    if (row.targets.empty()) return leaf;
    std::span<const StateId> entries = row.entries.of(chart_.state_lists);
    if (row.source == root) {
      entries = planner_.plan(root, row.targets.of(chart_.state_lists), {});
      if (planner_.depends_on_history()) return no_state;
    }
    const auto next = std::ranges::find_if(entries, [&](StateId state) { return certain_rows_[state] != none; });
    return next != entries.end() ? *next : no_state;
  }

  void report_cycle(const std::vector<StateId>& leaves) {
    const TransitionRow& first = chart_.rows[certain_rows_[leaves.front()]];
    // Several leaves can share a row, and so can the states of one `from`.
    const auto written = static_cast<std::size_t>(first.def - chart_.def->transitions.data());
    if (reported_[written]) return;
    reported_[written] = true;

    constexpr std::size_t most_shown = 8;
    const std::span<const StateId> shown = std::span(leaves).first(std::min(leaves.size(), most_shown));
    std::string route;
    for (const StateId leaf : shown) route += quote(chart_.states[leaf].name.text()) + " -> ";
    if (shown.size() < leaves.size()) route += "... -> ";
    route += quote(chart_.states[leaves.front()].name.text());

    Problem& problem = report_.add(Code::cycle, first.def->place, "this row leads back to itself in no time: " + route,
                                   "give one row of the cycle an 'event', an 'after' or an 'if'");
    for (const StateId leaf : shown.subspan(1)) {
      problem.related.push_back({chart_.rows[certain_rows_[leaf]].def->place, "the cycle goes on here"});
    }
  }

  const Chart& chart_;
  Report& report_;
  EntryPlanner planner_;
  /// These two are by state.
  std::vector<InnerRows> inner_rows_;
  std::vector<std::uint32_t> certain_rows_;
  /// By row as written.
  std::vector<bool> reported_;
  /// One that has no event.
  bool has_copied_any_row_ = false;
};

}  // namespace

void check_instant_cycles(const Chart& chart, Report& report) {
  if (chart.has_eventless) CycleFinder(chart, report).report_cycles();
}

void check_endless_rows(const Chart& chart, Report& report) {
  const TransitionDef* previous = nullptr;
  for (const TransitionRow& row : chart.rows) {
    if (std::exchange(previous, row.def) == row.def || !row.is_eventless() || row.cooldown != none) continue;
    if (!row.def->to.empty() || row.guard.empty()) continue;
    if (chart.reads(row.guard, TermKind::host_guard) || chart.reads(row.guard, TermKind::random)) continue;
    const auto may_end_it = [&](const Action& action) {
      return action.kind == Action::Kind::set || action.kind == Action::Kind::call ||
             (row.polls && action.kind == Action::Kind::complete);
    };
    if (std::ranges::any_of(row.actions.of(chart.actions), may_end_it)) continue;
    report.add(Code::suspicious, row.def->place,
               "once its 'if' holds, this row fires again and again at one tick: it has no 'to', and sets nothing",
               "give it a 'cooldown', an 'event' or a 'to'");
  }
}

}  // namespace kinecue::detail::machines
