#include "loader/place_locator.hpp"

#include "core/utf8.hpp"

namespace kinecue::detail {

Location PlaceLocator::locate(Place place) {
  if (place.file >= sources_.size()) return {};
  const Sources::Source& source = sources_[place.file];
  const CellLocator* cells = source.format == Format::xlsx ? cells_of(place.file) : nullptr;
  Location location =
      cells != nullptr
          ? cells->locate(place.offset)
          : locators_.try_emplace(place.file, source.text, source.format).first->second.locate(place.offset);
  location.file = source.name;
  return location;
}

Location PlaceLocator::locate(std::uint32_t file, std::string_view written) {
  Location location = locate({file, static_cast<std::uint32_t>(written.data() - sources_[file].text.data())});
  location.length = static_cast<std::uint32_t>(count_characters(written.substr(0, written.find('\n'))));
  return location;
}

const CellLocator* PlaceLocator::cells_of(std::uint32_t file) {
  if (file >= sources_.size() || sources_[file].table == nullptr) return nullptr;
  return &cell_locators_.try_emplace(file, *sources_[file].table).first->second;
}

}  // namespace kinecue::detail
