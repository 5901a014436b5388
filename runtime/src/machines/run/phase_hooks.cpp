#include "machines/run/phase_hooks.hpp"

#include "machines/run/machine_host.hpp"

namespace kinecue::detail::machines {
namespace {

void call_phase_hook(StateHooks& object, Phase phase, Time dt) {
  switch (phase) {
    case Phase::update:
      return object.update(dt);
    case Phase::late_update:
      return object.late_update(dt);
    case Phase::fixed_update:
      return object.fixed_update(dt);
  }
}

}  // namespace

void run_phase_hooks(Stepper& stepper, Phase phase, Time dt) {
  const StepContext& context = stepper.context();
  LiveMachine& machine = context.machine;
  MachineHost& host = context.services.host;
  Vector<StateId> with_hook(&context.core.memory);
  for (const StateSlot& slot : machine.slots().subspan(1)) {
    if (slot.state == no_state) continue;
    const unsigned phases = host.phases_of(context.chart.name, context.chart.states[slot.state].name);
    if ((phases & bit_of(phase)) != 0) with_hook.push_back(slot.state);
  }

  for (const StateId state : with_hook) {
    if (!machine.is_active(state)) continue;
    if (stepper.limits().is_cut() || machine.is(LiveMachine::stopping)) break;
    StateHooks* object = host.ensure_object(machine, context.chart.states[state].name);
    // A restored machine makes the object only now, and its `init` may leave the state.
    stepper.run_to_completion();
    if (object == nullptr || !machine.is_active(state) || machine.is(LiveMachine::stopping)) continue;
    if (const Core::Link link(context.core); !link.is_cut()) {
      call_phase_hook(*object, phase, Time::from_ticks(Clock{0, 0, machine.clock.rate}.local(dt.ticks())));
    }
    stepper.run_to_completion();
  }
}

}  // namespace kinecue::detail::machines
