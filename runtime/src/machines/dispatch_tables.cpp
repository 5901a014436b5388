#include "machines/dispatch_tables.hpp"

#include <algorithm>
#include <limits>
#include <memory_resource>
#include <utility>
#include <vector>

#include "machines/entry_planner.hpp"

namespace kinecue::detail::machines {
namespace {

/// The most items that a precomputed list or table may have.
std::size_t budget_of(const Chart& chart) { return 64 * (chart.states.size() + chart.rows.size()); }

/// Past this a table of shortcuts would no longer stay in the cache, and would gain nothing.
constexpr std::size_t most_shortcuts = 1 << 14;

void inherit_chain(Chart& chart, std::uint32_t& head, std::uint32_t inherited) {
  std::uint32_t* link = &head;
  while (*link != none) link = &chart.rows[*link].next;
  *link = inherited;
}

void chain_rows(Chart& chart) {
  for (auto index = static_cast<std::uint32_t>(chart.rows.size()); index-- > 0;) {
    Row& row = chart.rows[index];
    ChartState& source = chart.states[row.source];
    std::uint32_t& untimed = row.is_eventless() ? source.first_eventless : source.first_evented;
    row.next = std::exchange(row.def->after ? source.first_timed : untimed, index);
    source.polls = source.polls || row.polls;
    chart.polls = chart.polls || row.polls;
    chart.has_eventless = chart.has_eventless || row.is_eventless();
  }
  for (ChartState& state : chart.states) {
    if (state.parent == no_state || state.parent == root) continue;
    inherit_chain(chart, state.first_evented, chart.states[state.parent].first_evented);
    inherit_chain(chart, state.first_eventless, chart.states[state.parent].first_eventless);
  }
}

void plan_rows(Chart& chart) {
  EntryPlanner planner(chart, std::pmr::new_delete_resource());
  std::size_t planned = 0;
  for (Row& row : chart.rows) {
    const std::span<const StateId> targets = row.targets.of(chart.state_lists);
    const auto is_history = [&](StateId state) { return chart.states[state].is_history(); };
    if (row.source == root || targets.empty() || std::ranges::any_of(targets, is_history)) continue;
    row.domain = chart.domain_of(row.source, targets, row.def->reenter);
    if (planned > budget_of(chart)) continue;

    const std::span<const StateId> entries = planner.plan(row.domain, targets, {});
    planned += entries.size();
    if (planner.met_history()) continue;
    const std::size_t first = chart.state_lists.size();
    chart.state_lists.insert(chart.state_lists.end(), entries.begin(), entries.end());
    row.entries = Range::since(first, chart.state_lists);
  }
}

void fill_first_rows(Chart& chart) {
  std::vector<std::uint32_t> exact(chart.cell(static_cast<StateId>(chart.states.size()), 0), none);
  for (auto index = static_cast<std::uint32_t>(chart.rows.size()); index-- > 0;) {
    const Row& row = chart.rows[index];
    for (const EventClass event : row.events.of(chart.event_lists)) exact[chart.cell(row.source, event)] = index;
  }

  chart.first_rows.reserve(exact.size());
  for (StateId state = root; state < chart.states.size(); ++state) {
    const StateId parent = chart.states[state].parent;
    for (EventClass event = 0; event < chart.events.size(); ++event) {
      std::uint32_t first = exact[chart.cell(state, any_event)];
      for (EventClass pattern = event; pattern != any_event; pattern = chart.events.wider(pattern)) {
        first = std::min(first, exact[chart.cell(state, pattern)]);
      }
      if (first == none && state != root && parent != root) first = chart.first_rows[chart.cell(parent, event)];
      chart.first_rows.push_back(first);
    }
  }
}

class ShortcutMaker {
 public:
  explicit ShortcutMaker(Chart& chart) : chart_(chart) {}

  Shortcut make(StateId leaf, EventClass event) {
    const ChartState& state = chart_.states[leaf];
    if (state.kind != ChartState::Kind::leaf || state.first_eventless != none) return {};
    if (chart_.first_match(root, event) != none) return {};
    const std::uint32_t index = chart_.first_match(leaf, event);
    if (index == none) return {.leaf = leaf};

    const std::size_t additions = first_addition_ = chart_.additions.size();
    const std::size_t placements = chart_.placements.size();
    const StateId end = additions + placements < budget_of(chart_) ? follow(chart_.rows[index], leaf) : no_state;
    const Range added = Range::since(additions, chart_.additions);
    const Range placed = Range::since(placements, chart_.placements);
    if (end == no_state || std::max(added.size, placed.size) > std::numeric_limits<std::uint8_t>::max()) {
      chart_.additions.resize(additions);
      chart_.placements.resize(placements);
      return {};
    }
    return {added.first,
            placed.first,
            index,
            end,
            static_cast<std::uint8_t>(added.size),
            static_cast<std::uint8_t>(placed.size)};
  }

 private:
  /// Lists what the row does from that leaf. Returns the leaf that it ends in, or `no_state` if it does anything more.
  StateId follow(const Row& row, StateId leaf) {
    if (!row.is_certain()) return no_state;
    if (row.targets.empty()) return add_actions(row.actions) ? leaf : no_state;
    if (row.entries.empty()) return no_state;

    for (StateId left = leaf; left != row.domain; left = chart_.states[left].parent) {
      if (!is_plain(chart_.states[left]) || !add_actions(chart_.states[left].exit)) return no_state;
    }
    if (!add_actions(row.actions)) return no_state;
    const std::span<const StateId> entries = row.entries.of(chart_.state_lists);
    for (const StateId entered : entries) {
      if (!is_plain(chart_.states[entered]) || !add_actions(chart_.states[entered].enter)) return no_state;
      chart_.placements.push_back({chart_.states[entered].slot, entered});
    }
    for (auto slot = chart_.states[leaf].slot; slot > chart_.states[entries.back()].slot; --slot) {
      chart_.placements.push_back({slot, no_state});
    }
    return entries.back();
  }

  static bool is_plain(const ChartState& state) {
    return state.kind != ChartState::Kind::final && state.owned.empty() && state.memory.empty() &&
           state.first_timed == none && state.first_eventless == none;
  }

  bool add_actions(Range range) {
    const std::span<const Action> actions = range.of(chart_.actions);
    if (actions.size() > std::numeric_limits<std::uint8_t>::max()) return false;
    for (const Action& action : actions) {
      if (action.kind != Action::Kind::add) return false;
      add(action);
    }
    return true;
  }

  void add(const Action& action) {
    const auto offset = static_cast<std::uint32_t>(chart_.width * sizeof(Active) + action.index * sizeof(double));
    const auto own = std::span(chart_.additions).subspan(first_addition_);
    const auto last = std::ranges::find(own.rbegin(), own.rend(), offset, &Shortcut::Addition::offset);
    const bool has_room = last != own.rend() && last->count < last->amounts.size();
    Shortcut::Addition& addition = has_room ? *last : chart_.additions.emplace_back();
    addition.offset = offset;
    addition.amounts[addition.count++] = action.amount;
  }

  Chart& chart_;
  std::size_t first_addition_ = 0;
};

/// Pads each shortcut's run of `list` to the longest, if that is short. A few idle steps cost less than the branch at
/// the end of a loop whose length the CPU cannot guess.
template <class Item>
void even_out(Chart& chart, std::vector<Item>& list, std::uint32_t Shortcut::*first, std::uint8_t Shortcut::*size,
              const Item& idle) {
  constexpr std::uint8_t longest_padded = 8;
  const std::uint8_t longest = std::ranges::max(chart.shortcuts, {}, size).*size;
  if (longest > longest_padded) return;
  std::vector<Item> padded;
  for (Shortcut& shortcut : chart.shortcuts) {
    if (shortcut.leaf == no_state) continue;
    const std::span<const Item> items = Range{shortcut.*first, shortcut.*size}.of(list);
    shortcut.*first = static_cast<std::uint32_t>(padded.size());
    shortcut.*size = longest;
    padded.insert(padded.end(), items.begin(), items.end());
    padded.resize(shortcut.*first + longest, idle);
  }
  list = std::move(padded);
}

void fill_shortcuts(Chart& chart) {
  ShortcutMaker maker(chart);
  chart.shortcuts.reserve(chart.first_rows.size());
  for (StateId state = root; state < chart.states.size(); ++state) {
    for (EventClass event = 0; event < chart.events.size(); ++event)
      chart.shortcuts.push_back(maker.make(state, event));
  }
  // Adding -0 changes no number, and nothing reads when the root was entered.
  const Shortcut::Addition nothing{.offset = static_cast<std::uint32_t>(chart.width * sizeof(Active))};
  even_out(chart, chart.additions, &Shortcut::first_addition, &Shortcut::additions, nothing);
  even_out(chart, chart.placements, &Shortcut::first_placement, &Shortcut::placements, {0, root});
}

}  // namespace

void build_dispatch_tables(Chart& chart) {
  chart.events.link();
  chain_rows(chart);
  plan_rows(chart);

  const std::size_t cells = chart.states.size() * chart.events.size();
  if (cells > budget_of(chart)) return;
  fill_first_rows(chart);
  if (cells <= most_shortcuts && !chart.has_parallel && chart.states[root].first_eventless == none) {
    fill_shortcuts(chart);
  }
}

}  // namespace kinecue::detail::machines
