#include "machines/run/machine_system.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "machines/run/shortcut.hpp"
#include "values/values.hpp"

namespace kinecue::detail {

using machines::Chart;
using machines::Message;
using machines::Stepper;

MachineSystem::MachineSystem(Core& core, TargetSystem& targets, Values& values, TweenSystem& tweens,
                             EffectSystem& effects, std::shared_ptr<const ChartTable> table)
    : core_(core),
      targets_(targets),
      table_(std::move(table)),
      host_(core),
      services_{core, values, tweens, effects, host_},
      slots_(core.memory),
      code_charts_(&core.memory),
      code_chart_ids_(&core.memory),
      listed_{Vector<std::uint32_t>(&core.memory), Vector<std::uint32_t>(&core.memory),
              Vector<std::uint32_t>(&core.memory)},
      listings_(core.memory),
      slot_image_(core.memory),
      images_(&core.memory),
      names_(core.memory),
      strays_(&core.memory) {
  core.serve(Lane::machines, *this);
  tweens.listen(static_cast<MachineListener&>(*this));
}

const Chart* MachineSystem::find_chart(Name machine) const {
  const std::uint32_t in_code = code_chart_ids_.find(machine.hash());
  return in_code != none ? code_charts_[in_code].get() : table_->find(machine);
}

void MachineSystem::define(std::shared_ptr<const Chart> chart) {
  code_chart_ids_.insert(chart->name.hash(), static_cast<std::uint32_t>(code_charts_.size()));
  code_charts_.push_back(std::move(chart));
}

void MachineSystem::attach(const Chart& chart, Name state, StateClass state_class) {
  host_.attach(chart.name, state, std::move(state_class));
  for (std::uint32_t index = 0; index < slots_.size(); ++index) {
    LiveMachine& machine = slots_[index];
    if (!slots_.is_live(index) || machine.chart != &chart) continue;
    machine.set(LiveMachine::has_classes, true);
    note_phases(machine);
  }
}

void MachineSystem::reset(LiveMachine& machine, const Chart& chart) {
  machine.reset(chart);
  machine.set(LiveMachine::has_classes, host_.has_classes(chart.name));
}

Machine MachineSystem::start(const Chart& chart, Target target, const StartOptions& options) {
  if (ending_) return {};
  const Machine handle = slots_.create();
  LiveMachine& machine = slots_[handle.index];
  reset(machine, chart);
  LiveMachine::Details& details = *machine.details;
  details.self = handle;
  details.target = target;
  details.order = core_.next_order();
  machine.clock = {core_.now, 0, rate_of(machine)};
  details.random = {derive(derive(core_.seed, Name("machines").hash()), started_++)};
  details.budget = {};
  details.booked_deadline = never;
  details.owner = options.owner;
  for (const Variable& given : options.with) machine.variable(given.name) = given.value;
  for (const Name role : chart.roles) {
    const auto given = std::ranges::find(options.roles, role, &Role::name);
    if (given != options.roles.end()) details.roles.push_back({role, given->target});
  }
  targets_[target.index].machines.push_back(handle.index, links());
  if (core_.is_deep()) {
    enqueue(machine, {Message::Kind::start, {}, Vector<Number>(&core_.memory)});
  } else {
    run(machine, [](Stepper& stepper) { stepper.fill_configuration(); });
  }
  return handle;
}

void MachineSystem::enqueue(LiveMachine& machine, Message message) {
  machine.details->external.push(std::move(message));
  if (machine.is(LiveMachine::running)) return;
  machine.set(LiveMachine::has_postponed_calls, true);
  run_when_shallow(machine);
}

void MachineSystem::run_when_shallow(LiveMachine& machine) {
  machine.set(LiveMachine::wake_deferred, true);
  core_.defer_nested(nested_runner_, machine.details->self.index, machine.details->self.generation);
}

// It runs in a chain that is cut too, as it would have higher up the stack: only the game's code is left out.
void MachineSystem::NestedRunner::run_deferred(std::uint32_t index, std::uint32_t generation, bool /*cut*/) {
  LiveMachine* machine = system_.find({index, generation});
  if (machine != nullptr && machine->is(LiveMachine::wake_deferred) && !machine->is(LiveMachine::running)) {
    system_.run(*machine, [](Stepper& /*stepper*/) {});
  }
}

bool MachineSystem::check_finite(Name name, double value, const Origin& origin) const {
  if (!std::isfinite(value)) core_.events.error(Reason::bad_argument, name, {"the value for {} is not finite"}, origin);
  return std::isfinite(value);
}

bool MachineSystem::send(LiveMachine& machine, Name event, std::span<const Number> numbers) {
  if (machine.is(LiveMachine::stopping | LiveMachine::finished)) return false;
  for (const Number& number : numbers) {
    if (!check_finite(number.name, number.value, machine.origin())) return false;
  }
  enable_shortcuts(machine);
  if (const machines::Shortcut* shortcut = numbers.empty() ? find_shortcut(machine, event) : nullptr) {
    report_shortcut(machine, *shortcut, core_.events);
    take_shortcut(machine, *shortcut, machine.clock.local(core_.now));
  } else if (must_wait(machine)) {
    Vector<Number> kept(&core_.memory);
    for (const Number& number : numbers) kept.emplace_back(core_.events.keep(number.name), number.value);
    enqueue(machine, {Message::Kind::event, core_.events.keep(event), std::move(kept)});
  } else {
    run(machine, [&](Stepper& stepper) { stepper.react(event, numbers); });
  }
  return true;
}

void MachineSystem::set(LiveMachine& machine, std::span<const Variable> values) {
  if (must_wait(machine)) {
    Vector<Number> numbers(&core_.memory);
    for (const Variable& given : values) numbers.push_back({given.name, given.value});
    return enqueue(machine, {Message::Kind::set, {}, std::move(numbers)});
  }
  run(machine, [&](Stepper& stepper) {
    for (const Variable& given : values) machine.variable(given.name) = given.value;
    stepper.recheck();
  });
}

bool MachineSystem::change_state(LiveMachine& machine, machines::StateId state, bool force) {
  bool changes = true;
  if (must_wait(machine)) {
    enqueue(machine, {force ? Message::Kind::force_state : Message::Kind::change_state,
                      machine.chart->states[state].name, Vector<Number>(&core_.memory)});
  } else {
    run(machine, [&](Stepper& stepper) { changes = stepper.change_state(state, force); });
  }
  return changes;
}

StateHooks* MachineSystem::make_object(LiveMachine& machine, Name state) {
  if (machine.is(LiveMachine::running)) return host_.object(machine, state);
  const Machine handle = machine.details->self;
  if (core_.is_deep()) {
    enqueue(machine, {Message::Kind::init_object, state, Vector<Number>(&core_.memory)});
    // Its constructor, like a hook, must find the machine running.
    machine.set(LiveMachine::running, true);
    StateHooks* object = host_.object(machine, state, MachineHost::Init::later);
    machine.set(LiveMachine::running, false);
    return object;
  }
  run(machine, [&](Stepper& /*stepper*/) { host_.object(machine, state); });
  // Its `init` may have stopped the machine.
  return find(handle) != nullptr ? host_.find_object(machine, state) : nullptr;
}

void MachineSystem::stop(LiveMachine& machine) {
  if (machine.is(LiveMachine::stopping)) return;
  machine.set(LiveMachine::stopping, true);
  targets_[machine.details->target.index].machines.erase(machine.details->self.index, links());
  targets_.hold(machine.details->target.index);
  if (machine.is(LiveMachine::running)) return machine.set(LiveMachine::has_postponed_calls, false);
  if (core_.is_deep()) return run_when_shallow(machine);
  // Its states may own effects whose targets have machines: a chain that runs none of the game's code.
  const Core::Call call(core_);
  const Core::Nesting nesting(core_);
  run(machine, [](Stepper& /*stepper*/) {});
}

void MachineSystem::end_run(LiveMachine& machine, Stepper& stepper) {
  if (machine.is(LiveMachine::stopping)) return tear_down(machine, stepper);
  machine.set(LiveMachine::running, false);
  if (machine.next_deadline() != machine.details->booked_deadline) book(machine);
  if (machine.chart->polls || machine.is(LiveMachine::has_classes)) note_phases(machine);
}

void MachineSystem::tear_down(LiveMachine& machine, Stepper& stepper) {
  stepper.leave_all();
  host_.end_objects(machine);
  LiveMachine::Details& details = *machine.details;
  details.internal.clear();
  details.external.clear();
  details.timers.clear();
  machine.phases = 0;
  core_.cancel(Lane::machines, details.self.index);
  slots_.destroy(details.self.index);
  targets_.release(details.target.index);
}

void MachineSystem::shut_down() {
  ending_ = true;
  const Core::Call call(core_);
  for (std::uint32_t index = 0; index < slots_.size(); ++index) {
    if (!slots_.is_live(index)) continue;
    // Marked as running, it is never torn down, so no exit action runs.
    slots_[index].set(LiveMachine::running, true);
    stop(slots_[index]);
  }
  for (std::uint32_t index = 0; index < slots_.size(); ++index) host_.end_objects(slots_[index]);
  // The charts made in code go before the world does, so no handle may lead to one.
  for (std::uint32_t index = 0; index < slots_.size(); ++index) {
    if (slots_.is_live(index)) slots_.destroy(index);
  }
}

bool MachineSystem::let_go() {
  KINECUE_ASSERT(ending_ && slots_.live() == 0);
  code_chart_ids_.clear();
  const bool had_charts = !std::exchange(code_charts_, Vector<std::shared_ptr<const Chart>>(&core_.memory)).empty();
  return host_.let_go() || had_charts;
}

void MachineSystem::book(LiveMachine& machine) {
  machine.details->booked_deadline = machine.next_deadline();
  const Ticks due = machine.details->booked_deadline == never
                        ? never
                        : machine.clock.due(machine.details->booked_deadline, core_.now);
  core_.schedule(Lane::machines, machine.details->self.index, due, machine.details->order);
}

void MachineSystem::take_turn(std::uint32_t index, bool runaway) {
  prefetch_turns();
  LiveMachine& machine = slots_[index];
  machine.details->booked_deadline = never;
  run(machine, [&](Stepper& stepper) {
    if (runaway) return stepper.cut();
    stepper.fire_due_timers();
    charge(machine, stepper);
  });
}

// Only what the machine does by itself counts, so the game may send as many events as it likes.
void MachineSystem::charge(LiveMachine& machine, const Stepper& stepper) {
  if (machine.details->budget.spend(core_, stepper.steps()) || machine.is(LiveMachine::stopping)) return;
  core_.events.error(Reason::runaway, machine.chart->name,
                     {"the machine {} took 1,000,000 steps in one update, and was stopped"}, machine.origin());
  stop(machine);
}

void MachineSystem::prefetch_turns() const {
  if (const std::uint32_t far = core_.upcoming(Lane::machines, 6); far != none) slots_.prefetch_slot(far);
  if (const std::uint32_t near = core_.upcoming(Lane::machines, 3); near != none) slots_[near].prefetch_details();
}

void MachineSystem::on_tween_event(Machine handle, Playback playback, Name event) {
  LiveMachine* machine = find(handle);
  if (machine == nullptr || machine->is(LiveMachine::stopping | LiveMachine::finished)) return;
  machine->details->external.push({Message::Kind::event, event, Vector<Number>(&core_.memory), playback});
  if (machine->is(LiveMachine::running | LiveMachine::wake_deferred)) return;
  machine->set(LiveMachine::wake_deferred, true);
  core_.defer(*this, handle.index, handle.generation);
}

void MachineSystem::run_deferred(std::uint32_t index, std::uint32_t generation, bool cut) {
  LiveMachine* machine = find({index, generation});
  if (machine == nullptr || !machine->is(LiveMachine::wake_deferred) || ending_) return;
  if (cut) machine->details->external.clear();
  run(*machine, [&](const Stepper& stepper) { charge(*machine, stepper); });
}

void MachineSystem::on_target_ending(std::uint32_t target) {
  const IndexList& list = targets_[target].machines;
  while (!list.empty()) stop(slots_[list.first]);
}

double MachineSystem::rate_of(const LiveMachine& machine) const {
  return machine.chart->def->unscaled ? 1 : targets_.rate(machine.details->target.index);
}

void MachineSystem::rescale(LiveMachine& machine) {
  const double rate = rate_of(machine);
  if (rate == machine.clock.rate) return;
  machine.clock.set_rate(rate, core_.now);
  book(machine);
}

void MachineSystem::on_target_rescaled(std::uint32_t target) {
  for (std::uint32_t index = targets_[target].machines.first; index != none;
       index = slots_[index].details->links.next) {
    rescale(slots_[index]);
  }
}

void MachineSystem::on_world_rescaled() {
  for (std::uint32_t index = 0; index < slots_.size(); ++index) {
    if (slots_.is_live(index)) rescale(slots_[index]);
  }
}

void MachineSystem::note_phases(LiveMachine& machine) {
  const Chart& chart = *machine.chart;
  unsigned phases = 0;
  for (const machines::StateSlot& active : machine.active()) {
    if (active.state == machines::no_state) continue;
    const machines::ChartState& state = chart.states[active.state];
    if (state.polls && !machine.is(LiveMachine::finished)) phases |= machines::bit_of(Phase::update);
    if (machine.is(LiveMachine::has_classes) && active.state != machines::root) {
      phases |= host_.phases_of(chart.name, state.name);
    }
  }
  machine.phases = static_cast<std::uint8_t>(phases);

  std::uint8_t& listings = listings_.make(machine.details->self.index);
  for (std::size_t phase = 0; phase < listed_.size(); ++phase) {
    if ((((phases & ~unsigned{listings}) >> phase) & 1) != 0) listed_[phase].push_back(machine.details->self.index);
  }
  listings |= machine.phases;
}

void MachineSystem::run_phase(Phase phase, Time dt) {
  const unsigned bit = machines::bit_of(phase);
  const auto has_work = [&](std::uint32_t index) {
    return index < slots_.size() && slots_.is_live(index) && (slots_[index].phases & bit) != 0;
  };
  Vector<std::uint32_t>& list = listed_[static_cast<std::size_t>(phase)];
  std::erase_if(list, [&](std::uint32_t index) {
    if (has_work(index)) return false;
    listings_[index] &= static_cast<std::uint8_t>(~bit);
    return true;
  });
  if (list.empty()) return;
  const auto order_of = [&](std::uint32_t index) { return slots_[index].details->order; };
  if (!std::ranges::is_sorted(list, {}, order_of)) std::ranges::sort(list, {}, order_of);

  // Hooks may add to the list, and may start a machine in the slot of one that they stopped: those wait for the next.
  const std::uint64_t newest = order_of(list.back());
  const std::size_t end = list.size();
  for (std::size_t at = 0; at < end; ++at) {
    if (!has_work(list[at]) || order_of(list[at]) > newest) continue;
    LiveMachine& machine = slots_[list[at]];
    run(machine, [&](Stepper& stepper) {
      if (phase == Phase::update && machine.chart->polls) stepper.poll();
      stepper.drain();
      if (machine.is(LiveMachine::has_classes)) stepper.run_hooks(phase, dt);
    });
  }
}

}  // namespace kinecue::detail
