// Quaternion arithmetic with a fixed order of operations. glm's own differs between its versions.
#pragma once

#include <array>

#include "core/vectors.hpp"
#include "kinecue/arguments.hpp"

namespace kinecue::detail {

/// The components of a property. A quat is x, y, z, w.
using Numbers = std::array<double, 4>;

inline constexpr Numbers identity_quat = {0, 0, 0, 1};

Numbers multiply(const Numbers& left, const Numbers& right);
inline Numbers inverse_of(const Numbers& quat) { return {-quat[0], -quat[1], -quat[2], quat[3]}; }
/// The identity for a quat of no length.
Numbers normalised(const Numbers& quat);
/// About the fixed axes X, then Y, then Z.
Numbers quat_from_euler(double x_degrees, double y_degrees, double z_degrees);

/// The quat as an *arc*: its axis times half its angle, in turns. Unlike a quat, an arc can be scaled. It goes the
/// short way, and at exactly 180 degrees the way written.
Numbers arc_of(const Numbers& quat);
Numbers quat_from_arc(const Numbers& arc);

/// The great circle from one quat to another: `from · cos(2π · turns · u) + across · sin(2π · turns · u)`.
struct Slerp {
  std::array<float, 4> from;
  std::array<float, 4> across;
  float turns;
};

Slerp slerp_between(const Numbers& from, const Numbers& to);
/// `to` or its negative, whichever the short way from `from` arrives at.
Numbers nearer_sign(const Numbers& from, const Numbers& to);

Quat multiply(const Quat& left, const Quat& right);
Quat inverse_of(const Quat& quat);
Vec3 rotate(const Quat& quat, const Vec3& vector);
Quat from_euler(const Vec3& degrees);
Quat to_quat(const Numbers& quat);
Vec3 to_vec3(const Numbers& vector);

}  // namespace kinecue::detail
