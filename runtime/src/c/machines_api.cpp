// The C calls of state machines.
#include "c/arguments.hpp"

namespace kinecue::detail::c {
namespace {

/// Empty for a null function. The world keeps it, so it cannot outlive `own`.
template <class Result>
std::function<Result(const HostCall&)> host_function(CWorld& own, Result (*function)(void*, const kinecue_host_call*),
                                                     void* context) {
  if (function == nullptr) return {};
  return [&own, function, context](const HostCall& call) {
    Arguments arguments(own, "kinecue_host_call");
    const std::span<const kinecue_number> numbers = arguments.numbers(call.numbers);
    const kinecue_host_call given = {own.handle(), to_c(call.machine), to_c(call.target), numbers.data(),
                                     numbers.size()};
    return function(context, &given);
  };
}

}  // namespace
}  // namespace kinecue::detail::c

using namespace kinecue;
using namespace kinecue::detail::c;

kinecue_machine kinecue_machine_start(kinecue_world world, const char* name, kinecue_target target,
                                      const kinecue_start_options* options) {
  return with_world(world, [&](CWorld& own) {
    Arguments arguments(own, "kinecue_start_options");
    const kinecue_start_options given = arguments.take(options);
    const StartOptions converted = {.with = arguments.list(given.variables, given.variable_count),
                                    .roles = arguments.list(given.roles, given.role_count)};
    return to_c(arguments ? own.world().machines().start(name, from_c(target), converted) : Machine());
  });
}

bool kinecue_machine_send(kinecue_world world, kinecue_machine machine, const char* event,
                          const kinecue_number* numbers, size_t count) {
  return with_world(world, [&](CWorld& own) {
    Arguments arguments(own, "kinecue_machine_send");
    const std::span<const Number> converted = arguments.list(numbers, count);
    return arguments && own.world().machines().send(from_c(machine), event, converted);
  });
}

bool kinecue_machine_set(kinecue_world world, kinecue_machine machine, const kinecue_variable* variables,
                         size_t count) {
  return with_world(world, [&](CWorld& own) {
    Arguments arguments(own, "kinecue_machine_set");
    const std::span<const Variable> converted = arguments.list(variables, count);
    return arguments && own.world().machines().set(from_c(machine), converted);
  });
}

bool kinecue_machine_change_state(kinecue_world world, kinecue_machine machine, const char* state, bool force) {
  return with_machines(world, [&](Machines& all) { return all.change_state(from_c(machine), state, {force}); });
}

bool kinecue_machine_stop(kinecue_world world, kinecue_machine machine) {
  return with_machines(world, [&](Machines& all) { return all.stop(from_c(machine)); });
}

bool kinecue_machine_is_alive(kinecue_world world, kinecue_machine machine) {
  return with_machines(world, [&](Machines& all) { return all.is_alive(from_c(machine)); });
}

bool kinecue_machine_is_finished(kinecue_world world, kinecue_machine machine) {
  return with_machines(world, [&](Machines& all) { return all.is_finished(from_c(machine)); });
}

kinecue_target kinecue_machine_target(kinecue_world world, kinecue_machine machine) {
  return with_machines(world, [&](Machines& all) { return to_c(all.target(from_c(machine))); });
}

double kinecue_machine_get(kinecue_world world, kinecue_machine machine, const char* variable) {
  return with_machines(world, [&](Machines& all) { return all.get(from_c(machine), variable); });
}

bool kinecue_machine_is_in(kinecue_world world, kinecue_machine machine, const char* state) {
  return with_machines(world, [&](Machines& all) { return all.is_in(from_c(machine), state); });
}

double kinecue_machine_time_in(kinecue_world world, kinecue_machine machine, const char* state) {
  return with_machines(world, [&](Machines& all) { return all.time_in(from_c(machine), state).seconds(); });
}

const char* kinecue_machine_state(kinecue_world world, kinecue_machine machine) {
  return name_from(world, [&](World& own) { return own.machines().current_state(from_c(machine)); });
}

size_t kinecue_machine_states(kinecue_world world, kinecue_machine machine, const char** states, size_t capacity) {
  return read_world(world, [&](CWorld& own) {
    return give_list(own.world().machines().current_states(from_c(machine)), states, capacity,
                     [&](Name state) { return own.texts.keep(state.text()); });
  });
}

size_t kinecue_machine_variables(kinecue_world world, kinecue_machine machine, kinecue_variable* variables,
                                 size_t capacity) {
  return read_world(world, [&](CWorld& own) {
    return give_list(own.world().machines().variables(from_c(machine)), variables, capacity, [&](const Variable& each) {
      return kinecue_variable{own.texts.keep(each.name.text()), each.value, each.is_boolean};
    });
  });
}

bool kinecue_set_action(kinecue_world world, const char* name,
                        void (*action)(void* context, const kinecue_host_call* call), void* context) {
  return with_world(
      world, [&](CWorld& own) { return own.world().machines().set_action(name, host_function(own, action, context)); });
}

bool kinecue_set_guard(kinecue_world world, const char* name,
                       bool (*guard)(void* context, const kinecue_host_call* call), void* context) {
  return with_world(
      world, [&](CWorld& own) { return own.world().machines().set_guard(name, host_function(own, guard, context)); });
}
