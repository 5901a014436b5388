// Shows Kinecue's diagnostics in the editor, and offers their fixes.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "lsp/channel.hpp"
#include "lsp/project.hpp"

namespace kinecue::lsp {

class Problems {
 public:
  /// Sends those of each file whose list or version has changed since the last call.
  void publish(Project& project, Channel& channel);

  /// Answers `textDocument/codeAction`, from what was last published.
  Json quick_fixes(Project& project, const Json& params) const;

 private:
  /// By file name.
  std::map<std::string, std::vector<Diagnostic>, std::less<>> shown_;
  /// The parameters of the last notification, by URI.
  std::map<std::string, Json> sent_;
  /// Those that are about no file.
  std::set<std::string> announced_;
};

}  // namespace kinecue::lsp
