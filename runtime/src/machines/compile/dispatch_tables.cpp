#include "machines/compile/dispatch_tables.hpp"

#include <algorithm>
#include <memory_resource>
#include <utility>
#include <vector>

#include "machines/compile/entry_planner.hpp"

namespace kinecue::detail::machines {
namespace {

/// The most items that a precomputed list or table may have.
std::size_t size_limit_for(const Chart& chart) { return 64 * (chart.states.size() + chart.rows.size()); }

void append_chain(Chart& chart, std::uint32_t& head, std::uint32_t inherited) {
  std::uint32_t* link = &head;
  while (*link != none) link = &chart.rows[*link].next;
  *link = inherited;
}

void chain_rows(Chart& chart) {
  for (auto index = static_cast<std::uint32_t>(chart.rows.size()); index-- > 0;) {
    TransitionRow& row = chart.rows[index];
    ChartState& source = chart.states[row.source];
    std::uint32_t& untimed = row.is_eventless() ? source.first_eventless_row : source.first_event_row;
    row.next = std::exchange(row.def->after ? source.first_timed_row : untimed, index);
    source.polls = source.polls || row.polls;
    chart.polls = chart.polls || row.polls;
    chart.has_eventless = chart.has_eventless || row.is_eventless();
  }
  for (ChartState& state : chart.states) {
    std::uint32_t position = 0;
    for (std::uint32_t row = state.first_timed_row; row != none; row = chart.rows[row].next) {
      chart.rows[row].timed_position = position++;
    }
    if (state.parent == no_state || state.parent == root) continue;
    append_chain(chart, state.first_event_row, chart.states[state.parent].first_event_row);
    append_chain(chart, state.first_eventless_row, chart.states[state.parent].first_eventless_row);
  }
}

void plan_domains_and_entries(Chart& chart) {
  EntryPlanner planner(chart, std::pmr::new_delete_resource());
  std::size_t planned = 0;
  for (TransitionRow& row : chart.rows) {
    const std::span<const StateId> targets = row.targets.of(chart.state_lists);
    const auto is_history = [&](StateId state) { return chart.states[state].is_history(); };
    if (row.source == root || targets.empty() || std::ranges::any_of(targets, is_history)) continue;
    row.domain = chart.domain_of(row.source, targets, row.def->reenter);
    if (planned > size_limit_for(chart)) continue;

    const std::span<const StateId> entries = planner.plan(row.domain, targets, {});
    planned += entries.size();
    if (planner.depends_on_history()) continue;
    const std::size_t first = chart.state_lists.size();
    chart.state_lists.insert(chart.state_lists.end(), entries.begin(), entries.end());
    row.entries = added_since(first, chart.state_lists);
  }
}

void list_waiting_slots(Chart& chart) {
  chart.event_slots.resize(chart.events.size());
  for (const TransitionRow& row : chart.rows) {
    if (row.source == root || row.def->after) continue;
    const ChartState& source = chart.states[row.source];
    const IndexRange slots{source.slot, std::uint32_t{source.slot} + source.slot_count};
    if (row.is_eventless()) chart.eventless_slots.push_back(slots);
    for (const EventClass event : row.events.of(chart.event_lists)) chart.event_slots[event].push_back(slots);
  }
  for (std::vector<IndexRange>& ranges : chart.event_slots) ranges.resize(merge_ranges(ranges));
  chart.eventless_slots.resize(merge_ranges(chart.eventless_slots));
}

void fill_first_rows(Chart& chart) {
  // For each state and class, the first of its own rows that names exactly that class.
  std::vector<std::uint32_t> exact(chart.cell(static_cast<StateId>(chart.states.size()), 0), none);
  for (auto index = static_cast<std::uint32_t>(chart.rows.size()); index-- > 0;) {
    const TransitionRow& row = chart.rows[index];
    for (const EventClass event : row.events.of(chart.event_lists)) exact[chart.cell(row.source, event)] = index;
  }

  chart.first_rows.reserve(exact.size());
  for (StateId state = root; state < chart.state_count(); ++state) {
    const StateId parent = chart.states[state].parent;
    for (EventClass event = 0; event < chart.events.size(); ++event) {
      std::uint32_t first = chart.events.is_stop(event) ? none : exact[chart.cell(state, any_event)];
      for (EventClass pattern = event; pattern != any_event; pattern = chart.events.wider(pattern)) {
        first = std::min(first, exact[chart.cell(state, pattern)]);
      }
      if (first == none && state != root && parent != root) first = chart.first_rows[chart.cell(parent, event)];
      chart.first_rows.push_back(first);
    }
  }
}

}  // namespace

void build_dispatch_tables(Chart& chart) {
  chart.events.find_wider_classes();
  chain_rows(chart);
  plan_domains_and_entries(chart);
  if (chart.has_parallel) list_waiting_slots(chart);

  const std::size_t cells = chart.states.size() * chart.events.size();
  if (cells <= size_limit_for(chart)) fill_first_rows(chart);
}

}  // namespace kinecue::detail::machines
