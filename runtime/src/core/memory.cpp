#include "core/memory.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

#if defined(__linux__)
#include <sys/mman.h>
#endif

#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(address, size)
#define ASAN_UNPOISON_MEMORY_REGION(address, size)
#endif

namespace kinecue::detail {
namespace {

constexpr std::size_t grain = 16;
constexpr std::size_t small_slab = std::size_t{64} << 10;
constexpr std::size_t huge_page = std::size_t{2} << 20;

// Only advice: where it is not taken, the memory has ordinary pages.
void ask_for_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t size) {
#if defined(MADV_HUGEPAGE)
  madvise(start, size, MADV_HUGEPAGE);
#endif
}

struct SizeClass {
  std::size_t index;
  std::size_t size;
};

// Sixteen classes to each doubling, so that rounding up wastes at most a sixteenth.
SizeClass class_of(std::size_t bytes, std::size_t alignment) {
  const std::size_t unit = std::max(grain, alignment);
  const std::size_t last_grain = ((std::max<std::size_t>(bytes, 1) - 1) | (unit - 1)) / grain;
  const auto shift = static_cast<std::size_t>(std::bit_width(last_grain >> 5));
  const std::size_t top = last_grain >> shift;
  return {16 * shift + top, ((top + 1) << shift) * grain};
}

}  // namespace

Memory::~Memory() {
  while (Slab* slab = slabs_) {
    slabs_ = slab->next;
    ASAN_UNPOISON_MEMORY_REGION(slab, slab->size);
    upstream_->deallocate(slab, slab->size, slab->alignment);
  }
}

void Memory::reserve(std::size_t bytes) {
  if (bytes <= spare_size_) return;
  spare_ = add_slab(bytes);
  spare_size_ = bytes;
}

// A large world accesses its memory at random, and with ordinary pages spends much of its time on TLB misses. A game
// that gives its own resource decides about its pages itself.
bool Memory::wants_huge_pages() const {
  return taken_ >= huge_page / 2 && upstream_ == std::pmr::new_delete_resource();
}

std::byte* Memory::add_slab(std::size_t bytes) {
  const std::size_t size = cache_line + bytes;
  taken_ += size;
  const std::size_t alignment = size >= huge_page && wants_huge_pages() ? huge_page : cache_line;
  void* start = upstream_->allocate(size, alignment);
  if (alignment == huge_page) ask_for_huge_pages(start, size);
  slabs_ = new (start) Slab{slabs_, size, alignment};
  std::byte* room = static_cast<std::byte*>(start) + cache_line;
  ASAN_POISON_MEMORY_REGION(room, bytes);
  return room;
}

// A block is aligned as strictly as its size allows, up to a cache line, so it can serve any request of its class.
void* Memory::take_from_slab(std::size_t size) {
  const std::size_t alignment = std::min(cache_line, size & (~size + 1));
  std::size_t padding = (alignment - reinterpret_cast<std::uintptr_t>(spare_) % alignment) % alignment;
  if (padding + size > spare_size_) {
    const std::size_t slab_size = wants_huge_pages() ? huge_page - cache_line : small_slab;
    if (size > slab_size / 16) return add_slab(size);
    reserve(slab_size);
    padding = 0;
  }
  std::byte* block = spare_ + padding;
  spare_ = block + size;
  spare_size_ -= padding + size;
  return block;
}

void* Memory::do_allocate(std::size_t bytes, std::size_t alignment) {
  const SizeClass size_class = class_of(bytes, alignment);
  FreeBlock*& head = free_[size_class.index];
  void* block = head != nullptr ? head : take_from_slab(size_class.size);
  ASAN_UNPOISON_MEMORY_REGION(block, std::max(bytes, sizeof(FreeBlock)));
  if (head != nullptr) head = head->next;
  return block;
}

void Memory::do_deallocate(void* block, std::size_t bytes, std::size_t alignment) {
  const SizeClass size_class = class_of(bytes, alignment);
  FreeBlock*& head = free_[size_class.index];
  head = new (block) FreeBlock{head};
  ASAN_POISON_MEMORY_REGION(block, size_class.size);
}

}  // namespace kinecue::detail
