// A picture in memory, and antialiased shapes to draw on it. It needs no GPU, so a test sees what a player sees.
#pragma once

#include <cstdint>
#include <vector>

#include <glm/ext/vector_float2.hpp>
#include <glm/ext/vector_float4.hpp>

namespace sample {

/// In pixels, y downward.
using Point = glm::vec2;
/// Red, green, blue and alpha, in 0..1.
using Color = glm::vec4;

inline constexpr float pi = 3.14159265F;

inline Color rgb(std::uint32_t hex, float alpha = 1) {
  return {static_cast<float>(hex >> 16) / 255, static_cast<float>(hex >> 8 & 255) / 255,
          static_cast<float>(hex & 255) / 255, alpha};
}

inline Color faded(Color color, float share) { return {color.r, color.g, color.b, color.a * share}; }

/// `length` pixels at `angle` radians, anticlockwise from the right as it looks on screen.
Point polar(float angle, float length);

/// A fixed number in 0..1 for each pair of integers, to scatter things the same way on every frame.
float scatter(int seed, int index);

struct Segment {
  Point from;
  Point to;
};

class Canvas {
 public:
  Canvas(int width, int height);

  int width() const { return width_; }
  int height() const { return height_; }
  /// Row by row, as 0x00RRGGBB.
  const std::vector<std::uint32_t>& pixels() const { return pixels_; }

  /// Covers all of this canvas with the part of a larger one that starts at `corner`.
  void copy(const Canvas& source, Point corner);
  void blend(int x, int y, Color color);
  void wash(Color color);

  /// A rounded box that shades from `top` to `bottom`, turned anticlockwise by `angle` radians.
  void box(Point center, Point half_size, float rounding, Color top, Color bottom, float angle = 0);
  void box(Point center, Point half_size, float rounding, Color color) {
    box(center, half_size, rounding, color, color);
  }
  void disc(Point center, float radius, Color color) { box(center, Point(radius), radius, color); }
  void ring(Point center, Point radii, float width, Color color);
  void triangle(Point a, Point b, Point c, Color color);
  void lines(const std::vector<Segment>& segments, float width, Color color);
  /// A line that narrows from `width` to a point.
  void spike(Point base, Point tip, float width, Color color);
  /// The trail of a blade between two angles: faint and thin at `from`, thick towards `to`.
  void crescent(Point center, float radius, float width, float from, float to, Color color);
  /// Adds light that falls off to nothing at `radii`.
  void glow(Point center, Point radii, Color color);

 private:
  template <class Visit>
  void for_each_pixel(Point low, Point high, Visit visit);

  int width_;
  int height_;
  std::vector<std::uint32_t> pixels_;
};

}  // namespace sample
