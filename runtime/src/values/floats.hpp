// Four floats, and arithmetic on all of them at once.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <functional>

#include "core/inline.hpp"

namespace kinecue::detail {

using Floats = std::array<float, 4>;

/// Four floats to calculate with. Where the compiler has vector types, each operation is one instruction.
class Float4 {
 public:
  KINECUE_INLINE Float4(const Floats& floats) : packed_(std::bit_cast<Packed>(floats)) {}
  KINECUE_INLINE Float4(float all) : packed_{all, all, all, all} {}
  KINECUE_INLINE Float4(float x, float y, float z, float w) : packed_{x, y, z, w} {}

  KINECUE_INLINE Floats floats() const { return std::bit_cast<Floats>(packed_); }
  KINECUE_INLINE float operator[](std::size_t at) const { return packed_[at]; }

  KINECUE_INLINE friend Float4 operator+(Float4 left, Float4 right) { return left.combined(right, std::plus()); }
  KINECUE_INLINE friend Float4 operator-(Float4 left, Float4 right) { return left.combined(right, std::minus()); }
  KINECUE_INLINE friend Float4 operator*(Float4 left, Float4 right) { return left.combined(right, std::multiplies()); }

 private:
  template <class Operation>
  KINECUE_INLINE Float4 combined(Float4 other, Operation operation) const {
#if defined(__GNUC__)
    other.packed_ = operation(packed_, other.packed_);
#else
    for (std::size_t at = 0; at < 4; ++at) other.packed_[at] = operation(packed_[at], other.packed_[at]);
#endif
    return other;
  }

#if defined(__GNUC__)
  using Packed [[gnu::vector_size(16)]] = float;
#else
  using Packed = Floats;
#endif
  Packed packed_;
};

}  // namespace kinecue::detail
