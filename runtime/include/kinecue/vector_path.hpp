// The choice of CPU instructions, for benchmarks and tests of determinism.
#pragma once

#include <cstdint>
#include <string_view>

#include "kinecue/export.hpp"

namespace kinecue {

/// The instructions that sample the tweens. Every path gives the same bits.
enum class VectorPath : std::uint8_t {
  /// The fastest that the CPU has.
  automatic,
  /// One value at a time.
  scalar,
  /// What the compiler may assume of any CPU of the target: SSE2, NEON.
  baseline,
  avx2,
};

KINECUE_API std::string_view to_string(VectorPath path);

}  // namespace kinecue
