// A doubly linked list of the items of a pool.
#pragma once

#include <cstdint>

#include "core/name_map.hpp"

namespace kinecue::detail {

struct Links {
  std::uint32_t previous = none;
  std::uint32_t next = none;
};

/// `links` maps an index to that item's `Links&`.
struct IndexList {
  std::uint32_t first = none;
  std::uint32_t last = none;

  bool empty() const { return first == none; }

  template <class LinksOf>
  void push_back(std::uint32_t index, const LinksOf& links) {
    links(index) = {last, none};
    (last == none ? first : links(last).next) = index;
    last = index;
  }

  template <class LinksOf>
  void erase(std::uint32_t index, const LinksOf& links) {
    const Links around = links(index);
    (around.previous == none ? first : links(around.previous).next) = around.next;
    (around.next == none ? last : links(around.next).previous) = around.previous;
  }
};

}  // namespace kinecue::detail
