// The names that decoding uses up, so that no definition has them. The index lists them all the same.
#pragma once

#include <vector>

#include "defs/names.hpp"
#include "defs/word.hpp"

namespace kinecue::detail {

struct SpentNames {
  /// The name after `extends`, the key of a patch, or the machine that a table goes into.
  struct Reference {
    NameKind kind;
    Word word;
    bool is_patch = false;
  };
  /// A name that is written a second time, as the key of a state is in a patch of it.
  struct Echo {
    Word word;
    Place original;
  };

  std::vector<Reference> references;
  std::vector<Echo> echoes;
};

}  // namespace kinecue::detail
