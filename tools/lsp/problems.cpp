#include "lsp/problems.hpp"

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <optional>
#include <span>
#include <system_error>
#include <utility>

#include "cli/text.hpp"
#include "lsp/quick_fix.hpp"

namespace kinecue::lsp {
namespace {

/// One broken column is an error in every row of its table, and an editor shows only so many.
constexpr std::size_t most_in_a_file = 500;

std::string message_of(const Diagnostic& diagnostic) {
  return diagnostic.message + (diagnostic.hint.empty() ? "" : "\n" + diagnostic.hint);
}

Json to_protocol(Project& project, const Diagnostic& diagnostic) {
  Json json = {{"range", project.location_of(diagnostic.location.file, diagnostic.location)["range"]},
               {"severity", diagnostic.severity == Severity::error ? 1 : 2},
               {"code", diagnostic.code},
               {"source", "kinecue"},
               {"message", message_of(diagnostic)}};
  for (const auto& [location, message] : diagnostic.related) {
    if (location.file.empty()) continue;
    json["relatedInformation"].push_back(
        {{"location", project.location_of(location.file, location)}, {"message", message}});
  }
  return json;
}

/// Errors are kept in preference to warnings, and the last says how many more there are.
std::vector<Diagnostic> first_of(std::vector<const Diagnostic*> all) {
  if (all.size() > most_in_a_file) {
    std::stable_partition(all.begin(), all.end(),
                          [](const Diagnostic* each) { return each->severity == Severity::error; });
  }
  std::vector<Diagnostic> first;
  for (const Diagnostic* each : std::span(all).first(std::min(all.size(), most_in_a_file))) first.push_back(*each);
  if (all.size() > most_in_a_file) {
    const Diagnostic& next = *all[most_in_a_file];
    first.push_back({.severity = next.severity,
                     .code = "limit",
                     .message = "this file has " + cli::counted(all.size() - most_in_a_file, "more problem"),
                     .hint = "'kinecue validate --format json' lists them all",
                     .location = next.location});
  }
  return first;
}

/// A script is checked while it is open, and only against data that loads.
std::vector<Diagnostic> check_open_scripts(Project& project) {
  std::vector<Diagnostic> found;
  if (!project.workspace().loaded()) return found;
  for (const std::string_view name : project.workspace().scripts()) {
    if (project.document_of(name) == nullptr) continue;
    std::ranges::move(project.read_script(name).diagnostics, std::back_inserter(found));
  }
  return found;
}

}  // namespace

void Problems::publish(Project& project, Channel& channel) {
  const std::vector<Diagnostic> of_scripts = check_open_scripts(project);
  std::map<std::string_view, std::vector<const Diagnostic*>> by_file;
  for (const std::vector<Diagnostic>* list : {&project.workspace().loaded().diagnostics, &of_scripts}) {
    for (const Diagnostic& diagnostic : *list) by_file[diagnostic.location.file].push_back(&diagnostic);
  }

  shown_.clear();
  std::set<std::string> announced;
  std::map<std::string, Json> lists;
  for (auto& [name, all] : by_file) {
    if (std::error_code gone; project.document_of(name) == nullptr && !is_regular_file(cli::to_path(name), gone)) {
      for (const Diagnostic* each : all) announced.insert(std::string(name) + ": " + message_of(*each));
      continue;
    }
    Json& list = lists[project.uri_of(name)]["diagnostics"];
    for (const Diagnostic& each : shown_[std::string(name)] = first_of(std::move(all))) {
      list.push_back(to_protocol(project, each));
    }
  }
  for (const auto& [uri, document] : project.documents()) {
    if (project.name_of(uri).empty()) continue;
    lists[uri].emplace("diagnostics", Json::array());
    lists[uri]["version"] = document->version;
  }

  for (const auto& [uri, params] : sent_) {
    if (lists.contains(uri) || params["diagnostics"].empty()) continue;
    channel.notify("textDocument/publishDiagnostics", {{"uri", uri}, {"diagnostics", Json::array()}});
  }
  for (auto& [uri, params] : lists) {
    params["uri"] = uri;
    if (sent_[uri] != params) channel.notify("textDocument/publishDiagnostics", params);
  }
  for (const std::string& message : announced) {
    if (!announced_.contains(message)) channel.show_error(message);
  }
  sent_ = std::move(lists);
  announced_ = std::move(announced);
}

Json Problems::quick_fixes(Project& project, const Json& params) const {
  Json actions = Json::array();
  const auto shown = shown_.find(project.name_of(uri_in(params)));
  if (shown == shown_.end()) return actions;
  TextMap& text = project.text_of(shown->first);
  const Stretch asked = text.stretch_of(params.at("range"));
  for (const Diagnostic& diagnostic : shown->second) {
    const Stretch marked = project.stretch_of(shown->first, diagnostic.location);
    if (marked.end < asked.begin || asked.end < marked.begin) continue;
    const std::optional<Replacement> fix = quick_fix(diagnostic, text.text(), marked);
    if (!fix) continue;
    const Json edit = {{"range", text.range_of(fix->stretch)}, {"newText", fix->text}};
    actions.push_back({{"title", "Change to " + cli::quote(fix->text)},
                       {"kind", "quickfix"},
                       {"isPreferred", true},
                       {"diagnostics", Json::array({to_protocol(project, diagnostic)})},
                       {"edit", {{"changes", {{uri_in(params), Json::array({edit})}}}}}});
  }
  return actions;
}

}  // namespace kinecue::lsp
