// The library's own vectors and quaternion, which stand in for glm's everywhere behind the public headers.
//
// glm's macros change how its types are passed and returned, but not what its functions are called. So a linker may
// hand the library a game's copy of `operator+` or of `std::optional<glm::vec3>::value_or`, which expects another
// calling convention. No game has a copy of anything that uses the types below.
#pragma once

#include "kinecue/value.hpp"

namespace kinecue::detail {

struct Vec3 {
  float x, y, z;

  Vec3() = default;
  constexpr explicit Vec3(float all) : x(all), y(all), z(all) {}
  constexpr Vec3(Arithmetic auto first, Arithmetic auto second, Arithmetic auto third)
      : x(static_cast<float>(first)), y(static_cast<float>(second)), z(static_cast<float>(third)) {}
  Vec3(const PackedVec3& vector) : x(vector.x), y(vector.y), z(vector.z) {}

  operator PackedVec3() const { return {x, y, z}; }
  constexpr operator Value() const { return {x, y, z}; }

  constexpr float& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
  constexpr float operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }

  friend constexpr bool operator==(const Vec3& left, const Vec3& right) = default;
  friend constexpr Vec3 operator+(Vec3 left, Vec3 right) {
    return {left.x + right.x, left.y + right.y, left.z + right.z};
  }
  friend constexpr Vec3 operator-(Vec3 left, Vec3 right) {
    return {left.x - right.x, left.y - right.y, left.z - right.z};
  }
  friend constexpr Vec3 operator*(Vec3 left, Vec3 right) {
    return {left.x * right.x, left.y * right.y, left.z * right.z};
  }
};

struct Vec4 {
  float x, y, z, w;

  Vec4() = default;
  constexpr Vec4(Arithmetic auto first, Arithmetic auto second, Arithmetic auto third, Arithmetic auto fourth)
      : x(static_cast<float>(first)),
        y(static_cast<float>(second)),
        z(static_cast<float>(third)),
        w(static_cast<float>(fourth)) {}

  operator PackedVec4() const { return {x, y, z, w}; }

  friend constexpr bool operator==(const Vec4& left, const Vec4& right) = default;
};

/// No turn, unless it is given one.
struct Quat {
  float x = 0, y = 0, z = 0, w = 1;

  Quat() = default;
  Quat(const PackedQuat& turn) : x(turn.x), y(turn.y), z(turn.z), w(turn.w) {}

  operator PackedQuat() const { return {w, PackedVec3(x, y, z)}; }
  constexpr operator Value() const { return {x, y, z, w}; }

  friend constexpr bool operator==(const Quat& left, const Quat& right) = default;
};

}  // namespace kinecue::detail
