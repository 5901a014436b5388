// What the game has given a world's machines: host actions, host guards and state classes. All of it is kept by name,
// so it holds across reloads.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "core/core.hpp"
#include "core/name_map.hpp"
#include "core/paged.hpp"
#include "kinecue/machines.hpp"
#include "machines/run/live_machine.hpp"

namespace kinecue::detail {

/// The game's functions of one kind.
template <class Result>
class HostFunctions {
 public:
  using Function = std::function<Result(const HostCall&)>;

  explicit HostFunctions(Core& core) : core_(core), ids_(&core.memory), functions_(&core.memory) {}

  void set(Name name, Function function) {
    if (ids_.insert(name.hash(), static_cast<std::uint32_t>(functions_.size())) == none) functions_.emplace_back();
    const std::pmr::polymorphic_allocator<Function> allocator(&core_.memory);
    functions_[ids_.find(name.hash())] = std::allocate_shared<Function>(allocator, std::move(function));
  }

  Result call(Name name, const HostCall& details) const {
    const std::uint32_t id = ids_.find(name.hash());
    if (id == none) return Result();
    // It may replace itself as it runs.
    const std::shared_ptr<const Function> function = functions_[id];
    const Core::Link link(core_);
    return *function && !link.is_cut() ? (*function)(details) : Result();
  }

  /// Destroys them. Returns whether there were any.
  bool let_go() {
    ids_.clear();
    return !std::exchange(functions_, Vector<std::shared_ptr<const Function>>(&core_.memory)).empty();
  }

 private:
  Core& core_;
  NameMap ids_;
  Vector<std::shared_ptr<const Function>> functions_;
};

class MachineHost {
 public:
  enum class Init : bool { now, later };

  explicit MachineHost(Core& core);

  HostFunctions<void> actions;
  HostFunctions<bool> guards;
  /// What state objects are given as `machines()`.
  Machines* facade = nullptr;

  /// Why the class cannot be attached there, or null.
  const char* objection(Name machine, Name state, const StateClass& state_class) const;
  void attach(Name machine, Name state, StateClass state_class);
  /// The tag of the type of owner that the class takes, or null.
  static const void* owner_type_of(const StateClass& state_class) { return state_class.owner_type_; }

  bool has_classes(Name machine) const { return machine_ids_.find(machine.hash()) != none; }
  /// Whether the owner is of the type that the machine's classes take.
  bool accepts(Name machine, const MachineOwner& owner) const;
  /// Empty if the machine has no such class.
  Name state_of(Name machine, const void* type) const;
  /// A bit for each phase whose hook the state's class overrides.
  unsigned phases_of(Name machine, Name state) const;

  StateHooks* find_object(const machines::LiveMachine& machine, Name state) const;
  /// Makes it and runs `init` if need be. Null if the state has no class, or the machine lacks its owner.
  StateHooks* object(machines::LiveMachine& machine, Name state, Init init = Init::now);
  /// Runs `uninit` in the order made, and then destroys them.
  void end_objects(machines::LiveMachine& machine);
  void destroy_last(Vector<machines::StateObject>& objects);
  /// Once no machine is left: destroys the functions, and the arguments of the classes. Returns whether there were any.
  bool let_go();

 private:
  struct Attachment {
    explicit Attachment(Memory* memory) : state(memory) {}

    String state;
    std::optional<StateClass> state_class;
  };

  static bool takes_owner(const StateClass& state_class) { return state_class.owner_type_ != nullptr; }
  std::uint32_t attachment_of(Name machine, Name state) const;
  machines::StateObject* record_of(const machines::LiveMachine& machine, Name state) const;
  const void* owner_type_of(Name machine) const;

  Core& core_;
  Paged<Attachment> attachments_;
  std::uint32_t attached_ = 0;
  NameMap by_state_;
  NameMap by_type_;
  /// For each machine that has classes, the type of owner that they take, or null.
  NameMap machine_ids_;
  Vector<const void*> owner_types_;
};

}  // namespace kinecue::detail
