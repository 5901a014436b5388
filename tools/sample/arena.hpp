// The ground and ledges, and how a body moves among them. This is the game's physics, and knows nothing of Kinecue.
#pragma once

#include <array>

#include <glm/ext/vector_float2.hpp>
#include <glm/ext/vector_float3.hpp>

namespace sample {

/// It holds a body that falls on it, and lets one jump up through it.
struct Ledge {
  float left;
  float right;
  float height;
};

inline constexpr float arena_half_width = 6.6F;
inline constexpr std::array<Ledge, 2> ledges{{{-5.6F, -3.4F, 1.6F}, {3.6F, 5.8F, 1.6F}}};

struct Body {
  /// Of its feet.
  glm::vec3 position{0};
  glm::vec2 velocity{0};
  bool grounded = true;
};

/// Speeds it towards `walk`, in units a second, and lets it fall.
void move_body(Body& body, float walk, float dt);

}  // namespace sample
