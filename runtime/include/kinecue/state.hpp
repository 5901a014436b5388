// State classes: the game's own code for a state of a machine.
#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <new>
#include <type_traits>

#include "kinecue/handles.hpp"
#include "kinecue/time.hpp"

namespace kinecue {

class Machines;

namespace detail {
class MachineHost;

/// Its address tells types apart without RTTI. It is not const, so that no linker folds two into one. Each
/// Windows DLL has its own, so name a state class or an owner from one module only.
template <class Type>
inline char type_tag = 0;
}  // namespace detail

/// The hooks of every state class. Derive from `State`, below, and override those you need. A hook is a callback,
/// and may do what `World` allows one.
class StateHooks {
 public:
  StateHooks() = default;
  StateHooks(const StateHooks&) = delete;
  StateHooks& operator=(const StateHooks&) = delete;
  virtual ~StateHooks() = default;

  /// Before the state's `enter` actions.
  virtual void enter() {}
  /// In the world's calls of these names, while the state is active. `dt` follows the machine's time scales.
  virtual void update(Time /*dt*/) {}
  virtual void late_update(Time /*dt*/) {}
  virtual void fixed_update(Time /*dt*/) {}
  /// After the state's `exit` actions.
  virtual void exit() {}
  /// When the machine stops or the world ends. The object is destroyed next. A `restore` that takes the machine away
  /// destroys the object without this call, and so does a `roll_back` to before the object was made.
  virtual void uninit() {}

 protected:
  /// Good from `init` on, not in the constructor.
  Machines& machines() const { return *machines_; }
  Machine machine() const { return machine_; }

 private:
  friend class detail::MachineHost;
  virtual void init_with(void* owner) = 0;

  Machines* machines_ = nullptr;
  Machine machine_;
};

/// The base of a state class whose machine is owned by an `Owner`. Each machine makes its own object as it first enters
/// the state, and keeps it until it stops.
template <class Owner = void>
class State : public StateHooks {
 public:
  using OwnerType = Owner;
  /// Once, before any other hook.
  virtual void init(Owner& /*owner*/) {}

 private:
  void init_with(void* owner) final { init(*static_cast<Owner*>(owner)); }
};

/// The base of a state class that needs no owner.
template <>
class State<void> : public StateHooks {
 public:
  using OwnerType = void;
  virtual void init() {}

 private:
  void init_with(void* /*owner*/) final { init(); }
};

/// A pointer to the game's object that owns a machine. Its type must be exactly the `Owner` of the machine's classes.
class MachineOwner {
 public:
  MachineOwner() = default;
  template <class Owner>
  MachineOwner(Owner* owner) : object_(owner), type_(owner != nullptr ? &detail::type_tag<Owner> : nullptr) {}

 private:
  friend class detail::MachineHost;

  void* object_ = nullptr;
  const void* type_ = nullptr;
};

/// A state class, and how to construct it.
class StateClass {
 public:
  /// Each object is constructed from copies of `arguments`.
  template <std::derived_from<StateHooks> Class, class... Arguments>
  static StateClass of(Arguments... arguments) {
    static_assert(alignof(Class) <= 64, "a state class may be aligned to a cache line at most");
    using Inherited = void (StateHooks::*)(Time);
    StateClass made;
    made.construct_ = [=](void* room) -> StateHooks* { return ::new (room) Class(arguments...); };
    made.size_ = sizeof(Class);
    made.alignment_ = alignof(Class);
    made.type_ = &detail::type_tag<Class>;
    if (!std::is_void_v<typename Class::OwnerType>) made.owner_type_ = &detail::type_tag<typename Class::OwnerType>;
    // A phase whose hook is not overridden costs nothing.
    made.phases_ = (requires(Inherited hook) { hook = &Class::update; } ? 0U : 1U) |
                   (requires(Inherited hook) { hook = &Class::late_update; } ? 0U : 2U) |
                   (requires(Inherited hook) { hook = &Class::fixed_update; } ? 0U : 4U);
    return made;
  }

 private:
  friend class detail::MachineHost;
  StateClass() = default;

  std::function<StateHooks*(void*)> construct_;
  std::size_t size_ = 0;
  std::size_t alignment_ = 0;
  const void* type_ = nullptr;
  const void* owner_type_ = nullptr;
  unsigned phases_ = 0;
};

}  // namespace kinecue
