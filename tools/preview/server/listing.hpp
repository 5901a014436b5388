// The lists that may be long. The page gets every name, to search, and the rest only for the rows that it shows.
#pragma once

#include <span>
#include <vector>

#include "kinecue/diagnostics.hpp"
#include "kinecue/inspect.hpp"
#include "preview/server/origins.hpp"
#include "preview/server/request.hpp"

namespace kinecue::previewer {

/// The tweens, then the machines, then the effects. It borrows from the library.
class Listing {
 public:
  explicit Listing(const Library& library);

  /// For each kind, a text for each item. Its lines are the name, the id, and whatever else a search looks at.
  Json names() const;
  /// Takes `indices`, which count through all kinds. One past the end gives null.
  Json items(const Request& request) const;
  /// A stretch of the effect table. Takes `offset` and `limit`.
  Json effects(const Request& request, const Origins& origins) const;
  /// The row with this id or name, and its `index` in the table.
  Json find_effect(std::string_view name, const Origins& origins) const;

 private:
  Json describe_item(std::size_t index) const;

  const Library& library_;
  std::vector<inspect::Definition> tweens_;
  std::vector<inspect::Definition> machines_;
  std::vector<inspect::Definition> effects_;
};

/// The first hundred, errors first, each with its source line.
Json list_diagnostics(std::span<const Diagnostic> diagnostics);

}  // namespace kinecue::previewer
