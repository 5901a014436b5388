#include "effects/run/transform_cache.hpp"

#include <algorithm>

namespace kinecue::detail::effects {

void TransformCache::keep(std::uint32_t index, std::uint32_t above, const Entry& entry) {
  KINECUE_ASSERT(above == none || find(above) != nullptr);
  size_ = std::max(size_, index + 1);
  Node& node = nodes_.make(index);
  node.entry = entry;
  if (node.is_cached) return;
  node.is_cached = true;
  node.above = above;
  node.below = {};
  if (above != none) nodes_[above].below.push_back(index, siblings());
}

KINECUE_NOINLINE void TransformCache::forget_cached(std::uint32_t index) {
  if (nodes_[index].above != none) nodes_[nodes_[index].above].below.erase(index, siblings());
  for (pending_.push_back(index); !pending_.empty();) {
    Node& node = nodes_[pending_.back()];
    pending_.pop_back();
    node.is_cached = false;
    for (std::uint32_t at = node.below.first; at != none; at = nodes_[at].siblings.next) pending_.push_back(at);
  }
}

void TransformCache::clear() {
  for (; size_ > 0; --size_) {
    if (Node* node = nodes_.find(size_ - 1)) node->is_cached = false;
  }
}

}  // namespace kinecue::detail::effects
