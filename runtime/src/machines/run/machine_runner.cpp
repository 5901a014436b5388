#include "machines/run/machine_runner.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "machines/run/machine_clock.hpp"
#include "machines/run/machine_host.hpp"
#include "machines/run/phase_hooks.hpp"
#include "tweens/run/tween_system.hpp"

namespace kinecue::detail::machines {
namespace {

/// Asks for the memory of the machines whose turns come soon. A machine's slot points to its details, so the slot is
/// asked for some turns earlier.
void prefetch_coming_turns(const Core& core, const MachineStore& store) {
  if (const std::uint32_t far = core.upcoming(Lane::machines, 6); far != none) store.slots.prefetch_slot(far);
  if (const std::uint32_t near = core.upcoming(Lane::machines, 3); near != none) store.slots[near].prefetch_details();
}

}  // namespace

MachineRunner::MachineRunner(const Services& services, MachineStore& store, PhaseLists& phases)
    : core_(services.core), services_(services), store_(store), phases_(phases) {
  core_.serve(Lane::machines, *this);
  services.tweens.listen(static_cast<MachineListener&>(*this));
}

void MachineRunner::enqueue(LiveMachine& machine, Message message) {
  machine.details->external.push(std::move(message));
  if (machine.is(LiveMachine::running)) return;
  machine.set(LiveMachine::has_postponed_calls, true);
  postpone_run(machine);
}

void MachineRunner::send(LiveMachine& machine, Name event, std::span<const Number> numbers) {
  if (!must_enqueue(machine)) return run(machine, [&](Stepper& stepper) { stepper.handle_event(event, numbers); });
  Vector<Number> kept(&core_.memory);
  for (const Number& number : numbers) kept.emplace_back(core_.events.keep(number.name), number.value);
  enqueue(machine, {Message::Kind::event, core_.events.keep(event), std::move(kept)});
}

void MachineRunner::postpone_run(LiveMachine& machine) {
  machine.set(LiveMachine::wake_deferred, true);
  core_.defer_nested(postponed_runs_, machine.details->self.index, machine.details->self.generation);
}

// The machine runs even if the chain has been cut, as it would have on a shallow stack. Only the game's code is
// skipped.
void MachineRunner::PostponedRuns::run_deferred(std::uint32_t index, std::uint32_t generation, bool /*cut*/) {
  LiveMachine* machine = runner_.store_.slots.find({index, generation});
  if (machine != nullptr && machine->is(LiveMachine::wake_deferred) && !machine->is(LiveMachine::running)) {
    runner_.run(*machine, [](Stepper& /*stepper*/) {});
  }
}

void MachineRunner::take_turn(std::uint32_t index, bool runaway) {
  prefetch_coming_turns(core_, store_);
  LiveMachine& machine = store_.slots[index];
  machine.details->booked_deadline = never;
  run(machine, [&](Stepper& stepper) {
    if (runaway) return stepper.limits().cut_chain();
    stepper.fire_due_timers();
    spend_step_budget(machine, stepper);
  });
}

void MachineRunner::on_tween_event(Machine handle, Playback playback, Name event, std::span<const Number> numbers) {
  LiveMachine* machine = store_.slots.find(handle);
  if (machine != nullptr)
    tell(*machine, {Message::Kind::event, event, {numbers.begin(), numbers.end(), &core_.memory}, playback});
}

void MachineRunner::on_tween_stopped(Machine handle, Playback playback, Name tween) {
  LiveMachine* machine = store_.slots.find(handle);
  if (machine == nullptr || !machine->chart->events.has_stop() || machine->details->is_controlling_tweens) return;
  tell(*machine, {Message::Kind::tween_stopped, core_.events.keep(tween), Vector<Number>(&core_.memory), playback});
}

void MachineRunner::tell(LiveMachine& machine, Message message) {
  if (machine.is(LiveMachine::stopping | LiveMachine::finished)) return;
  machine.details->external.push(std::move(message));
  if (machine.is(LiveMachine::running | LiveMachine::wake_deferred)) return;
  machine.set(LiveMachine::wake_deferred, true);
  core_.defer(*this, machine.details->self.index, machine.details->self.generation);
}

void MachineRunner::run_deferred(std::uint32_t index, std::uint32_t generation, bool cut) {
  LiveMachine* machine = store_.slots.find({index, generation});
  if (machine == nullptr || !machine->is(LiveMachine::wake_deferred) || has_shut_down_) return;
  if (cut) machine->details->external.clear();
  run(*machine, [&](Stepper& stepper) { spend_step_budget(*machine, stepper); });
}

// Only the steps that its own timers and tweens cause are counted, so the game may send as many events as it likes.
void MachineRunner::spend_step_budget(LiveMachine& machine, Stepper& stepper) {
  // A chain that was cut may have started a thousand tweens, each of which sets off another such chain as it ends.
  constexpr std::uint32_t cost_of_a_cut = most_steps / 10;
  const bool is_cut = stepper.limits().is_cut();
  const std::uint32_t steps = std::max(stepper.limits().steps(), is_cut ? cost_of_a_cut : 0);
  if (machine.details->budget.spend(core_, steps) || machine.is(LiveMachine::stopping)) return;
  core_.events.error(Reason::runaway, machine.chart->name,
                     {is_cut ? "the machine {} was cut off again and again in one update, and was stopped"
                             : "the machine {} took 1,000,000 steps in one update, and was stopped"},
                     machine.origin());
  stop(machine);
}

void MachineRunner::run_phase(Phase phase, Time dt) {
  const Vector<std::uint32_t>& list = phases_.collect(phase);
  if (list.empty()) return;
  // A hook may add to the list, or stop a machine and start another in its slot. Those wait for the next phase.
  const auto order_of = [&](std::uint32_t index) { return store_.slots[index].details->order; };
  const std::uint64_t newest = order_of(list.back());
  const std::size_t end = list.size();
  for (std::size_t at = 0; at < end; ++at) {
    if (!phases_.has_work(list[at], phase) || order_of(list[at]) > newest) continue;
    LiveMachine& machine = store_.slots[list[at]];
    run(machine, [&](Stepper& stepper) {
      if (phase == Phase::update && machine.chart->polls) stepper.poll_rows();
      stepper.run_to_completion();
      if (machine.is(LiveMachine::has_classes)) run_phase_hooks(stepper, phase, dt);
    });
  }
}

void MachineRunner::end_run(LiveMachine& machine, Stepper& stepper) {
  if (machine.is(LiveMachine::stopping)) return tear_down(machine, stepper);
  machine.set(LiveMachine::running, false);
  if (machine.next_deadline() != machine.details->booked_deadline) book_next_turn(core_, machine);
  if (machine.chart->polls || machine.is(LiveMachine::has_classes)) phases_.update(machine);
}

void MachineRunner::stop(LiveMachine& machine) {
  if (machine.is(LiveMachine::stopping)) return;
  machine.set(LiveMachine::stopping, true);
  store_.remove_from_target(machine);
  store_.targets.hold(machine.details->target.index);
  if (machine.is(LiveMachine::running)) return machine.set(LiveMachine::has_postponed_calls, false);
  if (core_.is_deep()) return postpone_run(machine);
  // Its states may own effects whose targets have machines of their own. Stopping those deepens the stack without
  // running any of the game's code, so it must count as nesting.
  const Core::Call call(core_);
  const Core::Nesting nesting(core_);
  run(machine, [](Stepper& /*stepper*/) {});
}

void MachineRunner::tear_down(LiveMachine& machine, Stepper& stepper) {
  stepper.states().leave_all();
  services_.host.end_objects(machine);
  LiveMachine::Details& details = *machine.details;
  details.internal.clear();
  details.external.clear();
  details.timers.clear();
  machine.phases = 0;
  core_.cancel(Lane::machines, details.self.index);
  store_.slots.destroy(details.self.index);
  store_.targets.release(details.target.index);
}

void MachineRunner::shut_down() {
  has_shut_down_ = true;
  const Core::Call call(core_);
  SlotPool<LiveMachine, Machine>& slots = store_.slots;
  for (std::uint32_t index = 0; index < slots.size(); ++index) {
    if (!slots.is_live(index)) continue;
    // `stop` does not tear down a machine that is marked as running, so no exit action runs.
    slots[index].set(LiveMachine::running, true);
    stop(slots[index]);
  }
  for (std::uint32_t index = 0; index < slots.size(); ++index) services_.host.end_objects(slots[index]);
  // The charts defined in code are destroyed before the world is, so no handle may lead to one.
  for (std::uint32_t index = 0; index < slots.size(); ++index) {
    if (slots.is_live(index)) slots.destroy(index);
  }
}

}  // namespace kinecue::detail::machines
