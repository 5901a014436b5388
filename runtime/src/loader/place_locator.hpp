// From places in the files of one load to lines, columns and excerpts.
#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>

#include "loader/sources.hpp"
#include "loader/tables/cell_locator.hpp"
#include "loader/wording/locator.hpp"

namespace kinecue::detail {

/// It walks a file when it is first asked about it.
class PlaceLocator {
 public:
  explicit PlaceLocator(const Sources& sources) : sources_(sources) {}

  Location locate(Place place);
  /// `written` is a part of that file's text.
  Location locate(std::uint32_t file, std::string_view written);
  /// Null unless the file is a table whose cells have names.
  const CellLocator* cells_of(std::uint32_t file);

 private:
  const Sources& sources_;
  std::unordered_map<std::uint32_t, Locator> locators_;
  std::unordered_map<std::uint32_t, CellLocator> cell_locators_;
};

}  // namespace kinecue::detail
