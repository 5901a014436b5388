// The values of properties and parameters.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <glm/ext/quaternion_float.hpp>
#include <glm/ext/vector_float2.hpp>
#include <glm/ext/vector_float3.hpp>
#include <glm/ext/vector_float4.hpp>

namespace kinecue {

/// What the members of Kinecue's structs are. These are `glm::vec3`, `glm::vec4` and `glm::quat`, unless the game has
/// glm align those; then they convert to and from them.
using PackedVec3 = glm::vec<3, float, glm::packed_highp>;
using PackedVec4 = glm::vec<4, float, glm::packed_highp>;
using PackedQuat = glm::qua<float, glm::packed_highp>;

static_assert(sizeof(PackedVec3) == 3 * sizeof(float) && alignof(PackedVec4) == alignof(float) &&
                  alignof(PackedQuat) == alignof(float),
              "Kinecue needs glm's packed types to have no padding");
static_assert(offsetof(PackedQuat, x) == 0,
              "Kinecue needs glm's quaternions stored as x, y, z, w: do not define GLM_FORCE_QUAT_DATA_WXYZ");

/// In C++ these are `float`, `std::int32_t`, `glm::vec2`, `glm::vec3`, `glm::vec4`, `glm::quat`, `glm::vec4` and
/// `bool`.
enum class PropertyType : std::uint8_t { float_, int_, vec2, vec3, vec4, quat, color, bool_ };

namespace detail {

template <class T>
concept Arithmetic = std::is_arithmetic_v<T>;

}  // namespace detail

/// One to four numbers, read as the data format reads them: one number fills every component of a vector, a shorter
/// list leaves the other components alone, and three numbers for a quat are Euler degrees. A bool is 0 or 1.
struct Value {
  std::array<double, 4> numbers{};
  /// How many of `numbers` count.
  std::uint8_t size = 1;

  constexpr Value() = default;
  /// `2`, `{0, 1.5}`, `{x, y, z}`.
  template <detail::Arithmetic First, detail::Arithmetic... Rest>
  constexpr Value(First first, Rest... rest)
      : numbers{static_cast<double>(first), static_cast<double>(rest)...}, size(1 + sizeof...(Rest)) {}
  Value(const glm::vec2& vector) : Value(vector.x, vector.y) {}
  Value(const glm::vec3& vector) : Value(vector.x, vector.y, vector.z) {}
  Value(const glm::vec4& vector) : Value(vector.x, vector.y, vector.z, vector.w) {}
  Value(const glm::quat& turn) : Value(turn.x, turn.y, turn.z, turn.w) {}
  /// The packed types, where glm's usual ones are aligned, and those of other precisions.
  template <glm::qualifier Qualifier>
  Value(const glm::vec<3, float, Qualifier>& vector) : Value(vector.x, vector.y, vector.z) {}
  template <glm::qualifier Qualifier>
  Value(const glm::vec<4, float, Qualifier>& vector) : Value(vector.x, vector.y, vector.z, vector.w) {}
  template <glm::qualifier Qualifier>
  Value(const glm::qua<float, Qualifier>& turn) : Value(turn.x, turn.y, turn.z, turn.w) {}

  friend constexpr bool operator==(const Value& left, const Value& right) = default;
};

}  // namespace kinecue
