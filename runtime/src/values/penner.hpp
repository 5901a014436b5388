// Penner's 31 eases, without branches or library calls, so that the same source serves the scalar and the vector code.
// They are all inline, because the AVX2 kernels can vectorise only what is inlined into them.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "core/inline.hpp"
#include "core/math.hpp"
#include "kinecue/ease.hpp"

namespace kinecue::detail {

inline constexpr std::size_t penner_count = 31;
constexpr bool is_penner(Ease ease) { return static_cast<std::size_t>(ease) < penner_count; }

// Adding this to a float rounds it to a whole number, which is then in the low bits of the sum.
inline constexpr float rounding_bias = 0x1.8p23F;

/// Taylor's series on the quarter turn.
KINECUE_INLINE float sine_of_turns(float turns) {
  const float part = turns - ((turns + rounding_bias) - rounding_bias);
  const float size = std::abs(part);
  const float x = std::copysign(size < 0.25F ? size : 0.5F - size, part);
  const float s = x * x;
  return x * (6.2831853F + s * (-41.341702F + s * (81.605249F + s * (-76.705860F + s * (42.058694F + s * -14.86F)))));
}

KINECUE_INLINE float cosine_of_turns(float turns) { return sine_of_turns(0.25F - std::abs(turns)); }

/// For exponents from -126 to 127.
KINECUE_INLINE float power_of_two(float exponent) {
  const float shifted = exponent + rounding_bias;
  const float x = exponent - (shifted - rounding_bias);
  const float fraction =
      1 +
      x * (0.69314718F + x * (0.24022651F + x * (0.055504109F + x * (0.0096181291F + x * (0.00134F + x * 0.000154F)))));
  return fraction * std::bit_cast<float>((std::bit_cast<std::uint32_t>(shifted) + 127U) << 23U);
}

template <class T>
KINECUE_INLINE T bounce_out(T u) {
  const T x = u * T(2.75);
  const T centre = x < 1 ? T(0) : (x < 2 ? T(1.5) : (x < T(2.5) ? T(2.25) : T(2.625)));
  const T floor = x < 1 ? T(0) : (x < 2 ? T(0.75) : (x < T(2.5) ? T(0.9375) : T(0.984375)));
  return (x - centre) * (x - centre) + floor;
}

template <class T>
KINECUE_INLINE T back_in(T u, T overshoot) {
  return u * u * (u + overshoot * (u - 1));
}

/// The curve of the ease `in`, which is an `_in` ease. With `is_half` it is to be half of an `_in_out`, for which
/// `back` and `elastic` have other constants.
template <Ease in, bool is_half, class T>
KINECUE_INLINE T ease_in(T u) {
  if constexpr (in == Ease::quad_in) return u * u;
  if constexpr (in == Ease::cubic_in) return u * u * u;
  if constexpr (in == Ease::quart_in) return (u * u) * (u * u);
  if constexpr (in == Ease::quint_in) return (u * u) * (u * u) * u;
  if constexpr (in == Ease::circ_in) return 1 - square_root(1 - u * u);
  if constexpr (in == Ease::back_in) return back_in(u, T(is_half ? 1.70158 * 1.525 : 1.70158));

  T value = 0;
  if constexpr (in == Ease::sine_in) value = 1 - cosine_of_turns(u / 4);
  if constexpr (in == Ease::expo_in) value = power_of_two(10 * u - 10);
  if constexpr (in == Ease::bounce_in) value = 1 - bounce_out(1 - u);
  if constexpr (in == Ease::elastic_in) {
    value = power_of_two(10 * u - 10) * cosine_of_turns((1 - u) * T(is_half ? 1 / 0.45 : 1 / 0.3));
  }
  return u <= 0 ? T(0) : (u >= 1 ? T(1) : value);
}

/// Exactly 0 at 0 and 1 at 1.
template <Ease ease, class T>
KINECUE_INLINE T penner(T u) {
  if constexpr (ease == Ease::linear) {
    return u;
  } else {
    constexpr int side = (static_cast<int>(ease) - 1) % 3;
    constexpr auto in = static_cast<Ease>(static_cast<int>(ease) - side);
    if constexpr (side == 0) return ease_in<in, false>(u);
    if constexpr (side == 1) return 1 - ease_in<in, false>(1 - u);
    const T half = ease_in<in, true>(u < T(0.5) ? 2 * u : 2 - 2 * u) / 2;
    return u < T(0.5) ? half : 1 - half;
  }
}

template <class T, std::size_t... eases>
constexpr auto penner_functions(std::index_sequence<eases...> /*all*/) {
  return std::array<T (*)(T), penner_count>{[](T u) { return penner<static_cast<Ease>(eases)>(u); }...};
}

template <class T>
T penner(Ease ease, T u) {
  static constexpr auto functions = penner_functions<T>(std::make_index_sequence<penner_count>());
  return functions[static_cast<std::size_t>(ease)](u);
}

}  // namespace kinecue::detail
