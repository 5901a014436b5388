#include "scenery.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <glm/common.hpp>

namespace sample {
namespace {

constexpr int margin = 48;
constexpr int width = screen_width + 2 * margin;
constexpr int height = screen_height + 2 * margin;
constexpr float ground = ground_row + margin;

void paint_sky(Canvas& canvas) {
  const std::array stops{rgb(0x0d0b2b), rgb(0x1d1650), rgb(0x4b2272), rgb(0xb0407c), rgb(0xff9a6b), rgb(0xffc98a)};
  for (int y = 0; y < height; ++y) {
    const float along = std::min(static_cast<float>(y) / (ground - 40), 0.999F) * (stops.size() - 1);
    const auto stop = static_cast<std::size_t>(along);
    const Color color = glm::mix(stops[stop], stops[stop + 1], glm::fract(along));
    for (int x = 0; x < width; ++x) canvas.blend(x, y, color);
  }
  for (int star = 0; star < 170; ++star) {
    const float low = scatter(2, star);
    const Point at(scatter(1, star) * width, low * 340);
    canvas.disc(at, 0.6F + scatter(3, star), rgb(0xffffff, (1 - low) * scatter(4, star)));
  }
  const Point sun(width * 0.4F, 352);
  canvas.glow(sun, {460, 380}, rgb(0xff7a59, 0.4F));
  canvas.box(sun, Point(104), 104, rgb(0xfff1c9), rgb(0xff9d7a));
}

struct Ridge {
  int seed;
  /// The row of its valleys, and the height of its peaks above that.
  float base;
  float peaks;
  /// Pixels from one peak to the next.
  float spacing;
  Color top;
  Color haze;

  float row_at(float x) const {
    float row = base;
    for (int octave = 0; octave < 3; ++octave) {
      const float along = x / spacing * static_cast<float>(1 << (2 * octave));
      const int knot = static_cast<int>(along);
      const float rise = glm::mix(scatter(seed + octave, knot), scatter(seed + octave, knot + 1), glm::fract(along));
      row -= rise * peaks / static_cast<float>(1 << (2 * octave));
    }
    return row;
  }
};

void paint_ridge(Canvas& canvas, const Ridge& ridge) {
  const float summit = ridge.base - ridge.peaks;
  for (int x = 0; x < width; ++x) {
    const float edge = ridge.row_at(static_cast<float>(x));
    for (int y = static_cast<int>(edge); y < static_cast<int>(ground); ++y) {
      const auto row = static_cast<float>(y);
      const Color color = glm::mix(ridge.top, ridge.haze, std::clamp((row - summit) / (ground - summit), 0.0F, 1.0F));
      canvas.blend(x, y, faded(color, row + 1 - edge));
    }
  }
}

void paint_pine(Canvas& canvas, Point foot, float size, Color color) {
  canvas.box(foot, {size * 0.025F, size * 0.2F}, 0, color);
  for (const float tier : {0.0F, 1.0F, 2.0F, 3.0F}) {
    const Point base = foot - Point(0, size * (0.12F + 0.18F * tier));
    const Point half(size * (0.22F - 0.04F * tier), 0);
    canvas.triangle(base - half, base + half, base - Point(0, size * 0.34F), color);
  }
}

void paint_land(Canvas& canvas) {
  paint_ridge(canvas, {10, 520, 170, 170, rgb(0x6a3084), rgb(0xd9628a)});
  paint_ridge(canvas, {27, 560, 110, 210, rgb(0x3f2270), rgb(0x83397f)});
  const Ridge near{33, 590, 50, 300, rgb(0x261a57), rgb(0x35205f)};
  for (int tree = 0; tree < 60; ++tree) {
    const float x = scatter(5, tree) * width;
    paint_pine(canvas, {x, near.row_at(x) + 14}, 30 + 46 * scatter(6, tree), near.top);
  }
  paint_ridge(canvas, near);
  for (const float x : {40.0F, 122.0F, 1262.0F, 1340.0F}) {
    paint_pine(canvas, {x, ground}, 190 + 130 * scatter(7, static_cast<int>(x)), rgb(0x150f36));
  }

  const Point half(width, (height - ground) / 2);
  canvas.box({width / 2, ground + half.y}, half, 0, rgb(0x17113a), rgb(0x090720));
  for (int blade = 0; blade < 150; ++blade) {
    const Point root(scatter(8, blade) * width, ground);
    canvas.spike(root, root + polar(1.2F + 0.8F * scatter(9, blade), 6 + 12 * scatter(10, blade)), 3, rgb(0x17113a));
  }
  canvas.box({width / 2, ground + 1}, {width, 1.2F}, 0, rgb(0xff8fa3, 0.5F));
  canvas.glow({width * 0.4F, ground + 2}, {700, 34}, rgb(0xff6a88, 0.16F));
}

}  // namespace

Scenery::Scenery() : picture_(width, height) {
  paint_sky(picture_);
  paint_land(picture_);
}

void Scenery::draw(Canvas& canvas, const View& view, float time) const {
  canvas.copy(picture_, Point(margin) + View().project({}) - view.project({}));
  for (int firefly = 0; firefly < 22; ++firefly) {
    const float phase = time * (0.3F + 0.4F * scatter(11, firefly)) + 40 * scatter(12, firefly);
    const Point at = view.project({14 * scatter(13, firefly) - 7 + 0.5F * std::sin(phase),
                                   0.4F + 2.4F * scatter(14, firefly) + 0.25F * std::sin(phase * 1.7F), 0});
    const Color light = rgb(0xffe29a, 0.5F + 0.45F * std::sin(phase * 3));
    canvas.glow(at, Point(13), faded(light, 0.4F));
    canvas.disc(at, 1.4F, light);
  }
}

}  // namespace sample
