#include "lsp/project.hpp"

#include <utility>

#include "lsp/uri.hpp"

namespace kinecue::lsp {

bool Project::update(Documents documents, Texts trial) {
  const bool has_other_documents = documents != documents_;
  texts_.clear();
  open_.clear();
  documents_ = std::move(documents);
  trial_ = std::move(trial);
  std::vector<Buffer> unsaved;
  for (const auto& [uri, document] : documents_) {
    if (!document->path.empty()) unsaved.push_back({document->path, document->text});
  }
  for (const auto& [name, text] : trial_) unsaved.push_back({name, text});
  const bool has_changed = workspace_.update(unsaved);
  for (auto open = documents_.cbegin(); open != documents_.cend(); ++open) {
    if (std::string name = name_of(open->first); !name.empty()) open_[std::move(name)] = open;
  }
  return has_changed || has_other_documents;
}

std::string Project::name_of(std::string_view uri) const {
  const std::string path = path_of_uri(uri);
  return path.empty() ? path : std::string(workspace_.name_of(path));
}

std::string Project::uri_of(std::string_view name) const {
  const auto open = open_.find(name);
  return open != open_.end() ? open->second->first : uri_of_path(name);
}

const Document* Project::document_of(std::string_view name) const {
  const auto open = open_.find(name);
  return open != open_.end() ? open->second->second.get() : nullptr;
}

TextMap& Project::text_of(std::string_view name) {
  if (const auto made = texts_.find(name); made != texts_.end()) return made->second;
  const auto tried = trial_.find(name);
  const Document* open = document_of(name);
  const std::string_view text = tried != trial_.end() ? tried->second
                                : open != nullptr     ? open->text
                                                      : workspace_.text_of(name);
  return texts_.emplace(name, text).first->second;
}

tooling::Script Project::read_script(std::string_view name) const {
  return tooling::read_script(Buffer{name, workspace_.text_of(name)}, *workspace_.loaded().library);
}

}  // namespace kinecue::lsp
