// Writes groups of names as a source file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/names/language.hpp"
#include "cli/names/listing.hpp"

namespace kinecue::cli {

struct NamesSource {
  std::string text;
  /// A sentence for each name that lost its plain identifier to a clash.
  std::vector<std::string> notes;
};

/// `outer` is the namespace as the language spells it, or empty for the default.
NamesSource write_source(const std::vector<NameGroup>& groups, Language language, std::string_view outer);

}  // namespace kinecue::cli
