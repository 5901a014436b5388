#include "lsp/rename.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "cli/text.hpp"
#include "kinecue/library.hpp"
#include "lsp/uses.hpp"

namespace kinecue::lsp {
namespace {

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
    if (use.is_ambiguous) {
      refuse_rename("at " + place_text(use.file, use.symbol.line) + ", " + name +
                    " may be the state of several machines: give that event a 'target' first");
    }
    if (use.symbol.length != 0) continue;
    refuse_rename(name + " is also at " + place_text(use.file, use.symbol.line) +
                  ", in a workbook, in a pack or made by a mapping, where it cannot be edited");
  }
  return {here.front(), std::move(uses)};
}

/// A row that waits for `hit` also takes `hit.fire`, so such a tie must be neither cut nor made.
void check_longer_and_shorter_events(Project& project, const std::string& before, const std::string& after) {
  const auto are_tied = [](const std::string& left, const std::string& right) {
    return left.starts_with(right + '.') || right.starts_with(left + '.');
  };
  for (const std::string& other : names_of(project, inspect::Kind::event)) {
    if (other == before || are_tied(before, other) == are_tied(after, other)) continue;
    refuse_rename("that would change which rows take " +
                  cli::quote(std::max(other, are_tied(before, other) ? before : after)) + ", since a row for " +
                  cli::quote(std::min(other, are_tied(before, other) ? before : after)) + " takes it too");
  }
}

/// One cell or anchor may give both a name and something else, such as a row's `file_path`.
void check_rows(const Library& before, const Library& after) {
  const auto is_name = [&](const std::string& key) {
    const std::string type = inspect::data(after, inspect::Kind::column, key)["type"].text;
    return type == "tween" || type == "effect" || key == "id" || key == "name" || key == "tween" || key == "group" ||
           key == "res_type";
  };
  const std::vector<EffectRow> old_rows = before.effects();
  const std::vector<EffectRow> new_rows = after.effects();
  for (std::size_t row = 0; row < std::min(old_rows.size(), new_rows.size()); ++row) {
    const inspect::Node old_row = inspect::data(before, inspect::Kind::effect, old_rows[row].id());
    for (const inspect::Node& cell : inspect::data(after, inspect::Kind::effect, new_rows[row].id()).children) {
      if (cell.text == old_row[cell.key].text || is_name(cell.key)) continue;
      refuse_rename("that would also change the " + cli::quote(cell.key) + " of the effect " + cli::quote(old_row.key) +
                    ", which is made from the same text");
    }
  }
}

/// The first error of each script that has one, by the script's name.
std::map<std::string, Diagnostic> script_errors(Project& project) {
  std::map<std::string, Diagnostic> errors;
  for (const std::string_view name : project.workspace().scripts()) {
    const std::vector<Diagnostic> found = project.read_script(name).diagnostics;
    const auto error = std::ranges::find(found, Severity::error, &Diagnostic::severity);
    if (error != found.end()) errors.emplace(name, *error);
  }
  return errors;
}

/// What a test reloads is mostly no part of the project, so it would keep the old name.
void check_reloaded_data(Project& project, const inspect::Symbol& renamed) {
  std::map<std::string, std::string_view> reloaders;
  for (const std::string_view script : project.workspace().scripts()) {
    for (const tooling::Script::Reload& reload : project.read_script(script).reloads) reloaders[reload.path] = script;
  }
  for (const auto& [path, script] : reloaders) {
    const inspect::Index index = inspect::index(path);
    for (const inspect::Symbol& symbol : index.symbols) {
      if (symbol.kind != renamed.kind || symbol.name != renamed.name) continue;
      if (!project.workspace().name_of(index.files[symbol.file]).empty()) continue;
      refuse_rename(cli::quote(symbol.name) + " is also at " + place_text(index.files[symbol.file], symbol.line) +
                    ", which " + cli::to_text(cli::to_path(script).filename()) + " reloads: change it there first");
    }
  }
}

/// In JSON, an id that was a number needs quotes when it becomes a word.
bool needs_quotes(const Use& use, std::string_view text, Stretch stretch, const std::string& name) {
  const auto is_number = [](const std::string& word) { return word.find_first_not_of("-0123456789") == word.npos; };
  return use.file.ends_with(".json") && is_number(use.symbol.name) && !is_number(name) &&
         use.symbol.kind == inspect::Kind::effect && text.substr(stretch.end).find_first_of(" \t\r\n,]}") == 0;
}

}  // namespace

Json prepare_rename(Project& project, const Json& params) {
  const Use here = uses_to_rename(project, params).first;
  return {{"range", project.location_of(here.file, here.symbol)["range"]}, {"placeholder", here.symbol.name}};
}

Json rename(Project& project, const Json& params) {
  const auto& name = params.at("newName").get_ref<const std::string&>();
  const std::string quoted = '"' + name + '"';
  const auto [here, uses] = uses_to_rename(project, params);
  if (here.symbol.kind == inspect::Kind::event) check_longer_and_shorter_events(project, here.symbol.name, name);
  check_reloaded_data(project, here.symbol);
  Json changes = Json::object();
  std::map<std::string, std::vector<Replacement>> replacements;
  for (const Use& use : uses) {
    TextMap& text = project.text_of(use.file);
    const Stretch stretch = project.stretch_of(use.file, use.symbol);
    const std::string& written = needs_quotes(use, text.text(), stretch, name) ? quoted : name;
    replacements[std::string(use.file)].push_back({stretch, written});
    changes[project.uri_of(use.file)].push_back({{"range", text.range_of(stretch)}, {"newText", written}});
  }

  // The loader knows best which names may stand where, so it is given the edited text.
  const std::shared_ptr<const Library> before = project.workspace().loaded().library;
  const std::map<std::string, Diagnostic> broken_scripts = script_errors(project);
  Project::Texts edited;
  for (const auto& [file, list] : replacements) edited[file] = replaced(project.text_of(file).text(), list);
  project.update(project.documents(), std::move(edited));

  const std::string refusal = "it cannot be named " + cli::quote(name) + ": ";
  if (const Diagnostic* error = first_error(project)) refuse_rename(refusal + error->message);
  const auto& [file, list] = *replacements.begin();
  const std::size_t first = list.front().stretch.begin + (list.front().text == name ? 0 : 1);
  const std::vector<Use> after = all_uses(project, uses_at(project, file, first));
  if (after.size() > uses.size()) refuse_rename(refusal + "that name is in use");
  if (after.size() < uses.size() || after.front().symbol.name != name) {
    refuse_rename(refusal + "that would be read as something else in some of its places");
  }
  for (const auto& [script, error] : script_errors(project)) {
    if (broken_scripts.contains(script)) continue;
    refuse_rename(refusal + "a script would no longer run. " + place_text(script, error.location.line) + ": " +
                  error.message);
  }
  check_rows(*before, *project.workspace().loaded().library);
  return {{"changes", std::move(changes)}};
}

Json with_versions(Json edit, const Documents& documents) {
  Json changes = Json::array();
  for (const auto& file : edit["changes"].items()) {
    const auto open = documents.find(file.key());
    const Json version = open != documents.end() ? Json(open->second->version) : Json();
    changes.push_back(
        {{"textDocument", {{"uri", file.key()}, {"version", version}}}, {"edits", std::move(file.value())}});
  }
  return {{"documentChanges", std::move(changes)}};
}

}  // namespace kinecue::lsp
