// An array whose items never move.
#pragma once

#include <cstdint>
#include <memory>
#include <type_traits>

#include "core/memory.hpp"

namespace kinecue::detail {

/// Constructs an item, and passes it the memory if it has a constructor that takes a `Memory*`.
template <class T>
T make_item([[maybe_unused]] Memory* memory) {
  if constexpr (!std::is_aggregate_v<T> && std::is_constructible_v<T, Memory*>) {
    return T(memory);
  } else {
    return T();
  }
}

/// Small items get longer pages, so that they are spread over fewer pages of virtual memory. Large ones get short
/// pages, since a checkpoint copies the unused end of a page too.
template <class T>
inline constexpr std::uint32_t usual_page_size = sizeof(T) <= 8 ? 1024 : (sizeof(T) <= 128 ? 128 : 32);

/// Pages are made when an item on them is first asked for.
template <class T, std::uint32_t page_size = usual_page_size<T>>
class Paged {
 public:
  explicit Paged(Memory& memory) : memory_(&memory), pages_(&memory) {}
  Paged(const Paged&) = delete;
  Paged& operator=(const Paged&) = delete;

  ~Paged() {
    for (T* page : pages_) {
      if (page == nullptr) continue;
      std::destroy_n(page, page_size);
      memory_->deallocate(page, page_size * sizeof(T), alignof(T));
    }
  }

  /// The item must have been made.
  KINECUE_INLINE T& operator[](std::uint32_t index) const { return pages_[index / page_size][index % page_size]; }

  KINECUE_INLINE T* find(std::uint32_t index) const {
    const std::uint32_t page = index / page_size;
    return page < pages_.size() && pages_[page] != nullptr ? &(*this)[index] : nullptr;
  }

  KINECUE_INLINE T& make(std::uint32_t index) {
    T* item = find(index);
    return item != nullptr ? *item : add_page(index / page_size)[index % page_size];
  }

 private:
  KINECUE_COLD T* add_page(std::uint32_t page) {
    if (page >= pages_.size()) pages_.resize(page + 1);
    T* items = static_cast<T*>(memory_->allocate(page_size * sizeof(T), alignof(T)));
    for (std::uint32_t index = 0; index < page_size; ++index) new (items + index) T(make_item<T>(memory_));
    return pages_[page] = items;
  }

  Memory* memory_;
  Vector<T*> pages_;
};

}  // namespace kinecue::detail
