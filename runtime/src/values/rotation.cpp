#include "values/rotation.hpp"

#include <cmath>

#include "core/math.hpp"

namespace kinecue::detail {
namespace {

// Within rounding of a half turn, the sign is the user's choice of direction.
constexpr double half_turn_margin = 1e-6;

double axis_length(const Numbers& quat) {
  return square_root(quat[0] * quat[0] + quat[1] * quat[1] + quat[2] * quat[2]);
}

double dot(const Numbers& left, const Numbers& right) {
  return left[0] * right[0] + left[1] * right[1] + left[2] * right[2] + left[3] * right[3];
}

Numbers times(const Numbers& quat, double factor) {
  return {quat[0] * factor, quat[1] * factor, quat[2] * factor, quat[3] * factor};
}

Numbers about_axis(std::size_t axis, double degrees) {
  Numbers quat = {0, 0, 0, cosine_of_turns(degrees / 720)};
  quat[axis] = sine_of_turns(degrees / 720);
  return quat;
}

Numbers numbers_of(const Value& value) { return value.numbers; }

}  // namespace

Numbers multiply(const Numbers& left, const Numbers& right) {
  const auto [ax, ay, az, aw] = left;
  const auto [bx, by, bz, bw] = right;
  return {aw * bx + ax * bw + ay * bz - az * by, aw * by - ax * bz + ay * bw + az * bx,
          aw * bz + ax * by - ay * bx + az * bw, aw * bw - ax * bx - ay * by - az * bz};
}

Numbers normalised(const Numbers& quat) {
  const double square = dot(quat, quat);
  // A quat whose length is 1 to the precision of floats is left alone, so that a step ends on exactly the value
  // written.
  if (std::abs(square - 1) < 1e-6) return quat;
  return square > 0 ? times(quat, 1 / square_root(square)) : identity_quat;
}

Numbers quat_from_euler(double x_degrees, double y_degrees, double z_degrees) {
  return multiply(about_axis(2, z_degrees), multiply(about_axis(1, y_degrees), about_axis(0, x_degrees)));
}

Numbers nearer_sign(const Numbers& from, const Numbers& to) {
  return dot(from, to) < -half_turn_margin ? Numbers{0 - to[0], 0 - to[1], 0 - to[2], 0 - to[3]} : to;
}

Numbers arc_of(const Numbers& quat) {
  const Numbers near = nearer_sign(identity_quat, quat);
  const double length = axis_length(near);
  if (length == 0) return {};
  return times({near[0], near[1], near[2], 0}, angle_of(near[3], length) / (2 * pi * length));
}

Numbers quat_from_arc(const Numbers& arc) {
  const double turns = axis_length(arc);
  if (turns == 0) return identity_quat;
  Numbers quat = times(arc, sine_of_turns(turns) / turns);
  quat[3] = cosine_of_turns(turns);
  return quat;
}

Slerp slerp_between(const Numbers& from, const Numbers& to) {
  const Numbers arc = arc_of(multiply(inverse_of(from), to));
  const double turns = axis_length(arc);
  const Numbers across = turns == 0 ? Numbers{} : multiply(from, times(arc, 1 / turns));
  Slerp slerp{{}, {}, static_cast<float>(turns)};
  for (std::size_t component = 0; component < 4; ++component) {
    slerp.from[component] = static_cast<float>(from[component]);
    slerp.across[component] = static_cast<float>(across[component]);
  }
  return slerp;
}

Quat to_quat(const Numbers& quat) {
  Quat result{};
  result.x = static_cast<float>(quat[0]);
  result.y = static_cast<float>(quat[1]);
  result.z = static_cast<float>(quat[2]);
  result.w = static_cast<float>(quat[3]);
  return result;
}

Vec3 to_vec3(const Numbers& vector) {
  return {static_cast<float>(vector[0]), static_cast<float>(vector[1]), static_cast<float>(vector[2])};
}

Quat multiply(const Quat& left, const Quat& right) { return to_quat(multiply(numbers_of(left), numbers_of(right))); }

Quat inverse_of(const Quat& quat) { return to_quat(inverse_of(numbers_of(quat))); }

Vec3 rotate(const Quat& quat, const Vec3& vector) {
  const Numbers turn = numbers_of(quat);
  return to_vec3(multiply(multiply(turn, numbers_of(vector)), inverse_of(turn)));
}

Quat from_euler(const Vec3& degrees) { return to_quat(quat_from_euler(degrees.x, degrees.y, degrees.z)); }

}  // namespace kinecue::detail
