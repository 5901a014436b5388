#include "lsp/suggestions.hpp"

#include <string>
#include <utility>

#include "lsp/text_map.hpp"

namespace kinecue::lsp {
namespace {

/// The editor asks again at each letter, so the rest come into view as the name is typed.
constexpr std::size_t most_suggestions = 1000;

/// The protocol's `CompletionItemKind`, which picks the icon.
int icon_of(const inspect::Suggestion& suggestion) {
  enum : int { function = 3, variable = 6, property = 10, keyword = 14, reference = 18, enum_member = 20, event = 23 };
  using Type = inspect::Suggestion::Type;
  if (!suggestion.kind)
    return suggestion.type == Type::key ? property : suggestion.type == Type::word ? keyword : function;
  switch (*suggestion.kind) {
    case inspect::Kind::parameter:
    case inspect::Kind::role:
    case inspect::Kind::variable:
    case inspect::Kind::event_number:
      return variable;
    case inspect::Kind::property:
    case inspect::Kind::column:
      return property;
    case inspect::Kind::state:
    case inspect::Kind::ease:
      return enum_member;
    case inspect::Kind::event:
      return event;
    default:
      return reference;
  }
}

}  // namespace

Json complete(const inspect::Completer& completer, const Buffer& file, const Json& params) {
  TextMap text(file.bytes);
  const inspect::Suggestions found = completer.suggest(file, text.offset_of(params.at("position")), most_suggestions);
  const Json range = text.range_of({found.begin, found.end});
  Json items = Json::array();
  for (const inspect::Suggestion& suggestion : found.list) {
    Json item;
    item["label"] = suggestion.label;
    item["kind"] = icon_of(suggestion);
    // All have as many digits, so that the editor keeps their order.
    item["sortText"] = std::to_string(most_suggestions + items.size());
    item["textEdit"]["range"] = range;
    item["textEdit"]["newText"] = suggestion.text;
    if (!suggestion.summary.empty()) item["detail"] = suggestion.summary;
    if (!suggestion.help.empty()) item["documentation"] = suggestion.help;
    items.push_back(std::move(item));
  }
  return {{"isIncomplete", found.has_more}, {"items", std::move(items)}};
}

Json hover(const inspect::Completer& completer, const Buffer& file, const Json& params) {
  TextMap text(file.bytes);
  const inspect::Suggestions found = completer.explain(file, text.offset_of(params.at("position")));
  if (found.list.empty()) return nullptr;
  const inspect::Suggestion& written = found.list.front();
  if (written.summary.empty() && written.help.empty()) return nullptr;
  const std::string shown = written.label + (written.summary.empty() ? "" : ": " + written.summary) +
                            (written.help.empty() ? "" : "\n\n" + written.help);
  // As plain text, a description cannot become a link or an image.
  return {{"contents", {{"kind", "plaintext"}, {"value", shown}}}, {"range", text.range_of({found.begin, found.end})}};
}

}  // namespace kinecue::lsp
