#include "preview/server/origins.hpp"

namespace kinecue::previewer {

Origins::Origins(inspect::Index index) : files_(std::move(index.files)) {
  using inspect::Kind;
  for (std::size_t at = 0; at < index.symbols.size(); ++at) {
    const inspect::Symbol& symbol = index.symbols[at];
    const bool is_listed = symbol.kind == Kind::tween || symbol.kind == Kind::machine || symbol.kind == Kind::effect;
    const bool defines = symbol.definition == at && !symbol.parent;
    if (!is_listed || !symbol.definition || !(defines || symbol.is_patch)) continue;
    // A patch may find an effect by its `name`, whose parent is the id.
    const inspect::Symbol& defined = index.symbols[*symbol.definition];
    std::vector<Place>& places =
        definitions_[{symbol.kind, index.symbols[defined.parent.value_or(*symbol.definition)].name}];
    places.insert(defines ? places.begin() : places.end(), {symbol.file, symbol.line, symbol.sheet});
  }
  for (const inspect::Index::Row& row : index.rows) rows_[row.machine].push_back({row.file, row.line, row.sheet});
}

Json Origins::describe(const Place& place) const {
  return {{"file", files_[place.file]}, {"line", place.line}, {"sheet", place.sheet}};
}

Json Origins::of(inspect::Kind kind, std::string_view name) const {
  const auto found = definitions_.find({kind, std::string(name)});
  if (found == definitions_.end()) return nullptr;
  Json patches = Json::array();
  for (const Place& place : std::span(found->second).subspan(1)) patches.push_back(describe(place));
  return {{"written", describe(found->second.front())}, {"patches", std::move(patches)}};
}

Json Origins::of_row(std::string_view machine, std::size_t row) const {
  const auto found = rows_.find(machine);
  return found != rows_.end() && row < found->second.size() ? describe(found->second[row]) : Json();
}

}  // namespace kinecue::previewer
