#include "random_chart.hpp"

#include <algorithm>

namespace kinecue::test {
namespace {

std::string name_of(int state) { return "s" + std::to_string(state); }

}  // namespace

RandomChart::RandomChart(std::uint32_t seed, Options options) : states(1), random_(seed), options_(options) {
  if (options.parallel && pick(5) == 0) states[0].type = "parallel";
  grow(0, 0);
  const int size = static_cast<int>(states.size());
  for (int state = 0; state < size; ++state) {
    if (is_history(state)) {
      states[state].initial = pick_inside(states[state].parent, false);
    } else if (!states[state].children.empty() && !is_parallel(state) && pick(3) == 0) {
      states[state].initial = pick_inside(state, true);
    }
  }
  for (int row = 0; row < 2 * size; ++row) add_row();

  text_ = "variables: {depth: 0, fired: 0}, " + write_state(0) + "transitions: [";
  for (const Row& row : rows) {
    text_ +=
        "{from: " + name_of(row.from) + ", event: e" + std::to_string(row.event) + ", do: {set: {fired: fired + 1}}";
    for (const int to : row.to) text_ += (to == row.to.front() ? ", to: [" : ", ") + name_of(to);
    text_ += row.to.empty() ? "},\n" : row.reenter ? "], reenter: true},\n" : "]},\n";
    if (options.lively && pick(3) == 0) text_ += write_lively_row();
  }
  text_ += "]";
}

bool RandomChart::is_inside(int state, int outer) const {
  return state > 0 && (states[state].parent == outer || is_inside(states[state].parent, outer));
}

int RandomChart::pick_inside(int outer, bool may_be_history) {
  for (;;) {
    const int state = pick(static_cast<int>(states.size()));
    if (is_inside(state, outer) && (may_be_history || !is_history(state))) return state;
  }
}

void RandomChart::grow(int parent, int depth) {
  for (int left = 2 + pick(2); left > 0; --left) {
    if (parent != 0 && pick(5) == 0) {
      states[parent].histories.push_back(static_cast<int>(states.size()));
      states.push_back({parent, pick(2) == 0 ? "history" : "deep_history", {}, {}});
    }
    const int child = static_cast<int>(states.size());
    states[parent].children.push_back(child);
    states.push_back({parent, "", {}, {}});
    if (pick(4) >= depth + 1) {
      if (options_.parallel && pick(3) == 0) states[child].type = "parallel";
      grow(child, depth + 1);
    } else if (options_.lively && depth > 0 && pick(6) == 0) {
      states[child].type = "final";
    }
  }
}

void RandomChart::add_row() {
  Row row = {pick_inside(0, false), pick(event_count), {}, pick(4) == 0};
  const int target = pick_inside(0, true);
  if (is_parallel(target) && pick(2) == 0) {
    for (const int region : states[target].children) {
      row.to.push_back(states[region].children.empty() ? region : pick_inside(region, true));
    }
  } else if (pick(8) != 0) {
    row.to.push_back(target);
  }
  rows.push_back(row);
}

std::string RandomChart::write_state(int state) {
  const State& written = states[state];
  std::string text = written.type.empty() ? "" : "type: " + written.type + ", ";
  if (written.initial != 0) text += (is_history(state) ? "default: " : "initial: ") + name_of(written.initial) + ", ";
  if (state != 0 && !is_history(state)) text += "enter: {set: {depth: depth + 1}}, exit: {set: {depth: depth - 1}}, ";
  if (written.children.empty()) return text;
  text += "states: {";
  for (int child = state + 1; child < static_cast<int>(states.size()); ++child) {
    if (states[child].parent == state) text += name_of(child) + ": {" + write_state(child) + "},\n";
  }
  return text + "}, ";
}

std::string RandomChart::write_lively_row() {
  const std::string from = "{from: " + name_of(pick_inside(0, false));
  const std::string to = ", to: " + name_of(pick_inside(0, true)) + "},\n";
  const std::string event = "e" + std::to_string(pick(event_count));
  switch (pick(6)) {
    case 0:
      return from + ", after: " + std::to_string(20 + pick(200)) + "ms" + to;
    case 1:
      return from + ", after: random() / 4, do: {raise: " + event + "}" + to;
    case 2:
      return from + ", if: random() < 0.1" + to;
    case 3:
      return from + ", event: done.state" + to;
    case 4:
      return "{from: any, event: " + event + ", if: random() < 0.2, reenter: " + (pick(2) == 0 ? "true" : "false") + to;
    default:
      return from + ", after: 0.05, do: {send: " + event + ", delay: random()}},\n";
  }
}

bool RandomChart::is_legal(const States& active) const {
  for (int state = 0; state < static_cast<int>(states.size()); ++state) {
    const std::vector<int>& children = states[state].children;
    const auto count = std::ranges::count_if(children, [&](int child) { return active.contains(child); });
    const bool is_open = (state == 0 || active.contains(state)) && !children.empty();
    if (count != (!is_open ? 0 : is_parallel(state) ? std::ssize(children) : 1)) return false;
    if (is_history(state) && active.contains(state)) return false;
  }
  return true;
}

std::string Oracle::start() {
  States entries;
  add_with_descendants(0, entries);
  entries.erase(0);
  return enter(entries).substr(1);
}

std::string Oracle::send(int event) {
  const std::vector<const Row*> rows = select(event);
  States exits;
  for (const Row* row : rows) exits.merge(exit_set(*row));
  for (const int parent : exits) {
    for (const int history : chart_.states[parent].histories) {
      const bool is_deep = chart_.states[history].type == "deep_history";
      history_[history].clear();
      for (const int state : active_) {
        const bool is_leaf_inside = chart_.states[state].children.empty() && chart_.is_inside(state, parent);
        if (is_deep ? is_leaf_inside : chart_.states[state].parent == parent) history_[history].insert(state);
      }
    }
  }
  std::string trace;
  for (auto state = exits.rbegin(); state != exits.rend(); ++state) {
    trace += " -" + name_of(*state);
    active_.erase(*state);
  }
  States entries;
  for (const Row* row : rows) {
    if (row->to.empty()) continue;
    add_targets(row->to, domain_of(*row), entries);
    fill_regions(domain_of(*row), entries);
  }
  trace += enter(entries);
  return trace.empty() ? trace : trace.substr(1);
}

std::vector<const Oracle::Row*> Oracle::select(int event) const {
  std::vector<const Row*> enabled;
  for (const int leaf : active_) {
    for (int state = leaf; state != 0 && chart_.states[leaf].children.empty(); state = chart_.states[state].parent) {
      const auto row =
          std::ranges::find_if(chart_.rows, [&](const Row& one) { return one.from == state && one.event == event; });
      if (row == chart_.rows.end()) continue;
      if (std::ranges::count(enabled, &*row) == 0) enabled.push_back(&*row);
      break;
    }
  }

  std::vector<const Row*> kept;
  for (const Row* row : enabled) {
    const States exits = exit_set(*row);
    const auto conflicts = [&](const Row* other) {
      return std::ranges::any_of(exit_set(*other), [&](int state) { return exits.contains(state); });
    };
    const auto wins = [&](const Row* other) { return conflicts(other) && !chart_.is_inside(row->from, other->from); };
    if (std::ranges::any_of(kept, wins)) continue;
    std::erase_if(kept, conflicts);
    kept.push_back(row);
  }
  return kept;
}

Oracle::States Oracle::effective_targets(const std::vector<int>& targets) const {
  States effective;
  for (const int target : targets) {
    if (history_.contains(target)) {
      effective.merge(States(history_.at(target)));
    } else {
      effective.insert(chart_.is_history(target) ? chart_.states[target].initial : target);
    }
  }
  return effective;
}

int Oracle::domain_of(const Row& row) const {
  const States targets = effective_targets(row.to);
  int domain = row.reenter ? chart_.states[row.from].parent : row.from;
  const auto is_inside = [&](int target) { return chart_.is_inside(target, domain); };
  while (domain != 0 && (chart_.is_parallel(domain) || !std::ranges::all_of(targets, is_inside))) {
    domain = chart_.states[domain].parent;
  }
  return domain;
}

Oracle::States Oracle::exit_set(const Row& row) const {
  if (row.to.empty()) return {};
  States exits = active_;
  std::erase_if(exits, [&, domain = domain_of(row)](int state) { return !chart_.is_inside(state, domain); });
  return exits;
}

void Oracle::add_with_descendants(int state, States& entries) const {
  entries.insert(state);
  const RandomChart::State& added = chart_.states[state];
  if (chart_.is_parallel(state)) {
    fill_regions(state, entries);
  } else if (!added.children.empty()) {
    add_targets({added.initial != 0 ? added.initial : added.children.front()}, state, entries);
  }
}

void Oracle::add_targets(const std::vector<int>& targets, int domain, States& entries) const {
  const States effective = effective_targets(targets);
  for (const int target : effective) add_with_descendants(target, entries);
  for (const int target : effective) {
    for (int state = chart_.states[target].parent; state != domain; state = chart_.states[state].parent) {
      entries.insert(state);
      fill_regions(state, entries);
    }
  }
}

void Oracle::fill_regions(int state, States& entries) const {
  if (!chart_.is_parallel(state)) return;
  for (const int region : chart_.states[state].children) {
    const auto is_inside = [&](int entry) { return chart_.is_inside(entry, region); };
    if (std::ranges::none_of(entries, is_inside)) add_with_descendants(region, entries);
  }
}

std::string Oracle::enter(const States& entries) {
  std::string trace;
  for (const int state : entries) trace += " +" + name_of(state);
  active_.insert(entries.begin(), entries.end());
  return trace;
}

}  // namespace kinecue::test
