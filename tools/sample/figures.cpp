#include "figures.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

namespace sample {
namespace {

/// Draws in a figure's own units: from its feet, x the way it faces and y upward.
class Pen {
 public:
  Pen(Canvas& canvas, Point feet, const kinecue::Targets& targets, const Actor& actor)
      : canvas_(canvas),
        feet_(feet),
        scale_(glm::vec2(targets.get<glm::vec3>(actor.target, "scale")) * pixels_per_unit),
        facing_(actor.facing),
        lean_(glm::radians(targets.get<float>(actor.target, "angle"))),
        tint_(faded(targets.get<glm::vec4>(actor.target, "color"), targets.get<float>(actor.target, "opacity"))),
        flash_(targets.get<float>(actor.target, "flash")) {}

  void box(glm::vec2 center, glm::vec2 half, float rounding, std::uint32_t top, std::uint32_t bottom, float tilt = 0) {
    canvas_.box(place(center), half * scale_, rounding * scale_.y, ink(top), ink(bottom), lean_ + tilt * facing_);
  }
  void oval(glm::vec2 center, glm::vec2 half, std::uint32_t color) { box(center, half, 1, color, color); }
  void line(glm::vec2 from, glm::vec2 to, float width, std::uint32_t color) {
    canvas_.lines({{place(from), place(to)}}, width * std::abs(scale_.y), ink(color));
  }
  void spike(glm::vec2 base, glm::vec2 tip, float width, std::uint32_t color) {
    canvas_.spike(place(base), place(tip), width * std::abs(scale_.y), ink(color));
  }
  void glow(glm::vec2 center, float radius, std::uint32_t color, float strength) {
    canvas_.glow(place(center), scale_ * radius, rgb(color, strength) * tint_);
  }

 private:
  Point place(glm::vec2 local) const {
    return feet_ + polar(lean_, local.x * facing_ * scale_.x) + polar(lean_ + pi / 2, local.y * scale_.y);
  }
  Color ink(std::uint32_t hex) const { return glm::mix(rgb(hex) * tint_, rgb(0xffffff, tint_.a), flash_); }

  Canvas& canvas_;
  Point feet_;
  glm::vec2 scale_;
  float facing_;
  float lean_;
  Color tint_;
  float flash_;
};

void draw_hero(Pen& pen, const Body& body, float sword_degrees, float time) {
  const float pace = std::min(std::abs(body.velocity.x) / 4, 1.0F);
  pen.glow({0, 0.55F}, 1.3F, 0x2fd6ff, 0.2F);

  glm::vec2 knot(-0.1F, 0.52F);
  for (const float link : {1.0F, 2.0F, 3.0F, 4.0F, 5.0F, 6.0F}) {
    const glm::vec2 next =
        knot + glm::vec2(-0.09F - 0.03F * pace, 0.035F * std::sin(time * 11 - link) + 0.03F * (pace - 0.7F));
    pen.line(knot, next, 0.15F - 0.016F * link, 0xffb938);
    knot = next;
  }
  for (const float side : {-1.0F, 1.0F}) {
    const float stride = body.grounded ? side * pace * std::sin(body.position.x * 4.5F) : side * 0.6F;
    pen.line({side * 0.08F, 0.25F}, {side * 0.1F + 0.17F * stride, 0.06F}, 0.13F, side < 0 ? 0x5b7fb8 : 0x9cc4ee);
  }
  pen.box({0, 0.37F}, {0.2F, 0.19F}, 0.12F, 0x3fd9ea, 0x2380d0);
  pen.spike({-0.05F, 1}, {-0.36F, 1.2F}, 0.17F, 0x3fd9ea);
  pen.box({0.02F, 0.78F}, {0.29F, 0.25F}, 0.2F, 0xffffff, 0xb9d6f7);
  pen.line({-0.15F, 0.53F}, {0.16F, 0.52F}, 0.11F, 0xffc94d);
  pen.box({0.1F, 0.77F}, {0.19F, 0.1F}, 0.09F, 0x141238, 0x23205a);
  for (const float x : {0.05F, 0.19F}) pen.oval({x, 0.77F}, {0.026F, 0.055F}, 0x7dfaff);

  const glm::vec2 hand(0.24F, 0.38F);
  const glm::vec2 blade(std::cos(glm::radians(sword_degrees)), std::sin(glm::radians(sword_degrees)));
  const glm::vec2 guard = glm::vec2(-blade.y, blade.x) * 0.09F;
  pen.glow(hand + blade * 0.5F, 0.6F, 0x55e6ff, 0.3F);
  pen.spike(hand + blade * 0.14F, hand + blade * 0.98F, 0.13F, 0xeaffff);
  pen.line(hand + blade * 0.09F - guard, hand + blade * 0.09F + guard, 0.06F, 0xffc94d);
  pen.oval(hand, glm::vec2(0.07F), 0xffffff);
}

void draw_eye(Pen& pen, glm::vec2 at, float size, float frown, std::uint32_t white, std::uint32_t dark) {
  pen.oval(at, glm::vec2(0.85F, 1) * size, white);
  pen.oval(at + glm::vec2(0.3F, -0.1F) * size, glm::vec2(0.4F, 0.55F) * size, dark);
  pen.line(at + glm::vec2(-1, 1 + frown) * size, at + glm::vec2(1, 1 - frown) * size, 0.5F * size, dark);
}

void draw_slime(Pen& pen) {
  pen.glow({0, 0.35F}, 1, 0xff5f7a, 0.2F);
  pen.box({0, 0.14F}, {0.47F, 0.14F}, 0.13F, 0xf04f78, 0xd63a72);
  pen.box({0, 0.37F}, {0.42F, 0.37F}, 0.36F, 0xffa184, 0xe23f72);
  pen.box({-0.19F, 0.58F}, {0.09F, 0.04F}, 1, 0xffdccb, 0xffdccb, 0.7F);
  draw_eye(pen, {0.01F, 0.39F}, 0.095F, 0.35F, 0xffffff, 0x4a1140);
  draw_eye(pen, {0.26F, 0.39F}, 0.085F, -0.35F, 0xffffff, 0x4a1140);
  pen.line({0.09F, 0.2F}, {0.21F, 0.2F}, 0.04F, 0x4a1140);
}

void draw_boss(Pen& pen, float time) {
  const float sway = 0.05F * std::sin(time * 3);
  for (const float side : {-1.0F, 1.0F}) {
    pen.box({side * 0.42F, 0.17F}, {0.26F, 0.17F}, 0.13F, 0x4b2a9c, 0x2e1a6b);
    pen.line({side * 0.5F, 1.75F}, {side * 0.82F, 2}, 0.25F, 0xf5dcc0);
    pen.spike({side * 0.82F, 2}, {side * 0.74F, 2.55F}, 0.25F, 0xfff0d9);
  }
  pen.box({0, 1.08F}, {0.88F, 0.88F}, 0.66F, 0xa070ff, 0x42249a);
  pen.box({-0.42F, 1.68F}, {0.17F, 0.06F}, 1, 0xcdb0ff, 0xcdb0ff, 0.6F);
  pen.box({0.2F, 0.78F}, {0.44F, 0.17F}, 0.15F, 0x1d0f45, 0x5a1450);
  for (const float x : {-0.08F, 0.11F, 0.3F, 0.48F}) pen.spike({x, 0.91F}, {x, 0.72F}, 0.11F, 0xfff0d9);
  draw_eye(pen, {-0.08F, 1.3F}, 0.17F, 0.45F, 0xffe066, 0x1d0f45);
  draw_eye(pen, {0.48F, 1.3F}, 0.15F, -0.45F, 0xffe066, 0x1d0f45);
  for (const float x : {-0.08F, 0.48F}) pen.glow({x, 1.28F}, 0.45F, 0xffb938, 0.4F);
  for (const float side : {-1.0F, 1.0F}) {
    pen.box({side * 1.02F, 0.66F + side * sway}, glm::vec2(0.25F), 0.18F, 0x8e5ff0, 0x4b2a9c, side * 0.3F);
  }
}

}  // namespace

void draw_figure(Canvas& canvas, const View& view, const kinecue::World& world, const Actor& actor, float time) {
  const glm::vec3 lift(0, world.targets().get<float>(actor.target, "lift"), 0);
  Pen pen(canvas, view.project(actor.body.position + lift), world.targets(), actor);
  switch (actor.kind) {
    case Kind::hero:
      draw_hero(pen, actor.body, world.targets().get<float>(actor.target, "sword"), time);
      break;
    case Kind::enemy:
      draw_slime(pen);
      break;
    case Kind::boss:
      draw_boss(pen, time);
      break;
  }
}

float figure_height(Kind kind) { return kind == Kind::hero ? 1.2F : kind == Kind::enemy ? 0.8F : 2.5F; }

}  // namespace sample
