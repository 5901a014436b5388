#include "machines/run/machine_system.hpp"

#include <algorithm>
#include <utility>

#include "machines/run/machine_clock.hpp"
#include "machines/run/machine_validation.hpp"

namespace kinecue::detail {

using machines::Chart;
using machines::Message;
using machines::Stepper;

MachineSystem::MachineSystem(Core& core, TargetSystem& targets, Values& values, TweenSystem& tweens,
                             EffectSystem& effects, std::shared_ptr<const ChartTable> table)
    : core_(core),
      host_(core),
      services_{core, targets, values, tweens, effects, host_, mail_, row_listener_},
      store_(core.memory, targets),
      charts_(core.memory, std::move(table)),
      phases_(core.memory, store_, host_),
      runner_(services_, store_, phases_),
      mail_(core, store_, runner_),
      snapshots_(services_, store_, charts_, runner_) {}

Machine MachineSystem::start(const Chart& chart, Target target, const StartOptions& options) {
  if (runner_.has_shut_down()) return {};
  const Machine handle = store_.slots.create();
  LiveMachine& machine = store_.slots[handle.index];
  machine.reset(chart, host_.has_classes(chart.name));
  LiveMachine::Details& details = *machine.details;
  details.self = handle;
  details.target = target;
  details.order = core_.next_order();
  machine.clock = {core_.now, 0, rate_of(store_.targets, machine)};
  details.random = {derive(derive(core_.seed, Name("machines").hash()), store_.started++)};
  details.budget = {};
  details.booked_deadline = never;
  details.owner = options.owner;
  for (const Variable& given : options.with) machine.variable(given.name) = given.value;
  machine.take_roles(options.roles, [](const Role& given) { return given.name.hash(); });
  store_.add_to_target(machine);
  if (runner_.must_enqueue(machine)) {
    runner_.enqueue(machine, {Message::Kind::start, {}, Vector<Number>(&core_.memory)});
  } else {
    runner_.run(machine, [](Stepper& stepper) { stepper.complete_configuration(); });
  }
  return handle;
}

void MachineSystem::set(LiveMachine& machine, std::span<const Variable> values) {
  if (runner_.must_enqueue(machine)) {
    Vector<Number> numbers(&core_.memory);
    for (const Variable& given : values) numbers.push_back({given.name, given.value});
    return runner_.enqueue(machine, {Message::Kind::set, {}, std::move(numbers)});
  }
  runner_.run(machine, [&](Stepper& stepper) {
    for (const Variable& given : values) machine.variable(given.name) = given.value;
    stepper.recheck_eventless_rows();
  });
}

bool MachineSystem::change_state(LiveMachine& machine, machines::StateId state, bool force) {
  bool changes = true;
  if (runner_.must_enqueue(machine)) {
    runner_.enqueue(machine, {force ? Message::Kind::force_state : Message::Kind::change_state,
                              machine.chart->states[state].name, Vector<Number>(&core_.memory)});
  } else {
    runner_.run(machine, [&](Stepper& stepper) { changes = stepper.change_state(state, force); });
  }
  return changes;
}

StateHooks* MachineSystem::make_object(LiveMachine& machine, Name state) {
  if (machine.is(LiveMachine::running)) return host_.ensure_object(machine, state);
  const Machine handle = machine.details->self;
  if (core_.is_deep()) {
    runner_.enqueue(machine, {Message::Kind::init_object, state, Vector<Number>(&core_.memory)});
    // Calls that the object's constructor makes must be queued, as those of a hook are.
    machine.set(LiveMachine::running, true);
    StateHooks* object = host_.ensure_object(machine, state, MachineHost::Init::later);
    machine.set(LiveMachine::running, false);
    return object;
  }
  runner_.run(machine, [&](Stepper& /*stepper*/) { host_.ensure_object(machine, state); });
  // The object's `init` may have stopped the machine.
  return find(handle) != nullptr ? host_.find_object(machine, state) : nullptr;
}

void MachineSystem::attach(const Chart& chart, Name state, StateClass state_class) {
  host_.attach(chart.name, state, std::move(state_class));
  for (std::uint32_t index = 0; index < store_.slots.size(); ++index) {
    LiveMachine& machine = store_.slots[index];
    if (!store_.slots.is_live(index) || machine.chart != &chart) continue;
    machine.set(LiveMachine::has_classes, true);
    phases_.update(machine);
  }
}

void MachineSystem::leave_routes_for_listener() {
  if (!row_listener_.is_set()) return;
  for (std::uint32_t index = 0; index < store_.slots.size(); ++index) store_.slots[index].routes = nullptr;
}

bool MachineSystem::destroy_functions() {
  KINECUE_ASSERT(runner_.has_shut_down() && store_.slots.live() == 0);
  const bool had_charts = charts_.destroy_code_charts();
  const bool had_listener = row_listener_.set({});
  return host_.destroy_functions() || had_charts || had_listener;
}

void MachineSystem::validate(Validation& validation) const {
  snapshots_.validate(validation);
  validate_machines(store_, phases_, validation);
}

void MachineSystem::on_target_ending(std::uint32_t target) {
  const IndexList& list = store_.targets[target].machines;
  while (!list.empty()) runner_.stop(store_.slots[list.first]);
}

void MachineSystem::on_target_rescaled(std::uint32_t target) {
  for (std::uint32_t index = store_.targets[target].machines.first; index != none;
       index = store_.slots[index].details->links.next) {
    update_rate(core_, store_.targets, store_.slots[index]);
  }
}

void MachineSystem::on_world_rescaled() {
  for (std::uint32_t index = 0; index < store_.slots.size(); ++index) {
    if (store_.slots.is_live(index)) update_rate(core_, store_.targets, store_.slots[index]);
  }
}

}  // namespace kinecue::detail
