// Finds the states that nothing leads to. A row counts even if its own state is unreachable, so that one mistake gets
// one warning.
#include <utility>
#include <vector>

#include "machines/compile/chart_checks.hpp"

namespace kinecue::detail::machines {
namespace {

class Reachability {
 public:
  explicit Reachability(const Chart& chart) : chart_(chart), marks_(chart.states.size()) {
    marks_[root].reached = true;
    enter_by_default(root);
    for (const TransitionRow& row : chart.rows) {
      for (const StateId target : row.targets.of(chart.state_lists))
        mark_path(row.source == root ? row.scope : row.source, target);
    }
    for (StateId state = root; state < chart.state_count(); ++state) {
      const StateDef& def = *chart.states[state].def;
      if (!def.initial.empty() || !def.history_default.empty()) enter_by_default(state);
    }
  }

  bool is_reached(StateId state) const { return marks_[state].reached; }

 private:
  struct Marks {
    bool reached = false;
    bool entered_by_default = false;
    bool regions_entered = false;
    bool children_resumed = false;
  };

  /// Marks the states that are entered on the way from `from` to `target`.
  void mark_path(StateId from, StateId target) {
    for (StateId state = target; !chart_.is_or_contains(state, from); state = chart_.states[state].parent) {
      marks_[state].reached = true;
      enter_regions(chart_.states[state].parent);
    }
    enter_by_default(target);
  }

  void enter_regions(StateId state) {
    if (chart_.states[state].kind != ChartState::Kind::parallel) return;
    if (std::exchange(marks_[state].regions_entered, true)) return;
    for (StateId region = chart_.first_child(state); region != no_state; region = chart_.next_sibling(region)) {
      marks_[region].reached = true;
      enter_by_default(region);
    }
  }

  void enter_by_default(StateId id) {
    if (std::exchange(marks_[id].entered_by_default, true)) return;
    const ChartState& state = chart_.states[id];
    for (const StateId target : state.initial.of(chart_.state_lists)) {
      mark_path(state.is_history() ? state.parent : id, target);
    }
    if (state.kind == ChartState::Kind::history) resume_children(state.parent);
  }

  /// A shallow history makes the default entry of whichever child it remembers.
  void resume_children(StateId parent) {
    if (std::exchange(marks_[parent].children_resumed, true)) return;
    for (StateId child = chart_.first_child(parent); child != no_state; child = chart_.next_sibling(child)) {
      enter_by_default(child);
    }
  }

  const Chart& chart_;
  std::vector<Marks> marks_;
};

}  // namespace

void check_reachability(const Chart& chart, Report& report) {
  if (chart.rows.empty() || chart.rows.front().scope != root) return;
  const Reachability reachability(chart);
  for (StateId id = 1; id < chart.state_count();) {
    const ChartState& state = chart.states[id];
    if (reachability.is_reached(id) || is_copied(state.name.text())) {
      ++id;
      continue;
    }
    report.add(Code::unreachable_state, state.def->name.place,
               "no row, 'initial' or 'default' leads to the state " + quote(state.name.text()),
               "add a row with 'to: " + state.def->name.text + "', or remove the state");
    id = state.end;
  }
}

}  // namespace kinecue::detail::machines
