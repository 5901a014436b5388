// Four floats, and arithmetic on all of them at once.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <functional>

#include "core/inline.hpp"

namespace kinecue::detail {

using Floats = std::array<float, 4>;

/// The same, for working with. Where the compiler has vector types, each operation is one instruction.
class Four {
 public:
  KINECUE_INLINE Four(const Floats& floats) : lanes_(std::bit_cast<Lanes>(floats)) {}
  KINECUE_INLINE Four(float all) : lanes_{all, all, all, all} {}
  KINECUE_INLINE Four(float x, float y, float z, float w) : lanes_{x, y, z, w} {}

  KINECUE_INLINE Floats floats() const { return std::bit_cast<Floats>(lanes_); }
  KINECUE_INLINE float operator[](std::size_t at) const { return lanes_[at]; }

  KINECUE_INLINE friend Four operator+(Four left, Four right) { return left.combined(right, std::plus()); }
  KINECUE_INLINE friend Four operator-(Four left, Four right) { return left.combined(right, std::minus()); }
  KINECUE_INLINE friend Four operator*(Four left, Four right) { return left.combined(right, std::multiplies()); }

 private:
  template <class Operation>
  KINECUE_INLINE Four combined(Four other, Operation operation) const {
#if defined(__GNUC__)
    other.lanes_ = operation(lanes_, other.lanes_);
#else
    for (std::size_t at = 0; at < 4; ++at) other.lanes_[at] = operation(lanes_[at], other.lanes_[at]);
#endif
    return other;
  }

#if defined(__GNUC__)
  using Lanes [[gnu::vector_size(16)]] = float;
#else
  using Lanes = Floats;
#endif
  Lanes lanes_;
};

}  // namespace kinecue::detail
