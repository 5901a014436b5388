// Where each definition and each row is written, and which patches change it.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kinecue/inspect.hpp"
#include "preview/server/request.hpp"

namespace kinecue::previewer {

/// A place is a `file`, a `line`, and in a workbook a `sheet`. What it does not know of is null.
class Origins {
 public:
  Origins() = default;
  explicit Origins(inspect::Index index);

  /// The place where it is `written`, and those of its `patches`. An effect is named by its id.
  Json of(inspect::Kind kind, std::string_view name) const;
  /// `row` counts in the machine's own `transitions`.
  Json of_row(std::string_view machine, std::size_t row) const;

 private:
  struct Place {
    std::size_t file;
    std::uint32_t line;
    std::string sheet;
  };

  Json describe(const Place& place) const;

  std::vector<std::string> files_;
  /// The definition's place, and then its patches'.
  std::map<std::pair<inspect::Kind, std::string>, std::vector<Place>> definitions_;
  std::map<std::string, std::vector<Place>, std::less<>> rows_;
};

}  // namespace kinecue::previewer
