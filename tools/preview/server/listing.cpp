#include "preview/server/listing.hpp"

#include <algorithm>
#include <initializer_list>
#include <string>

#include "kinecue/inspect.hpp"
#include "preview/server/steps.hpp"

namespace kinecue::previewer {
namespace {

constexpr std::size_t most_diagnostics = 100;

std::string as_lines(std::initializer_list<std::string_view> texts) {
  std::string lines;
  for (const std::string_view text : texts) lines.append(text).push_back('\n');
  return lines;
}

Json describe_effect(const Library& library, Name id) {
  const inspect::Node row = inspect::data(library, inspect::Kind::effect, id);
  const inspect::Node group = inspect::data(library, inspect::Kind::group, row["group"].text);
  const auto count = [](const inspect::Node& number) { return static_cast<std::uint32_t>(number.number); };
  return {{"name", row["name"] ? row["name"].text : row.key},
          {"description", row["description"].text},
          {"id", row.key},
          {"file_path", row["file_path"].text},
          {"tween", row["tween"].text},
          {"loop", row["loop"].number != 0},
          {"duration", row["duration"] ? Json(row["duration"].number) : Json()},
          {"repeat_count", count(row["repeat_count"])},
          {"max_count", count(row["max_count"])},
          {"group", row["group"].text},
          {"group_max_count", count(group["max_count"])}};
}

Json describe_tween(const Library& library, const inspect::Definition& tween) {
  const inspect::TweenInfo info = *inspect::tween(library, tween.name);
  // Under `refresh` the library knows the length of one play only.
  const inspect::Node data =
      info.is_worked_out ? inspect::data(library, inspect::Kind::tween, tween.name) : inspect::Node();
  // Nor does it know the length with the stage's count of a list.
  const bool is_unknown = data["repeat_mode"].text == "refresh" ||
                          std::ranges::any_of(data["stage"]["roles"].children, [](const inspect::Node& mark) {
                            return static_cast<bool>(mark["count"]);
                          });
  return {{"name", tween.name},
          {"description", tween.description},
          {"loop", info.duration == Time::forever() || data["repeat"].text == "forever"},
          {"duration", is_unknown ? Json() : seconds_of(info.duration)},
          {"is_worked_out", info.is_worked_out}};
}

Json describe_machine(const Library& library, const inspect::Definition& machine) {
  return {{"name", machine.name},
          {"description", machine.description},
          {"states", inspect::machine(library, machine.name)->state_count}};
}

Json describe_place(const Location& location, const std::string& message) {
  return {{"message", message},
          {"file", location.file},
          {"line", location.line},
          {"column", location.column},
          {"length", location.length},
          {"excerpt", location.excerpt},
          {"excerpt_column", location.excerpt_column}};
}

Json describe_diagnostic(const Diagnostic& diagnostic) {
  Json json = describe_place(diagnostic.location, diagnostic.message);
  json["severity"] = diagnostic.severity == Severity::error ? "error" : "warning";
  json["code"] = diagnostic.code;
  json["hint"] = diagnostic.hint;
  Json& others = json["related"] = Json::array();
  for (const Diagnostic::Related& related : diagnostic.related) {
    others.push_back(describe_place(related.location, related.message));
  }
  return json;
}

}  // namespace

Listing::Listing(const Library& library)
    : library_(library),
      tweens_(inspect::definitions(library, inspect::Kind::tween)),
      machines_(inspect::definitions(library, inspect::Kind::machine)),
      effects_(inspect::definitions(library, inspect::Kind::effect)) {}

Json Listing::names() const {
  Json json = {{"tween", Json::array()}, {"machine", Json::array()}};
  for (const auto& [name, description] : tweens_) json["tween"].push_back(as_lines({name, name, description}));
  for (const auto& [name, description] : machines_) json["machine"].push_back(as_lines({name, name, description}));
  Json& listed = json["effect"] = Json::array();
  const std::vector<EffectRow> rows = library_.effects();
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const EffectRow& row = rows[index];
    const auto& [id, description] = effects_[index];
    listed.push_back(as_lines({row.name().empty() ? id : row.name(), id, row.file_path(), row.group(), description}));
  }
  return json;
}

Json Listing::describe_item(std::size_t index) const {
  if (index < tweens_.size()) return describe_tween(library_, tweens_[index]);
  index -= tweens_.size();
  if (index < machines_.size()) return describe_machine(library_, machines_[index]);
  index -= machines_.size();
  return index < effects_.size() ? describe_effect(library_, effects_[index].name) : Json();
}

Json Listing::items(const Request& request) const {
  Json listed = Json::array();
  for (const std::size_t index : request.indices("indices")) listed.push_back(describe_item(index));
  return listed;
}

Json Listing::effects(const Request& request, const Origins& origins) const {
  const auto [first, last] = request.stretch(effects_.size());
  Json listed = Json::array();
  for (std::size_t index = first; index < last; ++index) {
    listed.emplace_back(describe_effect(library_, effects_[index].name))["origin"] =
        origins.of(inspect::Kind::effect, effects_[index].name);
  }
  return {{"total", effects_.size()}, {"items", std::move(listed)}};
}

Json Listing::find_effect(std::string_view name, const Origins& origins) const {
  const std::optional<EffectRow> row = library_.effect(name);
  if (!row) throw Refusal::unknown("effect", name);
  Json described = describe_effect(library_, name);
  described["origin"] = origins.of(inspect::Kind::effect, row->id().text());
  return {{"index", std::ranges::find(effects_, row->id().text(), &inspect::Definition::name) - effects_.begin()},
          {"row", std::move(described)}};
}

Json list_diagnostics(std::span<const Diagnostic> diagnostics) {
  Json listed = Json::array();
  for (const Severity severity : {Severity::error, Severity::warning}) {
    for (const Diagnostic& diagnostic : diagnostics) {
      if (diagnostic.severity == severity && listed.size() < most_diagnostics) {
        listed.push_back(describe_diagnostic(diagnostic));
      }
    }
  }
  return listed;
}

}  // namespace kinecue::previewer
