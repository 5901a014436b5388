// Chooses the identifiers that stand for names. Games spell them in their code, so these rules never change.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/names/language.hpp"

namespace kinecue::cli {

/// The name's words in the language's style: `pop_in`, `PopIn` or `popIn`. Other names may give the same.
std::string plain_identifier(std::string_view name, Language language);

struct Identifier {
  std::string text;
  /// Another name of its scope has the same plain identifier.
  bool is_contested = false;
};

/// One identifier for each of the names of a scope, whose own identifier is `scope`. The names must differ.
///
/// Where names have the same plain identifier none of them gets it, and each is marked with its own hash. So a new name
/// may take an identifier away, which a compiler reports, but cannot give it another meaning.
std::vector<Identifier> choose_identifiers(const std::vector<std::string_view>& names, std::string_view scope,
                                           Language language);

}  // namespace kinecue::cli
