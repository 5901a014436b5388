// The transforms in the world of instances that have others attached. Without them, each link of a long chain would
// have to work through all the links above it.
#pragma once

#include <cstdint>

#include "core/index_list.hpp"
#include "core/paged.hpp"
#include "effects/run/instance.hpp"

namespace kinecue::detail::effects {

/// An instance is cached only while all those above it are. The target at the top of a chain, its root, may be bound to
/// memory that the game changes without a call. So an entry holds the root's transform too, for the reader to check.
class TransformCache {
 public:
  struct Entry {
    Transform transform;
    /// The root, or `none`; and its transform when `transform` was worked out.
    std::uint32_t root = none;
    Transform root_transform;
  };

  explicit TransformCache(Memory& memory) : nodes_(memory), pending_(&memory) {}

  const Entry* find(std::uint32_t index) const {
    const Node* node = index < size_ ? nodes_.find(index) : nullptr;
    return node != nullptr && node->is_cached ? &node->entry : nullptr;
  }
  /// `above` is the instance that it is attached to, which is cached; or `none`.
  void keep(std::uint32_t index, std::uint32_t above, const Entry& entry);
  /// Forgets it and all below it.
  void forget(std::uint32_t index) {
    if (find(index) != nullptr) forget_cached(index);
  }
  void clear();

 private:
  struct Node {
    bool is_cached = false;
    std::uint32_t above = none;
    Links siblings;
    IndexList below;
    Entry entry;
  };

  auto siblings() const {
    return [this](std::uint32_t index) -> Links& { return nodes_[index].siblings; };
  }
  void forget_cached(std::uint32_t index);

  Paged<Node> nodes_;
  /// No instance from this index on is cached.
  std::uint32_t size_ = 0;
  /// The nodes that `forget_cached` has still to visit.
  Vector<std::uint32_t> pending_;
};

}  // namespace kinecue::detail::effects
