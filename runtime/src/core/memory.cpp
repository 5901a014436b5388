#include "core/memory.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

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

#if defined(__SANITIZE_ADDRESS__)
constexpr bool has_address_sanitizer = true;
#elif defined(__has_feature)
constexpr bool has_address_sanitizer = __has_feature(address_sanitizer);
#else
constexpr bool has_address_sanitizer = false;
#endif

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

[[maybe_unused]] std::size_t size_of_class(std::size_t index) {
  const std::size_t shift = std::max<std::size_t>(index / 16, 1) - 1;
  return ((index - 16 * shift + 1) << shift) * grain;
}

std::size_t round_up(std::size_t size, std::size_t alignment = cache_line) {
  return (size + alignment - 1) & ~(alignment - 1);
}

}  // namespace

Memory::~Memory() {
  while (Slab* slab = newest_) {
    newest_ = slab->older;
    ASAN_UNPOISON_MEMORY_REGION(slab->room(), slab->room_size);
    upstream_->deallocate(slab, cache_line + slab->room_size, slab->alignment);
  }
}

void Memory::reserve(std::size_t bytes) {
  if (bytes > (current_ != nullptr ? current_->room_size - current_->used : 0)) current_ = add_slab(bytes);
}

// A large world accesses its memory at random, and with ordinary pages spends much of its time on TLB misses. A game
// that gives its own resource decides about its pages itself.
bool Memory::wants_huge_pages() const {
  return taken_ >= huge_page / 2 && upstream_ == std::pmr::new_delete_resource();
}

// The smallest that fits, so that frames which are played again find the slabs that they took the first time.
Memory::Slab* Memory::take_idle_slab(std::size_t bytes) {
  Slab** best = nullptr;
  for (Slab** link = &idle_; *link != nullptr; link = &(*link)->next) {
    const std::size_t size = (*link)->room_size;
    if (size >= bytes && (best == nullptr || size < (*best)->room_size)) best = link;
    if (size == bytes) break;
  }
  return best != nullptr ? std::exchange(*best, (*best)->next) : nullptr;
}

Memory::Slab* Memory::make_slab(std::size_t bytes) {
  const std::size_t size = cache_line + bytes;
  const std::size_t alignment = size >= huge_page && wants_huge_pages() ? huge_page : cache_line;
  void* start = upstream_->allocate(size, alignment);
  if (alignment == huge_page) ask_for_huge_pages(start, size);
  return newest_ = new (start) Slab{newest_, bytes, alignment};
}

Memory::Slab* Memory::add_slab(std::size_t bytes) {
  Slab* slab = take_idle_slab(bytes);
  taken_ += cache_line + (slab != nullptr ? slab->room_size : bytes);
  if (slab == nullptr) slab = make_slab(bytes);
  ASAN_POISON_MEMORY_REGION(slab->room(), slab->room_size);
  slab->used = 0;
  slab->is_in_use = true;
  slab->next = std::exchange(slabs_, slab);
  return slab;
}

// A block is aligned as strictly as its size allows, up to a cache line, so it can serve any request of its class.
void* Memory::take_from_slab(std::size_t size) {
  Slab* slab = current_;
  std::size_t start = slab != nullptr ? round_up(slab->used, std::min(cache_line, size & (~size + 1))) : 0;
  if (slab == nullptr || start + size > slab->room_size) {
    const std::size_t slab_size = wants_huge_pages() ? huge_page - cache_line : small_slab;
    slab = size > slab_size / 16 ? add_slab(size) : current_ = add_slab(slab_size);
    start = 0;
  }
  slab->used = start + size;
  return slab->room() + start;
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

/// A copy starts with this and the heads of the free lists. The slabs in use follow, each as far as it is used.
struct Memory::CopyHead {
  Slab* first;
  Slab* current;
  std::size_t taken;
  std::size_t class_count;

  static std::size_t size_with(std::size_t lists) { return round_up(sizeof(CopyHead) + lists * sizeof(void*)); }
};

// No block is larger than all slabs together.
std::size_t Memory::class_count() const { return class_of(taken_, cache_line).index + 1; }

std::size_t Memory::copy_size() const {
  std::size_t size = CopyHead::size_with(class_count());
  for (const Slab* slab = slabs_; slab != nullptr; slab = slab->next) size += cache_line + round_up(slab->used);
  return size;
}

void Memory::copy_to(std::byte* copy) const {
  const CopyHead head{slabs_, current_, taken_, class_count()};
  std::memcpy(copy, &head, sizeof head);
  std::memcpy(copy + sizeof head, static_cast<const void*>(free_.data()), head.class_count * sizeof(void*));
  copy += CopyHead::size_with(head.class_count);
  for (Slab* slab = slabs_; slab != nullptr; slab = slab->next) {
    ASAN_UNPOISON_MEMORY_REGION(slab->room(), slab->used);
    std::memcpy(copy, slab, cache_line + slab->used);
    copy += cache_line + round_up(slab->used);
  }
  poison_free_blocks();
}

void Memory::copy_from(const std::byte* copy) {
  CopyHead head{};
  std::memcpy(&head, copy, sizeof head);
  std::fill_n(free_.begin(), class_count(), nullptr);
  std::memcpy(static_cast<void*>(free_.data()), copy + sizeof head, head.class_count * sizeof(void*));
  copy += CopyHead::size_with(head.class_count);

  for (Slab* slab = newest_; slab != nullptr; slab = slab->older) {
    slab->is_in_use = false;
    ASAN_POISON_MEMORY_REGION(slab->room(), slab->room_size);
  }
  // Each slab's first line is copied too, and with it the link to the next.
  for (Slab* slab = head.first; slab != nullptr; slab = slab->next) {
    std::memcpy(slab, copy, sizeof(Slab));
    ASAN_UNPOISON_MEMORY_REGION(slab->room(), slab->used);
    std::memcpy(slab->room(), copy + cache_line, slab->used);
    copy += cache_line + round_up(slab->used);
  }
  idle_ = nullptr;
  for (Slab* slab = newest_; slab != nullptr; slab = slab->older) {
    if (!slab->is_in_use) slab->next = std::exchange(idle_, slab);
  }
  slabs_ = head.first;
  current_ = head.current;
  taken_ = head.taken;
  poison_free_blocks();
}

// Copying has to make the free blocks readable for AddressSanitizer. This forbids them again.
void Memory::poison_free_blocks() const {
  if constexpr (has_address_sanitizer) {
    for (std::size_t index = 0; index < class_count(); ++index) {
      for (FreeBlock* next = free_[index]; next != nullptr;) {
        [[maybe_unused]] FreeBlock* block = std::exchange(next, next->next);
        ASAN_POISON_MEMORY_REGION(block, size_of_class(index));
      }
    }
  }
}

}  // namespace kinecue::detail
