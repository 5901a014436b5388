#include "canvas.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace sample {
namespace {

float unit(float value) { return value > 0 ? std::min(value, 1.0F) : 0; }

/// How much of a pixel a shape covers, given how far outside the shape its centre is.
float coverage(float distance) { return unit(0.5F - distance); }

/// Changes each channel of a pixel to `channel * keep + color * add`.
void mix_into(std::uint32_t& pixel, float keep, Color color, float add) {
  const auto channel = [&](int shift, float value) {
    const float mixed = static_cast<float>(pixel >> shift & 255) * keep + unit(value) * add * 255 + 0.5F;
    return static_cast<std::uint32_t>(std::min(mixed, 255.0F)) << shift;
  };
  pixel = channel(16, color.r) | channel(8, color.g) | channel(0, color.b);
}

void paint(std::uint32_t& pixel, Color color, float covered) {
  const float alpha = unit(color.a * covered);
  if (alpha > 0) mix_into(pixel, 1 - alpha, color, alpha);
}

/// Where the point of a segment that is nearest to `point` lies along it, in 0..1.
float nearest_along(Segment segment, Point point) {
  const Point run = segment.to - segment.from;
  return unit(glm::dot(point - segment.from, run) / std::max(glm::dot(run, run), 1e-6F));
}

float distance_to(Segment segment, Point point) {
  return glm::distance(point, glm::mix(segment.from, segment.to, nearest_along(segment, point)));
}

float cross(Point left, Point right) { return left.x * right.y - left.y * right.x; }

/// Rounds down into 0..limit. Data can put a shape anywhere, so this is done before converting.
int clamped(float value, int limit) {
  return value > 0 ? static_cast<int>(std::min(value, static_cast<float>(limit))) : 0;
}

}  // namespace

Point polar(float angle, float length) { return Point(std::cos(angle), -std::sin(angle)) * length; }

float scatter(int seed, int index) {
  std::uint32_t bits = static_cast<std::uint32_t>(seed) * 0x9e3779b9U + static_cast<std::uint32_t>(index) * 0x85ebca6bU;
  bits = (bits ^ bits >> 16) * 0x7feb352dU;
  bits = (bits ^ bits >> 15) * 0x846ca68bU;
  return static_cast<float>(bits >> 8) / (1 << 24);
}

Canvas::Canvas(int width, int height)
    : width_(width), height_(height), pixels_(static_cast<std::size_t>(width) * height) {}

template <class Visit>
void Canvas::for_each_pixel(Point low, Point high, Visit visit) {
  const int left = clamped(low.x - 1, width_);
  const int right = clamped(high.x + 2, width_);
  const int bottom = clamped(high.y + 2, height_);
  for (int y = clamped(low.y - 1, height_); y < bottom; ++y) {
    for (int x = left; x < right; ++x) visit(pixels_[y * width_ + x], Point(x, y) + 0.5F);
  }
}

void Canvas::copy(const Canvas& source, Point corner) {
  const int left = clamped(corner.x + 0.5F, source.width_ - width_);
  const int top = clamped(corner.y + 0.5F, source.height_ - height_);
  for (int y = 0; y < height_; ++y) {
    std::copy_n(&source.pixels_[(top + y) * source.width_ + left], width_, &pixels_[y * width_]);
  }
}

void Canvas::blend(int x, int y, Color color) {
  if (x >= 0 && x < width_ && y >= 0 && y < height_) paint(pixels_[y * width_ + x], color, 1);
}

void Canvas::wash(Color color) {
  if (color.a <= 0) return;
  for (std::uint32_t& pixel : pixels_) paint(pixel, color, 1);
}

void Canvas::box(Point center, Point half_size, float rounding, Color top, Color bottom, float angle) {
  half_size = glm::abs(half_size);
  if (half_size.x * half_size.y < 0.01F) return;
  rounding = std::min({std::abs(rounding), half_size.x, half_size.y});
  const Point across = polar(angle, 1);
  const Point down(-across.y, across.x);
  const Point reach = glm::abs(across) * half_size.x + glm::abs(down) * half_size.y;
  for_each_pixel(center - reach, center + reach, [&](std::uint32_t& pixel, Point point) {
    const Point local(glm::dot(point - center, across), glm::dot(point - center, down));
    const Point beyond = glm::abs(local) - half_size + rounding;
    const float distance =
        glm::length(glm::max(beyond, 0.0F)) + std::min(std::max(beyond.x, beyond.y), 0.0F) - rounding;
    paint(pixel, glm::mix(top, bottom, unit(0.5F + 0.5F * local.y / half_size.y)), coverage(distance));
  });
}

void Canvas::ring(Point center, Point radii, float width, Color color) {
  if (radii.x < 1 || radii.y < 1) return;
  for_each_pixel(center - radii - width, center + radii + width, [&](std::uint32_t& pixel, Point point) {
    const Point local = (point - center) / radii;
    const float out = glm::length(local);
    if (out < 0.01F) return;
    const float distance = (out - 1) * out / glm::length(local / radii);
    paint(pixel, color, coverage(std::abs(distance) - width / 2));
  });
}

void Canvas::triangle(Point a, Point b, Point c, Color color) {
  const float area = cross(b - a, c - a);
  if (std::abs(area) < 0.01F) return;
  if (area < 0) std::swap(b, c);
  const Point ab = glm::normalize(b - a);
  const Point bc = glm::normalize(c - b);
  const Point ca = glm::normalize(a - c);
  for_each_pixel(glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c)), [&](std::uint32_t& pixel, Point point) {
    paint(pixel, color, coverage(std::max({cross(point - a, ab), cross(point - b, bc), cross(point - c, ca)})));
  });
}

void Canvas::lines(const std::vector<Segment>& segments, float width, Color color) {
  Point low(width_, height_);
  Point high(0);
  for (const Segment& segment : segments) {
    low = glm::min(low, glm::min(segment.from, segment.to));
    high = glm::max(high, glm::max(segment.from, segment.to));
  }
  for_each_pixel(low - width / 2, high + width / 2, [&](std::uint32_t& pixel, Point point) {
    float distance = width + 1;
    for (const Segment& segment : segments) distance = std::min(distance, distance_to(segment, point));
    paint(pixel, color, coverage(distance - width / 2));
  });
}

void Canvas::spike(Point base, Point tip, float width, Color color) {
  for_each_pixel(glm::min(base, tip) - width, glm::max(base, tip) + width, [&](std::uint32_t& pixel, Point point) {
    const float radius = width / 2 * (1 - nearest_along({base, tip}, point));
    paint(pixel, color, coverage(distance_to({base, tip}, point) - radius) * unit(radius * 2 + 0.2F));
  });
}

void Canvas::crescent(Point center, float radius, float width, float from, float to, Color color) {
  if (std::abs(to - from) < 0.01F) return;
  const Point middle = polar((from + to) / 2, 1);
  for_each_pixel(center - radius, center + radius, [&](std::uint32_t& pixel, Point point) {
    const Point local = point - center;
    const float depth = radius - glm::length(local);
    if (depth < -1 || depth > width + 1) return;
    const float along = 0.5F + std::atan2(cross(local, middle), glm::dot(local, middle)) / (to - from);
    if (along <= 0 || along >= 1) return;
    const float thickness = width * std::sin(pi * along * along);
    const float inward_fade = 1 - 0.85F * unit(depth / std::max(thickness, 1.0F));
    paint(pixel, color, coverage(std::max(-depth, depth - thickness)) * unit(along * 2) * inward_fade);
  });
}

void Canvas::glow(Point center, Point radii, Color color) {
  if (radii.x < 1 || radii.y < 1 || color.a <= 0) return;
  for_each_pixel(center - radii, center + radii, [&](std::uint32_t& pixel, Point point) {
    const Point local = (point - center) / radii;
    const float light = 1 - glm::dot(local, local);
    if (light > 0) mix_into(pixel, 1, color, unit(color.a) * light * light * light * light);
  });
}

}  // namespace sample
