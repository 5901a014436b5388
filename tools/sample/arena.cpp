#include "arena.hpp"

#include <algorithm>

namespace sample {
namespace {

constexpr float gravity = 28;
constexpr float acceleration = 36;

float floor_under(glm::vec3 feet) {
  float floor = 0;
  for (const Ledge& ledge : ledges) {
    if (feet.x >= ledge.left && feet.x <= ledge.right && feet.y >= ledge.height - 0.01F) floor = ledge.height;
  }
  return floor;
}

}  // namespace

void move_body(Body& body, float walk, float dt) {
  body.velocity.x += std::clamp(walk - body.velocity.x, -acceleration * dt, acceleration * dt);
  body.velocity.y -= gravity * dt;
  body.position.x = std::clamp(body.position.x + body.velocity.x * dt, -arena_half_width, arena_half_width);

  const float floor = floor_under(body.position);
  body.position.y = std::max(body.position.y + body.velocity.y * dt, floor);
  body.grounded = body.position.y == floor && body.velocity.y <= 0;
  if (body.grounded) body.velocity.y = 0;
}

}  // namespace sample
