// The loops that sample a block of samplers, and the samplers that they read.
//
// A sampler has a timing, a motion and an output. Progress comes from the timing, the ease is applied to it, the motion
// makes a value of that, and the output puts the value in the property's memory.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/memory.hpp"
#include "core/ticks.hpp"
#include "kinecue/vector_path.hpp"
#include "values/curve_formulas.hpp"
#include "values/formulas.hpp"
#include "values/property_table.hpp"

namespace kinecue::detail {

/// For samplers at the world's own pace and shorter than 2³¹ ticks: the low 32 bits of the clock tell their progress. A
/// duration is negative on a return leg, where the start lies ahead.
struct CompactTimings {
  std::array<std::uint32_t, block_size> starts;
  std::array<float, block_size> durations;
};

/// For any sampler: `trunc(rate · (now − anchor)) + offset` ticks of it have passed.
struct ScaledTiming {
  double anchor;
  double rate;
  double offset;
  double duration;
};

/// What the waves of a block's samplers need, in arrays of their own so that the waves vectorise.
struct Waves {
  /// `Move::wave_count`; for a slerp, its angle in turns.
  std::array<float, block_size> counts;
  /// A shake's seed; for a spline, its number of spans.
  std::array<std::uint32_t, block_size> seeds;
};

// Motions. Their components start at the first that the sampler writes.

enum class Shape : std::uint8_t { line, jump, bezier, spline, punch, shake, slerp, integer };

struct JumpMotion {
  Floats from;
  Floats delta;
  Floats rise;
};

/// A bezier or a spline, perhaps with a jump. The sampler owns its points, from −1 to `last + 1`.
struct PathMotion {
  Floats rise;
  Floats* points;
  int last;
};

/// A punch, a shake, or a line that is an offset and so starts from 0.
struct AmountMotion {
  Floats amount;
};

struct SlerpMotion {
  Floats from;
  Floats across;
};

/// An int moves in doubles.
struct IntegerMotion {
  double from;
  double delta;
};

// Outputs. A sampler is its output, and then its motion.

enum class Output : std::uint8_t {
  /// The value is the base.
  replace,
  /// The value is an offset on a base that only the game moves.
  ride,
  /// The value is an offset on what another sampler has written in the same pass.
  add,
};

struct ReplaceOutput {
  float* out;
};

/// Any change to the memory since `last` was written there moves the base. The exact base is seldom needed, and lies
/// apart, in `Batch::bases`.
struct RideOutput {
  float* out;
  Floats last;
  Floats rounded_base;
};

struct AddOutput {
  float* out;
  /// That of the riding sampler under it, or null.
  float* last;
};

/// The commonest sampler by far, a line that replaces, has a smaller form and one loop of its own.
template <std::size_t width>
struct LineSampler {
  float* out;
  std::array<float, width> from;
  std::array<float, width> delta;
};

/// Up to `block_size` samplers of one kind.
struct Batch {
  const void* timings;
  const Waves* waves;
  std::byte* samplers;
  /// For samplers that ride.
  Numbers* bases;
  /// The samplers from `first` up to `end` have their progress worked out; those with a bit in `live` are written.
  std::size_t first;
  std::size_t end;
  std::uint64_t live;
  /// The block that is sampled next. Blocks lie scattered, so the CPU cannot guess it: writing asks for it bit by bit.
  const std::byte* next_block;
};

/// An array of progress has an item for each sampler of the block.
template <class T>
struct ProgressKernels {
  void (*compact)(const Batch& batch, Ticks now, T* progress);
  void (*scaled)(const Batch& batch, Ticks now, T* progress);
  std::array<void (*)(T* progress, std::size_t count), penner_count> penner;
  void (*family)(const Curve& curve, T* progress, std::size_t count);
};

struct Kernels {
  using Write = void (*)(const Batch& batch, const float* eased);

  VectorPath path;
  ProgressKernels<float> progress;
  /// Ints move in doubles.
  ProgressKernels<double> exact_progress;
  /// For any shape but `integer`.
  Write (*writer_for)(Shape shape, Output output, std::size_t width);
  /// Those that replace, then those that ride.
  std::array<void (*)(const Batch& batch, const double* eased), 2> integers;
};

/// The scalar path is the baseline's kernels, which the caller gives one sampler at a time.
const Kernels& kernels_for(VectorPath path);

}  // namespace kinecue::detail
