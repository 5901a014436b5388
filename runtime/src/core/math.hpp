// Functions that give the same bits everywhere, because they use only +, -, *, / and the square root.
#pragma once

namespace kinecue::detail {

inline constexpr double pi = 3.14159265358979323846;

/// sin(2π · turns), exact at the quarters.
double sine_of_turns(double turns);
double cosine_of_turns(double turns);

/// The angle of the point (x, y) in radians, for y ≥ 0: from 0 to π.
double angle_of(double x, double y);

double power_of_two(double exponent);

/// As `std::pow`, for finite arguments. A whole exponent up to 64 is done by multiplying, and 0.5 by the square root.
double power(double base, double exponent);

}  // namespace kinecue::detail
