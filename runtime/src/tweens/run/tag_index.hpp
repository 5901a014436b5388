// Which things have each tag.
#pragma once

#include <cstdint>
#include <unordered_map>

#include "core/index_list.hpp"
#include "core/slot_pool.hpp"

namespace kinecue::detail {

/// A tag that nothing has takes no room.
class TagIndex {
 public:
  /// One tag of one thing. The thing keeps this, to remove the tag with.
  struct Entry {
    std::uint64_t tag;
    std::uint32_t node;
  };

  explicit TagIndex(Memory& memory) : lists_(&memory), nodes_(memory) {}

  Entry add(std::uint64_t tag, std::uint32_t thing) {
    List& list = lists_[tag];
    const std::uint32_t node = nodes_.create().index;
    nodes_[node] = {&list, thing, {}};
    list.nodes.push_back(node, links());
    ++list.size;
    return {tag, node};
  }

  void remove(const Entry& entry) {
    List& list = *nodes_[entry.node].list;
    list.nodes.erase(entry.node, links());
    nodes_.destroy(entry.node);
    if (--list.size == 0) lists_.erase(entry.tag);
  }

  void remove_all(Vector<Entry>& entries) {
    for (const Entry& entry : entries) remove(entry);
    entries.clear();
  }

  std::uint32_t count(std::uint64_t tag) const {
    const auto list = lists_.find(tag);
    return list != lists_.end() ? list->second.size : 0;
  }
  void prefetch_node(const Entry& entry) const { nodes_.prefetch_slot(entry.node); }
  /// The number of entries, over all tags.
  std::uint32_t size() const { return nodes_.live(); }

  template <class Visit>
  void for_each(std::uint64_t tag, const Visit& visit) const {
    const auto list = lists_.find(tag);
    if (list == lists_.end()) return;
    for (std::uint32_t node = list->second.nodes.first; node != none; node = nodes_[node].links.next) {
      visit(nodes_[node].thing);
    }
  }

 private:
  struct List {
    IndexList nodes;
    std::uint32_t size = 0;
  };

  struct Node {
    List* list = nullptr;
    std::uint32_t thing = none;
    Links links;
  };

  struct LinksOf {
    const TagIndex& index;
    Links& operator()(std::uint32_t node) const { return index.nodes_[node].links; }
  };
  LinksOf links() const { return {*this}; }

  std::pmr::unordered_map<std::uint64_t, List> lists_;
  SlotPool<Node, Handle<Node>> nodes_;
};

}  // namespace kinecue::detail
