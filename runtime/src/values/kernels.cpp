// Plain loops, which the compiler vectorises once for the baseline and once for AVX2. With no contraction and no
// reordering, every width rounds alike.
#include "values/kernels.hpp"

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <type_traits>
#include <utility>

#include "values/motion.hpp"

#if defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__))
#define KINECUE_HAS_AVX2 1
#else
#define KINECUE_HAS_AVX2 0
#endif

namespace kinecue {
namespace detail {
namespace {

template <class Visit>
KINECUE_INLINE void for_each_live(std::uint64_t live, const Visit& visit) {
  for (; live != 0; live &= live - 1) visit(static_cast<std::size_t>(std::countr_zero(live)));
}

/// A whole block has a loop of its own, which the compiler can unroll.
template <class Visit>
KINECUE_INLINE void for_each_in(std::size_t first, std::size_t end, const Visit& visit) {
  if (end - first == block_rows) {
    for (std::size_t row = 0; row < block_rows; ++row) visit(row);
  } else {
    for (std::size_t row = first; row < end; ++row) visit(row);
  }
}

template <class T>
KINECUE_INLINE void plain_progress(const Batch& batch, Ticks now, T* __restrict progress) {
  const auto& timings = *static_cast<const PlainTimings*>(batch.timings);
  const auto clock = static_cast<std::uint32_t>(now);
  for_each_in(batch.first, batch.end, [&](std::size_t row) KINECUE_INLINE_LAMBDA {
    const auto passed = static_cast<std::int32_t>(clock - timings.starts[row]);
    progress[row] = progress_of<T>(static_cast<T>(passed), timings.durations[row]);
  });
}

KINECUE_INLINE double ticks_passed(const ScaledTiming& timing, double now) {
  // `trunc`, in operations that every vector unit has.
  const double exact = timing.rate * (now - timing.anchor);
  const double size = std::abs(exact);
  const double nearest = (size + 0x1p52) - 0x1p52;
  return std::copysign(nearest > size ? nearest - 1 : nearest, exact) + timing.offset;
}

template <class T>
KINECUE_INLINE void scaled_progress(const Batch& batch, Ticks now, T* __restrict progress) {
  const auto* timings = static_cast<const ScaledTiming*>(batch.timings);
  for (std::size_t row = batch.first; row < batch.end; ++row) {
    const double passed = ticks_passed(timings[row], static_cast<double>(now));
    progress[row] = progress_of(static_cast<T>(passed), static_cast<T>(timings[row].duration));
  }
}

template <Ease ease, class T>
KINECUE_INLINE void apply_ease(T* progress, std::size_t count) {
  for (std::size_t row = 0; row < count; ++row) progress[row] = penner<ease>(progress[row]);
}

using Column = std::array<float, block_rows>;

/// Visits each live row's number, output and motion.
template <class OutputPart, class MotionPart, class Visit>
KINECUE_INLINE void for_each_row(const Batch& batch, const Visit& visit) {
  constexpr std::size_t size = sizeof(OutputPart) + sizeof(MotionPart);
  // The next block is most likely of the same kind. This leaves room for its timings and waves.
  constexpr std::size_t step = size + 16;
  std::byte* const rows = batch.rows;
  const std::byte* const ahead = batch.ahead;
  for_each_live(batch.live, [&](std::size_t row) KINECUE_INLINE_LAMBDA {
    for (std::size_t line = 0; line < step; line += cache_line) prefetch(ahead + row * step + line);
    visit(row, *reinterpret_cast<OutputPart*>(rows + row * size),
          *reinterpret_cast<const MotionPart*>(rows + row * size + sizeof(OutputPart)));
  });
}

template <std::size_t width>
KINECUE_INLINE void put(float* out, Four value) {
  const Floats floats = value.floats();
  std::memcpy(out, floats.data(), std::bit_floor(width) * sizeof(float));
  if constexpr (width == 3) out[2] = value[2];
}

template <std::size_t width>
KINECUE_INLINE void apply(const ReplaceOutput& output, Four value, const Batch& /*batch*/, std::size_t /*row*/) {
  put<width>(output.out, value);
}

template <std::size_t width>
KINECUE_INLINE void apply(RideOutput& output, Four offset, const Batch& batch, std::size_t row) {
  float* const out = output.out;
  if (std::memcmp(out, output.last.data(), width * sizeof(float)) != 0) {
    Numbers& base = batch.bases[row];
    for (std::size_t at = 0; at < width; ++at) {
      if (out[at] != output.last[at]) base[at] = shifted_base(base[at], output.last[at], out[at]);
      output.rounded_base[at] = static_cast<float>(base[at]);
    }
  }
  const Four value = Four(output.rounded_base) + offset;
  output.last = value.floats();
  put<width>(out, value);
}

template <std::size_t width>
KINECUE_INLINE void apply(const AddOutput& output, Four offset, const Batch& /*batch*/, std::size_t /*row*/) {
  for (std::size_t at = 0; at < width; ++at) output.out[at] += offset[at];
  for (std::size_t at = 0; output.last != nullptr && at < width; ++at) output.last[at] = output.out[at];
}

/// Works out the waves that the shape needs for the whole block, in loops that vectorise.
template <Shape shape, std::size_t width>
KINECUE_INLINE void fill_waves(const Batch& batch, const float* __restrict eased, std::array<Column, 4>& waves) {
  const Waves* const own = batch.waves;
  const std::size_t first = batch.first;
  const std::size_t end = batch.end;
  for (std::size_t at = 0; at < (shape == Shape::shake ? width : 1); ++at) {
    for (std::size_t row = first; row < end; ++row) {
      if constexpr (shape == Shape::punch) {
        waves[0][row] = punch_wave(own->counts[row], eased[row]);
      } else if constexpr (shape == Shape::shake) {
        waves[at][row] =
            shake_wave(own->seeds[row] + static_cast<std::uint32_t>(at) * seed_stride, own->counts[row], eased[row]);
      } else if constexpr (shape == Shape::slerp) {
        waves[0][row] = slerp_cosine(own->counts[row] * eased[row]);
        waves[1][row] = sine_of_turns(own->counts[row] * eased[row]);
      } else if constexpr (shape != Shape::line) {
        waves[0][row] = jump_wave(own->counts[row], eased[row]);
      }
      if constexpr (shape == Shape::spline) {
        const auto spans = static_cast<float>(static_cast<std::int32_t>(own->seeds[row]));
        waves[1][row] = spline_span(spans, eased[row]);
        waves[2][row] = spans * eased[row] - waves[1][row];
      }
    }
  }
}

template <Shape shape, std::size_t width, class MotionPart>
KINECUE_INLINE Four value_of(const MotionPart& motion, const Batch& batch, std::size_t row, float eased,
                             const std::array<Column, 4>& waves) {
  if constexpr (shape == Shape::line) {
    return along(0.0F, motion.amount, eased);
  } else if constexpr (shape == Shape::jump) {
    return along(along(motion.from, motion.way, eased), motion.rise, waves[0][row]);
  } else if constexpr (shape == Shape::punch) {
    return Four(motion.amount) * waves[0][row];
  } else if constexpr (shape == Shape::shake) {
    const auto wave = [&](std::size_t at) KINECUE_INLINE_LAMBDA { return at < width ? waves[at][row] : 0.0F; };
    return Four(motion.amount) * Four(wave(0), wave(1), wave(2), wave(3));
  } else if constexpr (shape == Shape::slerp) {
    return along_slerp(motion.from, motion.across, waves[0][row], waves[1][row]);
  } else {
    const auto point = [points = motion.points](int index) KINECUE_INLINE_LAMBDA { return Four(points[index]); };
    const Four value = shape == Shape::bezier ? along_bezier(point, motion.last, eased)
                                              : along_span(point, static_cast<int>(waves[1][row]), waves[2][row]);
    return batch.waves->counts[row] != 0 ? along(value, motion.rise, waves[0][row]) : value;
  }
}

template <Shape shape, class MotionPart, class OutputPart, std::size_t width>
KINECUE_INLINE void write_rows(const Batch& batch, const float* eased) {
  // A path's points lie apart from its row.
  if constexpr (std::is_same_v<MotionPart, PathMotion>) {
    for_each_live(batch.live, [&](std::size_t row) KINECUE_INLINE_LAMBDA {
      const std::byte* motion = batch.rows + row * (sizeof(OutputPart) + sizeof(PathMotion)) + sizeof(OutputPart);
      const Floats* points = reinterpret_cast<const PathMotion*>(motion)->points;
      prefetch(points);
      prefetch(points + 3);
    });
  }
  std::array<Column, 4> waves;
  fill_waves<shape, width>(batch, eased, waves);
  for_each_row<OutputPart, MotionPart>(
      batch, [&](std::size_t row, OutputPart& output, const MotionPart& motion) KINECUE_INLINE_LAMBDA {
        apply<width>(output, value_of<shape, width>(motion, batch, row, eased[row], waves), batch, row);
      });
}

template <std::size_t width>
KINECUE_INLINE void write_line(const LineRow<width>& line, float eased) {
  float* const out = line.out;
#if defined(__GNUC__)
  // Compilers do three floats as two and one. Here they are one vector, whose spare lane holds more of the row.
  if constexpr (width == 3) {
    using Lanes [[gnu::vector_size(16)]] = float;
    const auto* bytes = reinterpret_cast<const std::byte*>(&line);
    Lanes head;
    Lanes tail;
    std::memcpy(&head, bytes + offsetof(LineRow<3>, from), sizeof head);
    std::memcpy(&tail, bytes + offsetof(LineRow<3>, way) - sizeof(float), sizeof tail);
    const Lanes value = head + Lanes{tail[1], tail[2], tail[3], tail[0]} * eased;
    std::memcpy(out, &value, 2 * sizeof(float));
    out[2] = value[2];
    return;
  }
#endif
  std::array<float, width> value{};
  for (std::size_t at = 0; at < width; ++at) value[at] = line.from[at] + line.way[at] * eased;
  for (std::size_t at = 0; at < width; ++at) out[at] = value[at];
}

template <std::size_t width>
KINECUE_INLINE void write_lines(const Batch& batch, const float* eased) {
  const auto* rows = reinterpret_cast<const LineRow<width>*>(batch.rows);
  const std::byte* const ahead = batch.ahead;
  constexpr std::size_t size = sizeof(LineRow<width>) + sizeof(PlainTimings) / block_rows;
  if (~batch.live != 0) {
    return for_each_live(batch.live, [&](std::size_t row) KINECUE_INLINE_LAMBDA {
      prefetch(ahead + row * size);
      write_line(rows[row], eased[row]);
    });
  }
  // Stores wait for their cache lines one after another, while requests wait together.
  constexpr std::size_t together = 8;
  const auto address = [rows](std::size_t row) { return reinterpret_cast<std::uintptr_t>(rows[row].out); };
  const bool is_scattered = address(together) - address(0) > together * cache_line;
  for (std::size_t row = 0; row < block_rows; row += together) {
    for (std::size_t line = 0; line < together * size; line += cache_line) prefetch(ahead + row * size + line);
    for (std::size_t part = 0; is_scattered && part < together; ++part) prefetch(rows[row + part].out);
    for (std::size_t part = 0; part < together; ++part) write_line(rows[row + part], eased[row + part]);
  }
}

template <class OutputPart>
KINECUE_INLINE void write_whole_numbers(const Batch& batch, const double* eased) {
  for_each_row<OutputPart, WholeMotion>(
      batch, [&](std::size_t row, OutputPart& output, const WholeMotion& motion) KINECUE_INLINE_LAMBDA {
        const double value = motion.from + motion.way * eased[row];
        if constexpr (std::is_same_v<OutputPart, ReplaceOutput>) {
          store_int(to_int(value), output.out);
        } else {
          double& base = batch.bases[row][0];
          const std::int32_t memory = load_int(output.out);
          const std::int32_t last = load_int(output.last.data());
          if (memory != last) base = shifted_base(base, last, memory);
          const std::int32_t shown = to_int(base + value);
          store_int(shown, output.out);
          store_int(shown, output.last.data());
        }
      });
}

template <auto kernel>
struct Baseline;
template <class... Arguments, void (*kernel)(Arguments...)>
struct Baseline<kernel> {
  static void run(Arguments... arguments) { kernel(arguments...); }
};

#if KINECUE_HAS_AVX2
template <auto kernel>
struct Avx2;
template <class... Arguments, void (*kernel)(Arguments...)>
struct Avx2<kernel> {
  [[gnu::target("avx2")]] static void run(Arguments... arguments) { kernel(arguments...); }
};
#endif

template <template <auto> class Build, Shape shape, class MotionPart, std::size_t width>
Kernels::Write writer_to(Output output) {
  if (output == Output::ride) return Build<write_rows<shape, MotionPart, RideOutput, width>>::run;
  if (output == Output::add) return Build<write_rows<shape, MotionPart, AddOutput, width>>::run;
  // A punch or a shake is always an offset.
  if constexpr (shape == Shape::line) {
    return Build<write_lines<width>>::run;
  } else if constexpr (shape != Shape::punch && shape != Shape::shake) {
    return Build<write_rows<shape, MotionPart, ReplaceOutput, width>>::run;
  }
  return nullptr;
}

template <template <auto> class Build>
Kernels::Write writer_for(Shape shape, Output output, std::size_t any_width) {
  return with_width(any_width, [&](auto width) -> Kernels::Write {
    switch (shape) {
      case Shape::line:
        return writer_to<Build, Shape::line, AmountMotion, width>(output);
      case Shape::jump:
        return writer_to<Build, Shape::jump, JumpMotion, width>(output);
      case Shape::bezier:
        return writer_to<Build, Shape::bezier, PathMotion, width>(output);
      case Shape::spline:
        return writer_to<Build, Shape::spline, PathMotion, width>(output);
      case Shape::punch:
        return writer_to<Build, Shape::punch, AmountMotion, width>(output);
      case Shape::shake:
        return writer_to<Build, Shape::shake, AmountMotion, width>(output);
      case Shape::slerp:
        return Build<write_rows<Shape::slerp, SlerpMotion, ReplaceOutput, 4>>::run;
      case Shape::whole_number:
        break;
    }
    return nullptr;
  });
}

template <template <auto> class Build, class T, std::size_t... eases>
constexpr ProgressKernels<T> make_progress_kernels(std::index_sequence<eases...> /*all*/) {
  return {Build<plain_progress<T>>::run,
          Build<scaled_progress<T>>::run,
          {Build<apply_ease<static_cast<Ease>(eases), T>>::run...},
          Build<apply_family<T>>::run};
}

template <template <auto> class Build, VectorPath path>
constexpr Kernels kernels = {
    path,
    make_progress_kernels<Build, float>(std::make_index_sequence<penner_count>()),
    make_progress_kernels<Build, double>(std::make_index_sequence<penner_count>()),
    writer_for<Build>,
    {Build<write_whole_numbers<ReplaceOutput>>::run, Build<write_whole_numbers<RideOutput>>::run}};

}  // namespace

const Kernels& kernels_for(VectorPath path) {
  if (path == VectorPath::scalar) return kernels<Baseline, VectorPath::scalar>;
#if KINECUE_HAS_AVX2
  if (path != VectorPath::baseline && __builtin_cpu_supports("avx2")) return kernels<Avx2, VectorPath::avx2>;
#endif
  return kernels<Baseline, VectorPath::baseline>;
}

}  // namespace detail

std::string_view to_string(VectorPath path) {
  constexpr std::array<std::string_view, 4> names = {"automatic", "scalar", "baseline", "avx2"};
  return names[static_cast<std::size_t>(path)];
}

}  // namespace kinecue
