#include "machines/machine_host.hpp"

#include <algorithm>
#include <utility>

#include "core/random.hpp"

namespace kinecue::detail {
namespace {

using machines::StateObject;

std::uint64_t key_of(Name machine, Name state) { return derive(machine.hash(), state.hash()); }

std::uint64_t key_of_type(Name machine, const void* type) {
  return derive(machine.hash(), reinterpret_cast<std::uintptr_t>(type));
}

}  // namespace

MachineHost::MachineHost(Core& core)
    : actions(core),
      guards(core),
      core_(core),
      attachments_(core.memory),
      by_state_(&core.memory),
      by_type_(&core.memory),
      machine_ids_(&core.memory),
      owner_types_(&core.memory) {}

std::uint32_t MachineHost::attachment_of(Name machine, Name state) const {
  return by_state_.find(key_of(machine, state));
}

const void* MachineHost::owner_type_of(Name machine) const {
  const std::uint32_t id = machine_ids_.find(machine.hash());
  return id != none ? owner_types_[id] : nullptr;
}

bool MachineHost::agree_on_owner(const StateClass& one, const StateClass& other) {
  return !takes_owner(one) || !takes_owner(other) || one.owner_type_ == other.owner_type_;
}

const char* MachineHost::objection(Name machine, Name state, const StateClass& state_class) const {
  if (attachment_of(machine, state) != none) return "the state {} already has a class";
  const void* owner_type = owner_type_of(machine);
  if (owner_type != nullptr && takes_owner(state_class) && owner_type != state_class.owner_type_) {
    return "the class for {} takes another type of owner than the machine's other classes";
  }
  return nullptr;
}

void MachineHost::attach(Name machine, Name state, StateClass state_class) {
  if (machine_ids_.insert(machine.hash(), static_cast<std::uint32_t>(owner_types_.size())) == none) {
    owner_types_.push_back(nullptr);
  }
  if (takes_owner(state_class)) owner_types_[machine_ids_.find(machine.hash())] = state_class.owner_type_;
  by_state_.insert(key_of(machine, state), attached_);
  by_type_.insert(key_of_type(machine, state_class.type_), attached_);
  Attachment& attachment = attachments_.make(attached_++);
  attachment.state = state.text();
  attachment.state_class = std::move(state_class);
}

bool MachineHost::accepts(Name machine, const MachineOwner& owner) const {
  const void* owner_type = owner_type_of(machine);
  return owner_type == nullptr || owner_type == owner.type_;
}

Name MachineHost::state_of(Name machine, const void* type) const {
  const std::uint32_t attachment = by_type_.find(key_of_type(machine, type));
  return attachment != none ? Name(std::string_view(attachments_[attachment].state)) : Name();
}

unsigned MachineHost::phases_of(Name machine, Name state) const {
  const std::uint32_t attachment = attachment_of(machine, state);
  return attachment != none ? attachments_[attachment].state_class->phases_ : 0;
}

StateHooks* MachineHost::find_object(const machines::Instance& machine, Name state) const {
  const auto found =
      std::ranges::find(machine.details->objects, attachment_of(machine.chart->name, state), &StateObject::attachment);
  return found != machine.details->objects.end() ? found->hooks : nullptr;
}

StateHooks* MachineHost::object(machines::Instance& machine, Name state) {
  if (StateHooks* made = find_object(machine, state)) return made;
  const std::uint32_t attachment = attachment_of(machine.chart->name, state);
  if (attachment == none) return nullptr;
  const StateClass& state_class = *attachments_[attachment].state_class;
  if (takes_owner(state_class) && state_class.owner_type_ != machine.details->owner.type_) {
    core_.events.error(Reason::bad_call, state, {"the class of the state {} needs its owner: call set_owner"},
                       machine.origin());
    return nullptr;
  }
  const Core::Link link(core_);
  if (link.is_cut()) return nullptr;

  void* room = core_.memory.allocate(state_class.size_, state_class.alignment_);
  StateHooks* hooks = state_class.construct_(room);
  hooks->machines_ = facade;
  hooks->machine_ = machine.details->self;
  machine.details->objects.push_back({attachment, hooks, room});
  hooks->init_with(machine.details->owner.object_);
  return hooks;
}

void MachineHost::end_objects(machines::Instance& machine) {
  for (const StateObject& object : machine.details->objects) {
    const Core::Link link(core_);
    if (!link.is_cut()) object.hooks->uninit();
  }
  destroy_objects(machine.details->objects);
}

void MachineHost::destroy_objects(Vector<StateObject>& objects) {
  while (!objects.empty()) {
    const StateObject object = objects.back();
    objects.pop_back();
    const StateClass& state_class = *attachments_[object.attachment].state_class;
    object.hooks->~StateHooks();
    core_.memory.deallocate(object.room, state_class.size_, state_class.alignment_);
  }
}

}  // namespace kinecue::detail
