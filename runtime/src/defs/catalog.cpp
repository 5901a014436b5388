#include "defs/catalog.hpp"

namespace kinecue::detail {
namespace {

template <class Definition>
void define_all(Scope& scope, const std::vector<Definition>& definitions, Report& report) {
  scope.reserve(definitions.size());
  for (std::uint32_t index = 0; index < definitions.size(); ++index) {
    scope.define(definitions[index].name, index, report);
  }
}

void define_effects(Scope& scope, const std::vector<EffectDef>& rows, Report& report) {
  std::size_t count = rows.size();
  for (const EffectDef& row : rows) count += row.name.empty() ? 0U : 1U;
  scope.reserve(count);
  for (std::uint32_t index = 0; index < rows.size(); ++index) {
    const EffectDef& row = rows[index];
    scope.define(row.id, index, report);
    if (row.name.text != row.id.text) scope.define(row.name, index, report);
  }
}

void define_host_names(Scope& scope, const std::vector<Word>& names, Report& report) {
  for (std::uint32_t index = 0; index < names.size(); ++index) {
    const std::uint32_t earlier = scope.find(names[index].text);
    if (earlier == none || names[earlier].text != names[index].text) scope.define(names[index], index, report);
  }
}

}  // namespace

Catalog::Catalog(const Definitions& definitions, Report& report)
    : tweens("tween", definitions.incomplete),
      effects("effect", definitions.incomplete),
      machines("machine", definitions.incomplete),
      res_types("resource type", definitions.incomplete),
      columns("column", definitions.incomplete),
      groups("effect group", definitions.incomplete),
      host_actions("host action", definitions.incomplete),
      host_guards("host guard", definitions.incomplete) {
  define_all(tweens, definitions.tweens, report);
  define_effects(effects, definitions.effects, report);
  for (std::uint32_t index = 0; index < definitions.machines.size(); ++index) {
    machines.define(definitions.machines[index].root.name, index, report);
  }
  define_all(res_types, definitions.res_types, report);
  define_all(columns, definitions.columns, report);
  define_all(groups, definitions.groups, report);
  define_host_names(host_actions, definitions.host_actions, report);
  define_host_names(host_guards, definitions.host_guards, report);
}

}  // namespace kinecue::detail
