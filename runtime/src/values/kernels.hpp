// The loops that sample a block of rows: progress from the clock, the ease over progress, values from eased progress.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/memory.hpp"
#include "core/ticks.hpp"
#include "kinecue/vector_path.hpp"
#include "values/penner.hpp"
#include "values/rotation.hpp"

namespace kinecue::detail {

inline constexpr std::size_t block_rows = 128;

/// For a row at the world's own pace and shorter than 2³¹ ticks: the low 32 bits of the clock tell its progress.
/// A block keeps each row's start, and after all of those each row's duration as a float. That is negative on a return
/// leg, where the start lies ahead.
inline constexpr std::size_t plain_timing_size = sizeof(std::uint32_t) + sizeof(float);

/// For any row: `trunc(rate · (now − anchor)) + offset` ticks of it have passed.
struct ScaledTiming {
  double anchor;
  double rate;
  double offset;
  double duration;
};

/// `from + delta · e`
template <std::size_t width>
struct LineRow {
  float* out;
  std::array<float, width> from;
  std::array<float, width> delta;
};

/// A line that rides on what the game does to the memory: any change since `last` was written moves `from`.
template <std::size_t width>
struct OffsetRow {
  float* out;
  std::array<float, width> from;
  std::array<float, width> delta;
  std::array<float, width> last;
};

struct TurnRow {
  float* out;
  Slerp slerp;
};

/// Lines of width 1 to 4, offsets of width 1 to 4, and turns.
inline constexpr std::size_t shape_count = 9;
inline constexpr std::size_t first_offset_shape = 4;
inline constexpr std::size_t turn_shape = 8;

KINECUE_INLINE float progress_of(float passed, float duration) {
  const float u = passed / duration;
  return u > 0 ? (u < 1 ? u : 1) : 0;
}

KINECUE_INLINE std::array<float, 4> along(const Slerp& slerp, float cosine, float sine) {
  std::array<float, 4> quat{};
  for (std::size_t at = 0; at < 4; ++at) quat[at] = slerp.from[at] * cosine + slerp.across[at] * sine;
  return quat;
}

/// The block that is sampled next. Blocks lie scattered, so the CPU cannot guess it: writing a row asks for one of its.
struct Ahead {
  const std::byte* bytes = nullptr;
  std::size_t per_row = 0;

  KINECUE_INLINE void ask(std::size_t row) const { prefetch(bytes + row * per_row); }
};

/// Each takes up to `block_rows` rows.
struct Kernels {
  using Progress = void (*)(const void* timings, std::size_t count, Ticks now, float* progress);
  using Easing = void (*)(float* progress, std::size_t count);
  using Write = void (*)(void* rows, std::size_t count, const float* eased, Ahead ahead);

  VectorPath path;
  /// Plain, then scaled.
  std::array<Progress, 2> progress;
  std::array<Easing, penner_count> ease;
  std::array<Write, shape_count> write;
};

/// The scalar path is the baseline's kernels, which the caller gives one row at a time.
const Kernels& kernels_for(VectorPath path);

}  // namespace kinecue::detail
