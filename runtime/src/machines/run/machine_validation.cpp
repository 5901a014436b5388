// The invariants of a world's machines between two calls.
#include "machines/run/machine_system.hpp"

namespace kinecue::detail {
namespace machines {
namespace {

bool validate_configuration(const LiveMachine& machine, Validation& validation) {
  const Chart& chart = *machine.chart;
  const std::span<const StateSlot> slots = machine.active();
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    const StateId id = slots[slot].state;
    const bool fits = id == no_state ? slot > 0 : id < chart.state_count() && chart.states[id].slot == slot;
    if (!validation.require(fits, "each active state is in its own slot, the root in the first")) return false;
  }
  for (const StateSlot& active : slots) {
    if (active.state == no_state) continue;
    const ChartState& state = chart.states[active.state];
    validation.require(!state.is_history(), "no history state is active");
    validation.require(active.state == root || machine.is_active(state.parent), "an active state's parent is active");
    if (state.kind == ChartState::Kind::compound) {
      validation.require(slots[state.slot + 1U].state != no_state, "an active state has an active child");
    } else if (state.kind == ChartState::Kind::parallel) {
      for (StateId region = chart.first_child(active.state); region != no_state; region = chart.next_sibling(region)) {
        validation.require(machine.is_active(region), "all regions of an active parallel state are active");
      }
    }
  }
  return validation.require(
      chart.has_parallel || (machine.is_active(machine.leaf) && chart.states[machine.leaf].is_leaf()),
      "a machine knows its active leaf");
}

void validate_belongings(const LiveMachine& machine, Validation& validation) {
  const Chart& chart = *machine.chart;
  const LiveMachine::Details& details = *machine.details;
  details.timers.validate(validation);
  validation.require(details.booked_deadline == machine.next_deadline(), "a machine is booked for its first timer");
  for (const auto& [key, timer] : details.timers) {
    if (timer.row == none) continue;
    validation.require(timer.row < chart.rows.size() && chart.rows[timer.row].source == timer.id &&
                           machine.is_active(chart.rows[timer.row].source),
                       "a row has a timer only while its state is active");
  }
  for (const auto& [state, owned] : details.owned) {
    validation.require(state < chart.state_count() && machine.is_active(state),
                       "only an active state owns a playback or an instance");
  }
  validation.require(details.object_places.size() == details.objects.size(), "each state object has its place");
  for (const auto& [attachment, place] : details.object_places) {
    validation.require(place < details.objects.size() && details.objects[place].attachment == attachment,
                       "a state object is at its place");
  }
}

}  // namespace
}  // namespace machines

void MachineSystem::validate(Validation& validation) const {
  validation.require(strays_.empty(), "no state object is without a machine");
  for (std::uint32_t index = 0; index < slots_.size(); ++index) {
    const LiveMachine& machine = slots_[index];
    const LiveMachine::Details& details = *machine.details;
    if (!slots_.is_live(index)) {
      validation.require(details.objects.empty(), "a machine that has stopped has no state objects");
      continue;
    }
    validation.require(details.self == slots_.handle(index), "a machine knows its handle");
    validation.require(is_live(details.target), "a machine's target is alive");
    validation.require(!machine.is(LiveMachine::running | LiveMachine::wake_deferred | LiveMachine::stopping |
                                   LiveMachine::has_postponed_calls),
                       "a machine is at rest");
    validation.require(details.internal.empty() && details.external.empty(), "a machine's queues are empty");
    validation.require(machine.phases == 0 || (machine.phases & ~listings_[index]) == 0,
                       "a machine is listed for the phases that it has work in");
    if (machines::validate_configuration(machine, validation)) machines::validate_belongings(machine, validation);
  }

  std::uint32_t listed = 0;
  for (std::uint32_t target = 0; target < targets_.size(); ++target) {
    if (!targets_.is_live(target)) continue;
    listed += targets_[target].machines.validate(validation, slots_.size(), links(), [&](std::uint32_t index) {
      validation.require(slots_.is_live(index) && slots_[index].details->target.index == target,
                         "a target lists only its own machines");
    });
  }
  validation.require(listed == slots_.live(), "every machine is in its target's list");
}

}  // namespace kinecue::detail
