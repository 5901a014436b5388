// Leaving and entering states: the microstep of SCXML's Appendix D.
#include <algorithm>

#include "effects/run/effect_system.hpp"
#include "machines/run/machine_host.hpp"
#include "machines/run/stepper.hpp"
#include "tweens/run/tween_system.hpp"

namespace kinecue::detail::machines {

using Kind = ChartState::Kind;

Stepper::Firing Stepper::prepare(std::uint32_t index) {
  const TransitionRow& row = chart_.rows[index];
  if (row.domain != no_state || row.targets.empty()) return {index, row.domain};
  const std::span<const StateId> targets = planner_.resolve(row.targets.of(chart_.state_lists), details_.history);
  return {index, chart_.domain_of(row.source, targets, row.def->reenter)};
}

// The domains lie apart and in document order, so going through them in turn keeps the order of the states too.
void Stepper::fire(std::span<const Firing> firings) {
  for (auto firing = firings.rbegin(); firing != firings.rend(); ++firing) {
    if (firing->domain != no_state) exit_within(firing->domain);
  }
  for (const Firing& firing : firings) {
    machine_.last_row = firing.row;
    execute(chart_.rows[firing.row].actions);
  }
  for (const Firing& firing : firings) {
    const TransitionRow& row = chart_.rows[firing.row];
    for (const StateId state : row.entries.of(chart_.state_lists)) enter(state);
    if (row.entries.empty() && !row.targets.empty()) enter_towards(firing.domain, row.targets.of(chart_.state_lists));
  }
}

void Stepper::jump(StateId state, IndexRange actions) {
  StateId domain = chart_.states[state].parent;
  while (domain != root && (!machine_.is_active(domain) || chart_.states[domain].kind == Kind::parallel)) {
    domain = chart_.states[domain].parent;
  }
  exit_within(domain);
  execute(actions);
  enter_towards(domain, {&state, 1});
}

void Stepper::leave_all() { exit_within(root); }

void Stepper::exit_within(StateId domain) {
  const ChartState& outer = chart_.states[domain];
  const std::span<const StateSlot> inside = machine_.active().subspan(outer.slot + 1U, outer.slot_count - 1U);
  if (chart_.history_size != 0) remember(inside);
  for (auto active = inside.rbegin(); active != inside.rend(); ++active) {
    if (active->state != no_state) exit(active->state);
  }
}

void Stepper::remember(std::span<const StateSlot> leaving) {
  for (std::size_t at = 0; at < leaving.size(); ++at) {
    if (leaving[at].state == no_state) continue;
    const IndexRange saved = chart_.states[leaving[at].state].history_slots;
    for (std::uint32_t below = 0; below < saved.size(); ++below) {
      details_.history[saved.first + below] = leaving[at + 1 + below].state;
    }
  }
}

void Stepper::exit(StateId id) {
  const ChartState& state = chart_.states[id];
  KINECUE_ASSERT(machine_.is_active(id));
  if (state.first_timed_row != none) details_.timers.cancel_rows_of(id);
  // Not by `state.owned`: a reload may have taken away the `play` of a state that is still playing.
  auto owned = details_.owned.lower_bound(id);
  for (; owned != details_.owned.end() && owned->first == id; owned = details_.owned.erase(owned)) {
    release(owned->second);
  }
  execute(state.exit);
  if (machine_.is(LiveMachine::has_classes)) call_hook(id, &StateHooks::exit);
  core_.events.add(EventType::state_exited, state.name, machine_.origin());
  machine_.active()[state.slot].state = no_state;
}

void Stepper::release(const Owned& owned) {
  if (owned.effect) services_.effects.stop(owned.effect);
  if (!owned.playback) return;
  services_.tweens.stop(owned.playback);
  details_.external.drop_events_of(owned.playback);
}

void Stepper::enter_towards(StateId domain, std::span<const StateId> targets) {
  for (const StateId state : planner_.plan(domain, targets, details_.history)) enter(state);
}

void Stepper::fill_configuration() {
  Vector<StateId> kept(&core_.memory);
  for (const StateSlot& active : machine_.active().subspan(1)) {
    if (active.state != no_state) kept.push_back(active.state);
  }
  for (const StateId state : planner_.plan(root, kept, details_.history)) {
    if (!machine_.is_active(state)) {
      enter(state);
      recheck();
    } else if (chart_.states[state].is_leaf()) {
      machine_.leaf = state;
    }
  }
}

void Stepper::enter(StateId id) {
  const ChartState& state = chart_.states[id];
  machine_.active()[state.slot] = {local_now(), id};
  machine_.leaf = id;
  core_.events.add(EventType::state_entered, state.name, machine_.origin());
  if (machine_.is(LiveMachine::has_classes)) call_hook(id, &StateHooks::enter);
  execute(state.enter);
  for (std::uint32_t row = state.first_timed_row; row != none; row = chart_.rows[row].next) arm(row);
  for (const Action& action : state.owned.of(chart_.actions)) {
    const bool plays = action.kind == Action::Kind::play;
    const Owned owned = {id, plays ? play(action) : Playback(), plays ? Effect() : spawn(action, true)};
    if (owned.playback || owned.effect) details_.own(owned);
  }
  if (state.kind == Kind::final) announce_final(id);
}

void Stepper::arm(std::uint32_t index) {
  const TransitionRow& row = chart_.rows[index];
  KINECUE_ASSERT(machine_.is_active(row.source));
  const Ticks entered = machine_.active()[chart_.states[row.source].slot].entered;
  details_.timers.add(entered + length_of(row.after), {index, row.source, {}, Vector<Number>(&core_.memory)});
}

void Stepper::call_hook(StateId state, void (StateHooks::*hook)()) {
  StateHooks* object = services_.host.object(machine_, chart_.states[state].name);
  if (object == nullptr) return;
  const Core::Link link(core_);
  if (!link.is_cut()) (object->*hook)();
}

void Stepper::announce_final(StateId state) {
  if (chart_.finishes_machine(state)) return finish();
  const auto raise_if_done = [&](StateId outer) {
    if (outer == root || !is_done(outer)) return false;
    details_.internal.push({Message::Kind::event, chart_.states[outer].done_event, Vector<Number>(&core_.memory)});
    return true;
  };
  const StateId parent = chart_.states[state].parent;
  if (!raise_if_done(parent)) return;
  const StateId grandparent = chart_.states[parent].parent;
  if (chart_.states[grandparent].kind == Kind::parallel) raise_if_done(grandparent);
}

bool Stepper::is_done(StateId id) const {
  const ChartState& state = chart_.states[id];
  if (!machine_.is_active(id)) return false;
  if (state.is_leaf()) return state.kind == Kind::final;
  if (state.kind == Kind::compound) {
    const StateId child = machine_.active()[state.slot + 1U].state;
    return child != no_state && chart_.states[child].kind == Kind::final;
  }
  for (StateId region = chart_.first_child(id); region != no_state; region = chart_.next_sibling(region)) {
    if (!is_done(region)) return false;
  }
  return true;
}

void Stepper::finish() {
  machine_.set(LiveMachine::finished, true);
  details_.timers.clear();
  core_.events.add(EventType::machine_finished, chart_.name, machine_.origin());
}

}  // namespace kinecue::detail::machines
