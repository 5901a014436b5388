// Functions that give the same bits everywhere, because they use only +, -, *, / and the square root.
#pragma once

#include <cmath>

#if defined(__MINGW32__) && defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace kinecue::detail {

inline constexpr double pi = 3.14159265358979323846;

/// Use this and not `std::sqrt`: MinGW's rounds twice, first to 80 bits. That does only a double harm.
inline float square_root(float number) { return std::sqrt(number); }
inline double square_root(double number) {
#if defined(__MINGW32__) && defined(__SSE2__)
  return _mm_cvtsd_f64(_mm_sqrt_pd(_mm_set_sd(number)));
#else
  return std::sqrt(number);
#endif
}

/// As `std::round`, but MinGW's takes the last number below 0.5 for a half.
inline double nearest_whole(double number) {
  const double whole = std::trunc(number);
  return std::abs(number - whole) >= 0.5 ? whole + std::copysign(1.0, number) : whole;
}

/// sin(2π · turns), exact at the quarters.
double sine_of_turns(double turns);
double cosine_of_turns(double turns);

/// The angle of the point (x, y) in radians, for y ≥ 0: from 0 to π.
double angle_of(double x, double y);

double power_of_two(double exponent);

/// As `std::pow`, for finite arguments. A whole exponent up to 64 is done by multiplying, and 0.5 by the square root.
double power(double base, double exponent);

}  // namespace kinecue::detail
