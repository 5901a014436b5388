#include "core/math.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace kinecue::detail {
namespace {

constexpr double ln_2 = 0.69314718055994530942;

// x + s·x³/3 + x⁵/5 + s·x⁷/7 ...: the arctangent for s = -1, the inverse hyperbolic tangent for s = 1. For |x| < 0.2.
double odd_series(double x, double sign) {
  double sum = 0;
  for (int divisor = 23; divisor >= 1; divisor -= 2) sum = 1.0 / divisor + sign * x * x * sum;
  return x * sum;
}

double logarithm_of_two(double number) {
  int exponent = 0;
  double fraction = std::frexp(number, &exponent);
  if (fraction < 0.70710678118654752) {
    fraction *= 2;
    --exponent;
  }
  return exponent + 2 * odd_series((fraction - 1) / (fraction + 1), 1) / ln_2;
}

double whole_power(double base, int exponent) {
  double result = 1;
  for (; exponent > 0; exponent /= 2, base *= base) {
    if (exponent % 2 == 1) result *= base;
  }
  return result;
}

}  // namespace

double sine_of_turns(double turns) {
  double part = turns - std::floor(turns + 0.5);
  if (std::abs(part) > 0.25) part = std::copysign(0.5, part) - part;
  if (std::abs(part) == 0.25) return 4 * part;
  const double x = 2 * pi * part;
  double sum = 1;
  for (int order = 21; order >= 3; order -= 2) sum = 1 - sum * (x * x * (1.0 / (order * (order - 1))));
  return x * sum;
}

double cosine_of_turns(double turns) { return sine_of_turns(0.25 - std::abs(turns)); }

double angle_of(double x, double y) {
  if (y == 0) return x < 0 ? pi : 0;
  if (x < 0) return pi - angle_of(-x, y);
  // Halving the angle three times brings it within reach of the series.
  for (int halving = 0; halving < 3; ++halving) x += square_root(x * x + y * y);
  return 8 * odd_series(y / x, -1);
}

double power_of_two(double exponent) {
  if (std::isnan(exponent)) return exponent;
  exponent = std::clamp(exponent, -1100.0, 1100.0);
  const double whole = std::floor(exponent + 0.5);
  const double x = (exponent - whole) * ln_2;
  double sum = 1;
  for (int order = 14; order >= 1; --order) sum = 1 + sum * (x * (1.0 / order));
  return std::ldexp(sum, static_cast<int>(whole));
}

double power(double base, double exponent) {
  const bool whole = exponent == std::floor(exponent);
  if (whole && std::abs(exponent) <= 64) {
    const double product = whole_power(base, static_cast<int>(std::abs(exponent)));
    return exponent < 0 ? 1 / product : product;
  }
  if (base == 0) return exponent > 0 ? 0 : std::numeric_limits<double>::infinity();
  if (base < 0 && !whole) return std::numeric_limits<double>::quiet_NaN();
  if (exponent == 0.5) return square_root(base);
  const double size = power_of_two(exponent * logarithm_of_two(std::abs(base)));
  return base < 0 && std::fmod(exponent, 2) != 0 ? -size : size;
}

}  // namespace kinecue::detail
