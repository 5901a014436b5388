// What the game has given a world's machines: host actions, host guards and state classes. All of it is kept by name,
// so it holds across reloads.
#pragma once

#include <cstdint>

#include "core/core.hpp"
#include "core/name_map.hpp"
#include "core/paged.hpp"
#include "kinecue/machines.hpp"
#include "machines/run/host_functions.hpp"
#include "machines/run/live_machine.hpp"

namespace kinecue::detail {

class MachineHost {
 public:
  enum class Init : bool { now, later };

  explicit MachineHost(Core& core);

  HostFunctions<void> actions;
  HostFunctions<bool> guards;
  /// What state objects are given as `machines()`.
  Machines* public_calls = nullptr;

  /// Why the class cannot be attached there, or null.
  const char* attach_fault(Name machine, Name state, const StateClass& state_class) const;
  void attach(Name machine, Name state, StateClass state_class);
  /// The tag of the type of owner that the class takes, or null.
  static const void* owner_type_of(const StateClass& state_class) { return state_class.owner_type_; }

  bool has_classes(Name machine) const { return machine_ids_.find(machine.hash()) != none; }
  /// Whether the owner is of the type that the machine's classes take.
  bool accepts_owner(Name machine, const MachineOwner& owner) const;
  /// The state that has the class with this type tag; empty if the machine has none.
  Name state_of(Name machine, const void* type) const;
  /// A bit for each phase whose hook the state's class overrides.
  unsigned phases_of(Name machine, Name state) const;

  StateHooks* find_object(const machines::LiveMachine& machine, Name state) const;
  /// Makes the object and runs its `init`, unless that has been done. Null if the state has no class, or the machine
  /// lacks its owner.
  StateHooks* ensure_object(machines::LiveMachine& machine, Name state, Init init = Init::now);
  /// Runs `uninit` of the machine's objects in the order made, and then destroys them in the opposite order.
  void end_objects(machines::LiveMachine& machine);
  void destroy_last_object(Vector<machines::StateObject>& objects);
  /// Once no machine is left: destroys the actions, the guards and the classes' constructors with the arguments that
  /// those hold. Returns whether there were any.
  bool destroy_functions();

 private:
  /// A state class, attached to one state of one machine.
  struct Attachment {
    explicit Attachment(Memory* memory) : state(memory) {}

    String state;
    Held<StateClass> state_class;
  };

  static bool takes_owner(const StateClass& state_class) { return state_class.owner_type_ != nullptr; }
  std::uint32_t attachment_of(Name machine, Name state) const;
  machines::StateObject* record_of(const machines::LiveMachine& machine, Name state) const;
  const void* owner_type_of(Name machine) const;

  Core& core_;
  Paged<Attachment> attachments_;
  std::uint32_t attachment_count_ = 0;
  /// The attachments by machine and state, and by machine and class.
  NameMap by_state_;
  NameMap by_type_;
  /// For each machine that has classes, the type of owner that they take, or null.
  NameMap machine_ids_;
  Vector<const void*> owner_types_;
};

}  // namespace kinecue::detail
