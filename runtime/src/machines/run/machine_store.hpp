// A world's machines, by handle and by target.
#pragma once

#include <cstdint>

#include "core/index_list.hpp"
#include "core/memory.hpp"
#include "core/slot_pool.hpp"
#include "machines/run/live_machine.hpp"
#include "values/target_system.hpp"

namespace kinecue::detail::machines {

struct MachineStore {
  MachineStore(Memory& memory, TargetSystem& target_system) : slots(memory), targets(target_system) {}

  /// Gives an `IndexList` the links of a machine in its target's list.
  auto links() const {
    return [this](std::uint32_t index) -> Links& { return slots[index].details->links; };
  }
  void add_to_target(const LiveMachine& machine) {
    targets[machine.details->target.index].machines.push_back(machine.details->self.index, links());
  }
  void remove_from_target(const LiveMachine& machine) {
    targets[machine.details->target.index].machines.erase(machine.details->self.index, links());
  }

  SlotPool<LiveMachine, Machine> slots;
  TargetSystem& targets;
  /// How many machines have ever started. Each one's `random()` is seeded by its place in this count.
  std::uint64_t started = 0;
};

}  // namespace kinecue::detail::machines
