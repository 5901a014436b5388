// A world's machines: their lives, their turns, and the calls that run them.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "core/core.hpp"
#include "core/slot_pool.hpp"
#include "kinecue/machines.hpp"
#include "kinecue/phase.hpp"
#include "machines/compile/chart_table.hpp"
#include "machines/run/live_machine.hpp"
#include "machines/run/machine_host.hpp"
#include "machines/run/machine_image.hpp"
#include "machines/run/name_store.hpp"
#include "machines/run/stepper.hpp"
#include "tweens/run/tween_system.hpp"
#include "values/target_system.hpp"

namespace kinecue::detail {

class MachineSystem final : public TargetListener, private TurnTaker, private DeferredTask, private MachineListener {
 public:
  using LiveMachine = machines::LiveMachine;

  MachineSystem(Core& core, TargetSystem& targets, Values& values, TweenSystem& tweens, EffectSystem& effects,
                std::shared_ptr<const ChartTable> table);
  MachineSystem(const MachineSystem&) = delete;
  MachineSystem& operator=(const MachineSystem&) = delete;

  Core& core() const { return core_; }
  MachineHost& host() { return host_; }
  const ChartTable& table() const { return *table_; }

  /// Null for a stale handle. A machine that is being torn down is still found, for its last hooks to read.
  LiveMachine* find(Machine machine) const { return slots_.find(machine); }
  /// One made in code, or else the library's; or null.
  const machines::Chart* find_chart(Name machine) const;

  /// Reports a number that is not.
  bool check_finite(Name name, double value, const Origin& origin) const;
  /// All of `Machines::send` but the quickest case.
  bool send(LiveMachine& machine, Name event, std::span<const Number> numbers);

  // These take what has been checked, and a machine that is not stopping.
  Machine start(const machines::Chart& chart, Target target, const StartOptions& options);
  void set(LiveMachine& machine, std::span<const Variable> values);
  bool change_state(LiveMachine& machine, machines::StateId state, bool force);
  void stop(LiveMachine& machine);
  StateHooks* make_object(LiveMachine& machine, Name state);
  void attach(const machines::Chart& chart, Name state, StateClass state_class);
  void define(std::shared_ptr<const machines::Chart> chart);
  bool is_live(Target target) const { return targets_.find(target) != nullptr; }

  /// Polls the host guards, in the update phase, and runs the hooks of the active states.
  void run_phase(Phase phase, Time dt);
  /// The world is ending: runs `uninit` of every state object, and nothing else.
  void shut_down();
  /// After that: destroys what the game gave it. Returns whether there was anything.
  bool let_go();

  // machine_validation.cpp
  void validate(Validation& validation) const;

  // machine_snapshots.cpp
  void reload(std::shared_ptr<const ChartTable> table);
  void save(Writer& writer) const;
  void read(Reader& reader);
  void restore();
  void adapt();

  void on_target_ending(std::uint32_t target) override;
  void on_target_rescaled(std::uint32_t target) override;
  void on_world_rescaled() override;

 private:
  /// Runs the machines that were called from too deep in the stack.
  class NestedRunner final : public DeferredTask {
   public:
    explicit NestedRunner(MachineSystem& system) : system_(system) {}
    void run_deferred(std::uint32_t index, std::uint32_t generation, bool cut) override;

   private:
    MachineSystem& system_;
  };

  void take_turn(std::uint32_t index, bool runaway) override;
  void prefetch_turns() const;
  void run_deferred(std::uint32_t index, std::uint32_t generation, bool cut) override;
  void on_tween_event(Machine handle, Playback playback, Name event) override;

  auto links() const {
    return [this](std::uint32_t index) -> Links& { return slots_[index].details->links; };
  }
  void reset(LiveMachine& machine, const machines::Chart& chart);

  /// Whether a call has to go through the machine's queue.
  bool must_wait(const LiveMachine& machine) const { return machine.is(LiveMachine::running) || core_.is_deep(); }
  void enqueue(LiveMachine& machine, machines::Message message);
  void run_when_shallow(LiveMachine& machine);

  /// Runs `work` with a `Stepper`, and then all that follows from it.
  template <class Work>
  void run(LiveMachine& machine, const Work& work) {
    machine.prefetch_details();
    const Core::Call call(core_);
    machines::Stepper stepper(services_, machine);
    machine.set(LiveMachine::running, true);
    // What is still waiting came first.
    if (machine.is(LiveMachine::wake_deferred)) stepper.drain();
    work(stepper);
    stepper.drain();
    end_run(machine, stepper);
  }
  void end_run(LiveMachine& machine, machines::Stepper& stepper);
  void charge(LiveMachine& machine, const machines::Stepper& stepper);
  void tear_down(LiveMachine& machine, machines::Stepper& stepper);
  void book(LiveMachine& machine);
  double rate_of(const LiveMachine& machine) const;
  void rescale(LiveMachine& machine);
  void note_phases(LiveMachine& machine);

  // machine_snapshots.cpp
  void set_aside_objects();
  void take_over(machines::MachineImage& image, const machines::Chart& chart);
  void sort_images();
  void end_lost_machine(const machines::MachineImage& image);
  void adapt(LiveMachine& machine, const machines::MachineImage& image, machines::Stepper& stepper);

  Core& core_;
  TargetSystem& targets_;
  std::shared_ptr<const ChartTable> table_;
  MachineHost host_;
  machines::Services services_;
  SlotPool<LiveMachine, Machine> slots_;
  std::uint64_t started_ = 0;
  bool ending_ = false;
  NestedRunner nested_runner_{*this};

  Vector<std::shared_ptr<const machines::Chart>> code_charts_;
  NameMap code_chart_ids_;

  /// For each phase, the slots that may have something to do in it; and for each slot, a bit for each list it is in.
  std::array<Vector<std::uint32_t>, machines::phase_count> listed_;
  Paged<std::uint8_t> listings_;

  SlotImage slot_image_;
  std::uint64_t started_image_ = 0;
  Vector<machines::MachineImage> images_;
  machines::NameStore names_;
  /// The objects of machines that a restore took away. Their destructors are the game's code, so they wait for `adapt`.
  Vector<machines::StateObject> strays_;
};

}  // namespace kinecue::detail
