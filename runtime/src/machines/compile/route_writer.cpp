#include "machines/compile/route_writer.hpp"

#include <algorithm>
#include <memory_resource>
#include <utility>

namespace kinecue::detail::machines {
namespace {

/// Past these, the interpreter takes over.
constexpr std::size_t most_work_on_a_route = 512;
constexpr std::size_t most_routed_actions = 64;

}  // namespace

RouteWriter::RouteWriter(Chart& chart)
    : chart_(chart), ops_(chart.routes.ops), expressions_(chart), planner_(chart, std::pmr::new_delete_resource()) {}

void RouteWriter::write(StateId leaf, EventClass event, bool reports_states) {
  work_at_start_ = work();
  reports_states_ = reports_states;
  Configuration at{leaf, std::vector<StateId>(chart_.slot_count, no_state), std::vector<bool>(chart_.slot_count)};
  for (StateId state = leaf; state != no_state; state = chart_.states[state].parent) {
    at.slots[chart_.states[state].slot] = state;
  }
  if (write_step(at, event)) write_ending(at, false);
}

bool RouteWriter::write_step(const Configuration& at, Trigger trigger) {
  if (!write_any_rows(at, trigger)) return false;
  const std::uint32_t first =
      trigger == no_event ? chart_.states[at.leaf].first_eventless_row : chart_.first_match(at.leaf, trigger);
  for (std::uint32_t row = first; row != none; row = first_row(chart_.rows[row].next, trigger)) {
    Jumps if_passed_over;
    if (!write_guard(row, at, trigger, if_passed_over)) return false;
    write_firing(row, at, trigger);
    if (if_passed_over.empty()) return false;
    expressions_.land(if_passed_over);
  }
  return true;
}

bool RouteWriter::write_any_rows(const Configuration& at, Trigger trigger) {
  const auto is_active = [&](StateId state) { return at.slots[chart_.states[state].slot] == state; };
  const std::uint32_t first =
      trigger == no_event ? chart_.states[root].first_eventless_row : chart_.first_match(root, trigger);
  bool is_reached = true;
  StateId scope = root;
  Jumps to_next_scope;
  const auto land = [&](Jumps& jumps) {
    is_reached = is_reached || !jumps.empty();
    expressions_.land(jumps);
  };
  for (std::uint32_t index = first; index != none; index = first_row(chart_.rows[index].next, trigger)) {
    const TransitionRow& row = chart_.rows[index];
    if (std::exchange(scope, row.scope) != row.scope) land(to_next_scope);
    if (!is_reached || !is_active(row.scope)) continue;
    Jumps if_passed_over;
    if (!write_guard(index, at, trigger, if_passed_over)) {
      is_reached = false;
    } else if (!row.targets.empty() && is_active(chart_.state_lists[row.targets.first]) && !row.def->reenter) {
      expressions_.write_skip({.kind = RouteOp::Kind::skip}, to_next_scope);
      is_reached = false;
    } else {
      is_reached = write_firing(index, at, trigger);
    }
    land(if_passed_over);
  }
  land(to_next_scope);
  return is_reached;
}

std::uint32_t RouteWriter::first_row(std::uint32_t row, Trigger trigger) {
  const auto takes_it = [&](EventClass pattern) { return chart_.events.matches(pattern, trigger); };
  for (; row != none; row = chart_.rows[row].next) {
    const std::span<const EventClass> events = chart_.rows[row].events.of(chart_.event_lists);
    ++rows_passed_;
    if (trigger == no_event || std::ranges::any_of(events, takes_it)) break;
  }
  return row;
}

bool RouteWriter::write_guard(std::uint32_t row, const Configuration& at, Trigger trigger, Jumps& if_passed_over) {
  const TransitionRow& guarded = chart_.rows[row];
  work_ += guarded.guard.ops.size();
  if (work() - work_at_start_ > most_work_on_a_route || chart_.reads(guarded.guard, TermKind::host_guard)) {
    hand_over(row, trigger, false);
    return false;
  }
  if (guarded.cooldown != none) {
    expressions_.write_skip({.kind = RouteOp::Kind::skip_if_cooling, .index = guarded.cooldown}, if_passed_over);
  }
  expressions_.write_condition(guarded.guard, at.slots, if_passed_over);
  return true;
}

// A row without an event may start a chain of any length, so only the interpreter fires those.
bool RouteWriter::write_firing(std::uint32_t row, Configuration at, Trigger trigger) {
  const TransitionRow& fired = chart_.rows[row];
  Move move;
  if (trigger == no_event || fired.cooldown != none || !can_perform(fired.actions) || !plan_move(fired, at, move)) {
    hand_over(row, trigger, true);
    return false;
  }
  if (fired.targets.empty()) {
    write_actions(fired.actions, at);
    ops_.push_back({.kind = RouteOp::Kind::stay, .index = row});
    if (fired.source == root) return true;
  } else {
    write_move(row, move, at);
  }
  write_ending(at, true);
  return false;
}

void RouteWriter::write_ending(const Configuration& at, bool follows_row) {
  const std::size_t size = ops_.size();
  if (!write_step(at, no_event)) return;
  if (follows_row && ops_.size() == size) {
    ops_.back().flag = true;
  } else {
    ops_.push_back({.kind = RouteOp::Kind::end});
  }
}

// False if the move needs the interpreter.
bool RouteWriter::plan_move(const TransitionRow& row, const Configuration& at, Move& move) {
  const std::span<const StateId> targets = row.targets.of(chart_.state_lists);
  if (targets.empty()) return true;
  std::span<const StateId> entries = row.entries.of(chart_.state_lists);
  move.domain = row.domain;
  if (row.source == root) {
    const auto is_active = [&](StateId state) { return at.slots[chart_.states[state].slot] == state; };
    move.domain = chart_.domain_towards(targets.front(), row.scope, is_active);
    entries = planner_.plan(move.domain, targets, {});
    if (planner_.depends_on_history()) return false;
  }
  if (entries.empty()) return false;
  move.entries.assign(entries.begin(), entries.end());
  for (StateId left = at.leaf; left != move.domain; left = chart_.states[left].parent) {
    if (!can_pass_through(chart_.states[left], chart_.states[left].exit)) return false;
  }
  return std::ranges::all_of(
      entries, [&](StateId state) { return can_pass_through(chart_.states[state], chart_.states[state].enter); });
}

bool RouteWriter::can_pass_through(const ChartState& state, IndexRange actions) {
  ++work_;
  return state.kind != ChartState::Kind::final && state.owned.empty() && state.history_slots.empty() &&
         state.first_timed_row == none && !state.polls && can_perform(actions);
}

bool RouteWriter::can_perform(IndexRange actions) {
  const auto is_harmless = [&](const Expression& expression) {
    work_ += expression.ops.size();
    return work() - work_at_start_ <= most_work_on_a_route && !chart_.reads(expression, TermKind::host_guard);
  };
  return actions.size() <= most_routed_actions &&
         std::ranges::all_of(actions.of(chart_.actions), [&](const Action& action) {
           using enum Action::Kind;
           return (action.kind == set || action.kind == skip || action.kind == skip_unless || action.kind == emit) &&
                  is_harmless(action.expression) &&
                  std::ranges::all_of(action.arguments.of(chart_.arguments), is_harmless, &Argument::expression);
         });
}

void RouteWriter::write_move(std::uint32_t row, const Move& move, Configuration& at) {
  const auto put = [&](StateId state, StateId content) {
    at.slots[chart_.states[state].slot] = content;
    at.is_stale[chart_.states[state].slot] = true;
  };
  for (StateId left = at.leaf; left != move.domain; left = chart_.states[left].parent) {
    write_actions(chart_.states[left].exit, at);
    write_report(RouteOp::Kind::report_exit, left);
    put(left, no_state);
  }
  write_actions(chart_.rows[row].actions, at);
  for (const StateId entered : move.entries) {
    put(entered, entered);
    write_report(RouteOp::Kind::report_entry, entered);
    write_actions(chart_.states[entered].enter, at);
  }

  const StateId leaf = move.entries.back();
  at.is_stale[chart_.states[leaf].slot] = false;
  write_slots(at);
  const auto keys = static_cast<std::int32_t>(chart_.routes.key.count());
  ops_.push_back({.kind = RouteOp::Kind::arrive,
                  .result = chart_.states[leaf].slot,
                  .left = leaf,
                  .index = row,
                  .jump = (leaf - at.leaf) * keys});
  at.leaf = leaf;
}

void RouteWriter::write_actions(IndexRange range, Configuration& at) {
  const std::span<const Action> actions = range.of(chart_.actions);
  const auto needs_slots = [&](const Action& action) {
    return !action.arguments.empty() ||
           (!action.expression.empty() && !expressions_.is_plain(action.expression, action.kind != Action::Kind::set));
  };
  if (std::ranges::any_of(actions, needs_slots)) write_slots(at);

  // For each action, and for the end of the list, the jumps that lead there.
  std::vector<Jumps> leading_to(actions.size() + 1);
  for (std::uint32_t position = 0; position < actions.size(); ++position) {
    expressions_.land(leading_to[position]);
    const Action& action = actions[position];
    if (action.kind == Action::Kind::set) {
      expressions_.write_assignment(action.index, action.expression, at.slots);
    } else if (action.kind == Action::Kind::emit) {
      ops_.push_back({.kind = RouteOp::Kind::emit, .index = range.first + position});
    } else if (action.kind == Action::Kind::skip) {
      expressions_.write_skip({.kind = RouteOp::Kind::skip}, leading_to[position + 1 + action.index]);
    } else {
      expressions_.write_condition(action.expression, at.slots, leading_to[position + 1 + action.index]);
    }
  }
  expressions_.land(leading_to.back());
}

// A slot is written as late as it can be, so one that is emptied and then filled again is written once.
void RouteWriter::write_slots(Configuration& at) {
  for (std::size_t slot = 0; slot < at.slots.size(); ++slot) {
    if (!at.is_stale[slot]) continue;
    at.is_stale[slot] = false;
    ops_.push_back({.kind = RouteOp::Kind::put_state, .result = static_cast<Cell>(slot), .left = at.slots[slot]});
  }
}

void RouteWriter::write_report(RouteOp::Kind kind, StateId state) {
  if (reports_states_) ops_.push_back({.kind = kind, .name = &chart_.states[state].name});
}

void RouteWriter::hand_over(std::uint32_t row, Trigger trigger, bool is_enabled) {
  ops_.push_back(
      {.kind = RouteOp::Kind::hand_over, .flag = is_enabled, .index = row, .jump = static_cast<std::int32_t>(trigger)});
}

}  // namespace kinecue::detail::machines
