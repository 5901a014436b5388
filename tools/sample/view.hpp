// Where the game's world lies on the screen.
#pragma once

#include <glm/ext/vector_float3.hpp>

#include "canvas.hpp"

namespace sample {

inline constexpr int screen_width = 1280;
inline constexpr int screen_height = 720;
/// The row of the screen at which y is 0.
inline constexpr float ground_row = 590;
inline constexpr float pixels_per_unit = 88;

/// The world has y upward and x = 0 in the middle. A unit is about the hero's height.
struct View {
  glm::vec3 camera{0};

  Point project(glm::vec3 position) const {
    const glm::vec3 seen = (position - camera) * pixels_per_unit;
    return {screen_width / 2.0F + seen.x, ground_row - seen.y};
  }
};

}  // namespace sample
