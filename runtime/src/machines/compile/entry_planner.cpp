#include "machines/compile/entry_planner.hpp"

#include <algorithm>

namespace kinecue::detail::machines {

std::span<const StateId> EntryPlanner::resolve(std::span<const StateId> targets, std::span<const StateId> history) {
  history_ = history;
  depends_on_history_ = false;
  targets_.clear();
  add_targets(targets);
  return targets_;
}

std::span<const StateId> EntryPlanner::plan(StateId domain, std::span<const StateId> targets,
                                            std::span<const StateId> history) {
  resolve(targets, history);
  entries_.clear();
  add_entries_below(domain, 0, targets_.size());
  return entries_;
}

// A history state leads only to states inside its parent, where no other target lies, so `targets_` stays in order.
void EntryPlanner::add_targets(std::span<const StateId> targets) {
  for (const StateId target : targets) {
    if (chart_.states[target].is_history()) {
      depends_on_history_ = true;
      add_remembered(chart_.states[target]);
    } else {
      targets_.push_back(target);
    }
  }
}

void EntryPlanner::add_remembered(const ChartState& history) {
  const IndexRange saved = chart_.states[history.parent].history_slots;
  if (history_.empty() || history_[saved.first] == no_state) {
    return add_targets(history.initial.of(chart_.state_lists));
  }
  targets_.push_back(history_[saved.first]);
  if (history.kind != ChartState::Kind::deep_history) return;
  for (const StateId state : history_.subspan(saved.first + 1, saved.size() - 1)) {
    if (state == no_state) continue;
    if (chart_.contains(targets_.back(), state)) targets_.pop_back();
    targets_.push_back(state);
  }
}

// `targets_` from `first` up to `last` are the targets that are `state` or lie inside it.
void EntryPlanner::add_entries_below(StateId state, std::size_t first, std::size_t last) {
  const ChartState& parent = chart_.states[state];
  if (parent.is_leaf()) return;
  const std::size_t old_size = targets_.size();
  if (first < last && targets_[first] == state) ++first;
  if (first == last) {
    add_targets(parent.initial.of(chart_.state_lists));
    first = old_size;
    last = targets_.size();
  }

  if (parent.kind == ChartState::Kind::compound) {
    entries_.push_back(chart_.child_towards(state, targets_[first]));
    add_entries_below(entries_.back(), first, last);
  } else {
    for (StateId region = chart_.first_child(state); region != no_state; region = chart_.next_sibling(region)) {
      const std::size_t begin = first;
      while (first < last && targets_[first] < chart_.states[region].end) ++first;
      entries_.push_back(region);
      add_entries_below(region, begin, first);
    }
  }
  targets_.resize(old_size);
}

}  // namespace kinecue::detail::machines
