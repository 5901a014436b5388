#include "machines/compile/state_tree.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "machines/compile/chart_hash.hpp"

namespace kinecue::detail::machines {
namespace {

using Kind = ChartState::Kind;

bool is_history(const StateDef& state) {
  switch (state.type) {
    case StateType::history:
    case StateType::deep_history:
      return true;
    case StateType::normal:
    case StateType::parallel:
    case StateType::final:
      break;
  }
  return false;
}

std::size_t count_descendants(const StateDef& state) {
  std::size_t count = state.states.size();
  for (const StateDef& child : state.states) count += count_descendants(child);
  return count;
}

Kind kind_of(const StateDef& state) {
  const bool has_children = !std::ranges::all_of(state.states, is_history);
  switch (state.type) {
    case StateType::normal:
      break;
    case StateType::parallel:
      return has_children ? Kind::parallel : Kind::leaf;
    case StateType::final:
      return has_children ? Kind::compound : Kind::final;
    case StateType::history:
      return Kind::history;
    case StateType::deep_history:
      return Kind::deep_history;
  }
  return has_children ? Kind::compound : Kind::leaf;
}

struct NamedTarget {
  StateId state;
  /// The top of the subtree in which it chooses the states: itself, or for a history state its parent.
  StateId subtree;
  const Word* word;
};

// Sorts the targets into document order. It is then enough to compare neighbours, because the nearest common ancestor
// of any two targets is also that of some two neighbours.
bool check_regions(const Chart& chart, std::vector<NamedTarget>& targets, Report& report) {
  std::ranges::stable_sort(targets, {}, &NamedTarget::subtree);
  const auto clash = std::ranges::adjacent_find(targets, [&](const NamedTarget& one, const NamedTarget& next) {
    return chart.is_or_contains(one.subtree, next.subtree) || !chart.are_compatible(one.subtree, next.subtree);
  });
  if (clash == targets.end()) return true;
  const Word* earlier = std::min(clash[0].word, clash[1].word);
  const Word* later = std::max(clash[0].word, clash[1].word);
  report.add(Code::conflict, later->place,
             quote(earlier->text) + " and " + quote(later->text) + " cannot be entered together",
             "several states must lie in different regions of a parallel state");
  return false;
}

}  // namespace

bool fits_state_limit(const MachineDef& machine, Report& report) {
  const std::size_t count = count_descendants(machine.root);
  if (count <= most_states) return true;
  report.add(Code::limit, machine.root.name.place,
             "the machine " + quote(machine.root.name.text) + " has " + std::to_string(count) +
                 " states, and the limit is 10,000",
             "split it into several machines");
  return false;
}

StateTree::StateTree(const MachineDef& machine, bool incomplete, Chart& chart, Report& report)
    : chart_(chart), report_(report), names_("state", incomplete || (machine.broken && machine.root.states.empty())) {
  const std::size_t errors = report.errors();
  chart.def = &machine;
  chart.name = machine.root.name.text;
  chart.hash = hash_of(machine);

  const std::size_t count = count_descendants(machine.root);
  chart.states.reserve(count + 1);
  chart.state_ids.reserve(count);
  names_.reserve(count);
  add_state(machine.root, no_state);
  chart.slot_count = chart.states[root].slot_count;
  if (machine.root.states.empty() && !machine.broken) {
    report.add(Code::missing_key, machine.root.name.place,
               "the machine " + quote(chart.name.text()) + " has no states");
  }

  const auto size = static_cast<StateId>(chart.states.size());
  for (StateId id = root; id < size; ++id) {
    assign_child_slots(id);
    if (!chart.states[id].is_history()) add_initial(id);
  }
  // A history state with no `default` may take that of a sibling, so the written ones are added first.
  for (StateId id = 1; id < size; ++id) {
    if (chart.states[id].is_history()) add_history_default(id);
  }
  for (StateId id = 1; id < size; ++id) {
    ChartState& state = chart.states[id];
    if (state.is_history() && state.initial.empty()) state.initial = implied_history_default(id);
  }
  is_valid_ = report.errors() == errors && !machine.broken;
}

void StateTree::add_state(const StateDef& def, StateId parent) {
  const auto id = static_cast<StateId>(chart_.states.size());
  ChartState& state = chart_.states.emplace_back();
  state.name = def.name.text;
  state.def = &def;
  state.kind = kind_of(def);
  state.parent = parent;
  if (id != root) {
    names_are_unique_ = names_.define(def.name, id, report_) && names_are_unique_;
    chart_.state_ids.insert(state.name.hash(), id);
    const std::string_view name = def.name.text;
    if (is_copied(name)) chart_.copied_state_ids.insert(Name(name.substr(name.rfind(copy_separator) + 1)).hash(), id);
    if (!def.use.empty()) chart_.copied_state_ids.insert(Name(def.use.text).hash(), id);
  }
  if (!def.states.empty()) state.done_event = chart_.done_event_texts.emplace_front("done.state." + def.name.text);
  chart_.has_copies = chart_.has_copies || !def.use.empty();
  chart_.has_parallel = chart_.has_parallel || state.kind == Kind::parallel;

  for (const StateDef& child : def.states) add_state(child, id);
  chart_.states[id].end = static_cast<StateId>(chart_.states.size());
  count_slots(id);
}

void StateTree::count_slots(StateId id) {
  ChartState& state = chart_.states[id];
  std::uint32_t below = 0;
  bool has_history = false;
  bool has_deep_history = false;
  for (auto child = static_cast<StateId>(id + 1); child < state.end; child = chart_.states[child].end) {
    const ChartState& inner = chart_.states[child];
    has_history = has_history || inner.is_history();
    has_deep_history = has_deep_history || inner.kind == Kind::deep_history;
    if (inner.is_history()) continue;
    below = state.kind == Kind::parallel ? below + inner.slot_count : std::max<std::uint32_t>(below, inner.slot_count);
  }
  state.slot_count = static_cast<std::uint16_t>(1 + below);
  if (!has_history || below == 0) return;
  state.history_slots = {chart_.history_size, chart_.history_size + (has_deep_history ? below : 1)};
  chart_.history_size = state.history_slots.last;
}

// A history state is left with slot 0. That always holds the root, so a history state never counts as active.
void StateTree::assign_child_slots(StateId id) {
  const ChartState& state = chart_.states[id];
  auto slot = static_cast<std::uint16_t>(state.slot + 1);
  for (StateId child = chart_.first_child(id); child != no_state; child = chart_.next_sibling(child)) {
    chart_.states[child].slot = slot;
    if (state.kind == Kind::parallel) slot = static_cast<std::uint16_t>(slot + chart_.states[child].slot_count);
  }
}

void StateTree::add_initial(StateId id) {
  ChartState& state = chart_.states[id];
  state.initial = add_targets(state.def->initial, id);
  if (state.initial.empty()) state.initial = add_single_target(chart_.first_child(id));
}

void StateTree::add_history_default(StateId id) {
  ChartState& history = chart_.states[id];
  if (chart_.states[history.parent].is_leaf() && !chart_.def->broken) {
    report_.add(Code::conflict, history.def->name.place,
                "the history state " + quote(history.name.text()) + " has no other state beside it to remember",
                "put it among the states whose history it keeps");
  }
  const IndexRange targets = add_targets(history.def->history_default, history.parent);
  if (targets.empty()) return;
  const ChartState& first = chart_.states[chart_.state_lists[targets.first]];
  if (first.is_history() && first.parent == history.parent) {
    report_.add(Code::conflict, history.def->history_default.front().place,
                "the default of " + quote(history.name.text()) + " cannot be a history state of the same parent",
                "name the state to enter while there is no memory");
    return;
  }
  history.initial = targets;
}

IndexRange StateTree::implied_history_default(StateId id) {
  const StateId parent = chart_.states[id].parent;
  const IndexRange initial = chart_.states[parent].initial;
  if (initial.empty()) return {};
  const ChartState& first = chart_.states[chart_.state_lists[initial.first]];
  if (!first.is_history() || first.parent != parent) return initial;
  return first.initial.empty() ? add_single_target(chart_.first_child(parent)) : first.initial;
}

IndexRange StateTree::add_single_target(StateId state) {
  const std::size_t first = chart_.state_lists.size();
  if (state != no_state) chart_.state_lists.push_back(state);
  return added_since(first, chart_.state_lists);
}

StateId StateTree::resolve(const Word& name) {
  const StateId meant = chart_.find_state(name.text) == no_state ? chart_.find_copied_state(name.text) : no_state;
  if (meant == no_state) return static_cast<StateId>(names_.resolve(name, report_));
  report_.add(Code::unknown_name, name.place, "there is no state named " + quote(name.text),
              did_you_mean(chart_.states[meant].name.text()));
  return no_state;
}

IndexRange StateTree::add_targets(std::span<const Word> words, StateId within) {
  std::vector<NamedTarget> targets;
  for (const Word& word : words) {
    const StateId id = word.empty() ? no_state : resolve(word);
    if (id == no_state) continue;
    if (chart_.contains(within, id)) {
      targets.push_back({id, chart_.states[id].is_history() ? chart_.states[id].parent : id, &word});
    } else if (names_are_unique_) {
      report_.add(Code::conflict, word.place,
                  "the state " + quote(word.text) + " does not lie inside " + quote(chart_.states[within].name.text()),
                  "'initial' names a state's own descendants, and 'default' those of the history state's parent");
    }
  }
  if (targets.size() != words.size()) return {};
  if (targets.size() > 1 && !(names_are_unique_ && check_regions(chart_, targets, report_))) return {};

  const std::size_t first = chart_.state_lists.size();
  for (const NamedTarget& target : targets) chart_.state_lists.push_back(target.state);
  return added_since(first, chart_.state_lists);
}

}  // namespace kinecue::detail::machines
