// The objects of a pool that no instance has.
#pragma once

#include <cstdint>

#include "core/index_list.hpp"
#include "effects/run/objects.hpp"

namespace kinecue::detail::effects {

/// A stack, so a spawn gets the object that was used last. `push` and `pop` touch no record but that of their own
/// object. So they keep only the `previous` links, and the calls that need the `next` links first set those again.
class FreeObjects {
 public:
  bool empty() const { return list_.last == none; }
  /// `none` if it is empty.
  std::uint32_t newest() const { return list_.last; }
  std::uint32_t oldest(const Objects& objects) {
    link_forward(objects);
    return list_.first;
  }

  void push(std::uint32_t object, ObjectRecord& record) {
    record.links.previous = list_.last;
    list_ = {none, object};
  }
  /// Takes the newest, whose record this is.
  void pop(const ObjectRecord& record) { list_ = {none, record.links.previous}; }
  void erase(std::uint32_t object, const Objects& objects) {
    link_forward(objects);
    list_.erase(object, [&](std::uint32_t index) -> Links& { return objects[index].links; });
  }

 private:
  void link_forward(const Objects& objects) {
    if (list_.first != none) return;
    for (std::uint32_t at = list_.last; at != none; at = objects[at].links.previous) {
      objects[at].links.next = list_.first;
      list_.first = at;
    }
  }

  /// Its `first` is `none` while the `next` links are out of date.
  IndexList list_;
};

}  // namespace kinecue::detail::effects
