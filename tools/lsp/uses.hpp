// All the places where one name is written, in the data and in its scripts.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "kinecue/inspect.hpp"
#include "lsp/project.hpp"

namespace kinecue::lsp {

struct Use {
  /// The file's name. It lasts until the project is updated.
  std::string_view file;
  inspect::Symbol symbol;
  bool is_definition = false;
  /// A script names a state here that several of its machines have.
  bool is_ambiguous = false;
};

/// The one that is written at this offset, with any others that an alias or `extends` makes of it.
std::vector<Use> uses_at(Project& project, std::string_view file, std::size_t offset);
/// The same for a request's document and position.
std::vector<Use> uses_at_cursor(Project& project, const Json& params);

/// The names of one kind in the data and its scripts.
std::set<std::string> names_of(Project& project, inspect::Kind kind);

/// The places of all that must keep the same name as these, in order and each once.
std::vector<Use> all_uses(Project& project, const std::vector<Use>& some);

}  // namespace kinecue::lsp
