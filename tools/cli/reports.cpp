#include "cli/reports.hpp"

#include <algorithm>
#include <ostream>
#include <string>

#include <nlohmann/json.hpp>

#include "cli/explanations.hpp"
#include "cli/text.hpp"

namespace kinecue::cli {
namespace {

using Json = nlohmann::ordered_json;

/// A file's name need not be UTF-8.
std::string dump(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

/// One at a time, since there may be a million.
void write_list(std::span<const Diagnostic> diagnostics, Json (*convert)(const Diagnostic&), std::ostream& out) {
  out << '[';
  for (const Diagnostic& diagnostic : diagnostics) {
    out << (&diagnostic == diagnostics.data() ? "" : ",") << dump(convert(diagnostic));
  }
  out << ']';
}

const char* level_of(Severity severity) { return severity == Severity::error ? "error" : "warning"; }

Json as_json(const Diagnostic& diagnostic) {
  const auto add_place = [](Json& json, const Location& location, const std::string& message) {
    json["file"] = location.file;
    json["line"] = location.line;
    json["column"] = location.column;
    json["message"] = message;
  };
  Json json;
  json["severity"] = level_of(diagnostic.severity);
  json["code"] = diagnostic.code;
  add_place(json, diagnostic.location, diagnostic.message);
  json["hint"] = diagnostic.hint;
  Json& others = json["related"] = Json::array();
  for (const Diagnostic::Related& related : diagnostic.related) {
    add_place(others.emplace_back(), related.location, related.message);
  }
  return json;
}

std::string uri_of(const std::string& file) {
  const std::filesystem::path path = to_path(file);
  const std::string text = to_text(path);
  std::string uri = !path.is_absolute() ? "" : text.starts_with('/') ? "file://" : "file:///";
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_letter = (byte | 0x20U) >= 'a' && (byte | 0x20U) <= 'z';
    if (is_letter || std::string_view("0123456789-._~/").find(letter) != std::string_view::npos ||
        (letter == ':' && path.is_absolute())) {
      uri += letter;
    } else {
      constexpr std::string_view hex = "0123456789ABCDEF";
      uri += {'%', hex[byte / 16], hex[byte % 16]};
    }
  }
  return uri;
}

/// In SARIF's messages braces stand for arguments, and `[text](target)` is a link.
Json sarif_message(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    if (letter == '{' || letter == '}') escaped += letter;
    if (letter == '(' && escaped.ends_with(']')) escaped += ' ';
    escaped += letter;
  }
  return {{"text", escaped}};
}

Json sarif_location(const Location& location) {
  const Json region = {
      {"startLine", location.line}, {"startColumn", location.column}, {"endColumn", location.column + location.length}};
  return {{"physicalLocation", {{"artifactLocation", {{"uri", uri_of(location.file)}}}, {"region", region}}}};
}

Json as_sarif(const Diagnostic& diagnostic) {
  Json result = {
      {"ruleId", diagnostic.code},
      {"ruleIndex", std::ranges::find(explanations(), diagnostic.code, &Explanation::code) - explanations().begin()},
      {"level", level_of(diagnostic.severity)},
      {"message", sarif_message(diagnostic.message + (diagnostic.hint.empty() ? "" : "; " + diagnostic.hint))}};
  if (!diagnostic.location.file.empty()) result["locations"].push_back(sarif_location(diagnostic.location));
  for (const Diagnostic::Related& related : diagnostic.related) {
    Json location = sarif_location(related.location);
    location["id"] = result["relatedLocations"].size();
    location["message"] = sarif_message(related.message);
    result["relatedLocations"].push_back(std::move(location));
  }
  return result;
}

/// GitHub shows it beside each result. The examples stay out, since SARIF would have their braces doubled.
Json sarif_help(const Explanation& explanation) {
  return sarif_message(std::string(explanation.summary) + ' ' + std::string(explanation.details) +
                       " For an example and its fix, run `kinecue explain " + std::string(explanation.code) + "`.");
}

Json sarif_tool() {
  Json rules = Json::array();
  for (const Explanation& explanation : explanations()) {
    rules.push_back({{"id", explanation.code},
                     {"shortDescription", sarif_message(explanation.summary)},
                     {"fullDescription", sarif_message(explanation.details)},
                     {"help", sarif_help(explanation)},
                     {"defaultConfiguration", {{"level", level_of(explanation.severity)}}}});
  }
  return {{"driver", {{"name", "kinecue"}, {"version", KINECUE_VERSION}, {"rules", std::move(rules)}}}};
}

}  // namespace

void write_json_report(std::span<const Diagnostic> diagnostics, std::ostream& out) {
  out << R"({"diagnostics":)";
  write_list(diagnostics, as_json, out);
  out << "}\n";
}

void write_sarif_report(std::span<const Diagnostic> diagnostics, std::ostream& out) {
  out << R"({"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{"tool":)"
      << dump(sarif_tool()) << R"(,"columnKind":"unicodeCodePoints","results":)";
  write_list(diagnostics, as_sarif, out);
  out << "}]}\n";
}

}  // namespace kinecue::cli
