#include "machines/run/machine_host.hpp"

#include <algorithm>
#include <utility>

#include "core/random.hpp"

namespace kinecue::detail {
namespace {

using machines::StateObject;
using machines::StateRoom;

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

const char* MachineHost::attach_fault(Name machine, Name state, const StateClass& state_class) const {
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
  by_state_.insert(key_of(machine, state), attachment_count_);
  by_type_.insert(key_of_type(machine, state_class.type_), attachment_count_);
  Attachment& attachment = attachments_.make(attachment_count_++);
  attachment.state = state.text();
  attachment.state_class = core_.holdings.make<StateClass>(std::move(state_class));
}

bool MachineHost::accepts_owner(Name machine, const MachineOwner& owner) const {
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

StateObject* MachineHost::record_of(const machines::LiveMachine& machine, Name state) const {
  machines::LiveMachine::Details& details = *machine.details;
  const auto found = details.object_indices.find(attachment_of(machine.chart->name, state));
  return found != details.object_indices.end() ? &details.objects[found->second] : nullptr;
}

StateHooks* MachineHost::find_object(const machines::LiveMachine& machine, Name state) const {
  const StateObject* object = record_of(machine, state);
  return object != nullptr ? object->room->hooks : nullptr;
}

StateHooks* MachineHost::ensure_object(machines::LiveMachine& machine, Name state, Init init) {
  StateObject* object = record_of(machine, state);
  if (object != nullptr && (object->has_had_init || init == Init::later)) return object->room->hooks;
  const std::uint32_t attachment = attachment_of(machine.chart->name, state);
  if (attachment == none) return nullptr;
  const StateClass& state_class = *attachments_[attachment].state_class;
  machines::LiveMachine::Details& details = *machine.details;
  if (takes_owner(state_class) && state_class.owner_type_ != details.owner.type_) {
    core_.events.error(Reason::bad_call, state, {"the class of the state {} needs its owner: call set_owner"},
                       machine.origin());
    return nullptr;
  }
  const Core::Link link(core_);
  if (link.is_cut()) return nullptr;

  if (object == nullptr) {
    Held<StateRoom> room =
        core_.holdings.make<StateRoom>(core_.holdings.memory, state_class.size_, state_class.alignment_);
    StateHooks* made = room->hooks = state_class.construct_(room->storage);
    made->machines_ = public_calls;
    made->machine_ = details.self;
    details.object_indices.emplace(attachment, details.objects.size());
    details.objects.push_back({attachment, std::move(room), false});
    object = &details.objects.back();
  }
  // `init` may make more objects, which moves the record.
  StateHooks* hooks = object->room->hooks;
  object->has_had_init = init == Init::now;
  if (init == Init::now) hooks->init_with(details.owner.object_);
  return hooks;
}

void MachineHost::end_objects(machines::LiveMachine& machine) {
  machines::LiveMachine::Details& details = *machine.details;
  for (const StateObject& object : details.objects) {
    const Core::Link link(core_);
    if (!link.is_cut() && object.has_had_init) object.room->hooks->uninit();
  }
  while (!details.objects.empty()) {
    details.object_indices.erase(details.objects.back().attachment);
    destroy_last_object(details.objects);
  }
}

void MachineHost::destroy_last_object(Vector<StateObject>& objects) {
  const Held<StateRoom> room = std::move(objects.back().room);
  objects.pop_back();
  // A destructor counts as a link of the chain, but runs even if the chain has been cut.
  const Core::Link link(core_);
  room->destroy_object();
}

bool MachineHost::destroy_functions() {
  bool had_any = actions.destroy_all();
  had_any = guards.destroy_all() || had_any;
  for (std::uint32_t index = attachment_count_; index-- > 0;) {
    had_any = std::exchange(attachments_[index].state_class->construct_, nullptr) != nullptr || had_any;
  }
  return had_any;
}

}  // namespace kinecue::detail
