#include "machines/compile/shortcut_table.hpp"

#include <algorithm>
#include <bit>
#include <bitset>
#include <optional>
#include <vector>

namespace kinecue::detail::machines {
namespace {

/// A larger table of shortcuts would not stay in the cache, and would gain nothing.
constexpr std::size_t largest_table = 1 << 15;
constexpr std::size_t most_actions = 255;

/// A shortcut that has ranges in place of spans, because the chart's lists may still move as they grow.
struct Draft {
  StateId from;
  EventClass event;
  std::uint32_t row;
  StateId leaf;
  IndexRange additions = {};
  IndexRange slot_writes = {};
};

class ShortcutMaker {
 public:
  ShortcutMaker(Chart& chart, std::size_t size_limit) : chart_(chart), size_limit_(size_limit) {}

  std::optional<Draft> make(StateId leaf, EventClass event) {
    const ChartState& state = chart_.states[leaf];
    if (state.kind != ChartState::Kind::leaf || state.first_eventless_row != none) return std::nullopt;
    if (chart_.first_match(root, event) != none) return std::nullopt;
    const std::uint32_t row = chart_.first_match(leaf, event);
    if (row == none) return Draft{leaf, event, row, leaf};

    const std::size_t additions = first_addition_ = chart_.additions.size();
    const std::size_t slot_writes = chart_.slot_writes.size();
    const StateId end = additions + slot_writes < size_limit_ ? record_row(chart_.rows[row], leaf) : no_state;
    if (end != no_state) {
      return Draft{leaf,
                   event,
                   row,
                   end,
                   added_since(additions, chart_.additions),
                   added_since(slot_writes, chart_.slot_writes)};
    }
    chart_.additions.resize(additions);
    chart_.slot_writes.resize(slot_writes);
    return std::nullopt;
  }

 private:
  /// Appends what the row does from that leaf to the chart's lists. Returns the leaf that it ends in, or `no_state` if
  /// it does anything that a shortcut cannot.
  StateId record_row(const TransitionRow& row, StateId leaf) {
    if (!row.is_unconditional()) return no_state;
    if (row.targets.empty()) return add_actions(row.actions) ? leaf : no_state;
    if (row.entries.empty()) return no_state;

    for (StateId left = leaf; left != row.domain; left = chart_.states[left].parent) {
      if (!only_runs_actions(chart_.states[left]) || !add_actions(chart_.states[left].exit)) return no_state;
    }
    if (!add_actions(row.actions)) return no_state;
    const std::span<const StateId> entries = row.entries.of(chart_.state_lists);
    for (const StateId entered : entries) {
      if (!only_runs_actions(chart_.states[entered]) || !add_actions(chart_.states[entered].enter)) return no_state;
      chart_.slot_writes.push_back({chart_.states[entered].slot, entered});
    }
    for (auto slot = chart_.states[leaf].slot; slot > chart_.states[entries.back()].slot; --slot) {
      chart_.slot_writes.push_back({slot, no_state});
    }
    return entries.back();
  }

  /// Whether entering and leaving the state does nothing beyond its `enter` and `exit` actions.
  static bool only_runs_actions(const ChartState& state) {
    return state.kind != ChartState::Kind::final && state.owned.empty() && state.history_slots.empty() &&
           state.first_timed_row == none && state.first_eventless_row == none;
  }

  bool add_actions(IndexRange range) {
    const std::span<const Action> actions = range.of(chart_.actions);
    if (actions.size() > most_actions) return false;
    for (const Action& action : actions) {
      if (action.kind != Action::Kind::add_constant) return false;
      add(action);
    }
    return true;
  }

  void add(const Action& action) {
    const auto offset =
        static_cast<std::uint32_t>(chart_.slot_count * sizeof(StateSlot) + action.index * sizeof(double));
    const auto own = std::span(chart_.additions).subspan(first_addition_);
    const auto last = std::ranges::find(own.rbegin(), own.rend(), offset, &Shortcut::Addition::offset);
    const bool has_room = last != own.rend() && last->count < last->amounts.size();
    Shortcut::Addition& addition = has_room ? *last : chart_.additions.emplace_back();
    addition.offset = offset;
    addition.amounts[addition.count++] = action.amount;
  }

  Chart& chart_;
  std::size_t size_limit_;
  std::size_t first_addition_ = 0;
};

/// Pads each draft's range of `list` to the length of the longest, if that is short. A few items that do nothing cost
/// less than a loop whose length the CPU cannot predict.
template <class Item>
void pad_to_equal_length(std::vector<Draft>& drafts, IndexRange Draft::*range, std::vector<Item>& list,
                         const Item& padding) {
  constexpr std::uint32_t longest_padded = 6;
  std::uint32_t longest = 0;
  for (const Draft& draft : drafts) longest = std::max(longest, (draft.*range).size());
  if (longest > longest_padded) return;
  std::vector<Item> padded;
  for (Draft& draft : drafts) {
    const std::span<const Item> items = (draft.*range).of(list);
    const std::size_t first = padded.size();
    padded.insert(padded.end(), items.begin(), items.end());
    padded.resize(first + longest, padding);
    draft.*range = added_since(first, padded);
  }
  list = std::move(padded);
}

// The smallest key that tells the events apart. If none does, of the events that share an index only the last gets a
// shortcut.
ShortcutKey choose_key(const std::vector<std::uint64_t>& hashes) {
  for (std::size_t count = std::bit_ceil(hashes.size()); count <= 256; count *= 2) {
    for (std::uint8_t shift = 0; shift <= 56; ++shift) {
      const ShortcutKey key{shift, static_cast<std::uint8_t>(count - 1)};
      std::bitset<256> taken;
      for (const std::uint64_t hash : hashes) taken.set(key.of(hash));
      if (taken.count() == hashes.size()) return key;
    }
  }
  return {32, 255};
}

}  // namespace

void build_shortcut_table(Chart& chart, std::size_t size_limit) {
  if (chart.has_parallel || chart.states[root].first_eventless_row != none) return;
  std::vector<std::uint64_t> hashes;
  for (EventClass event = 1; event < chart.events.size(); ++event) {
    hashes.push_back(Name(chart.events.text(event)).hash());
  }
  const ShortcutKey key = chart.shortcut_key = choose_key(hashes);
  if (chart.states.size() * key.count() > largest_table) return;

  ShortcutMaker maker(chart, size_limit);
  std::vector<Draft> drafts;
  for (StateId state = root; state < chart.state_count(); ++state) {
    for (EventClass event = 1; event < chart.events.size(); ++event) {
      if (const std::optional<Draft> draft = maker.make(state, event)) drafts.push_back(*draft);
    }
  }
  if (drafts.empty()) return;
  // The padding adds -0 to the first variable, which every machine has room for, and enters the root again, whose time
  // of entry nothing reads.
  pad_to_equal_length(drafts, &Draft::additions, chart.additions,
                      {.offset = static_cast<std::uint32_t>(chart.slot_count * sizeof(StateSlot))});
  pad_to_equal_length(drafts, &Draft::slot_writes, chart.slot_writes, {0, root});

  chart.shortcut_table.resize(chart.states.size() * key.count());
  chart.shortcuts.reserve(drafts.size());
  for (const Draft& draft : drafts) {
    const std::uint64_t hash = hashes[draft.event - 1];
    chart.shortcuts.push_back({hash, draft.additions.of(chart.additions), draft.slot_writes.of(chart.slot_writes),
                               &chart.shortcut_table[draft.leaf * key.count()], draft.row, draft.leaf});
    chart.shortcut_table[draft.from * key.count() + key.of(hash)] = &chart.shortcuts.back();
  }
}

}  // namespace kinecue::detail::machines
