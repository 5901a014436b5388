// A pool of items that are referred to by handles: an index, and a generation that tells when the handle is stale.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/assert.hpp"
#include "core/bytes.hpp"
#include "core/memory.hpp"
#include "core/name_map.hpp"
#include "core/paged.hpp"

namespace kinecue::detail {

/// A slot's generation is odd while it is in use.
constexpr bool is_live(std::uint32_t generation) { return generation % 2 == 1; }

/// Which handles a pool has given out and which it will give next, as read from a snapshot.
class SlotImage {
 public:
  explicit SlotImage(Memory& memory) : generations_(&memory), free_(&memory) {}

  void read(Reader& reader);

  std::uint32_t size() const { return static_cast<std::uint32_t>(generations_.size()); }
  std::uint32_t generation(std::uint32_t index) const { return generations_[index]; }
  bool is_live(std::uint32_t index) const { return index < size() && detail::is_live(generations_[index]); }

  template <class Kind>
  bool contains(Handle<Kind> handle) const {
    return is_live(handle.index) && generations_[handle.index] == handle.generation;
  }

  /// In the order in which they will be reused.
  const Vector<std::uint32_t>& free_slots() const { return free_; }

 private:
  Vector<std::uint32_t> generations_;
  Vector<std::uint32_t> free_;
};

/// Items never move. They are not reset between uses, so that containers in them keep their capacity: whoever creates
/// an item must set its fields.
template <class T, class HandleType, std::uint32_t page_size = std::min(128U, usual_page_size<T>)>
class SlotPool {
 public:
  explicit SlotPool(Memory& memory) : slots_(memory) {}

  struct Created {
    HandleType handle;
    T& item;
  };

  HandleType create() { return create_item().handle; }
  KINECUE_INLINE Created create_item() {
    const Created created = create_warm_item();
    if (first_free_ != none) prefetch_slot(first_free_);
    return created;
  }
  /// The same for a caller whose free slots were in use a moment ago, so that the next one needs no prefetching.
  KINECUE_INLINE Created create_warm_item() {
    if (first_free_ == none) [[unlikely]]
      add_slot();
    const std::uint32_t index = first_free_;
    Slot& slot = slots_[index];
    first_free_ = slot.next_free;
    ++live_;
    return {{index, ++slot.generation}, slot.item};
  }

  /// Makes the slot's handle stale. The item stays as it is until `recycle`.
  void retire(std::uint32_t index) {
    KINECUE_ASSERT(is_live(index));
    ++slots_[index].generation;
    --live_;
  }

  void recycle(std::uint32_t index) {
    slots_[index].next_free = first_free_;
    first_free_ = index;
  }

  void destroy(std::uint32_t index) { destroy(index, slots_[index].item); }
  KINECUE_INLINE void destroy(std::uint32_t index, T& item) {
    KINECUE_ASSERT(is_live(index) && &item == &slots_[index].item);
    Slot& slot = slot_of(item);
    ++slot.generation;
    slot.next_free = first_free_;
    first_free_ = index;
    --live_;
  }

  /// Null for a null or stale handle.
  T* find(HandleType handle) const {
    if (handle.index >= size_) return nullptr;
    Slot& slot = slots_[handle.index];
    return slot.generation == handle.generation && detail::is_live(handle.generation) ? &slot.item : nullptr;
  }

  T& operator[](std::uint32_t index) const { return slots_[index].item; }
  bool is_live(std::uint32_t index) const { return detail::is_live(slots_[index].generation); }

  /// A live slot does not need its link to the next free one, so the pool's user may keep 32 bits there.
  static std::uint32_t& spare_word(T& item) { return slot_of(item).next_free; }
  static std::uint32_t generation_of(T& item) { return slot_of(item).generation; }

  /// Prefetches the slot's generation and the first `size` bytes of its item.
  KINECUE_INLINE void prefetch_slot(std::uint32_t index, std::size_t size = sizeof(T)) const {
    prefetch(&slots_[index], sizeof(Slot) - sizeof(T) + size);
  }

  /// The handle that the slot has, or had before it was retired.
  HandleType handle(std::uint32_t index) const {
    const std::uint32_t generation = slots_[index].generation;
    return {index, detail::is_live(generation) ? generation : generation - 1};
  }

  /// Every index below this is a slot, live or not.
  std::uint32_t size() const { return size_; }
  std::uint32_t live() const { return live_; }

  /// No slot may be waiting for `recycle`.
  void save(Writer& writer) const {
    writer.u32(size_);
    for (std::uint32_t index = 0; index < size_; ++index) writer.u32(slots_[index].generation);
    for (std::uint32_t index = first_free_; index != none; index = slots_[index].next_free) writer.u32(index);
  }

  /// Restores only the handles. The caller then sets each live item.
  void restore(const SlotImage& image) {
    size_ = image.size();
    for (std::uint32_t index = 0; index < size_; ++index) slots_.make(index).generation = image.generation(index);
    first_free_ = none;
    for (auto index = image.free_slots().rbegin(); index != image.free_slots().rend(); ++index) recycle(*index);
    live_ = size_ - static_cast<std::uint32_t>(image.free_slots().size());
  }

 private:
  struct Slot {
    explicit Slot(Memory* memory) : item(make_item<T>(memory)) {}

    std::uint32_t generation = 0;
    std::uint32_t next_free = none;
    T item;
  };

  static Slot& slot_of(T& item) {
    return *reinterpret_cast<Slot*>(reinterpret_cast<std::byte*>(&item) - (sizeof(Slot) - sizeof(T)));
  }

  KINECUE_NOINLINE void add_slot() {
    slots_.make(size_).generation = 0;
    recycle(size_++);
  }

  Paged<Slot, page_size> slots_;
  std::uint32_t size_ = 0;
  std::uint32_t live_ = 0;
  std::uint32_t first_free_ = none;
};

}  // namespace kinecue::detail
