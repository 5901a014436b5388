#include "machines/compile/chart.hpp"

#include <algorithm>

namespace kinecue::detail::machines {

StateId Chart::child_from(StateId parent, StateId first) const {
  for (StateId child = first; child < states[parent].end; child = states[child].end) {
    if (!states[child].is_history()) return child;
  }
  return no_state;
}

StateId Chart::child_towards(StateId outer, StateId inner) const {
  while (states[inner].parent != outer) inner = states[inner].parent;
  return inner;
}

StateId Chart::scope_of(StateId state) const {
  StateId outer = states[state].parent;
  while (outer != root && states[outer].def->use.empty()) outer = states[outer].parent;
  return outer;
}

bool Chart::are_compatible(StateId one, StateId other) const {
  StateId common = one;
  while (!is_or_contains(common, other)) common = states[common].parent;
  return common == one || common == other || states[common].kind == ChartState::Kind::parallel;
}

bool Chart::finishes_machine(StateId state) const {
  return states[state].kind == ChartState::Kind::final && states[state].parent == root &&
         states[root].kind != ChartState::Kind::parallel;
}

StateId Chart::domain_of(StateId source, std::span<const StateId> targets, bool reenter) const {
  const auto can_hold_them = [&](StateId state) {
    return states[state].kind == ChartState::Kind::compound && contains(state, targets.front()) &&
           contains(state, targets.back());
  };
  if (!reenter && can_hold_them(source)) return source;
  StateId domain = states[source].parent;
  while (domain != root && !can_hold_them(domain)) domain = states[domain].parent;
  return domain;
}

std::uint32_t Chart::match_from(std::uint32_t row, EventClass event) const {
  const auto takes_it = [&](EventClass pattern) { return events.matches(pattern, event); };
  while (row != none && std::ranges::none_of(rows[row].events.of(event_lists), takes_it)) row = rows[row].next;
  return row;
}

std::size_t merge_ranges(std::span<IndexRange> ranges) {
  std::ranges::sort(ranges, {}, &IndexRange::first);
  std::size_t count = 0;
  for (const IndexRange range : ranges) {
    if (count == 0 || range.first > ranges[count - 1].last) {
      ranges[count++] = range;
    } else {
      ranges[count - 1].last = std::max(ranges[count - 1].last, range.last);
    }
  }
  return count;
}

}  // namespace kinecue::detail::machines
