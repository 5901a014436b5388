#include "lsp/navigation.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "cli/text.hpp"
#include "lsp/uses.hpp"

namespace kinecue::lsp {
namespace {

std::vector<Use> uses_at_cursor(Project& project, const Json& params) {
  const std::string file = project.name_of(uri_in(params));
  const std::size_t offset = project.text_of(file).offset_of(params.at("position"));
  return file.empty() ? std::vector<Use>() : uses_at(project, file, offset);
}

std::string place_text(std::string_view file, std::size_t line) {
  return cli::to_text(cli::to_path(file).filename()) + ':' + std::to_string(line);
}

const Diagnostic* first_error(Project& project) {
  const std::vector<Diagnostic>& all = project.workspace().loaded().diagnostics;
  const auto found = std::ranges::find(all, Severity::error, &Diagnostic::severity);
  return found != all.end() ? &*found : nullptr;
}

[[noreturn]] void refuse_rename(const std::string& reason) { throw Refusal(ErrorCode::request_failed, reason); }

/// The one at the cursor comes first.
std::pair<Use, std::vector<Use>> uses_to_rename(Project& project, const Json& params) {
  if (const Diagnostic* error = first_error(project)) {
    refuse_rename("mend the errors first, since one may hide a use of the name. " +
                  place_text(error->location.file, error->location.line) + ": " + error->message);
  }
  const std::vector<Use> here = uses_at_cursor(project, params);
  if (here.empty()) refuse_rename("there is no name of the project's own here");
  const std::string name = cli::quote(here.front().symbol.name);
  if (here.front().symbol.kind == inspect::Kind::column) {
    refuse_rename("a column cannot be renamed here, since tables and mappings have " + name + " too");
  }
  std::vector<Use> uses = all_uses(project, here);
  for (const Use& use : uses) {
    if (use.symbol.length != 0) continue;
    refuse_rename(name + " is also at " + place_text(use.file, use.symbol.line) +
                  ", in a workbook, in a pack or made by a mapping, where it cannot be edited");
  }
  return {here.front(), std::move(uses)};
}

}  // namespace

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

Json prepare_rename(Project& project, const Json& params) {
  const Use here = uses_to_rename(project, params).first;
  return {{"range", project.location_of(here.file, here.symbol)["range"]}, {"placeholder", here.symbol.name}};
}

Json rename(Project& project, const Json& params) {
  const auto& name = params.at("newName").get_ref<const std::string&>();
  const std::vector<Use> uses = uses_to_rename(project, params).second;
  Json changes = Json::object();
  std::map<std::string, std::vector<Replacement>> replacements;
  for (const Use& use : uses) {
    const Stretch stretch = project.stretch_of(use.file, use.symbol);
    replacements[std::string(use.file)].push_back({stretch, name});
    changes[project.uri_of(use.file)].push_back(
        {{"range", project.text_of(use.file).range_of(stretch)}, {"newText", name}});
  }

  // The loader knows best which names may stand where, so it is given the edited text.
  Project::Texts edited;
  for (const auto& [file, list] : replacements) edited[file] = replaced(project.text_of(file).text(), list);
  project.update(project.documents(), std::move(edited));
  const std::string refusal = "it cannot be named " + cli::quote(name) + ": ";
  if (const Diagnostic* error = first_error(project)) refuse_rename(refusal + error->message);
  const auto& [file, list] = *replacements.begin();
  const std::vector<Use> after = all_uses(project, uses_at(project, file, list.front().stretch.begin));
  if (after.size() > uses.size()) refuse_rename(refusal + "that name is in use");
  if (after.size() < uses.size() || after.front().symbol.name != name) {
    refuse_rename(refusal + "that would be read as something else in some of its places");
  }
  return {{"changes", std::move(changes)}};
}

}  // namespace kinecue::lsp
