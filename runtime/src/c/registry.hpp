// The process's worlds, or its libraries, by handle. A pointer could not tell that its thing has ended.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <memory>
#include <mutex>

#include "core/slot_pool.hpp"

namespace kinecue::detail::c {

/// Any thread may use it. `find` takes no lock, so worlds on different threads never wait for each other. Its slots
/// are never freed, so that a handle is still harmless while the process ends.
template <class Item, class Handle>
class Registry {
 public:
  Handle add(std::unique_ptr<Item> item) {
    const std::scoped_lock lock(mutex());
    if (first_free_ == none) add_slot();
    const std::uint32_t index = first_free_;
    Slot& slot = *slot_at(index);
    first_free_ = slot.next_free;
    slot.item = item.release();
    return {index, ++slot.generation};
  }

  /// Null for a null or stale handle.
  Item* find(Handle handle) const {
    const Slot* slot = is_live(handle.generation) ? slot_at(handle.index) : nullptr;
    return slot != nullptr && slot->generation == handle.generation ? slot->item : nullptr;
  }

  /// Makes the handle stale, and hands its item over.
  std::unique_ptr<Item> remove(Handle handle) {
    const std::scoped_lock lock(mutex());
    std::unique_ptr<Item> item(find(handle));
    if (item == nullptr) return nullptr;
    Slot& slot = *slot_at(handle.index);
    ++slot.generation;
    slot.item = nullptr;
    slot.next_free = std::exchange(first_free_, handle.index);
    return item;
  }

 private:
  struct Slot {
    std::atomic<std::uint32_t> generation = 0;
    std::uint32_t next_free = none;
    Item* item = nullptr;
  };

  /// It is no member, because MinGW's `std::mutex` has a constructor and a destructor that must be run.
  static std::mutex& mutex() {
    static auto* const lasting = new std::mutex;
    return *lasting;
  }

  /// Each page is as long as all those before it, so no slot ever moves.
  static std::size_t page_of(std::uint32_t index) { return static_cast<std::size_t>(std::bit_width(index)); }

  Slot* slot_at(std::uint32_t index) const {
    Slot* const page = pages_[page_of(index)];
    return page != nullptr ? page + (index - std::bit_floor(index)) : nullptr;
  }

  void add_slot() {
    if (slot_at(size_) == nullptr) pages_[page_of(size_)] = new Slot[std::max(size_, std::uint32_t{1})];
    first_free_ = size_++;
  }

  std::array<std::atomic<Slot*>, 33> pages_{};
  std::uint32_t size_ = 0;
  std::uint32_t first_free_ = none;
};

}  // namespace kinecue::detail::c
