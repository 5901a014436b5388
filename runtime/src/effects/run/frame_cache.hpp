// The places in the world of instances that have others attached, so that a long chain is not climbed for each link.
#pragma once

#include <cstdint>

#include "core/index_list.hpp"
#include "core/paged.hpp"
#include "effects/run/instance.hpp"

namespace kinecue::detail {

/// An instance is known only while all those above it are. The target at the top of a chain is the game's, and can move
/// without notice, so an entry says where that was.
class FrameCache {
 public:
  struct Entry {
    Frame frame;
    /// The target at the top, or `none`; and its frame when `frame` was worked out.
    std::uint32_t root = none;
    Frame root_frame;
  };

  explicit FrameCache(Memory& memory) : nodes_(memory), pending_(&memory) {}

  const Entry* find(std::uint32_t index) const {
    const Node* node = index < size_ ? nodes_.find(index) : nullptr;
    return node != nullptr && node->is_known ? &node->entry : nullptr;
  }
  /// `above` is the instance that it is attached to, which is known; or `none`.
  void keep(std::uint32_t index, std::uint32_t above, const Entry& entry);
  /// Forgets it and all below it.
  void forget(std::uint32_t index) {
    if (find(index) != nullptr) forget_known(index);
  }
  void clear();

 private:
  struct Node {
    bool is_known = false;
    std::uint32_t above = none;
    Links siblings;
    IndexList below;
    Entry entry;
  };

  auto siblings() const {
    return [this](std::uint32_t index) -> Links& { return nodes_[index].siblings; };
  }
  void forget_known(std::uint32_t index);

  Paged<Node> nodes_;
  /// No instance from this one on is known.
  std::uint32_t size_ = 0;
  Vector<std::uint32_t> pending_;
};

}  // namespace kinecue::detail
