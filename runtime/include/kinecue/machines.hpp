// State machines: starting them, telling them what happens, and asking where they are.
#pragma once

#include <concepts>
#include <functional>
#include <span>
#include <type_traits>
#include <vector>

#include "kinecue/arguments.hpp"
#include "kinecue/code_machine.hpp"
#include "kinecue/export.hpp"
#include "kinecue/handles.hpp"
#include "kinecue/name.hpp"
#include "kinecue/state.hpp"

namespace kinecue {

namespace detail {
class MachineSystem;
struct Systems;
}  // namespace detail

/// A machine's variable and a value for it: `{"hp", 3}`, `{"grounded", true}`.
struct Variable {
  template <class Scalar>
  requires std::is_arithmetic_v<Scalar>
  constexpr Variable(Name variable, Scalar scalar)
      : name(variable), value(static_cast<double>(scalar)), is_boolean(std::same_as<Scalar, bool>) {}

  Name name;
  /// 0 or 1 for a boolean.
  double value;
  bool is_boolean;
};

struct StartOptions {
  /// Take the place of the variables' initial values.
  List<Variable> with = {};
  /// Targets for the `roles` that the machine lists. Give a list role once for each member.
  List<Role> roles = {};
  /// What `init` of its state classes is given. It must outlive the machine.
  MachineOwner owner = {};
};

struct ChangeOptions {
  /// Leaves and enters the state even if it is active.
  bool force = false;
};

/// What a host action or a host guard is told. It is valid during the call.
struct HostCall {
  Machine machine;
  Target target;
  /// What the `call` action's `with` gave; for a guard, what came with the event.
  std::span<const Number> numbers;

  /// The number of that name, or 0.
  KINECUE_API double number(Name wanted) const;
};

/// A world's machines, from `World::machines()`.
///
/// `start`, `send`, `set`, `change_state` and `stop` run to completion before they return. From inside one of that
/// machine's own hooks (a state class, a host action or a host guard) they are queued until its step is over, and
/// return true. Where 32 hooks run one inside another, they are queued until the innermost returns. An unknown name or
/// a bad value changes nothing and reports an `error` event. With a stale handle a call does nothing, and returns
/// false, 0, null or nothing.
class KINECUE_API Machines {
 public:
  Machines(const Machines&) = delete;
  Machines& operator=(const Machines&) = delete;

  /// Null if it is refused, or the target is dead.
  Machine start(Name machine, Target target, const StartOptions& options = {});
  /// Any event may be sent, whether or not a row waits for it, unless the machine has `events`: it then refuses a name
  /// or a number that those lack. False if it is refused, or the machine has finished.
  bool send(Machine machine, Name event, List<Number> with = {});
  /// Assigns them all, then checks the rows that have no `event` or `after`. Each must keep its type.
  bool set(Machine machine, List<Variable> values);
  template <class Scalar>
  bool set(Machine machine, Name variable, Scalar value) {
    return set(machine, {Variable(variable, value)});
  }
  /// Goes there without a row, leaving only what lies below the state's nearest active, non-parallel ancestor. False if
  /// the state is already active and not forced, or the machine has finished.
  bool change_state(Machine machine, Name state, ChangeOptions options = {});
  /// Leaves every active state, innermost first. The machine is dead at once, but its last hooks can still read it.
  bool stop(Machine machine);

  /// True until it is stopped, also once it has finished.
  bool is_alive(Machine machine) const;
  /// Whether it has reached a top-level `final` state.
  bool is_finished(Machine machine) const;
  Target target(Machine machine) const;

  /// The active state that has no children; with parallel regions, the first. Its text lasts until the next `reload`.
  Name current_state(Machine machine) const;
  /// All of those, in document order.
  std::vector<Name> current_states(Machine machine) const;
  /// Whether the state is active, at any depth.
  bool is_in(Machine machine, Name state) const;
  /// How long the state has been active, in the machine's own time; 0 if it is not.
  Time time_in(Machine machine, Name state) const;

  /// A variable's value, as `double` or as `bool`.
  template <class Scalar = double>
  Scalar get(Machine machine, Name variable) const {
    static_assert(std::same_as<Scalar, double> || std::same_as<Scalar, bool>);
    return static_cast<Scalar>(value_of(machine, variable));
  }
  /// Every variable, in the order declared.
  std::vector<Variable> variables(Machine machine) const;
  /// For hooks: what `event.NAME` gives in an expression.
  double event_number(Machine machine, Name number) const;

  /// The function for a name in `host.actions`. A `call` reports `called` with or without one.
  bool set_action(Name action, std::function<void(const HostCall&)> function);
  /// The function for a name in `host.guards`. A guard without one is false.
  bool set_guard(Name guard, std::function<bool(const HostCall&)> function);

  /// Gives a class to a state that has none, in every machine of that name: `attach("boss", "rage",
  /// StateClass::of<Rage>())`. It holds across reloads.
  bool attach(Name machine, Name state, StateClass state_class);
  /// Lets `start` find the machine by its name, which must be new.
  bool define(const CodeMachine& machine);
  /// For a machine that `restore` has brought back: a snapshot holds neither owners nor state objects.
  bool set_owner(Machine machine, MachineOwner owner);

  /// These name a state by its class. A class attached to several states means the first.
  template <std::derived_from<StateHooks> Class>
  bool change_state(Machine machine, ChangeOptions options = {}) {
    const Name state = state_of(machine, &detail::type_tag<Class>);
    return !state.empty() && change_state(machine, state, options);
  }
  template <std::derived_from<StateHooks> Class>
  bool is_in(Machine machine) const {
    const Name state = state_of(machine, &detail::type_tag<Class>);
    return !state.empty() && is_in(machine, state);
  }
  /// The state's object; null until the machine has made it.
  template <std::derived_from<StateHooks> Class>
  Class* find_state(Machine machine) const {
    return static_cast<Class*>(find_object(machine, &detail::type_tag<Class>));
  }
  /// The state's object, which is made now if need be.
  template <std::derived_from<StateHooks> Class>
  Class* state(Machine machine) {
    return static_cast<Class*>(make_object(machine, &detail::type_tag<Class>));
  }

 private:
  friend struct detail::Systems;

  explicit Machines(detail::MachineSystem& system);

  double value_of(Machine machine, Name variable) const;
  Name state_of(Machine machine, const void* type) const;
  StateHooks* find_object(Machine machine, const void* type) const;
  StateHooks* make_object(Machine machine, const void* type);

  detail::MachineSystem& system_;
};

}  // namespace kinecue
