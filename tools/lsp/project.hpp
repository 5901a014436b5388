// The project as the editor has it: the files on the disk, under the open documents.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "kinecue/tooling.hpp"
#include "kinecue/workspace.hpp"
#include "lsp/documents.hpp"
#include "lsp/text_map.hpp"

namespace kinecue::lsp {

/// A "name" here is a file's name in diagnostics, which is an absolute path.
class Project {
 public:
  /// By name.
  using Texts = std::map<std::string, std::string, std::less<>>;

  explicit Project(const std::vector<std::string>& paths) : workspace_(paths) {}

  /// False if neither the documents nor the disk have changed. `trial` takes the place of some files, until the next
  /// call.
  bool update(Documents documents, Texts trial = {});

  inspect::Workspace& workspace() { return workspace_; }
  const Documents& documents() const { return documents_; }

  /// Empty if the file is no part of the project.
  std::string name_of(std::string_view uri) const;
  /// As the editor spelt it, if the file is open.
  std::string uri_of(std::string_view name) const;
  /// Null if the file is not open.
  const Document* document_of(std::string_view name) const;
  TextMap& text_of(std::string_view name);

  /// Of a place as Kinecue gives it.
  Stretch stretch_of(std::string_view name, const auto& place) {
    return text_of(name).stretch_of(place.line, place.column, place.length);
  }
  Json location_of(std::string_view name, const auto& place) {
    return {{"uri", uri_of(name)}, {"range", text_of(name).range_of(stretch_of(name, place))}};
  }

  /// The data must have loaded.
  tooling::Script read_script(std::string_view name) const;

 private:
  inspect::Workspace workspace_;
  Documents documents_;
  Texts trial_;
  /// By name.
  std::map<std::string, Documents::const_iterator, std::less<>> open_;
  std::map<std::string, TextMap, std::less<>> texts_;
};

}  // namespace kinecue::lsp
