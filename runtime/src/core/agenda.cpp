#include "core/agenda.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace kinecue::detail {
namespace {

using Turn = Agenda::Turn;

constexpr auto earlier = [](const Turn& left, const Turn& right) {
  return left.due != right.due ? left.due < right.due : left.rank < right.rank;
};
constexpr auto later = [](const Turn& left, const Turn& right) { return earlier(right, left); };

void push(Vector<Turn>& heap, const Turn& turn) {
  heap.push_back(turn);
  std::push_heap(heap.begin(), heap.end(), later);
}

Turn pop(Vector<Turn>& heap) {
  std::pop_heap(heap.begin(), heap.end(), later);
  const Turn turn = heap.back();
  heap.pop_back();
  return turn;
}

// A stable radix sort on the bits in which the keys differ.
template <class Key>
void sort_by(Vector<Turn>& turns, Vector<Turn>& scratch, const Key& key) {
  constexpr int digit_bits = 9;
  constexpr std::uint64_t digit_mask = (1U << digit_bits) - 1;
  std::uint64_t differing = 0;
  for (const Turn& turn : turns) differing |= key(turn) ^ key(turns.front());

  scratch.resize(turns.size());
  while (differing != 0) {
    const int shift = std::countr_zero(differing);
    differing &= ~(digit_mask << shift);
    std::array<std::uint32_t, digit_mask + 1> starts{};
    for (const Turn& turn : turns) ++starts[(key(turn) >> shift) & digit_mask];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const Turn& turn : turns) scratch[starts[(key(turn) >> shift) & digit_mask]++] = turn;
    turns.swap(scratch);
  }
}

}  // namespace

Agenda::Agenda(Memory& memory)
    : memory_(memory),
      tickets_{Paged<std::uint32_t>(memory), Paged<std::uint32_t>(memory), Paged<std::uint32_t>(memory),
               Paged<std::uint32_t>(memory)},
      current_(&memory),
      late_(&memory),
      in_order_(&memory),
      far_(&memory),
      scratch_(&memory),
      chunks_(&memory) {}

void Agenda::cancel_ticket(std::uint32_t& ticket) {
  ++ticket;
  --booked_;
  if (++cancelled_ > booked_ + slot_count) drop_cancelled();
}

void Agenda::insert_outside_wheel(const Turn& turn) {
  if (turn.due >> slot_bits > slot_) return push(far_, turn);
  if (!in_order_.empty() && earlier(turn, in_order_.back())) return push(late_, turn);
  in_order_.push_back(turn);
}

void Agenda::add_chunk(std::size_t slot) {
  const Chunk head{wheel_[slot].newest};
  auto* chunk = new (memory_.allocate(Chunk::size_for(head.capacity()), alignof(Turn))) Chunk(head);
  wheel_[slot] = {chunk, 0, head.capacity()};
  busy_[slot / 64] |= std::uint64_t{1} << (slot % 64);
}

// Moves the slot's turns out in the order they were booked, which often leaves nothing to sort.
void Agenda::empty_slot(std::size_t slot, Vector<Turn>& into) {
  const Slot emptied = std::exchange(wheel_[slot], {});
  chunks_.clear();
  for (Chunk* chunk = emptied.newest; chunk != nullptr; chunk = chunk->older) {
    // Asking the chunk for its size would mean waiting for it first.
    prefetch(chunk, Chunk::size_for(Chunk::later_capacity));
    chunks_.push_back(chunk);
  }
  for (; !chunks_.empty(); chunks_.pop_back()) {
    Chunk& chunk = *chunks_.back();
    into.insert(into.end(), chunk.turns(), chunk.turns() + (chunks_.size() > 1 ? chunk.capacity() : emptied.used));
    memory_.deallocate(&chunk, Chunk::size_for(chunk.capacity()), alignof(Turn));
  }
  busy_[slot / 64] &= ~(std::uint64_t{1} << (slot % 64));
}

Ticks Agenda::next_busy_slot() const {
  const Ticks far = far_.empty() ? never : far_.front().due >> slot_bits;
  for (Ticks slot = slot_ + 1; slot < slot_ + static_cast<Ticks>(slot_count); slot = (slot | 63) + 1) {
    const std::size_t at = static_cast<std::size_t>(slot) % slot_count;
    const std::uint64_t ahead = busy_[at / 64] >> (at % 64);
    if (ahead != 0) return std::min(far, slot + std::countr_zero(ahead));
  }
  return far;
}

// Moves on to the next slot that has turns, but not past the one that holds `limit`.
bool Agenda::enter_next_slot(Ticks limit) {
  const Ticks last = limit >> slot_bits;
  if (slot_ >= last) return false;
  slot_ = std::min(last, next_busy_slot());
  current_.clear();
  empty_slot(static_cast<std::size_t>(slot_) % slot_count, current_);
  while (!far_.empty() && far_.front().due >> slot_bits <= slot_) current_.push_back(pop(far_));
  sort_current();
  next_ = current_.data();
  end_ = next_ + current_.size();
  return true;
}

void Agenda::sort_current() {
  if (std::is_sorted(current_.begin(), current_.end(), earlier)) return;
  if (current_.size() < 128) return std::sort(current_.begin(), current_.end(), earlier);
  // Things that were created one after another mostly book in that order too.
  if (!std::ranges::is_sorted(current_, {}, &Turn::rank)) {
    sort_by(current_, scratch_, [](const Turn& turn) { return turn.rank; });
  }
  sort_by(current_, scratch_, [](const Turn& turn) { return static_cast<std::uint64_t>(turn.due); });
}

std::optional<Turn> Agenda::take_slowly(Ticks limit) {
  for (;;) {
    const Turn* const current = next_ != end_ ? next_ : nullptr;
    const Turn* const in_order = !in_order_.empty() ? &in_order_[next_in_order_] : nullptr;
    const Turn* first = current;
    for (const Turn* other : {in_order, !late_.empty() ? &std::as_const(late_).front() : nullptr}) {
      if (other != nullptr && (first == nullptr || earlier(*other, *first))) first = other;
    }
    if (first == nullptr) {
      if (!enter_next_slot(limit)) return std::nullopt;
      continue;
    }
    const Turn turn = *first;
    if (turn.due > limit) return std::nullopt;
    if (first == current) {
      ++next_;
    } else if (first != in_order) {
      pop(late_);
    } else if (++next_in_order_ == in_order_.size()) {
      in_order_.clear();
      next_in_order_ = 0;
    }
    if (is_booked(turn)) {
      ++ticket_of(turn);
      --booked_;
      return turn;
    }
    --cancelled_;
  }
}

void Agenda::gather_all(Vector<Turn>& into) {
  into.assign(next_, end_);
  into.insert(into.end(), late_.begin(), late_.end());
  into.insert(into.end(), in_order_.begin() + static_cast<std::ptrdiff_t>(next_in_order_), in_order_.end());
  into.insert(into.end(), far_.begin(), far_.end());
  for (std::size_t word = 0; word < busy_.size(); ++word) {
    while (busy_[word] != 0) empty_slot(64 * word + static_cast<std::size_t>(std::countr_zero(busy_[word])), into);
  }
  current_.clear();
  next_ = end_ = nullptr;
  late_.clear();
  in_order_.clear();
  next_in_order_ = 0;
  far_.clear();
  cancelled_ = 0;
}

void Agenda::drop_cancelled() {
  gather_all(scratch_);
  for (const Turn& turn : scratch_) {
    if (is_booked(turn)) insert(turn.due, turn.rank, turn.index, turn.ticket);
  }
}

void Agenda::reset(Ticks now) {
  gather_all(scratch_);
  for (const Turn& turn : scratch_) {
    if (is_booked(turn)) ++ticket_of(turn);
  }
  booked_ = 0;
  slot_ = now >> slot_bits;
}

Agenda::Counts Agenda::counts() const {
  Counts counts{0, far_.size(), late_.size(), in_order_.size() - next_in_order_};
  for (const Slot& slot : wheel_) {
    for (const Chunk* chunk = slot.newest; chunk != nullptr; chunk = chunk->older) {
      counts.wheel += chunk == slot.newest ? slot.used : chunk->capacity();
    }
  }
  return counts;
}

}  // namespace kinecue::detail
