#include "machines/run/row_choice.hpp"

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "machines/run/evaluation.hpp"

namespace kinecue::detail::machines {
namespace {

bool is_event(Trigger trigger) { return trigger < poll; }

/// A copy's rows apply while it is active, and not to the tweens of a copy in another region.
bool is_in_scope(const StepContext& context, StateId scope) {
  const StateId of_event = context.details.event_scope;
  return scope == root || (context.machine.is_active(scope) &&
                           (context.chart.is_or_contains(of_event, scope) || context.chart.contains(scope, of_event)));
}

/// The slots in which a row may be waiting for the trigger. An event matches the rows of its own class and of each
/// wider one. Usually only one of those has any, and `merged` is not needed.
std::span<const IndexRange> slots_waiting_for(const Chart& chart, Trigger trigger, Vector<IndexRange>& merged) {
  if (!is_event(trigger)) return chart.eventless_slots;
  std::span<const IndexRange> ranges = chart.event_slots[any_event];
  for (EventClass event = trigger; event != any_event; event = chart.events.wider(event)) {
    const std::vector<IndexRange>& more = chart.event_slots[event];
    if (more.empty()) continue;
    if (ranges.empty()) {
      ranges = more;
      continue;
    }
    if (merged.empty()) merged.assign(ranges.begin(), ranges.end());
    merged.insert(merged.end(), more.begin(), more.end());
  }
  return merged.empty() ? ranges : std::span(merged).first(merge_ranges(merged));
}

/// Takes firings in document order, and keeps those that can fire together. Two conflict if they leave a state in
/// common, which they do if one's domain is or contains the other's. The earlier one wins, unless the later one comes
/// from a state inside the earlier one's source.
class ConflictFilter {
 public:
  ConflictFilter(const Chart& chart, Memory& memory) : chart_(chart), firings_(&memory), with_domain_(&memory) {}

  void add(Firing firing) {
    if (firing.domain != no_state) {
      std::size_t kept = with_domain_.size();
      for (; kept > 0; --kept) {
        const Firing& other = firings_[with_domain_[kept - 1]];
        if (!chart_.is_or_contains(firing.domain, other.domain) && !chart_.contains(other.domain, firing.domain)) break;
        if (!chart_.contains(chart_.rows[other.row].source, chart_.rows[firing.row].source)) return;
      }
      for (; with_domain_.size() > kept; with_domain_.pop_back()) firings_[with_domain_.back()].row = none;
      with_domain_.push_back(firings_.size());
    }
    firings_.push_back(firing);
  }

  Vector<Firing> take_winners() {
    std::erase_if(firings_, [](const Firing& firing) { return firing.row == none; });
    return std::move(firings_);
  }

 private:
  const Chart& chart_;
  /// One that has lost a conflict has the row `none`.
  Vector<Firing> firings_;
  /// The indices of the winners that have a domain. Those domains do not overlap and are in document order, so a new
  /// firing can conflict only with the last ones.
  Vector<std::size_t> with_domain_;
};

}  // namespace

std::uint32_t first_enabled_row(const StepContext& context, StateId state, Trigger trigger) {
  const Chart& chart = context.chart;
  const std::uint32_t row =
      is_event(trigger) ? chart.first_match(state, trigger) : chart.states[state].first_eventless_row;
  return row == none ? none : enabled_row_from(context, row, trigger);
}

std::uint32_t enabled_row_from(const StepContext& context, std::uint32_t row, Trigger trigger) {
  const Chart& chart = context.chart;
  for (; row != none; row = chart.rows[row].next) {
    if (is_event(trigger)) row = chart.match_from(row, trigger);
    if (row == none) break;
    const TransitionRow& tried = chart.rows[row];
    const bool is_passed_over = (trigger == poll && !tried.polls) ||
                                context.machine.is_cooling(tried.cooldown, context.core.now) ||
                                !is_in_scope(context, tried.scope);
    if (!is_passed_over && holds(context, tried.guard)) return row;
  }
  return none;
}

Vector<Firing> choose_in_regions(const StepContext& context, StateChanger& states, Trigger trigger,
                                 std::span<const StateId> settled) {
  const Chart& chart = context.chart;
  const std::span<const StateSlot> slots = context.machine.slots();
  Vector<IndexRange> merged(&context.core.memory);
  ConflictFilter filter(chart, context.core.memory);
  // Several leaves can find the same row of an ancestor, which fires once. A state's leaves come one after another, so
  // only the rows of the present leaf's ancestors need to be remembered.
  Vector<std::uint32_t> ancestor_rows(&context.core.memory);
  for (const IndexRange range : slots_waiting_for(chart, trigger, merged)) {
    for (const StateSlot& slot : range.of(slots)) {
      const auto holds_slot = [&](StateId outer) { return chart.contains(outer, slot.state); };
      if (!context.machine.holds_leaf(slot) || std::ranges::any_of(settled, holds_slot)) continue;
      const std::uint32_t row = first_enabled_row(context, slot.state, trigger);
      if (row == none) continue;
      if (chart.rows[row].source != slot.state) {
        const auto lies_in_source = [&](StateId inner) { return chart.contains(chart.rows[row].source, inner); };
        if (std::ranges::any_of(settled, lies_in_source)) continue;
        std::erase_if(ancestor_rows,
                      [&](std::uint32_t earlier) { return !chart.contains(chart.rows[earlier].source, slot.state); });
        if (std::ranges::find(ancestor_rows, row) != ancestor_rows.end()) continue;
        ancestor_rows.push_back(row);
      }
      filter.add(states.firing_of(row));
    }
  }
  return filter.take_winners();
}

}  // namespace kinecue::detail::machines
