#include "lsp/outline.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace kinecue::lsp {
namespace {

using inspect::Kind;
using inspect::Symbol;

/// The protocol's `SymbolKind`, which picks the icon.
int symbol_kind_of(Kind kind) {
  enum : int { class_ = 5, property = 7, function = 12, variable = 13, constant = 14, object = 19, enum_member = 22 };
  switch (kind) {
    case Kind::machine:
      return class_;
    case Kind::tween:
      return function;
    case Kind::effect:
      return object;
    case Kind::state:
      return enum_member;
    case Kind::property:
    case Kind::column:
      return property;
    case Kind::parameter:
    case Kind::role:
    case Kind::variable:
      return variable;
    default:
      return constant;
  }
}

/// Where a definition ends: after the lines that are indented further than its name's line, and not past `limit`.
std::size_t end_of_block(TextMap& map, Stretch name, std::size_t limit) {
  const std::string_view text = map.text().substr(0, std::max(limit, name.end));
  const auto next_of = [&](std::size_t found) { return std::min(found, text.size()); };
  const std::size_t line = map.line_start(name.begin);
  const std::size_t indent = text.find_first_not_of(" \t", line) - line;
  std::size_t end = next_of(text.find_first_of("\r\n", name.end));
  for (std::size_t at = end; (at = next_of(text.find_first_not_of(" \t\r\n", at))) < text.size();) {
    const std::size_t column = at - map.line_start(at);
    const bool closes = column == indent && (text[at] == '}' || text[at] == ']');
    const bool is_comment = text[at] == '#';
    if (column <= indent && !closes && !is_comment) break;
    at = next_of(text.find_first_of("\r\n", at));
    if (!is_comment) end = at;
  }
  return end;
}

class Outliner {
 public:
  explicit Outliner(TextMap& text) : text_(text) {}

  /// In the order of their places. What `extends` or an alias repeats lies outside its parent, and is passed over.
  void add(std::size_t number, const Symbol& symbol, std::string detail) {
    const auto parent =
        std::ranges::find(open_, symbol.parent, [](const Open& each) { return std::optional(each.number); });
    if (symbol.parent && parent == open_.end()) return;
    const Stretch name = text_.stretch_of(symbol.line, symbol.column, symbol.length);
    close_down_to(symbol.parent ? static_cast<std::size_t>(parent - open_.begin()) + 1 : 0, name.begin);
    Json json = {
        {"name", symbol.name}, {"kind", symbol_kind_of(symbol.kind)}, {"selectionRange", text_.range_of(name)}};
    if (!detail.empty()) json["detail"] = std::move(detail);
    open_.push_back({number, name, name.end, std::move(json)});
  }

  Json finish() && {
    close_down_to(0, text_.text().size());
    return std::move(top_);
  }

 private:
  struct Open {
    std::size_t number;
    Stretch name;
    /// Of its last child.
    std::size_t end;
    Json json;
  };

  void close_down_to(std::size_t depth, std::size_t next) {
    while (open_.size() > depth) {
      Open closed = std::move(open_.back());
      open_.pop_back();
      const std::size_t end = std::max(closed.end, end_of_block(text_, closed.name, next));
      closed.json["range"] = text_.range_of({closed.name.begin, end});
      if (!open_.empty()) open_.back().end = end;
      (open_.empty() ? top_ : open_.back().json["children"]).push_back(std::move(closed.json));
    }
  }

  TextMap& text_;
  std::vector<Open> open_;
  Json top_ = Json::array();
};

}  // namespace

Json outline(Project& project, const Json& params) {
  const std::string file = project.name_of(uri_in(params));
  const inspect::Index& index = project.workspace().index();
  std::vector<std::size_t> definitions;
  // An effect is listed by its id, with its name beside that.
  std::unordered_map<std::size_t, std::string> names_of_rows;
  for (std::size_t number = 0; number < index.symbols.size(); ++number) {
    const Symbol& symbol = index.symbols[number];
    if (symbol.definition != number || index.files[symbol.file] != file) continue;
    if (symbol.kind == Kind::effect && symbol.parent) {
      names_of_rows[*symbol.parent] = symbol.name;
    } else {
      definitions.push_back(number);
    }
  }
  Outliner outliner(project.text_of(file));
  for (const std::size_t number : definitions) outliner.add(number, index.symbols[number], names_of_rows[number]);
  return std::move(outliner).finish();
}

}  // namespace kinecue::lsp
