// Which machines have work in each phase of a frame, so that the others cost nothing in it.
#pragma once

#include <cstdint>

#include "core/memory.hpp"
#include "core/paged.hpp"
#include "kinecue/phase.hpp"
#include "machines/run/machine_host.hpp"
#include "machines/run/machine_store.hpp"

namespace kinecue::detail::machines {

/// A machine has work in a phase while an active state's class has a hook for it; and in `update`, while an active
/// state has a row that polls. It is listed as soon as it has any, and taken off the list when the phase next comes.
class PhaseLists {
 public:
  PhaseLists(Memory& memory, const MachineStore& store, const MachineHost& host);

  /// Works the machine's `phases` out from its active states, and lists it for them.
  void update(LiveMachine& machine);
  /// The indices of the machines that have work in the phase, in order of creation. `update` appends to this list.
  const Vector<std::uint32_t>& collect(Phase phase);

  bool has_work(std::uint32_t index, Phase phase) const;
  bool is_listed_for_its_phases(const LiveMachine& machine) const;

 private:
  Vector<std::uint32_t>& list_of(Phase phase);

  const MachineStore& store_;
  const MachineHost& host_;
  Vector<std::uint32_t> update_;
  Vector<std::uint32_t> late_update_;
  Vector<std::uint32_t> fixed_update_;
  /// By machine index, a bit for each list that has it.
  Paged<std::uint8_t> listed_in_;
};

}  // namespace kinecue::detail::machines
