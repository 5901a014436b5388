#include "machines/run/machine_rollback.hpp"

#include <cstddef>

namespace kinecue::detail::machines {
namespace {

void forget_destroyed_objects(LiveMachine::Details& details) {
  const auto is_destroyed = [](const StateObject& object) { return object.room->hooks == nullptr; };
  if (std::erase_if(details.objects, is_destroyed) == 0) return;
  details.object_indices.clear();
  for (std::size_t at = 0; at < details.objects.size(); ++at) {
    details.object_indices.emplace(details.objects[at].attachment, at);
  }
}

}  // namespace

MachineRollback::MachineRollback(Core& core, MachineStore& store)
    : core_(core), store_(store), owners_(store.slots.size(), &core.holdings.memory), rooms_(&core.holdings.memory) {
  for (std::uint32_t index = 0; index < store_.slots.size(); ++index) {
    if (!store_.slots.is_live(index)) continue;
    const LiveMachine& machine = store_.slots[index];
    owners_[index] = {machine.details->self, machine.details->order, machine.chart->name.hash(),
                      machine.details->owner};
    for (const StateObject& object : machine.details->objects) rooms_.push_back(object.room.unheld());
  }
}

void MachineRollback::fit(bool rebind) {
  for (std::uint32_t index = 0; index < store_.slots.size(); ++index) {
    if (!store_.slots.is_live(index)) continue;
    const LiveMachine& machine = store_.slots[index];
    LiveMachine::Details& details = *machine.details;
    forget_destroyed_objects(details);
    if (rebind) continue;
    // After an earlier rollback, another machine may have had the same handle.
    const bool survives = index < owners_.size() && owners_[index].machine == details.self &&
                          owners_[index].order == details.order && owners_[index].name == machine.chart->name.hash();
    details.owner = survives ? owners_[index].owner : MachineOwner();
  }
  std::erase_if(rooms_, [](const Held<StateRoom>::Unheld& room) { return room.node->holders > 0; });
}

void MachineRollback::destroy_later_objects() {
  for (; !rooms_.empty(); rooms_.pop_back()) {
    const Core::Link link(core_);
    rooms_.back().object->destroy_object();
  }
}

}  // namespace kinecue::detail::machines
