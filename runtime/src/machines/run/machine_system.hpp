// A world's machines: it owns their parts, and carries out the game's calls.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <utility>

#include "core/core.hpp"
#include "kinecue/machines.hpp"
#include "kinecue/phase.hpp"
#include "machines/compile/chart_table.hpp"
#include "machines/run/chart_directory.hpp"
#include "machines/run/live_machine.hpp"
#include "machines/run/machine_host.hpp"
#include "machines/run/machine_runner.hpp"
#include "machines/run/machine_snapshots.hpp"
#include "machines/run/machine_store.hpp"
#include "machines/run/mail.hpp"
#include "machines/run/phase_lists.hpp"
#include "machines/run/row_listener.hpp"
#include "values/target_system.hpp"

namespace kinecue::detail {

class MachineSystem final : public TargetListener {
 public:
  using LiveMachine = machines::LiveMachine;

  MachineSystem(Core& core, TargetSystem& targets, Values& values, TweenSystem& tweens, EffectSystem& effects,
                std::shared_ptr<const ChartTable> table);
  MachineSystem(const MachineSystem&) = delete;
  MachineSystem& operator=(const MachineSystem&) = delete;

  Core& core() const { return core_; }
  MachineHost& host() { return host_; }
  machines::MachineStore& store() { return store_; }
  machines::ChartDirectory& charts() { return charts_; }
  const machines::Services& services() const { return services_; }
  machines::MachineRunner& runner() { return runner_; }
  machines::RowListener& row_listener() { return row_listener_; }
  /// Takes every machine off its routes if there is a row listener. `send` then gives it none.
  void leave_routes_for_listener();

  /// Null for a stale handle. A machine that is being torn down is still found, for its last hooks to read.
  LiveMachine* find(Machine machine) const { return store_.slots.find(machine); }
  bool is_live(Target target) const { return store_.targets.find(target) != nullptr; }

  // The game's calls. Their arguments have been checked, and the machine is not stopping.
  Machine start(const machines::Chart& chart, Target target, const StartOptions& options);
  void set(LiveMachine& machine, std::span<const Variable> values);
  bool change_state(LiveMachine& machine, machines::StateId state, bool force);
  void stop(LiveMachine& machine) { runner_.stop(machine); }
  StateHooks* make_object(LiveMachine& machine, Name state);
  void attach(const machines::Chart& chart, Name state, StateClass state_class);

  // The world's calls, which the parts describe.
  void run_phase(Phase phase, Time dt) { runner_.run_phase(phase, dt); }
  void save(Writer& writer) const { snapshots_.save(writer); }
  void read(Reader& reader) { snapshots_.read(reader); }
  void restore() { snapshots_.restore(); }
  void adapt() { snapshots_.adapt(); }
  void reload(std::shared_ptr<const ChartTable> table) { snapshots_.reload(std::move(table)); }
  void shut_down() { runner_.shut_down(); }
  /// After `shut_down`: destroys the functions and code machines that the game gave. Returns whether there were any.
  bool destroy_functions();
  void validate(Validation& validation) const;

  void on_target_ending(std::uint32_t target) override;
  void on_target_rescaled(std::uint32_t target) override;
  void on_world_rescaled() override;

 private:
  Core& core_;
  MachineHost host_;
  machines::RowListener row_listener_;
  machines::Services services_;
  machines::MachineStore store_;
  machines::ChartDirectory charts_;
  machines::PhaseLists phases_;
  machines::MachineRunner runner_;
  machines::Mail mail_;
  machines::MachineSnapshots snapshots_;
};

}  // namespace kinecue::detail
