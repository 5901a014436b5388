// A world's memory.
#pragma once

#include <array>
#include <cstddef>
#include <memory_resource>
#include <new>
#include <string>
#include <utility>
#include <vector>

#include "core/inline.hpp"

namespace kinecue::detail {

template <class T>
using Vector = std::pmr::vector<T>;
using String = std::pmr::string;

inline constexpr std::size_t cache_line = 64;

/// Free lists by size over the game's resource. Nothing goes back to it before the world ends, so once a world is warm
/// any container may grow, shrink and be made anew without the game seeing an allocation.
class Memory final : public std::pmr::memory_resource {
 public:
  explicit Memory(std::pmr::memory_resource* upstream) : upstream_(upstream) {}
  Memory(const Memory&) = delete;
  Memory& operator=(const Memory&) = delete;
  ~Memory() override;

  /// Takes this much from the game's resource now, to serve later requests.
  void reserve(std::size_t bytes);

  template <class T, class... Arguments>
  T* make(Arguments&&... arguments) {
    return new (do_allocate(sizeof(T), alignof(T))) T(std::forward<Arguments>(arguments)...);
  }

  template <class T>
  void destroy(T* object) {
    if (object == nullptr) return;
    object->~T();
    do_deallocate(object, sizeof(T), alignof(T));
  }

 private:
  struct FreeBlock {
    FreeBlock* next;
  };
  struct Slab {
    Slab* next;
    std::size_t size;
    std::size_t alignment;
  };

  void* do_allocate(std::size_t bytes, std::size_t alignment) override;
  void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override;
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  bool wants_huge_pages() const;
  std::byte* add_slab(std::size_t bytes);
  void* take_from_slab(std::size_t size);

  std::pmr::memory_resource* upstream_;
  std::array<FreeBlock*, 1024> free_{};
  Slab* slabs_ = nullptr;
  std::size_t taken_ = 0;
  std::byte* spare_ = nullptr;
  std::size_t spare_size_ = 0;
};

/// Starts loading the cache line of an address that is about to be used.
KINECUE_INLINE void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
  __builtin_prefetch(address);
  // g++ treats a prefetch as having no effect, and would drop a loop or a call that holds nothing else.
  asm volatile("");
#endif
}

/// The same for every cache line of these bytes.
KINECUE_INLINE void prefetch(const void* start, std::size_t size) {
  const auto* bytes = static_cast<const std::byte*>(start);
  for (std::size_t at = 0; at + sizeof(void*) < size; at += cache_line) prefetch(bytes + at);
  prefetch(bytes + size - 1);
}

}  // namespace kinecue::detail
