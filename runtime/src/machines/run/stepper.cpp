// Which rows fire, and in what order: the event loop and the selection of SCXML's Appendix D, with `any` rows first.
#include "machines/run/stepper.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "effects/run/effect_system.hpp"
#include "machines/run/machine_host.hpp"

namespace kinecue::detail::machines {

Stepper::Stepper(const Services& services, LiveMachine& machine)
    : services_(services),
      core_(services.core),
      machine_(machine),
      details_(*machine.details),
      chart_(*machine.chart),
      planner_(chart_, &core_.memory),
      numbers_(&core_.memory),
      cycle_(&core_.memory) {
  services.effects.begin_instants();
}

void Stepper::drain() {
  machine_.set(LiveMachine::wake_deferred, false);
  while (!is_stopped()) {
    if (std::exchange(unchecked_, false) && chart_.has_eventless && !is_halted()) {
      step(no_event);
    } else if (Queue& queue = details_.internal.empty() ? details_.external : details_.internal; queue.empty()) {
      break;
    } else if (++messages_ < most_steps) {
      handle(queue.pop());
    } else {
      // Only a host guard can go on queueing work without a row ever firing.
      cut();
    }
  }
  machine_.set(LiveMachine::has_postponed_calls, false);
  details_.event_numbers = {};
}

void Stepper::handle(Message message) {
  switch (message.kind) {
    case Message::Kind::event:
      numbers_ = std::move(message.numbers);
      react(message.name, numbers_);
      break;
    case Message::Kind::set:
      for (const Number& given : message.numbers) machine_.variable(given.name) = given.value;
      recheck();
      break;
    case Message::Kind::change_state:
    case Message::Kind::force_state:
      change_state(chart_.find_state(message.name), message.kind == Message::Kind::force_state);
      break;
    case Message::Kind::start:
      fill_configuration();
      break;
    case Message::Kind::init_object:
      services_.host.object(machine_, message.name);
      break;
  }
}

void Stepper::react(Name event, std::span<const Number> numbers) {
  details_.event_numbers = numbers;
  if (is_halted()) return;
  step(chart_.events.classify(event));
  recheck();
}

bool Stepper::change_state(StateId state, bool force) {
  if (is_halted() || (machine_.is_active(state) && !force)) return false;
  begin_step();
  if (!admit(state)) return false;
  jump(state, {});
  return true;
}

void Stepper::poll() {
  if (!is_halted()) step(polled);
}

void Stepper::begin_step() {
  ++steps_;
  fired_ = false;
}

// Asked before each row fires. A step counts once, however many rows it has.
bool Stepper::admit(StateId state) {
  if (is_halted()) return false;
  if (std::exchange(fired_, true)) return true;
  if (++chain_ > longest_chain) {
    cut();
    return false;
  }
  if (chain_ > longest_chain / 2) note_in_cycle(state);
  recheck();
  return true;
}

void Stepper::note_in_cycle(StateId state) {
  if (state == root) {
    for (const StateSlot& active : machine_.active()) {
      if (active.state != no_state && chart_.states[active.state].is_leaf()) note_in_cycle(active.state);
    }
  } else if (cycle_.size() <= most_named && std::ranges::find(cycle_, state) == cycle_.end()) {
    cycle_.push_back(state);
  }
}

void Stepper::cut() {
  if (cycle_.empty()) note_in_cycle(root);
  String states(&core_.memory);
  for (std::size_t at = 0; at < std::min(cycle_.size(), most_named); ++at) {
    states.append(at == 0 ? "'" : ", '").append(chart_.states[cycle_[at]].name.text()).append("'");
  }
  core_.events.error(Reason::runaway, chart_.name,
                     {"the machine {} was cut off after a chain of 1,000 steps at one tick, going round ", states,
                      cycle_.size() > most_named ? " and more" : ""},
                     machine_.origin());
  cut_ = true;
  details_.internal.clear();
  details_.external.clear();
  while (details_.timers.next_deadline() <= local_now()) details_.timers.take_first();
}

void Stepper::step(EventClass event) {
  begin_step();
  if (try_any_rows(event)) return;
  if (chart_.has_parallel) return step_regions(event);
  const std::uint32_t row = first_enabled(machine_.leaf, event);
  if (row != none) fire_alone(row);
}

void Stepper::fire_alone(std::uint32_t row) {
  if (!admit(chart_.rows[row].source)) return;
  const Firing firing = prepare(row);
  fire({&firing, 1});
}

/// Returns whether the step is over.
bool Stepper::try_any_rows(EventClass event) {
  for (std::uint32_t index = first_enabled(root, event); index != none;
       index = enabled_from(chart_.rows[index].next, event)) {
    const TransitionRow& row = chart_.rows[index];
    const StateId target = row.targets.empty() ? no_state : chart_.state_lists[row.targets.first];
    if (target != no_state && machine_.is_active(target) && !row.def->reenter) return false;
    if (!admit(root)) return true;
    machine_.last_row = index;
    if (target != no_state) {
      jump(target, row.actions);
      return true;
    }
    execute(row.actions);
  }
  return false;
}

// An event matches the rows of its own class and of each wider one. Mostly just one of those has any.
std::span<const IndexRange> Stepper::slots_waiting_for(EventClass event, Vector<IndexRange>& merged) const {
  if (event >= polled) return chart_.eventless_slots;
  std::span<const IndexRange> runs = chart_.event_slots[any_event];
  for (; event != any_event; event = chart_.events.wider(event)) {
    const std::vector<IndexRange>& more = chart_.event_slots[event];
    if (more.empty()) continue;
    if (runs.empty()) {
      runs = more;
      continue;
    }
    if (merged.empty()) merged.assign(runs.begin(), runs.end());
    merged.insert(merged.end(), more.begin(), more.end());
  }
  return merged.empty() ? runs : std::span(merged).first(merge_ranges(merged));
}

void Stepper::step_regions(EventClass event) {
  Vector<IndexRange> merged(&core_.memory);
  Vector<std::uint32_t> enabled(&core_.memory);
  Vector<Firing> firings(&core_.memory);
  Vector<std::size_t> leaving(&core_.memory);
  for (const IndexRange run : slots_waiting_for(event, merged)) {
    for (const StateSlot& active : machine_.active().subspan(run.first, run.size())) {
      if (active.state == no_state || !chart_.states[active.state].is_leaf()) continue;
      const std::uint32_t row = first_enabled(active.state, event);
      if (row == none) continue;
      // Only an ancestor's row can have been found before, and the leaves of a state come one after another.
      if (chart_.rows[row].source != active.state) {
        std::erase_if(enabled,
                      [&](std::uint32_t old) { return !chart_.contains(chart_.rows[old].source, active.state); });
        if (std::ranges::find(enabled, row) != enabled.end()) continue;
        enabled.push_back(row);
      }
      add_unless_preempted(prepare(row), firings, leaving);
    }
  }
  std::erase_if(firings, [](const Firing& firing) { return firing.row == none; });
  if (!firings.empty() && admit(chart_.rows[firings.front().row].source)) fire(firings);
}

// Two rows conflict if they leave a state in common, which they do if one's domain is or contains the other's.
// `leaving` has the places of the firings with a domain. Those lie apart and in document order, so only the last ones
// can conflict. A firing that gives way loses its row.
void Stepper::add_unless_preempted(Firing firing, Vector<Firing>& firings, Vector<std::size_t>& leaving) const {
  if (firing.domain != no_state) {
    std::size_t kept = leaving.size();
    for (; kept > 0; --kept) {
      const Firing& other = firings[leaving[kept - 1]];
      if (!chart_.is_or_contains(firing.domain, other.domain) && !chart_.contains(other.domain, firing.domain)) break;
      if (!chart_.contains(chart_.rows[other.row].source, chart_.rows[firing.row].source)) return;
    }
    for (; leaving.size() > kept; leaving.pop_back()) firings[leaving.back()].row = none;
    leaving.push_back(firings.size());
  }
  firings.push_back(firing);
}

std::uint32_t Stepper::first_enabled(StateId state, EventClass event) {
  const std::uint32_t row =
      event >= polled ? chart_.states[state].first_eventless_row : chart_.first_match(state, event);
  return row == none ? none : enabled_from(row, event);
}

std::uint32_t Stepper::enabled_from(std::uint32_t row, EventClass event) {
  for (; row != none; row = chart_.rows[row].next) {
    if (event < polled) row = chart_.match_from(row, event);
    if (row == none) break;
    if ((event != polled || chart_.rows[row].polls) && holds(chart_.rows[row].guard)) return row;
  }
  return none;
}

void Stepper::fire_due_timers() {
  auto& timers = details_.timers;
  // Those that are due already are no consequence of each other. Any that they arm for this tick come behind them.
  const std::size_t independent = timers.count_due(local_now());
  for (std::size_t fired = 0; !is_halted() && timers.next_deadline() <= local_now(); ++fired) {
    if (fired < independent) chain_ = 0;
    Timer timer = timers.take_first();
    if (timer.row == none) {
      handle({Message::Kind::event, timer.event, std::move(timer.numbers)});
    } else {
      begin_step();
      if (holds(chart_.rows[timer.row].guard)) fire_alone(timer.row);
    }
    drain();
  }
}

// A state entered on the way waits for the next phase, and one that is left gets no hook.
void Stepper::run_hooks(Phase phase, Time dt) {
  Vector<StateId> hooked(&core_.memory);
  for (const StateSlot& active : machine_.active().subspan(1)) {
    if (active.state == no_state) continue;
    const unsigned phases = services_.host.phases_of(chart_.name, chart_.states[active.state].name);
    if ((phases & bit_of(phase)) != 0) hooked.push_back(active.state);
  }

  constexpr std::array<void (StateHooks::*)(Time), phase_count> hooks = {&StateHooks::update, &StateHooks::late_update,
                                                                         &StateHooks::fixed_update};
  for (const StateId state : hooked) {
    if (!machine_.is_active(state)) continue;
    if (cut_ || machine_.is(LiveMachine::stopping)) break;
    StateHooks* object = services_.host.object(machine_, chart_.states[state].name);
    // A restored machine makes the object only now, and its `init` may leave the state.
    drain();
    if (object == nullptr || !machine_.is_active(state) || machine_.is(LiveMachine::stopping)) continue;
    if (const Core::Link link(core_); !link.is_cut()) {
      const Ticks scaled = Clock{0, 0, machine_.clock.rate}.local(dt.ticks());
      (object->*hooks[static_cast<std::size_t>(phase)])(Time::from_ticks(scaled));
    }
    drain();
  }
}

}  // namespace kinecue::detail::machines
