// Plain loops, which the compiler vectorises once for the baseline and once for AVX2. With no contraction and no
// reordering, every width rounds alike.
#include "values/kernels.hpp"

#include <cmath>
#include <cstddef>
#include <cstring>
#include <utility>

#if defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__))
#define KINECUE_HAS_AVX2 1
#else
#define KINECUE_HAS_AVX2 0
#endif

namespace kinecue {
namespace detail {
namespace {

KINECUE_INLINE void plain_progress(const void* timings, std::size_t count, Ticks now, float* __restrict progress) {
  const auto* starts = static_cast<const std::uint32_t*>(timings);
  const auto* durations = reinterpret_cast<const float*>(starts + block_rows);
  const auto clock = static_cast<std::uint32_t>(now);
  for (std::size_t row = 0; row < count; ++row) {
    progress[row] = progress_of(static_cast<float>(static_cast<std::int32_t>(clock - starts[row])), durations[row]);
  }
}

KINECUE_INLINE void scaled_progress(const void* timings, std::size_t count, Ticks now, float* __restrict progress) {
  const auto* rows = static_cast<const ScaledTiming*>(timings);
  const auto clock = static_cast<double>(now);
  for (std::size_t row = 0; row < count; ++row) {
    // `trunc`, in operations that every vector unit has.
    const double exact = rows[row].rate * (clock - rows[row].anchor);
    const double size = std::abs(exact);
    const double nearest = (size + 0x1p52) - 0x1p52;
    const double passed = std::copysign(nearest > size ? nearest - 1 : nearest, exact) + rows[row].offset;
    progress[row] = progress_of(static_cast<float>(passed), static_cast<float>(rows[row].duration));
  }
}

template <Ease ease>
KINECUE_INLINE void apply_ease(float* progress, std::size_t count) {
  for (std::size_t row = 0; row < count; ++row) progress[row] = penner<ease>(progress[row]);
}

/// Stores `from + delta · eased` in each of the places.
template <template <std::size_t> class Shape, std::size_t width, class... Places>
KINECUE_INLINE void write_line(const Shape<width>& line, float eased, Places... places) {
#if defined(__GNUC__)
  // Compilers do three floats as two and one. Here they are one vector, whose spare lane holds more of the row.
  if constexpr (width == 3) {
    using Lanes [[gnu::vector_size(16)]] = float;
    const auto* bytes = reinterpret_cast<const std::byte*>(&line);
    Lanes head;
    Lanes tail;
    std::memcpy(&head, bytes + offsetof(Shape<3>, from), sizeof head);
    std::memcpy(&tail, bytes + offsetof(Shape<3>, delta) - sizeof(float), sizeof tail);
    const Lanes value = head + Lanes{tail[1], tail[2], tail[3], tail[0]} * eased;
    ((std::memcpy(places, &value, 2 * sizeof(float)), places[2] = value[2]), ...);
    return;
  }
#endif
  std::array<float, width> value{};
  for (std::size_t at = 0; at < width; ++at) value[at] = line.from[at] + line.delta[at] * eased;
  for (float* place : {places...}) {
    for (std::size_t at = 0; at < width; ++at) place[at] = value[at];
  }
}

template <std::size_t width>
KINECUE_INLINE void write_lines(void* block, std::size_t count, const float* eased, Ahead ahead) {
  const auto* rows = static_cast<const LineRow<width>*>(block);
  std::size_t row = 0;
  for (; row + 4 <= count; row += 4) {
    for (std::size_t part = 0; part < 4; ++part) {
      ahead.ask(row + part);
      write_line(rows[row + part], eased[row + part], rows[row + part].out);
    }
  }
  for (; row < count; ++row) write_line(rows[row], eased[row], rows[row].out);
}

template <std::size_t width>
KINECUE_INLINE void write_offsets(void* block, std::size_t count, const float* eased, Ahead ahead) {
  auto* rows = static_cast<OffsetRow<width>*>(block);
  for (std::size_t row = 0; row < count; ++row) {
    ahead.ask(row);
    OffsetRow<width>& line = rows[row];
    if (std::memcmp(line.out, line.last.data(), sizeof line.last) != 0) [[unlikely]] {
      for (std::size_t at = 0; at < width; ++at) line.from[at] += line.out[at] - line.last[at];
    }
    write_line(line, eased[row], line.last.data(), line.out);
  }
}

KINECUE_INLINE void write_turns(void* block, std::size_t count, const float* eased, Ahead ahead) {
  const auto* rows = static_cast<const TurnRow*>(block);
  std::array<float, block_rows> cosines;
  std::array<float, block_rows> sines;
  for (std::size_t row = 0; row < count; ++row) sines[row] = rows[row].slerp.turns * eased[row];
  for (std::size_t row = 0; row < count; ++row) {
    cosines[row] = sines[row] == 0 ? 1 : cosine_of_turns(sines[row]);
    sines[row] = sine_of_turns(sines[row]);
  }
  for (std::size_t row = 0; row < count; ++row) {
    ahead.ask(row);
    const std::array<float, 4> quat = along(rows[row].slerp, cosines[row], sines[row]);
    std::memcpy(rows[row].out, quat.data(), sizeof quat);
  }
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

template <template <auto> class Build, std::size_t... eases>
constexpr Kernels make_kernels(VectorPath path, std::index_sequence<eases...> /*all*/) {
  return {path,
          {Build<plain_progress>::run, Build<scaled_progress>::run},
          {Build<apply_ease<static_cast<Ease>(eases)>>::run...},
          {Build<write_lines<1>>::run, Build<write_lines<2>>::run, Build<write_lines<3>>::run,
           Build<write_lines<4>>::run, Build<write_offsets<1>>::run, Build<write_offsets<2>>::run,
           Build<write_offsets<3>>::run, Build<write_offsets<4>>::run, Build<write_turns>::run}};
}

template <template <auto> class Build, VectorPath path>
constexpr Kernels kernels = make_kernels<Build>(path, std::make_index_sequence<penner_count>());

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
