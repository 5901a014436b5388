#include "library/stage_checks.hpp"

#include <span>
#include <string>

#include "defs/scope.hpp"
#include "library/misread_values.hpp"

namespace kinecue::detail {
namespace {

void check_start_values(const MarkDef& mark, const Tables& tables, const Scope& properties, Report& report) {
  for (const auto& [name, value] : mark.values) {
    const PropertyRef* field = resolve_field(tables.properties, properties, name, report);
    if (field == nullptr) continue;
    if (field->property == static_cast<std::uint32_t>(BuiltIn::position)) {
      report.add(Code::conflict, name.place, "on a stage, a target's position is its 'at'", "write it as at: [x, y]");
    } else if (fit(*field, name.text, value, report)) {
      warn_if_misread(value, usage_of(*field, StepKind::set), report);
    }
  }
}

void check_staged_roles(const StageDef& stage, std::span<const Name> roles, std::span<const RoleKind> kinds,
                        Report& report) {
  Scope scope("role");
  Report unheard;
  for (std::uint32_t role = 0; role < roles.size(); ++role) scope.define({roles[role].text(), {}}, role, unheard);
  for (const MarkDef& mark : stage.roles) {
    const std::uint32_t role = scope.find(mark.name.text);
    if (role == none) {
      const std::string hint = did_you_mean(scope.nearest(mark.name.text));
      report.add(Code::suspicious, mark.name.place,
                 "there is no role named " + quote(mark.name.text) + ", so the preview passes over this place",
                 hint.empty() ? "add it to 'roles'; the main target's place goes under 'target'" : hint);
    } else if (kinds[role] != RoleKind::list && (mark.count || mark.spacing)) {
      report.add(Code::suspicious, mark.name.place,
                 quote(mark.name.text) + " is one target, so its 'count' and 'spacing' do nothing",
                 "make it a list: roles: {" + mark.name.text + ": list}");
    }
  }
}

}  // namespace

void check_stages(const Tables& tables, Report& report) {
  const Definitions& definitions = *tables.definitions;
  const Scope properties = tables.properties.scope(definitions.incomplete);
  const auto check = [&](const StageDef& stage, const auto* compiled) {
    if (stage.target) check_start_values(*stage.target, tables, properties, report);
    for (const MarkDef& mark : stage.roles) check_start_values(mark, tables, properties, report);
    // An error elsewhere may have kept a role out.
    if (compiled != nullptr && report.errors() == 0) {
      check_staged_roles(stage, compiled->roles, compiled->role_kinds, report);
    }
  };
  for (const TweenDef& tween : definitions.tweens) {
    if (tween.stage) check(*tween.stage, tables.tweens.find(tween.name.text));
  }
  for (const MachineDef& machine : definitions.machines) {
    if (machine.stage) check(*machine.stage, tables.charts.find(machine.root.name.text));
  }
}

}  // namespace kinecue::detail
