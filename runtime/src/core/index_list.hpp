// A doubly linked list of the items of a pool.
#pragma once

#include <cstdint>

#include "core/assert.hpp"
#include "core/inline.hpp"
#include "core/name_map.hpp"

namespace kinecue::detail {

struct Links {
  std::uint32_t previous = none;
  std::uint32_t next = none;
};

/// The list does not know where its items are, so each call takes `links`, which maps an index to that item's `Links&`.
struct IndexList {
  std::uint32_t first = none;
  std::uint32_t last = none;

  bool empty() const { return first == none; }

  template <class LinksOf>
  void push_back(std::uint32_t index, const LinksOf& links) {
    push_back(index, links(index), links);
  }
  template <class LinksOf>
  void erase(std::uint32_t index, const LinksOf& links) {
    const Links around = links(index);
    KINECUE_ASSERT((around.previous == none ? first : links(around.previous).next) == index);
    unlink(around, links);
  }

  // The same, for a caller that has the item's own links at hand.

  template <class LinksOf>
  KINECUE_INLINE void push_back(std::uint32_t index, Links& own, const LinksOf& links) {
    own = {last, none};
    (last == none ? first : links(last).next) = index;
    last = index;
  }

  template <class LinksOf>
  KINECUE_INLINE void unlink(Links around, const LinksOf& links) {
    (around.previous == none ? first : links(around.previous).next) = around.next;
    (around.next == none ? last : links(around.next).previous) = around.previous;
  }

  /// For a `validate`: visits the items and counts them. It stops at a link that is wrong, or not below `size`.
  template <class LinksOf, class Visit>
  std::uint32_t validate(Validation& validation, std::uint32_t size, const LinksOf& links, const Visit& visit) const {
    std::uint32_t count = 0;
    std::uint32_t previous = none;
    for (std::uint32_t index = first; index != none; previous = index, index = links(index).next, ++count) {
      if (!validation.require(index < size && links(index).previous == previous, "a list's links agree")) return count;
      visit(index);
    }
    validation.require(previous == last, "a list ends at its last item");
    return count;
  }
};

}  // namespace kinecue::detail
