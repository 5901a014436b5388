#include "machines/run/state_changer.hpp"

#include <algorithm>
#include <cstddef>

#include "machines/run/actions.hpp"
#include "machines/run/evaluation.hpp"
#include "machines/run/machine_host.hpp"
#include "machines/run/target_actions.hpp"

namespace kinecue::detail::machines {
namespace {

/// SCXML's `isInFinalState`.
bool is_done(const LiveMachine& machine, StateId id) {
  if (!machine.is_active(id)) return false;
  const Chart& chart = *machine.chart;
  switch (chart.states[id].kind) {
    case ChartState::Kind::final:
      return true;
    case ChartState::Kind::compound: {
      const StateId child = machine.slots()[chart.states[id].slot + 1U].state;
      return child != no_state && chart.states[child].kind == ChartState::Kind::final;
    }
    case ChartState::Kind::parallel:
      for (StateId region = chart.first_child(id); region != no_state; region = chart.next_sibling(region)) {
        if (!is_done(machine, region)) return false;
      }
      return true;
    case ChartState::Kind::leaf:
    case ChartState::Kind::history:
    case ChartState::Kind::deep_history:
      break;
  }
  return false;
}

}  // namespace

Firing StateChanger::firing_of(std::uint32_t row) {
  const Chart& chart = context_.chart;
  const TransitionRow& fired = chart.rows[row];
  if (fired.domain != no_state || fired.targets.empty()) return {row, fired.domain};
  const std::span<const StateId> targets =
      planner_.resolve(fired.targets.of(chart.state_lists), context_.details.history);
  return {row, chart.domain_of(fired.source, targets, fired.def->reenter)};
}

void StateChanger::fire(std::span<const Firing> firings) {
  const Chart& chart = context_.chart;
  for (const Firing& firing : firings) start_cooldown(chart.rows[firing.row]);
  for (auto firing = firings.rbegin(); firing != firings.rend(); ++firing) {
    if (firing->domain != no_state) exit_within(firing->domain);
  }
  for (const Firing& firing : firings) {
    context_.machine.last_row = firing.row;
    perform_actions(context_, limits_, chart.rows[firing.row].actions);
  }
  for (const Firing& firing : firings) {
    const TransitionRow& row = chart.rows[firing.row];
    for (const StateId state : row.entries.of(chart.state_lists)) enter(state);
    if (row.entries.empty() && !row.targets.empty()) enter_towards(firing.domain, row.targets.of(chart.state_lists));
  }
}

void StateChanger::go_to(StateId state, IndexRange actions, StateId scope) {
  const StateId domain =
      context_.chart.domain_towards(state, scope, [&](StateId outer) { return context_.machine.is_active(outer); });
  exit_within(domain);
  perform_actions(context_, limits_, actions);
  enter_towards(domain, {&state, 1});
}

bool StateChanger::complete_configuration() {
  LiveMachine& machine = context_.machine;
  Vector<StateId> active(&context_.core.memory);
  for (const StateSlot& slot : machine.slots().subspan(1)) {
    if (slot.state != no_state) active.push_back(slot.state);
  }
  bool entered_any = false;
  for (const StateId state : planner_.plan(root, active, context_.details.history)) {
    if (!machine.is_active(state)) {
      enter(state);
      entered_any = true;
    } else if (context_.chart.states[state].is_leaf()) {
      machine.leaf = state;
    }
  }
  return entered_any;
}

void StateChanger::exit_within(StateId domain) {
  const ChartState& outer = context_.chart.states[domain];
  const std::span<const StateSlot> inside = context_.machine.slots().subspan(outer.slot + 1U, outer.slot_count - 1U);
  if (context_.chart.history_size != 0) save_history(inside);
  for (auto slot = inside.rbegin(); slot != inside.rend(); ++slot) {
    if (slot->state != no_state) exit(slot->state);
  }
}

void StateChanger::save_history(std::span<const StateSlot> leaving) {
  for (std::size_t at = 0; at < leaving.size(); ++at) {
    if (leaving[at].state == no_state) continue;
    const IndexRange saved = context_.chart.states[leaving[at].state].history_slots;
    for (std::uint32_t below = 0; below < saved.size(); ++below) {
      context_.details.history[saved.first + below] = leaving[at + 1 + below].state;
    }
  }
}

void StateChanger::exit(StateId id) {
  LiveMachine& machine = context_.machine;
  LiveMachine::Details& details = context_.details;
  const ChartState& state = context_.chart.states[id];
  KINECUE_ASSERT(machine.is_active(id));
  if (state.first_timed_row != none) details.timers.cancel_rows_of(id);
  // Even if `state.owned` is empty: a reload may have removed the `play` of a state whose tween is still playing.
  auto owned = details.owned.lower_bound(id);
  for (; owned != details.owned.end() && owned->first == id; owned = details.owned.erase(owned)) {
    stop_owned(context_, owned->second);
  }
  if (!state.owned.empty()) details.external.drop_events_of(id);
  perform_actions(context_, limits_, state.exit);
  if (machine.is(LiveMachine::has_classes)) call_hook(id, &StateHooks::exit);
  context_.core.events.add(EventType::state_exited, state.name, machine.origin());
  machine.slots()[state.slot].state = no_state;
}

void StateChanger::enter_towards(StateId domain, std::span<const StateId> targets) {
  for (const StateId state : planner_.plan(domain, targets, context_.details.history)) enter(state);
}

void StateChanger::enter(StateId id) {
  LiveMachine& machine = context_.machine;
  const Chart& chart = context_.chart;
  const ChartState& state = chart.states[id];
  machine.slots()[state.slot] = {context_.local_now(), id};
  machine.leaf = id;
  context_.core.events.add(EventType::state_entered, state.name, machine.origin());
  if (machine.is(LiveMachine::has_classes)) call_hook(id, &StateHooks::enter);
  perform_actions(context_, limits_, state.enter);
  for (std::uint32_t row = state.first_timed_row; row != none; row = chart.rows[row].next) arm_timer(row);
  if (!state.owned.empty()) start_owned(context_, id);
  if (state.kind != ChartState::Kind::final) return;
  if (chart.finishes_machine(id)) return finish_machine();
  raise_done_events(id);
}

void StateChanger::arm_timer(std::uint32_t row) {
  const TransitionRow& timed = context_.chart.rows[row];
  KINECUE_ASSERT(context_.machine.is_active(timed.source));
  const Ticks entered = context_.machine.slots()[context_.chart.states[timed.source].slot].entered;
  context_.details.timers.add(entered + length_of(context_, timed.after),
                              {row, timed.source, {}, Vector<Number>(&context_.core.memory)});
}

void StateChanger::start_cooldown(const TransitionRow& row) {
  if (row.cooldown == none) return;
  const Cooldown& cooldown = context_.chart.cooldowns[row.cooldown];
  const Ticks length = length_of(context_, cooldown.length);
  LiveMachine::Details& details = context_.details;
  details.cooldown_ends[row.cooldown] = context_.local_now() + length;
  if (cooldown.wakes_machine && length > 0) {
    details.next_cooldown_end = std::min(details.next_cooldown_end, details.cooldown_ends[row.cooldown]);
  }
}

void StateChanger::call_hook(StateId state, void (StateHooks::*hook)()) {
  StateHooks* object = context_.services.host.ensure_object(context_.machine, context_.chart.states[state].name);
  if (object == nullptr) return;
  const Core::Link link(context_.core);
  if (!link.is_cut()) (object->*hook)();
}

void StateChanger::raise_done_events(StateId final_state) {
  const Chart& chart = context_.chart;
  const auto raise_if_done = [&](StateId outer) {
    if (outer == root || !is_done(context_.machine, outer)) return false;
    context_.details.internal.push(
        {Message::Kind::event, chart.states[outer].done_event, Vector<Number>(&context_.core.memory)});
    return true;
  };
  const StateId parent = chart.states[final_state].parent;
  if (!raise_if_done(parent)) return;
  const StateId grandparent = chart.states[parent].parent;
  if (chart.states[grandparent].kind == ChartState::Kind::parallel) raise_if_done(grandparent);
}

void StateChanger::finish_machine() {
  context_.machine.set(LiveMachine::finished, true);
  context_.details.timers.clear();
  context_.details.next_cooldown_end = never;
  context_.core.events.add(EventType::machine_finished, context_.chart.name, context_.machine.origin());
}

}  // namespace kinecue::detail::machines
