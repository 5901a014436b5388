// The public calls: each checks what the game gave it, and hands on to the system.
#include "kinecue/machines.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "machines/compile/code_chart.hpp"
#include "machines/run/machine_system.hpp"
#include "machines/run/routes.hpp"

namespace kinecue {
namespace {

using detail::MachineSystem;
using detail::none;
using detail::Origin;
using detail::machines::Chart;
using detail::machines::LiveMachine;
using detail::machines::no_state;
using detail::machines::StateId;

/// Reports an error, and returns false. `{}` in the message stands for the name.
bool refuse(const MachineSystem& system, Reason reason, Name name, std::string_view message,
            const Origin& origin = {}) {
  system.core().events.error(reason, name, {message}, origin);
  return false;
}

bool check_finite(const MachineSystem& system, Name name, double value, const Origin& origin) {
  return std::isfinite(value) || refuse(system, Reason::bad_argument, name, "the value for {} is not finite", origin);
}

LiveMachine* find_alive(const MachineSystem& system, Machine handle) {
  LiveMachine* machine = system.find(handle);
  return machine != nullptr && !machine->is(LiveMachine::stopping) ? machine : nullptr;
}

const Chart* resolve_chart(MachineSystem& system, Name machine, const Origin& origin) {
  const Chart* chart = system.charts().find(machine);
  if (chart == nullptr) refuse(system, Reason::unknown, machine, "there is no machine named {}", origin);
  return chart;
}

void report_missing(const MachineSystem& system, const Chart& chart, std::string_view message, Name name,
                    const Origin& origin) {
  system.core().events.error(Reason::unknown, name, {message, " in the machine '", chart.name.text(), "'"}, origin);
}

StateId resolve_state(const MachineSystem& system, const Chart& chart, Name name, const Origin& origin) {
  const StateId state = chart.find_state(name);
  if (state == no_state) report_missing(system, chart, "there is no state named {}", name, origin);
  return state;
}

std::uint32_t resolve_variable(const MachineSystem& system, const Chart& chart, Name name, const Origin& origin) {
  const std::uint32_t variable = chart.variable_ids.find(name.hash());
  if (variable == none) report_missing(system, chart, "there is no variable named {}", name, origin);
  return variable;
}

bool check_variables(const MachineSystem& system, const Chart& chart, std::span<const Variable> values,
                     const Origin& origin) {
  return std::ranges::all_of(values, [&](const Variable& given) {
    const std::uint32_t variable = resolve_variable(system, chart, given.name, origin);
    if (variable == none) return false;
    if (chart.def->variables[variable].is_boolean == given.is_boolean) {
      return check_finite(system, given.name, given.value, origin);
    }
    return refuse(system, Reason::bad_argument, given.name,
                  given.is_boolean ? "the variable {} is a number, and cannot be true or false"
                                   : "the variable {} is true or false, and cannot be a number",
                  origin);
  });
}

bool check_roles(const MachineSystem& system, const Chart& chart, std::span<const Role> roles, const Origin& origin) {
  for (const Name role : roles.size() > detail::longest_list ? std::span(chart.roles) : std::span<const Name>()) {
    if (static_cast<std::size_t>(std::ranges::count(roles, role, &Role::name)) <= detail::longest_list) continue;
    return refuse(system, Reason::bad_argument, role, "over 10,000 targets were given for the role {}", origin);
  }
  return std::ranges::all_of(roles, [&](const Role& given) {
    const bool is_listed = std::ranges::find(chart.roles, given.name) != chart.roles.end();
    if (!is_listed) report_missing(system, chart, "there is no role named {}", given.name, origin);
    return is_listed;
  });
}

bool check_owner(MachineSystem& system, const Chart& chart, const MachineOwner& owner, const Origin& origin) {
  return system.host().accepts_owner(chart.name, owner) ||
         refuse(system, Reason::bad_argument, chart.name,
                "the machine {} needs an owner of exactly the type that its state classes take", origin);
}

/// Whether the machine accepts the event. It also gives the machine its routes, if it may take any.
KINECUE_NOINLINE bool admit_event(MachineSystem& system, LiveMachine& machine, const Name& event,
                                  std::span<const Number> numbers) {
  if (machine.is(LiveMachine::stopping | LiveMachine::finished)) return false;
  for (const Number& number : numbers) {
    if (!std::isfinite(number.value)) return check_finite(system, number.name, number.value, machine.origin());
  }
  if (machine.routes == nullptr && !system.row_listener().is_set()) enable_routes(machine);
  const Chart& chart = *machine.chart;
  return chart.declared.is_open() || check_declared(system.core().events, chart, event, numbers, machine.origin());
}

}  // namespace

double HostCall::number(Name wanted) const { return detail::machines::number_named(numbers, wanted); }

Machines::Machines(MachineSystem& system) : system_(system) { system.host().public_calls = this; }

Machine Machines::start(Name machine, Target target, const StartOptions& options) {
  const Chart* chart = resolve_chart(system_, machine, target);
  if (chart == nullptr || !system_.is_live(target) || !check_variables(system_, *chart, options.with, target) ||
      !check_roles(system_, *chart, options.roles, target) || !check_owner(system_, *chart, options.owner, target)) {
    return {};
  }
  return system_.start(*chart, target, options);
}

bool Machines::send(Machine machine, Name event, List<Number> with) {
  LiveMachine* found = system_.find(machine);
  if (found == nullptr) return false;
  found->prefetch_block();
  // A machine has routes only for the events that it accepts.
  const detail::machines::Route* route = find_route(*found, event);
  if (route == nullptr || !with.empty()) {
    if (!admit_event(system_, *found, event, with)) return false;
    route = find_route(*found, event);
  }
  if (route == nullptr || system_.core().is_deep()) {
    system_.runner().send(*found, event, with);
  } else {
    take_route(system_, *found, machine, *route, with);
  }
  return true;
}

bool Machines::set(Machine machine, List<Variable> values) {
  LiveMachine* found = find_alive(system_, machine);
  if (found == nullptr || !check_variables(system_, *found->chart, values, found->origin())) return false;
  system_.set(*found, values);
  return true;
}

bool Machines::change_state(Machine machine, Name state, ChangeOptions options) {
  LiveMachine* found = find_alive(system_, machine);
  if (found == nullptr) return false;
  const StateId id = resolve_state(system_, *found->chart, state, found->origin());
  return id != no_state && !found->is(LiveMachine::finished) && system_.change_state(*found, id, options.force);
}

bool Machines::stop(Machine machine) {
  LiveMachine* found = find_alive(system_, machine);
  if (found != nullptr) system_.stop(*found);
  return found != nullptr;
}

bool Machines::is_alive(Machine machine) const { return find_alive(system_, machine) != nullptr; }

bool Machines::is_finished(Machine machine) const {
  const LiveMachine* found = system_.find(machine);
  return found != nullptr && found->is(LiveMachine::finished);
}

Target Machines::target(Machine machine) const {
  const LiveMachine* found = system_.find(machine);
  return found != nullptr ? found->details->target : Target();
}

Name Machines::current_state(Machine machine) const {
  const LiveMachine* found = system_.find(machine);
  if (found == nullptr) return {};
  for (const detail::machines::StateSlot& slot : found->slots()) {
    if (found->holds_leaf(slot)) return found->chart->states[slot.state].name;
  }
  return {};
}

std::vector<Name> Machines::current_states(Machine machine) const {
  std::vector<Name> leaves;
  if (const LiveMachine* found = system_.find(machine)) {
    for (const detail::machines::StateSlot& slot : found->slots()) {
      if (found->holds_leaf(slot)) leaves.push_back(found->chart->states[slot.state].name);
    }
  }
  return leaves;
}

bool Machines::is_in(Machine machine, Name state) const {
  const LiveMachine* found = system_.find(machine);
  if (found == nullptr) return false;
  const StateId id = resolve_state(system_, *found->chart, state, found->origin());
  return id != no_state && found->is_active(id);
}

Time Machines::time_in(Machine machine, Name state) const {
  if (!is_in(machine, state)) return {};
  const LiveMachine& found = *system_.find(machine);
  return Time::from_ticks(found.time_in(found.chart->find_state(state), system_.core().now));
}

double Machines::value_of(Machine machine, Name variable) const {
  const LiveMachine* found = system_.find(machine);
  if (found == nullptr) return 0;
  const std::uint32_t index = resolve_variable(system_, *found->chart, variable, found->origin());
  return index != none ? found->variables()[index] : 0;
}

std::vector<Variable> Machines::variables(Machine machine) const {
  std::vector<Variable> all;
  if (const LiveMachine* found = system_.find(machine)) {
    for (std::size_t index = 0; index < found->variables().size(); ++index) {
      all.emplace_back(found->chart->variables[index], found->variables()[index]).is_boolean =
          found->chart->def->variables[index].is_boolean;
    }
  }
  return all;
}

double Machines::event_number(Machine machine, Name number) const {
  const LiveMachine* found = system_.find(machine);
  return found != nullptr ? detail::machines::number_named(found->details->event_numbers, number) : 0;
}

bool Machines::set_action(Name action, std::function<void(const HostCall&)> function) {
  if (!system_.charts().table().has_host_action(action)) {
    return refuse(system_, Reason::unknown, action, "there is no host action named {}");
  }
  system_.host().actions.set(action, std::move(function));
  return true;
}

bool Machines::set_guard(Name guard, std::function<bool(const HostCall&)> function) {
  if (!system_.charts().table().has_host_guard(guard)) {
    return refuse(system_, Reason::unknown, guard, "there is no host guard named {}");
  }
  system_.host().guards.set(guard, std::move(function));
  return true;
}

bool Machines::attach(Name machine, Name state, StateClass state_class) {
  const Chart* chart = resolve_chart(system_, machine, {});
  const StateId id = chart != nullptr ? resolve_state(system_, *chart, state, {}) : no_state;
  if (id == no_state) return false;
  const char* fault = chart->states[id].is_history() ? "the history state {} is never entered, so it takes no class"
                                                     : system_.host().attach_fault(machine, state, state_class);
  if (fault != nullptr) return refuse(system_, Reason::bad_argument, state, fault);
  system_.attach(*chart, chart->states[id].name, std::move(state_class));
  return true;
}

bool Machines::define(const CodeMachine& machine) {
  const detail::CodeChart& code = *machine.chart_;
  const Name name = code.def.root.name.text;
  const bool is_taken = system_.charts().find(name) != nullptr || system_.host().has_classes(name);
  if (is_taken || !code.fault.empty()) {
    system_.core().events.error(
        Reason::bad_argument, name,
        {"the machine {} cannot be defined: ", is_taken ? "its name is taken" : std::string_view(code.fault)});
    return false;
  }
  system_.charts().define(system_.core().holdings.share(std::shared_ptr<const Chart>(machine.chart_, &code.chart)));
  for (const CodeState& state : code.states) system_.host().attach(name, state.name, state.state_class);
  return true;
}

bool Machines::set_owner(Machine machine, MachineOwner owner) {
  LiveMachine* found = find_alive(system_, machine);
  if (found == nullptr || !check_owner(system_, *found->chart, owner, found->origin())) return false;
  found->details->owner = owner;
  return true;
}

Name Machines::state_of(Machine machine, const void* type) const {
  const LiveMachine* found = system_.find(machine);
  if (found == nullptr) return {};
  const Name state = system_.host().state_of(found->chart->name, type);
  if (state.empty()) {
    refuse(system_, Reason::unknown, found->chart->name, "no state of the machine {} has that class", found->origin());
  }
  return state;
}

StateHooks* Machines::find_object(Machine machine, const void* type) const {
  const Name state = state_of(machine, type);
  return state.empty() ? nullptr : system_.host().find_object(*system_.find(machine), state);
}

StateHooks* Machines::make_object(Machine machine, const void* type) {
  const Name state = state_of(machine, type);
  if (state.empty()) return nullptr;
  LiveMachine& found = *system_.find(machine);
  // An object that a stopping machine made now would never get its `uninit`.
  return found.is(LiveMachine::stopping) ? system_.host().find_object(found, state) : system_.make_object(found, state);
}

}  // namespace kinecue
