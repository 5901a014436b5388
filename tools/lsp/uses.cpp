#include "lsp/uses.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

namespace kinecue::lsp {
namespace {

using inspect::Symbol;

using Place = std::tuple<std::string_view, std::uint32_t, std::uint32_t>;
/// A kind and a definition. An event, say, has none, and is the same wherever it has that name.
using Meaning = std::pair<inspect::Kind, std::optional<std::size_t>>;
using Ties = std::multimap<Meaning, Meaning>;

Place place_of(const Use& use) { return {use.file, use.symbol.line, use.symbol.column}; }
Meaning meaning_of(const Use& use) { return {use.symbol.kind, use.symbol.definition}; }

/// The tween, machine or effect row that the symbol is written in, or else the symbol itself.
std::size_t outermost(const inspect::Index& index, std::size_t symbol) {
  while (index.symbols[symbol].parent) symbol = *index.symbols[symbol].parent;
  return symbol;
}

std::optional<std::size_t> definition_of(const inspect::Index& index, const tooling::Script::Mention& mention) {
  for (std::size_t at = 0; at < index.symbols.size(); ++at) {
    const Symbol& symbol = index.symbols[at];
    if (symbol.definition != at || symbol.kind != mention.kind || symbol.name != mention.name) continue;
    const Symbol& owner = index.symbols[outermost(index, at)];
    const bool is_local = owner.kind != symbol.kind;
    if (!is_local || (owner.kind == mention.owner_kind && owner.name == mention.owner)) return at;
  }
  return std::nullopt;
}

/// `is_wanted` may be given a symbol that has no `definition` yet.
std::vector<Use> find_uses(Project& project, const auto& is_wanted_file, const auto& is_wanted) {
  const inspect::Index& index = project.workspace().index();
  std::vector<Use> uses;
  for (std::size_t at = 0; at < index.symbols.size(); ++at) {
    const Symbol& symbol = index.symbols[at];
    const std::string& file = index.files[symbol.file];
    if (is_wanted(symbol) && is_wanted_file(file)) uses.push_back({file, symbol, symbol.definition == at});
  }
  if (!index.loaded) return uses;
  std::map<std::tuple<inspect::Kind, inspect::Kind, std::string>, std::optional<std::size_t>> known;
  for (const std::string_view script : project.workspace().scripts()) {
    if (!is_wanted_file(script)) continue;
    for (const tooling::Script::Mention& mention : project.read_script(script).mentions) {
      const Location& place = mention.location;
      Symbol symbol{mention.kind, mention.name, 0, place.line, place.column, place.length};
      if (!is_wanted(symbol)) continue;
      const auto [found, is_new] =
          known.try_emplace({mention.kind, mention.owner_kind, mention.owner + '/' + mention.name});
      if (is_new) found->second = definition_of(index, mention);
      symbol.definition = found->second;
      Use use{script, std::move(symbol)};
      if (!uses.empty() && place_of(uses.back()) == place_of(use)) use.is_ambiguous = uses.back().is_ambiguous = true;
      uses.push_back(std::move(use));
    }
  }
  return uses;
}

void tie_together(Ties& ties, const Meaning& left, const Meaning& right) {
  ties.emplace(left, right);
  ties.emplace(right, left);
}

/// An alias or `extends` gives one place several meanings.
void tie_by_place(const std::vector<Use>& uses, Ties& ties) {
  std::map<Place, Meaning> first;
  for (const Use& use : uses) {
    if (use.symbol.length == 0 || use.is_ambiguous) continue;
    const Meaning& other = first.try_emplace(place_of(use), meaning_of(use)).first->second;
    if (other != meaning_of(use)) tie_together(ties, other, meaning_of(use));
  }
}

/// A role passes by its name to what is played, spawned or used, and a machine shares a variable with one that it uses.
void tie_by_passing(const inspect::Index& index, const std::vector<Use>& uses, inspect::Kind kind, Ties& ties) {
  std::map<std::size_t, Meaning> by_owner;
  for (const Use& use : uses) {
    if (!use.is_definition || use.symbol.kind != kind) continue;
    by_owner.emplace(outermost(index, *use.symbol.definition), meaning_of(use));
  }
  if (by_owner.size() < 2) return;
  // A row hands its spawner's roles on to its tween, so it stands for that tween.
  for (const bool is_of_rows : {true, false}) {
    for (const Symbol& symbol : index.symbols) {
      const bool names_owner = symbol.kind <= inspect::Kind::machine && symbol.definition && symbol.parent;
      const auto named = names_owner ? by_owner.find(outermost(index, *symbol.definition)) : by_owner.end();
      if (named == by_owner.end()) continue;
      const std::size_t naming = outermost(index, *symbol.parent);
      if (is_of_rows != (index.symbols[naming].kind == inspect::Kind::effect)) continue;
      if (is_of_rows && symbol.kind == inspect::Kind::tween) by_owner.emplace(naming, named->second);
      if (!is_of_rows && by_owner.contains(naming)) tie_together(ties, by_owner[naming], named->second);
    }
  }
}

}  // namespace

std::vector<Use> uses_at(Project& project, std::string_view file, std::size_t offset) {
  const auto [line, column] = project.text_of(file).line_and_column_of(offset);
  const auto is_here = [line = line, column = column](const Symbol& symbol) {
    return symbol.line == line && symbol.length != 0 && symbol.column <= column &&
           column <= symbol.column + symbol.length;
  };
  std::vector<Use> uses = find_uses(
      project, [&](std::string_view name) { return name == file; }, is_here);
  // Between two names, the cursor is on the second.
  const std::string name = uses.empty() ? "" : uses.back().symbol.name;
  std::erase_if(uses, [&](const Use& use) { return use.symbol.name != name; });
  return uses;
}

std::vector<Use> uses_at_cursor(Project& project, const Json& params) {
  const std::string file = project.name_of(uri_in(params));
  const std::size_t offset = project.text_of(file).offset_of(params.at("position"));
  return file.empty() ? std::vector<Use>() : uses_at(project, file, offset);
}

std::set<std::string> names_of(Project& project, inspect::Kind kind) {
  std::set<std::string> names;
  const auto note = [&](const Symbol& symbol) {
    if (symbol.kind == kind) names.insert(symbol.name);
    return false;
  };
  find_uses(
      project, [](std::string_view /*file*/) { return true; }, note);
  return names;
}

std::vector<Use> all_uses(Project& project, const std::vector<Use>& some) {
  if (some.empty()) return {};
  std::vector<Use> uses = find_uses(
      project, [](std::string_view /*file*/) { return true; },
      [&](const Symbol& symbol) { return symbol.name == some.front().symbol.name; });

  Ties ties;
  tie_by_place(uses, ties);
  for (const inspect::Kind kind : {inspect::Kind::role, inspect::Kind::variable}) {
    tie_by_passing(project.workspace().index(), uses, kind, ties);
  }
  std::set<Meaning> meanings;
  std::vector<Meaning> waiting;
  std::ranges::transform(some, std::back_inserter(waiting), meaning_of);
  while (!waiting.empty()) {
    const auto [meaning, is_new] = meanings.insert(waiting.back());
    waiting.pop_back();
    if (!is_new) continue;
    for (auto [tie, end] = ties.equal_range(*meaning); tie != end; ++tie) waiting.push_back(tie->second);
  }
  std::erase_if(uses, [&](const Use& use) { return !meanings.contains(meaning_of(use)); });
  std::ranges::sort(uses, {}, [](const Use& use) { return std::pair(place_of(use), !use.is_definition); });
  const auto is_same = [](const Use& left, const Use& right) { return place_of(left) == place_of(right); };
  uses.erase(std::unique(uses.begin(), uses.end(), is_same), uses.end());
  return uses;
}

}  // namespace kinecue::lsp
