// The eases that take arguments. Each works in place on an array of progress values; the scalar `sample` passes an
// array of one.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "core/math.hpp"
#include "values/curve.hpp"
#include "values/penner.hpp"

namespace kinecue::detail {

/// The most values that these take at once, and so the number of samplers in a block.
inline constexpr std::size_t block_size = 64;

/// One coordinate of a CSS curve, which has these two control values.
KINECUE_INLINE double cubic(double first, double second, double t) {
  return (((1 + 3 * (first - second)) * t + 3 * (second - 2 * first)) * t + 3 * first) * t;
}

/// Solves for x by halving, and ends with Newton's method. Each round goes over the whole array, so that it vectorises.
template <class T>
KINECUE_INLINE void apply_cubic_bezier(const std::array<double, 4>& points, T* progress, std::size_t count) {
  const auto [x1, y1, x2, y2] = points;
  std::array<double, block_size> wanted;
  std::array<double, block_size> low;
  for (std::size_t at = 0; at < count; ++at) wanted[at] = progress[at], low[at] = 0;
  double width = 1;
  for (int round = 0; round < (sizeof(T) == sizeof(float) ? 14 : 30); ++round) {
    width /= 2;
    for (std::size_t at = 0; at < count; ++at) {
      low[at] += cubic(x1, x2, low[at] + width) <= wanted[at] ? width : 0;
    }
  }
  for (std::size_t at = 0; at < count; ++at) {
    const double start = low[at];
    const double slope = 3 * (((1 + 3 * (x1 - x2)) * start + 2 * (x2 - 2 * x1)) * start + x1);
    const double step = (wanted[at] - cubic(x1, x2, start)) / slope;
    const double value = cubic(y1, y2, start + (step > 0 ? (step < width ? step : width) : 0));
    progress[at] = wanted[at] >= 1 ? T(1) : static_cast<T>(value);
  }
}

/// Makes a family's `_in`, `_out` or `_in_out` ease from its `_in` curve.
template <class T, class In>
KINECUE_INLINE void apply_sided(EaseSide side, T* progress, std::size_t count, const In& in) {
  const bool is_halved = side == EaseSide::in_out;
  const T mirrored_from = side == EaseSide::in ? T(2) : (is_halved ? T(0.5) : T(0));
  const T size = is_halved ? T(0.5) : T(1);
  const T pace = 1 / size;
  for (std::size_t at = 0; at < count; ++at) {
    const T u = progress[at];
    const T x = (u < mirrored_from ? u : 1 - u) * pace;
    const T curve = in(x);
    const T value = (x <= 0 ? T(0) : (x >= 1 ? T(1) : curve)) * size;
    progress[at] = u < mirrored_from ? value : 1 - value;
  }
}

/// The unit step response of a spring, which decays as e^(-9u). `numbers` come from `spring_numbers`.
template <class T>
KINECUE_INLINE T step_response(const std::array<T, 3>& numbers, T u) {
  const auto [turns, sine_share, slope] = numbers;
  const T swing = cosine_of_turns(turns * u) + sine_share * sine_of_turns(turns * u) + slope * u;
  return 1 - power_of_two(u * T(-9 * 1.44269504088896340736)) * swing;
}

template <class T>
KINECUE_INLINE std::array<T, 3> spring_numbers(double damping) {
  if (damping >= 1) return {0, 0, 9};
  const double frequency = 9 / damping * square_root(1 - damping * damping);
  return {static_cast<T>(frequency / (2 * pi)), static_cast<T>(9 / frequency), 0};
}

double through_points(std::span<const double> points, double u);

/// For a curve whose kind is `family`, and progresses in 0..1.
template <class T>
KINECUE_INLINE void apply_family(const Curve& curve, T* progress, std::size_t count) {
  const auto first = static_cast<T>(curve.numbers[0]);
  const auto second = static_cast<T>(curve.numbers[1]);
  const auto third = static_cast<T>(curve.numbers[2]);
  switch (curve.family) {
    case EaseFamily::power:
      return apply_sided(curve.side, progress, count,
                         [&](T u) { return static_cast<T>(power(double{u}, curve.numbers[0])); });
    case EaseFamily::back:
      return apply_sided(curve.side, progress, count, [=](T u) KINECUE_INLINE_LAMBDA { return back_in(u, first); });
    case EaseFamily::elastic:
      return apply_sided(curve.side, progress, count, [=](T u) KINECUE_INLINE_LAMBDA {
        return -first * power_of_two(10 * u - 10) * sine_of_turns((1 - u) / second - third);
      });
    case EaseFamily::cubic_bezier:
      return apply_cubic_bezier(curve.numbers, progress, count);
    case EaseFamily::steps:
      // Progress is a float: one that was rounded down from the edge of a step belongs to that step.
      for (std::size_t at = 0; at < count; ++at) {
        const double steps = curve.numbers[0];
        progress[at] = static_cast<T>(std::min(1.0, std::floor(steps * progress[at] * (1 + 0x1p-24)) / steps));
      }
      return;
    case EaseFamily::points:
      for (std::size_t at = 0; at < count; ++at) {
        progress[at] = static_cast<T>(through_points(curve.points, progress[at]));
      }
      return;
    case EaseFamily::spring: {
      const std::array<T, 3> numbers = spring_numbers<T>(curve.numbers[0]);
      for (std::size_t at = 0; at < count; ++at) {
        const T u = progress[at];
        const T value = step_response(numbers, u) + u * second;
        progress[at] = u <= 0 ? T(0) : (u >= 1 ? T(1) : value);
      }
      return;
    }
  }
}

}  // namespace kinecue::detail
