#include "loader/write/schema_names.hpp"

#include <algorithm>
#include <string_view>
#include <type_traits>

#include "defs/machine_fields.hpp"
#include "values/property_table.hpp"

namespace kinecue::detail {
namespace {

template <class Def>
void add_names(const std::vector<Def>& defs, std::vector<std::string>& names) {
  for (const Def& def : defs) {
    if constexpr (std::is_same_v<Def, Word>) {
      names.push_back(def.text);
    } else {
      names.push_back(key_of(def).text);
    }
  }
}

void add_action_names(NameKind kind, const std::vector<ActionDef>& actions, std::vector<std::string>& names) {
  for (const ActionDef& action : actions) {
    const bool sends = action.kind == ActionKind::raise || action.kind == ActionKind::send;
    if (kind == NameKind::event && sends) names.push_back(action.name.text);
    if (kind == NameKind::send_id) names.push_back(action.id.text);
    add_action_names(kind, action.then, names);
    add_action_names(kind, action.otherwise, names);
  }
}

void add_state_names(NameKind kind, const StateDef& parent, std::vector<std::string>& names) {
  if (kind == NameKind::state) add_names(parent.states, names);
  add_action_names(kind, parent.enter, names);
  add_action_names(kind, parent.exit, names);
  for (const StateDef& state : parent.states) add_state_names(kind, state, names);
}

void add_machine_names(NameKind kind, const MachineDef& machine, std::vector<std::string>& names) {
  if (kind == NameKind::variable) add_names(machine.variables, names);
  if (kind == NameKind::role) add_names(machine.roles, names);
  if (kind == NameKind::event && machine.events) add_names(*machine.events, names);
  add_state_names(kind, machine.root, names);
  for (const TransitionDef& row : machine.transitions) {
    if (kind == NameKind::event) add_names(row.events, names);
    add_action_names(kind, row.actions, names);
  }
}

/// Not a name that `use` has made, nor a pattern of events, nor an event that the runtime sends.
bool is_offered(NameKind kind, std::string_view name) {
  if (name.empty()) return false;
  if (kind == NameKind::state || kind == NameKind::variable || kind == NameKind::send_id) return !is_copied(name);
  return kind != NameKind::event || !(name.ends_with('*') || name.starts_with(state_done_prefix) ||
                                      name.starts_with(tween_done_prefix) || name.starts_with(tween_stopped_prefix));
}

void add_property(std::string_view name, PropertyType kind, std::vector<std::string>& names) {
  names.emplace_back(name);
  for (const char component : component_letters(kind)) {
    names.push_back(std::string(name) + '.' + component);
  }
}

void add_built_in_names(NameKind kind, std::vector<std::string>& names) {
  if (kind == NameKind::ease) names.assign(ease_names.begin(), ease_names.end());
  if (kind != NameKind::property) return;
  names.assign(built_in_property_names.begin(), built_in_property_names.end());
  for (const std::string_view vector : {"position", "rotation", "scale"})
    add_property(vector, PropertyType::vec3, names);
  add_property("color", PropertyType::color, names);
}

void add_local_names(NameKind kind, const Definitions& project, std::vector<std::string>& names) {
  for (const TweenDef& tween : project.tweens) {
    if (kind == NameKind::parameter) add_names(tween.params, names);
    if (kind == NameKind::role) add_names(tween.roles, names);
    if (kind == NameKind::tag) add_names(tween.tags, names);
    if (kind == NameKind::exclusive) names.push_back(tween.exclusive.text);
  }
  for (const MachineDef& machine : project.machines) add_machine_names(kind, machine, names);
}

void add_project_names(NameKind kind, const Definitions& project, std::vector<std::string>& names) {
  if (kind == NameKind::tween) add_names(project.tweens, names);
  if (kind == NameKind::machine) {
    for (const MachineDef& machine : project.machines) names.push_back(machine.root.name.text);
  }
  if (kind == NameKind::column) add_names(project.columns, names);
  if (kind == NameKind::group) add_names(project.groups, names);
  if (kind == NameKind::res_type) add_names(project.res_types, names);
  if (kind == NameKind::host_action) add_names(project.host_actions, names);
  if (kind == NameKind::ease) {
    add_names(project.eases, names);
    add_names(project.host_eases, names);
  }
  if (kind == NameKind::property) {
    for (const PropertyDef& property : project.properties) add_property(property.name.text, property.type, names);
  }
  if (kind == NameKind::effect) {
    for (const EffectDef& row : project.effects) {
      names.emplace_back(row.id.text);
      if (!row.name.empty()) names.emplace_back(row.name.text);
    }
  }
  add_local_names(kind, project, names);
}

}  // namespace

std::vector<std::string> known_names(NameKind kind, const Definitions* project) {
  std::vector<std::string> names;
  add_built_in_names(kind, names);
  if (project != nullptr) add_project_names(kind, *project, names);
  std::erase_if(names, [&](const std::string& name) { return !is_offered(kind, name); });
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

}  // namespace kinecue::detail
