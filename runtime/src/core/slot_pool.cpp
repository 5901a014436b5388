#include "core/slot_pool.hpp"

namespace kinecue::detail {

void SlotImage::read(Reader& reader) {
  generations_.resize(reader.count(sizeof(std::uint32_t)));
  std::size_t unused = 0;
  for (std::uint32_t& generation : generations_) {
    generation = reader.u32();
    unused += detail::is_live(generation) ? 0 : 1;
  }

  // Each free slot is marked as live while the list is read, so that one that is listed twice is refused.
  free_.clear();
  while (free_.size() < unused) {
    const std::uint32_t index = reader.u32();
    if (!reader.require(index < size() && !is_live(index), "a free slot is in use")) break;
    ++generations_[index];
    free_.push_back(index);
  }
  for (const std::uint32_t index : free_) --generations_[index];
}

}  // namespace kinecue::detail
