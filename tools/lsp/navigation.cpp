#include "lsp/navigation.hpp"

#include <set>
#include <tuple>
#include <vector>

#include "lsp/uses.hpp"

namespace kinecue::lsp {

Json go_to_definition(Project& project, const Json& params) {
  const std::vector<Use> here = uses_at_cursor(project, params);
  const inspect::Index& index = project.workspace().index();
  Json locations = Json::array();
  std::set<std::tuple<std::size_t, std::size_t, std::size_t>> listed;
  for (const Use& use : here) {
    const inspect::Symbol* defined = use.symbol.definition ? &index.symbols[*use.symbol.definition] : nullptr;
    if (defined == nullptr || !listed.emplace(defined->file, defined->line, defined->column).second) continue;
    locations.push_back(project.location_of(index.files[defined->file], *defined));
  }
  return locations;
}

Json list_references(Project& project, const Json& params) {
  const Json::json_pointer wants_definition("/context/includeDeclaration");
  const bool has_definition = params.value(wants_definition, true);
  Json locations = Json::array();
  for (const Use& use : all_uses(project, uses_at_cursor(project, params))) {
    if (has_definition || !use.is_definition) locations.push_back(project.location_of(use.file, use.symbol));
  }
  return locations;
}

}  // namespace kinecue::lsp
