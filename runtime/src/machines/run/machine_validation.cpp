#include "machines/run/machine_validation.hpp"

#include <cstddef>
#include <cstdint>
#include <span>

namespace kinecue::detail::machines {
namespace {

bool validate_configuration(const LiveMachine& machine, Validation& validation) {
  const Chart& chart = *machine.chart;
  const std::span<const StateSlot> slots = machine.slots();
  for (std::size_t at = 0; at < slots.size(); ++at) {
    const StateId id = slots[at].state;
    const bool fits = id == no_state ? at > 0 : id < chart.state_count() && chart.states[id].slot == at;
    if (!validation.require(fits, "each active state is in its own slot, the root in the first")) return false;
  }
  for (const StateSlot& slot : slots) {
    if (slot.state == no_state) continue;
    const ChartState& state = chart.states[slot.state];
    validation.require(slot.state == root || machine.is_active(state.parent), "an active state's parent is active");
    switch (state.kind) {
      case ChartState::Kind::leaf:
      case ChartState::Kind::final:
        break;
      case ChartState::Kind::compound:
        validation.require(slots[state.slot + 1U].state != no_state, "an active state has an active child");
        break;
      case ChartState::Kind::parallel:
        for (StateId region = chart.first_child(slot.state); region != no_state; region = chart.next_sibling(region)) {
          validation.require(machine.is_active(region), "all regions of an active parallel state are active");
        }
        break;
      case ChartState::Kind::history:
      case ChartState::Kind::deep_history:
        validation.require(false, "no history state is active");
        break;
    }
  }
  return validation.require(
      chart.has_parallel || (machine.is_active(machine.leaf) && chart.states[machine.leaf].is_leaf()),
      "a machine knows its active leaf");
}

void validate_details(const LiveMachine& machine, Validation& validation) {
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
  validation.require(details.object_indices.size() == details.objects.size(), "each state object has its place");
  for (const auto& [attachment, index] : details.object_indices) {
    validation.require(index < details.objects.size() && details.objects[index].attachment == attachment,
                       "a state object is at its place");
  }
}

}  // namespace

void validate_machines(const MachineStore& store, const PhaseLists& phases, Validation& validation) {
  for (std::uint32_t index = 0; index < store.slots.size(); ++index) {
    const LiveMachine& machine = store.slots[index];
    const LiveMachine::Details& details = *machine.details;
    if (!store.slots.is_live(index)) {
      validation.require(details.objects.empty(), "a machine that has stopped has no state objects");
      continue;
    }
    validation.require(details.self == store.slots.handle(index), "a machine knows its handle");
    validation.require(store.targets.find(details.target) != nullptr, "a machine's target is alive");
    validation.require(!machine.is(LiveMachine::running | LiveMachine::wake_deferred | LiveMachine::stopping |
                                   LiveMachine::has_postponed_calls),
                       "a machine is at rest");
    validation.require(details.internal.empty() && details.external.empty(), "a machine's queues are empty");
    validation.require(phases.is_listed_for_its_phases(machine),
                       "a machine is listed for the phases that it has work in");
    if (validate_configuration(machine, validation)) validate_details(machine, validation);
  }

  std::uint32_t listed = 0;
  for (std::uint32_t target = 0; target < store.targets.size(); ++target) {
    if (!store.targets.is_live(target)) continue;
    listed += store.targets[target].machines.validate(
        validation, store.slots.size(), store.links(), [&](std::uint32_t index) {
          validation.require(store.slots.is_live(index) && store.slots[index].details->target.index == target,
                             "a target lists only its own machines");
        });
  }
  validation.require(listed == store.slots.live(), "every machine is in its target's list");
}

}  // namespace kinecue::detail::machines
