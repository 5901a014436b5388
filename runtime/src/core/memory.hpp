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

  // For checkpoints. A copy has every byte that has been handed out, and the free lists.

  std::size_t copy_size() const;
  void copy_to(std::byte* copy) const;
  /// Makes all blocks as they were, in their old places. Slabs that the copy does not use are kept for later requests.
  void copy_from(const std::byte* copy);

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
  /// It takes the first cache line of its memory, and the rest is its room.
  struct Slab {
    /// The slab that was made before it.
    Slab* older;
    std::size_t room_size;
    std::size_t alignment;
    /// In `slabs_` if it is in use, and else in `idle_`.
    Slab* next = nullptr;
    /// How much of the room has been handed out.
    std::size_t used = 0;
    bool is_in_use = false;

    std::byte* room() { return reinterpret_cast<std::byte*>(this) + cache_line; }
  };
  struct CopyHead;

  void* do_allocate(std::size_t bytes, std::size_t alignment) override;
  void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override;
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  bool wants_huge_pages() const;
  Slab* take_idle_slab(std::size_t bytes);
  Slab* make_slab(std::size_t bytes);
  Slab* add_slab(std::size_t bytes);
  void* take_from_slab(std::size_t size);
  std::size_t class_count() const;
  void poison_free_blocks() const;

  std::pmr::memory_resource* upstream_;
  std::array<FreeBlock*, 1024> free_{};
  Slab* newest_ = nullptr;
  Slab* slabs_ = nullptr;
  /// The slabs that a rollback has emptied.
  Slab* idle_ = nullptr;
  /// The slab that small blocks are cut from.
  Slab* current_ = nullptr;
  /// The size of all `slabs_`.
  std::size_t taken_ = 0;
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
