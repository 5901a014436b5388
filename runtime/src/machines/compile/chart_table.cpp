#include "machines/compile/chart_table.hpp"

#include <algorithm>

#include "defs/catalog.hpp"
#include "defs/definitions.hpp"
#include "defs/foreign_names.hpp"
#include "machines/compile/action_compiler.hpp"
#include "machines/compile/chart_checks.hpp"
#include "machines/compile/chart_hash.hpp"
#include "machines/compile/dispatch_tables.hpp"
#include "machines/compile/state_tree.hpp"

namespace kinecue::detail {
namespace machines {
namespace {

class ChartCompiler {
 public:
  ChartCompiler(const MachineDef& machine, const ProjectView& project, Chart& chart, Report& report)
      : project_(project),
        chart_(chart),
        report_(report),
        tree_(machine, project.incomplete, chart, report),
        actions_(project, tree_.names(), chart, report) {}

  void compile() {
    for (ChartState& state : chart_.states) {
      state.enter = actions_.compile(state.def->enter);
      state.owned = actions_.compile(state.def->play, state.def->spawn);
      state.exit = actions_.compile(state.def->exit);
    }
    chart_.rows.reserve(chart_.def->transitions.size());
    for (const TransitionDef& transition : chart_.def->transitions) add_rows(transition);
    if (!tree_.is_valid()) return;

    build_dispatch_tables(chart_);
    if (all_states_found_) {
      check_instant_cycles(chart_, report_);
      check_reachability(chart_, report_);
    }
    check_shadowed_rows(chart_, report_);
    check_dead_events(chart_, project_, report_);
    check_piling_up(chart_, project_, report_);
  }

 private:
  void add_rows(const TransitionDef& def) {
    TransitionRow row = compile_row(def);
    for (const Word& from : def.from) {
      if (from.empty()) continue;
      row.source = resolve_source(from);
      if (row.source != no_state && check_source(row.source, from)) {
        chart_.rows.push_back(row);
      } else {
        all_states_found_ = false;
      }
    }
  }

  StateId resolve_source(const Word& from) {
    if (from.text == "any") return root;
    if (tree_.names().find(from.text) != none || project_.incomplete || !means_any_state(from.text)) {
      return static_cast<StateId>(tree_.names().resolve(from, report_));
    }
    report_.add(Code::unknown_name, from.place, "there is no state named " + quote(from.text),
                "for every state, write 'from: any'");
    return no_state;
  }

  bool check_source(StateId state, const Word& from) {
    if (!chart_.states[state].is_history()) return true;
    report_.add(Code::conflict, from.place,
                "no row can come from " + quote(from.text) + ": a history state is never active",
                "its 'default' says where it leads before it has a memory");
    return false;
  }

  TransitionRow compile_row(const TransitionDef& def) {
    const std::size_t errors = report_.errors();
    TransitionRow row;
    row.def = &def;
    const std::size_t first_event = chart_.event_lists.size();
    for (const Word& event : def.events) chart_.event_lists.push_back(chart_.events.add(event.text));
    row.events = added_since(first_event, chart_.event_lists);
    if (def.after) {
      row.after = actions_.compile(*def.after);
      row.after_hash = hash_of(*def.after);
    }

    row.guard = actions_.compile(def.guard, expressions::Type::boolean);
    if (row.is_eventless() && !chart_.def->broken) {
      row.polls = chart_.reads(row.guard, TermKind::host_guard);
      if (chart_.reads(row.guard, TermKind::time_in)) {
        report_.add(Code::expression, def.guard.place,
                    "'time_in' needs a row with 'event' or 'after': the passing of time does not check this one",
                    "write 'after' to leave a state after a time");
      }
    }

    row.targets = tree_.add_targets(def.to, root);
    all_states_found_ = all_states_found_ && row.targets.size() == def.to.size();
    row.faulty = report_.errors() != errors;
    row.actions = actions_.compile(def.actions);
    return row;
  }

  const ProjectView& project_;
  Chart& chart_;
  Report& report_;
  StateTree tree_;
  ActionCompiler actions_;
  /// Whether every `from` and `to` so far names states that it may.
  bool all_states_found_ = true;
};

}  // namespace
}  // namespace machines

ChartTable::ChartTable(const Definitions& definitions, const Catalog& catalog, const TweenTable& tweens, Report& report)
    : catalog_(&catalog), charts_(definitions.machines.size()) {
  const machines::ProjectView project{definitions, catalog, tweens, definitions.incomplete};
  for (std::size_t index = 0; index < charts_.size(); ++index) {
    const MachineDef& machine = definitions.machines[index];
    if (machines::fits_state_limit(machine, report)) {
      machines::ChartCompiler(machine, project, charts_[index], report).compile();
    }
  }
}

const machines::Chart* ChartTable::find(Name machine) const {
  const std::uint32_t index = catalog_->machines.find(machine);
  return index != none ? &charts_[index] : nullptr;
}

bool ChartTable::has_host_action(Name action) const { return catalog_->host_actions.find(action) != none; }
bool ChartTable::has_host_guard(Name guard) const { return catalog_->host_guards.find(guard) != none; }

}  // namespace kinecue::detail
