#include "values/mix.hpp"

#include <cmath>
#include <functional>

namespace kinecue::detail {

bool Mover::comes_before(const Mover& other) const {
  // A playback's movers lie in one array, in document order.
  return playhead == other.playhead ? std::less()(this, &other) : playhead->order < other.playhead->order;
}

void OffsetSum::add(const Numbers& term, double sign) {
  // Adding this and taking it away again rounds a fraction to a multiple of 2⁻³⁶.
  constexpr double coarse = 0x1.8p16;
  for (std::size_t at = 0; at < 4; ++at) {
    const double whole = std::trunc(term[at]);
    wholes_[at] += sign * whole;
    fractions_[at] += sign * ((term[at] - whole + coarse) - coarse);
  }
}

Numbers OffsetSum::total() const { return add_offset(PropertyType::vec4, wholes_, fractions_); }

Mask Mix::owned_by(const Mover& mover) const {
  Mask mask = 0;
  for (std::size_t at = 0; at < 4; ++at) {
    if (owners[at] == &mover) mask |= bit(at);
  }
  return mask;
}

void Mix::link_offset(Mover& mover) {
  Mover* before = last_offset;
  while (type() == PropertyType::quat && before != nullptr && mover.comes_before(*before)) before = before->previous;
  mover.previous = before;
  mover.next = before != nullptr ? before->next : first_offset;
  (before != nullptr ? before->next : first_offset) = &mover;
  (mover.next != nullptr ? mover.next->previous : last_offset) = &mover;
  ++offset_count;
  for_each_component(mover.mask, [this](std::size_t at) { ++offsets_on[at]; });
}

void Mix::unlink_offset(Mover& mover) {
  (mover.previous != nullptr ? mover.previous->next : first_offset) = mover.next;
  (mover.next != nullptr ? mover.next->previous : last_offset) = mover.previous;
  --offset_count;
  for_each_component(mover.mask, [this](std::size_t at) { --offsets_on[at]; });
}

void Mix::shift(const Numbers& offset, Mask mask) {
  const auto move = [&](Numbers& numbers, Mask which) { assign(numbers, add_offset(type(), numbers, offset), which); };
  move(state.base, mask);
  for (Mover* owner : owners) {
    const auto owned = static_cast<Mask>(owner != nullptr ? owned_by(*owner) & mask : 0);
    if (owned == 0) continue;
    for (Numbers* numbers : {&owner->from, &owner->to, &owner->found, &owner->shift}) move(*numbers, owned);
    mask = without(mask, owned);
  }
}

}  // namespace kinecue::detail
