#include "machines/run/phase_lists.hpp"

#include <algorithm>
#include <bit>

namespace kinecue::detail::machines {

PhaseLists::PhaseLists(Memory& memory, const MachineStore& store, const MachineHost& host)
    : store_(store), host_(host), update_(&memory), late_update_(&memory), fixed_update_(&memory), listed_in_(memory) {}

Vector<std::uint32_t>& PhaseLists::list_of(Phase phase) {
  switch (phase) {
    case Phase::update:
      break;
    case Phase::late_update:
      return late_update_;
    case Phase::fixed_update:
      return fixed_update_;
  }
  return update_;
}

void PhaseLists::update(LiveMachine& machine) {
  const Chart& chart = *machine.chart;
  unsigned phases = 0;
  for (const StateSlot& slot : machine.slots()) {
    if (slot.state == no_state) continue;
    const ChartState& state = chart.states[slot.state];
    if (state.polls && !machine.is(LiveMachine::finished)) phases |= bit_of(Phase::update);
    if (machine.is(LiveMachine::has_classes) && slot.state != root) phases |= host_.phases_of(chart.name, state.name);
  }
  machine.phases = static_cast<std::uint8_t>(phases);

  const std::uint32_t index = machine.details->self.index;
  std::uint8_t& listed = listed_in_.make(index);
  for (unsigned missing = phases & ~unsigned{listed}; missing != 0; missing &= missing - 1) {
    list_of(static_cast<Phase>(std::countr_zero(missing))).push_back(index);
  }
  listed |= machine.phases;
}

const Vector<std::uint32_t>& PhaseLists::collect(Phase phase) {
  Vector<std::uint32_t>& list = list_of(phase);
  std::erase_if(list, [&](std::uint32_t index) {
    if (has_work(index, phase)) return false;
    listed_in_[index] &= static_cast<std::uint8_t>(~bit_of(phase));
    return true;
  });
  const auto order_of = [&](std::uint32_t index) { return store_.slots[index].details->order; };
  if (!std::ranges::is_sorted(list, {}, order_of)) std::ranges::sort(list, {}, order_of);
  return list;
}

// A restore may have left fewer slots than there were when the index was listed.
bool PhaseLists::has_work(std::uint32_t index, Phase phase) const {
  return index < store_.slots.size() && store_.slots.is_live(index) &&
         (store_.slots[index].phases & bit_of(phase)) != 0;
}

bool PhaseLists::is_listed_for_its_phases(const LiveMachine& machine) const {
  return machine.phases == 0 || (machine.phases & ~listed_in_[machine.details->self.index]) == 0;
}

}  // namespace kinecue::detail::machines
