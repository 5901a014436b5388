#include "defs/started_names.hpp"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

namespace kinecue::detail {
namespace {

/// A search for a path reads every row, so only the first errors of a load get one.
constexpr std::size_t most_path_searches = 100;

/// `spark` for `res://fx/spark.tscn`.
std::string_view stem_of(std::string_view path) {
  path.remove_prefix(path.find_last_of("/\\") + 1);
  return path.substr(0, path.find('.'));
}

/// The hint for a name that is a row's path, or nearly.
std::string hint_for_path(std::string_view written, const Definitions& definitions, const Catalog& catalog) {
  const std::vector<EffectDef>& rows = definitions.effects;
  const bool is_path = written.find_first_of("/\\.") != written.npos;
  auto row = std::ranges::find(rows, written, [](const EffectDef& other) { return other.file_path.text; });
  if (row == rows.end() && !catalog.effects.nearest(written).empty()) return {};
  if (row == rows.end() && !stem_of(written).empty()) {
    row =
        std::ranges::find(rows, stem_of(written), [](const EffectDef& other) { return stem_of(other.file_path.text); });
  }
  if (row == rows.end()) {
    return is_path ? "'spawn' takes a row's id or name: add a row with this 'file_path' under 'effects'" : "";
  }
  const std::string name(row->name.empty() ? row->id.text : row->name.text);
  return "the row " + quote(name) + " has the file_path " + quote(row->file_path.text) + ": write 'spawn: " + name +
         "'";
}

std::uint32_t report_with_hint(const Scope& scope, std::string_view kind, WordView name, std::string hint,
                               Report& report) {
  if (hint.empty()) return scope.resolve(name, report);
  report.add(Code::unknown_name, name.place, "there is no " + std::string(kind) + " named " + quote(name.text),
             std::move(hint));
  return none;
}

}  // namespace

std::uint32_t resolve_played(WordView name, const Definitions& definitions, const Catalog& catalog, Report& report) {
  if (name.empty()) return none;
  if (const std::uint32_t tween = catalog.tweens.find(name.text); tween != none) return tween;
  const bool is_effect = !definitions.incomplete && catalog.effects.find(name.text) != none;
  return report_with_hint(catalog.tweens, "tween", name,
                          is_effect ? "it is an effect: write 'spawn: " + std::string(name.text) + "'" : "", report);
}

std::uint32_t resolve_spawned(WordView name, const Definitions& definitions, const Catalog& catalog, Report& report) {
  if (name.empty()) return none;
  if (const std::uint32_t row = catalog.effects.find(name.text); row != none) return row;
  if (definitions.incomplete) return catalog.effects.resolve(name, report);
  std::string hint;
  if (catalog.tweens.find(name.text) != none) {
    hint = "it is a tween: write 'play: " + std::string(name.text) + "'";
  } else if (report.errors() < most_path_searches) {
    hint = hint_for_path(name.text, definitions, catalog);
  }
  return report_with_hint(catalog.effects, "effect", name, std::move(hint), report);
}

}  // namespace kinecue::detail
