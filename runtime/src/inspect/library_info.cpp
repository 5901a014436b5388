// What the compiled tables of a library tell of its definitions.
#include <algorithm>
#include <cstdint>
#include <map>
#include <numeric>
#include <unordered_set>

#include "kinecue/inspect.hpp"
#include "library/tables.hpp"

namespace kinecue::inspect {
namespace {

Definition heading_of(const detail::TweenDef& tween) { return {tween.name.text, tween.step.description}; }
Definition heading_of(const detail::EffectDef& row) { return {row.id.text, row.description}; }
Definition heading_of(const detail::MachineDef& machine) { return {machine.root.name.text, machine.root.description}; }
Definition heading_of(const detail::ResTypeDef& res_type) { return {res_type.name.text, {}}; }

template <class Def>
Definition heading_of(const Def& def) {
  return {def.name.text, def.description};
}

template <class Def>
std::vector<Definition> headings_of(const std::vector<Def>& defs) {
  std::vector<Definition> headings;
  headings.reserve(defs.size());
  for (const Def& def : defs) headings.push_back(heading_of(def));
  return headings;
}

/// Keeps the first of each name, in order.
std::vector<Name> each_once(const std::vector<Name>& names) {
  std::unordered_set<Name> seen;
  std::vector<Name> kept;
  for (const Name name : names) {
    if (seen.insert(name).second) kept.push_back(name);
  }
  return kept;
}

/// Several files may list the same name of the host's.
std::vector<Definition> host_headings(const std::vector<detail::Word>& words) {
  std::vector<Name> names;
  for (const detail::Word& word : words) names.emplace_back(word.text);
  std::vector<Definition> headings;
  for (const Name name : each_once(names)) headings.push_back({name.text(), {}});
  return headings;
}

Property describe(const detail::Property& property) {
  Value initial;
  initial.size = static_cast<std::uint8_t>(detail::width_of(property.type));
  std::copy_n(detail::as_stored(property.type, property.initial).begin(), initial.size, initial.numbers.begin());
  return {std::string_view(property.name), property.type, initial};
}

/// The slots of every step that a playback may have. The members of a list count as its role.
std::vector<detail::Slot> moved_by(const detail::Plan& plan) {
  if (!plan.is_worked_out) return {plan.slots.begin(), plan.slots.end()};
  const detail::Program& program = *plan.program;
  std::vector<std::uint32_t> roles(program.actor_count);
  std::iota(roles.begin(), roles.end(), 0);
  std::vector<detail::Slot> slots;
  detail::NameMap seen;
  for (const detail::Program::Step& step : program.steps) {
    if (step.item != detail::none) roles[step.item] = step.list;
    for (const detail::Program::Move& move : step.moves.of(program.moves)) {
      const detail::Slot slot = {roles[step.actor], move.property_key};
      if (seen.insert(detail::derive(slot.property_key, slot.role), 0) == detail::none) slots.push_back(slot);
    }
  }
  return slots;
}

std::vector<Name> names_read_by(const detail::machines::Chart& chart, detail::machines::TermKind kind) {
  std::vector<Name> names;
  for (const detail::expressions::Op& op : chart.code) {
    if (op.reads_term() && op.term_kind == number_of(kind)) names.push_back(chart.term_names[op.index]);
  }
  return each_once(names);
}

std::optional<std::vector<MachineInfo::DeclaredEvent>> declared_by(const detail::MachineDef& machine) {
  if (!machine.events) return std::nullopt;
  std::map<std::string_view, std::vector<Name>> numbers;
  for (const detail::EventDef& event : *machine.events) {
    std::vector<Name>& listed = numbers[event.name.text];
    for (const detail::Word& number : event.numbers) listed.emplace_back(number.text);
  }
  std::vector<MachineInfo::DeclaredEvent> events;
  for (const auto& [name, listed] : numbers) events.push_back({name, each_once(listed)});
  return events;
}

}  // namespace

std::vector<Definition> definitions(const Library& library, Kind kind) {
  const detail::Definitions& all = *detail::Tables::of(library).definitions;
  switch (kind) {
    case Kind::tween:
      return headings_of(all.tweens);
    case Kind::effect:
      return headings_of(all.effects);
    case Kind::machine:
      return headings_of(all.machines);
    case Kind::property:
      return headings_of(all.properties);
    case Kind::ease:
      return headings_of(all.eases);
    case Kind::group:
      return headings_of(all.groups);
    case Kind::res_type:
      return headings_of(all.res_types);
    case Kind::column:
      return headings_of(all.columns);
    case Kind::host_ease:
      return host_headings(all.host_eases);
    case Kind::host_action:
      return host_headings(all.host_actions);
    case Kind::host_guard:
      return host_headings(all.host_guards);
    case Kind::parameter:
    case Kind::role:
    case Kind::state:
    case Kind::variable:
    case Kind::event:
    case Kind::event_number:
    case Kind::send_id:
    case Kind::tag:
    case Kind::exclusive:
      break;
  }
  return {};
}

std::vector<Property> properties(const Library& library) {
  const detail::PropertyTable& table = detail::Tables::of(library).properties;
  std::vector<Property> all;
  for (std::uint32_t index = 0; index < table.size(); ++index) all.push_back(describe(table[index]));
  return all;
}

std::optional<TweenInfo> tween(const Library& library, Name name) {
  const detail::Tables& tables = detail::Tables::of(library);
  const detail::Plan* plan = tables.tweens.find(name);
  if (plan == nullptr) return std::nullopt;

  TweenInfo info{.duration = detail::to_time(plan->duration),
                 .roles = {plan->roles.begin(), plan->roles.end()},
                 .host_eases = {plan->host_eases.begin(), plan->host_eases.end()},
                 .role_kinds = {plan->role_kinds.begin(), plan->role_kinds.end()},
                 .is_worked_out = plan->is_worked_out};
  for (const detail::Plan::Parameter& parameter : plan->parameters) {
    info.parameters.push_back({parameter.name, parameter.initial.value});
  }
  for (const auto& [target, key] : moved_by(*plan)) {
    info.moved.push_back({target, describe(tables.properties[tables.properties.find_key(key)])});
  }
  return info;
}

std::optional<MachineInfo> machine(const Library& library, Name name) {
  using namespace detail::machines;
  const Chart* chart = detail::Tables::of(library).charts.find(name);
  if (chart == nullptr) return std::nullopt;

  std::vector<Name> events;
  for (EventClass event = any_event + 1; event < chart->events.size(); ++event) {
    events.emplace_back(chart->events.text(event));
  }
  std::vector<Name> tweens;
  for (const Action& action : chart->actions) {
    if (action.kind == Action::Kind::play) tweens.push_back(action.name);
  }
  // The chart's first state is the machine itself.
  return MachineInfo{.state_count = chart->states.size() - 1,
                     .roles = chart->roles,
                     .events = events,
                     .event_numbers = names_read_by(*chart, TermKind::event_number),
                     .host_guards = names_read_by(*chart, TermKind::host_guard),
                     .tweens = each_once(tweens),
                     .role_kinds = chart->role_kinds,
                     .declared_events = declared_by(*chart->def)};
}

}  // namespace kinecue::inspect
