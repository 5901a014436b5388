#include "machines/compile/chart_table.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <tuple>

#include "core/random.hpp"
#include "defs/catalog.hpp"
#include "defs/definitions.hpp"
#include "defs/foreign_names.hpp"
#include "machines/compile/action_compiler.hpp"
#include "machines/compile/chart_checks.hpp"
#include "machines/compile/chart_hash.hpp"
#include "machines/compile/dispatch_tables.hpp"
#include "machines/compile/expansion.hpp"
#include "machines/compile/route_table.hpp"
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
        errors_at_start_(report.errors()),
        tree_(machine, project.incomplete, chart, report),
        actions_(project, tree_.names(), chart, report) {}

  void compile() {
    for (ChartState& state : chart_.states) {
      state.enter = actions_.compile_entry(*state.def);
      state.owned = actions_.compile(state.def->play, state.def->spawn);
      state.exit = actions_.compile(state.def->exit);
    }
    chart_.rows.reserve(chart_.def->transitions.size());
    for (const TransitionDef& transition : chart_.def->transitions) add_rows(transition);
    if (!tree_.is_valid()) return;

    if (chart_.def->events) chart_.declared = DeclaredEvents(*chart_.def->events);
    build_dispatch_tables(chart_);
    if (report_.errors() == errors_at_start_) build_routes(chart_);
    if (all_states_found_) {
      check_instant_cycles(chart_, report_);
      check_reachability(chart_, report_);
    }
    check_endless_rows(chart_, report_);
    check_shadowed_rows(chart_, report_);
    check_events(chart_, project_, report_);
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
      return tree_.resolve(from);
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
    if (def.cooldown) add_cooldown(row);
    if (!def.copied_into.empty()) row.scope = chart_.find_state(def.copied_into);
    if (row.is_eventless() && !chart_.def->broken) {
      row.polls = chart_.reads(row.guard, TermKind::host_guard) || chart_.reads(row.guard, TermKind::property) ||
                  chart_.reads(row.guard, TermKind::is_alive);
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

  void add_cooldown(TransitionRow& row) {
    const DelayDef& written = *row.def->cooldown;
    if (written.expression.empty() && written.ticks == 0) return;
    // Rows that have the same key are told apart by their order.
    const std::uint64_t key = cooldown_key_of(*row.def);
    if (key_ids_.insert(key, size_of(key_counts_)) == none) key_counts_.push_back(0);
    row.cooldown = size_of(chart_.cooldowns);
    chart_.cooldowns.push_back(
        {actions_.compile(written), derive(key, key_counts_[key_ids_.find(key)]++), row.is_eventless()});
    chart_.cooldown_ids.insert(chart_.cooldowns.back().key, row.cooldown);
  }

  const ProjectView& project_;
  Chart& chart_;
  Report& report_;
  std::size_t errors_at_start_;
  StateTree tree_;
  ActionCompiler actions_;
  /// Whether every `from` and `to` so far names states that it may.
  bool all_states_found_ = true;
  /// How many cooldowns so far have each key.
  NameMap key_ids_;
  std::vector<std::uint64_t> key_counts_;
};

/// A mistake in a used machine is found again in each copy, at the same place. This lets only the first through.
class RepeatFilter {
 public:
  explicit RepeatFilter(Report& report) : report_(report), noted_(report.problems().size()) {}

  /// Takes what was found in one machine that has copies.
  void pass_on(const Report& found) {
    for (; noted_ < report_.problems().size(); ++noted_) earlier_.insert(key_of(report_.problems()[noted_]));
    // One place may have several mistakes. Those in an expression differ in their part, and those at a `use` in
    // their message.
    std::set<std::tuple<Key, std::string_view>> own;
    for (const Problem& problem : found.problems()) {
      const std::string_view detail = problem.value_text != nullptr ? problem.part : problem.message;
      const std::string_view short_name = detail.substr(detail.rfind(copy_separator) + 1);
      if (earlier_.contains(key_of(problem)) || !own.emplace(key_of(problem), short_name).second) continue;
      report_.add(problem.code, problem.place, {}) = problem;
    }
    if (found.errors() > 0 && report_.errors() == 0) report_.add_silent_error();
  }

 private:
  using Key = std::tuple<Code, std::uint32_t, std::uint32_t>;

  static Key key_of(const Problem& problem) { return {problem.code, problem.place.file, problem.place.offset}; }

  Report& report_;
  std::size_t noted_;
  std::set<Key> earlier_;
};

}  // namespace
}  // namespace machines

ChartTable::ChartTable(const Definitions& definitions, const Catalog& catalog, const PropertyTable& properties,
                       const TweenTable& tweens, Report& report)
    : catalog_(&catalog), charts_(definitions.machines.size()) {
  const Scope property_names = properties.scope(definitions.incomplete);
  machines::Expansion expansion(definitions, catalog, expanded_, report);
  machines::RepeatFilter filter(report);
  for (const std::uint32_t index : expansion.order()) {
    Report with_copies;
    const machines::Expansion::Expanded& machine = expansion.expand(index, with_copies);
    Report& found = machine.has_uses ? with_copies : report;
    const bool incomplete = definitions.incomplete || machine.lacks_copy;
    const machines::ProjectView project{definitions, catalog, properties, property_names, tweens, incomplete};
    if (machines::fits_state_limit(*machine.def, found)) {
      machines::ChartCompiler(*machine.def, project, charts_[index], found).compile();
    }
    if (machine.has_uses) filter.pass_on(with_copies);
  }
}

const machines::Chart* ChartTable::find(Name machine) const {
  const std::uint32_t index = catalog_->machines.find(machine);
  return index != none ? &charts_[index] : nullptr;
}

bool ChartTable::has_host_action(Name action) const { return catalog_->host_actions.find(action) != none; }
bool ChartTable::has_host_guard(Name guard) const { return catalog_->host_guards.find(guard) != none; }

}  // namespace kinecue::detail
