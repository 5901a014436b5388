// Decides when each machine runs: at once, from its queue, or at its turn on the agenda; and ends those that stop.
#pragma once

#include <cstdint>

#include "core/core.hpp"
#include "kinecue/phase.hpp"
#include "machines/run/machine_store.hpp"
#include "machines/run/phase_lists.hpp"
#include "machines/run/stepper.hpp"
#include "tweens/run/listeners.hpp"

namespace kinecue::detail::machines {

class MachineRunner final : private TurnTaker, private DeferredTask, private MachineListener {
 public:
  MachineRunner(const Services& services, MachineStore& store, PhaseLists& phases);
  MachineRunner(const MachineRunner&) = delete;
  MachineRunner& operator=(const MachineRunner&) = delete;

  /// Whether a call must go through `enqueue`, because the machine is running or the stack is too deep to run it.
  bool must_enqueue(const LiveMachine& machine) const { return machine.is(LiveMachine::running) || core_.is_deep(); }
  void enqueue(LiveMachine& machine, Message message);

  /// Has the interpreter handle an event from outside, or queues it.
  void send(LiveMachine& machine, Name event, std::span<const Number> numbers);

  /// Calls `work` with a `Stepper`, and runs the machine to completion. The machine may have ended afterwards.
  template <class Work>
  void run(LiveMachine& machine, const Work& work) {
    machine.prefetch_details();
    const Core::Call call(core_);
    Stepper stepper(services_, machine);
    machine.set(LiveMachine::running, true);
    // The messages that are waiting were sent before this call.
    if (machine.is(LiveMachine::wake_deferred)) stepper.run_to_completion();
    work(stepper);
    stepper.run_to_completion();
    end_run(machine, stepper);
  }

  /// Polls the rows that need it, in the update phase, and runs the hooks of the active states.
  void run_phase(Phase phase, Time dt);

  /// The machine is dead to the game at once. It leaves its states as soon as it can run.
  void stop(LiveMachine& machine);
  /// The world is ending: ends every machine with its objects' `uninit`, and no other hook or action.
  void shut_down();
  bool has_shut_down() const { return has_shut_down_; }

 private:
  /// Runs the machines that were called from too deep in the stack.
  class PostponedRuns final : public DeferredTask {
   public:
    explicit PostponedRuns(MachineRunner& runner) : runner_(runner) {}
    void run_deferred(std::uint32_t index, std::uint32_t generation, bool cut) override;

   private:
    MachineRunner& runner_;
  };

  void take_turn(std::uint32_t index, bool runaway) override;
  void on_tween_event(Machine handle, Playback playback, Name event, std::span<const Number> numbers) override;
  void on_tween_stopped(Machine handle, Playback playback, Name tween) override;
  /// Queues what one of its tweens tells it, and has it run.
  void tell(LiveMachine& machine, Message message);
  /// Runs a machine that has been sent an event by one of its tweens.
  void run_deferred(std::uint32_t index, std::uint32_t generation, bool cut) override;

  void postpone_run(LiveMachine& machine);
  void end_run(LiveMachine& machine, Stepper& stepper);
  void spend_step_budget(LiveMachine& machine, Stepper& stepper);
  void tear_down(LiveMachine& machine, Stepper& stepper);

  Core& core_;
  const Services& services_;
  MachineStore& store_;
  PhaseLists& phases_;
  PostponedRuns postponed_runs_{*this};
  bool has_shut_down_ = false;
};

}  // namespace kinecue::detail::machines
