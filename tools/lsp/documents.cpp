#include "lsp/documents.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "lsp/text_map.hpp"
#include "lsp/uri.hpp"

namespace kinecue::lsp {
namespace {

std::int64_t version_in(const Json& params) {
  const Json& document = params.at("textDocument");
  const auto version = document.find("version");
  return version != document.end() && version->is_number_integer() ? version->get<std::int64_t>() : 0;
}

const std::string& text_in(const Json& holder) { return holder.at("text").get_ref<const std::string&>(); }

/// Takes the first change off the list, and with it those that follow if each lies wholly before the last. Editors send
/// a rename or a replace-all in that order, and it then costs one pass.
std::string with_next_changes(std::string_view text, std::span<const Json>& changes) {
  const auto is_whole = [](const Json& change) { return !change.contains("range") || change["range"].is_null(); };
  if (is_whole(changes.front())) return text_in(std::exchange(changes, changes.subspan(1)).front());
  TextMap map(text);
  std::vector<Replacement> replacements;
  for (; !changes.empty() && !is_whole(changes.front()); changes = changes.subspan(1)) {
    const Stretch stretch = map.stretch_of(changes.front()["range"]);
    if (!replacements.empty() && stretch.end >= replacements.back().stretch.begin) break;
    replacements.push_back({stretch, text_in(changes.front())});
  }
  std::ranges::reverse(replacements);
  return replaced(text, replacements);
}

}  // namespace

const std::string& uri_in(const Json& params) {
  return params.at("textDocument").at("uri").get_ref<const std::string&>();
}

void open_document(Documents& documents, const Json& params) {
  const std::string& uri = uri_in(params);
  documents[uri] =
      std::make_shared<Document>(Document{path_of_uri(uri), version_in(params), text_in(params["textDocument"])});
}

void change_document(Documents& documents, const Json& params) {
  const auto open = documents.find(uri_in(params));
  if (open == documents.end()) throw Refusal(ErrorCode::invalid_params, "the document is not open");
  std::optional<std::string> text;
  for (std::span changes(params.at("contentChanges").get_ref<const Json::array_t&>()); !changes.empty();) {
    text = with_next_changes(text ? *text : open->second->text, changes);
  }
  if (!text) text = open->second->text;
  open->second = std::make_shared<Document>(Document{open->second->path, version_in(params), std::move(*text)});
}

}  // namespace kinecue::lsp
