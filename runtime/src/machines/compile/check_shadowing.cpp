// Finds the rows that can never fire, because a row with no guard always takes their events first.
#include <algorithm>
#include <vector>

#include "core/random.hpp"
#include "machines/compile/chart_checks.hpp"

namespace kinecue::detail::machines {
namespace {

/// Give it the rows in table order: `shadow_of` looks among those added before.
class ShadowFinder {
 public:
  explicit ShadowFinder(const Chart& chart)
      : chart_(chart),
        first_move_(chart.events.size(), none),
        first_narrower_move_(chart.events.size(), none),
        eventless_rows_(chart.states.size(), none),
        soonest_exit_(chart.states.size(), none) {
    for (std::uint32_t row = chart.states[root].first_event_row; row != none; row = chart.rows[row].next) {
      if (!chart.rows[row].def->to.empty()) add_moving_any_row(row);
    }
  }

  /// A row that always fires in its place, or `none`.
  std::uint32_t shadow_of(const TransitionRow& row) const {
    if (row.faulty || row.scope != root) return none;
    if (row.is_eventless()) return eventless_rows_[row.source];
    if (row.def->after) {
      const std::uint32_t exit = soonest_exit_[row.source];
      const bool is_later = exit != none && row.after.expression.empty() && ticks_of(exit) <= row.after.ticks;
      return is_later ? exit : none;
    }
    std::uint32_t shadow = none;
    for (const EventClass event : row.events.of(chart_.event_lists)) {
      shadow = own_row_shadowing(row.source, event);
      if (shadow == none && row.source != root) shadow = any_row_shadowing(row.source, event);
      if (shadow == none) break;
    }
    return shadow;
  }

  void add(std::uint32_t index) {
    const TransitionRow& row = chart_.rows[index];
    if (!row.is_unconditional() || (row.source == root && row.targets.empty())) return;
    for (const EventClass event : row.events.of(chart_.event_lists))
      event_rows_.insert(derive(row.source, event), index);
    if (row.is_eventless()) eventless_rows_[row.source] = std::min(eventless_rows_[row.source], index);

    const bool leaves = row.domain != no_state && row.domain != row.source;
    std::uint32_t& exit = soonest_exit_[row.source];
    if (row.def->after && row.after.expression.empty() && leaves &&
        (exit == none || row.after.ticks < ticks_of(exit))) {
      exit = index;
    }
  }

 private:
  Ticks ticks_of(std::uint32_t row) const { return chart_.rows[row].after.ticks; }

  template <class Visit>
  void for_class_and_wider(EventClass event, const Visit& visit) const {
    for (EventClass wide = event; wide != any_event; wide = chart_.events.wider(wide)) visit(wide);
    if (!chart_.events.is_stop(event)) visit(any_event);
  }

  void add_moving_any_row(std::uint32_t row) {
    for (const EventClass event : chart_.rows[row].events.of(chart_.event_lists)) {
      first_move_[event] = std::min(first_move_[event], row);
      for_class_and_wider(
          event, [&](EventClass wide) { first_narrower_move_[wide] = std::min(first_narrower_move_[wide], row); });
    }
  }

  std::uint32_t own_row_shadowing(StateId state, EventClass event) const {
    std::uint32_t first = none;
    for_class_and_wider(event,
                        [&](EventClass wide) { first = std::min(first, event_rows_.find(derive(state, wide))); });
    return first;
  }

  /// An `any` row that takes the machine elsewhere on every such event while the state is active. It must be the first
  /// `any` row with a `to` for those events: an earlier one whose target is active would keep it from being tried.
  std::uint32_t any_row_shadowing(StateId state, EventClass event) const {
    std::uint32_t first = none;
    for_class_and_wider(event, [&](EventClass wide) { first = std::min(first, first_move_[wide]); });
    if (first == none || first > first_narrower_move_[event]) return none;
    const TransitionRow& any = chart_.rows[first];
    if (!any.is_unconditional()) return none;
    return any.def->reenter || !chart_.are_compatible(chart_.state_lists[any.targets.first], state) ? first : none;
  }

  const Chart& chart_;
  /// By event class, the first `any` row with a `to` that names it; and the first that names it or a narrower one.
  std::vector<std::uint32_t> first_move_;
  std::vector<std::uint32_t> first_narrower_move_;
  /// Among the rows added that have no guard: the first for each state and event class; for each state, the first with
  /// no event; and for each state, the one that leaves it after the shortest fixed time.
  NameMap event_rows_;
  std::vector<std::uint32_t> eventless_rows_;
  std::vector<std::uint32_t> soonest_exit_;
};

void report_shadow(const TransitionRow& row, const TransitionRow& shadow, Report& report) {
  const bool by_any = shadow.source == root && row.source != root;
  report
      .add(Code::shadowed_row, row.def->place,
           by_any ? "this row never fires: an 'any' row is tried before it and always moves"
                  : "this row never fires: an earlier row always fires first",
           by_any || row.def->after ? "give the other row an 'if', or remove this one"
                                    : "move this row above the other, or give the other an 'if'")
      .related.push_back({shadow.def->place, "this one fires instead"});
}

}  // namespace

void check_shadowed_rows(const Chart& chart, Report& report) {
  ShadowFinder shadows(chart);
  // A row with several states in `from` is reported only if it is shadowed in all of them.
  for (std::uint32_t first = 0, end = 0; first < chart.rows.size(); first = end) {
    const TransitionRow& row = chart.rows[first];
    while (end < chart.rows.size() && chart.rows[end].def == row.def) ++end;
    const std::span<const TransitionRow> copies = IndexRange{first, end}.of(chart.rows);
    if (copies.size() == row.def->from.size() &&
        std::ranges::all_of(copies, [&](const TransitionRow& copy) { return shadows.shadow_of(copy) != none; })) {
      const TransitionRow& shadow = chart.rows[shadows.shadow_of(row)];
      if (shadow.def->layer <= row.def->layer) report_shadow(row, shadow, report);
    }
    for (std::uint32_t index = first; index < end; ++index) shadows.add(index);
  }
}

}  // namespace kinecue::detail::machines
