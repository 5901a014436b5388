// The eases, against their formulas and across the vector paths.
#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <numbers>

#include "defs/ease.hpp"
#include "support/generated.hpp"
#include "support/world.hpp"

namespace kinecue::test {
namespace {

constexpr int penner_count = 31;

double bounce_out(double u) {
  const auto arc = [u](double centre, double floor) { return 7.5625 * std::pow(u - centre / 2.75, 2) + floor; };
  if (u < 1 / 2.75) return arc(0, 0);
  if (u < 2 / 2.75) return arc(1.5, 0.75);
  return u < 2.5 / 2.75 ? arc(2.25, 0.9375) : arc(2.625, 0.984375);
}

double formula_in(int family, bool is_half, double u) {
  const double overshoot = is_half ? 1.70158 * 1.525 : 1.70158;
  const double period = is_half ? 0.45 : 0.3;
  if (family < 4) return std::pow(u, family + 2);
  if (family == 4) return 1 - std::cos(u * std::numbers::pi / 2);
  if (family == 5) return std::exp2(10 * u - 10);
  if (family == 6) return 1 - std::sqrt(1 - u * u);
  if (family == 7) return (overshoot + 1) * u * u * u - overshoot * u * u;
  if (family == 8) return -std::exp2(10 * u - 10) * std::sin((u - 1 - period / 4) * 2 * std::numbers::pi / period);
  return 1 - bounce_out(1 - u);
}

double formula(int ease, double u) {
  const int family = (ease - 1) / 3;
  if (ease % 3 == 1) return formula_in(family, false, u);
  if (ease % 3 == 2) return 1 - formula_in(family, false, 1 - u);
  return u < 0.5 ? formula_in(family, true, 2 * u) / 2 : 1 - formula_in(family, true, 2 - 2 * u) / 2;
}

TEST(Eases, FollowPennersFormulas) {
  for (int ease = 1; ease < penner_count; ++ease) {
    for (int step = 1; step < 512; ++step) {
      const float u = static_cast<float>(step) / 512;
      ASSERT_NEAR(evaluate(static_cast<Ease>(ease), u), formula(ease, u), 2e-6) << ease << " at " << u;
    }
  }
}

TEST(Eases, StartAtExactlyZeroAndEndAtExactlyOne) {
  for (int ease = 0; ease <= static_cast<int>(Ease::spring); ++ease) {
    for (const float u : {-1.0F, 0.0F, std::nanf("")}) EXPECT_EQ(evaluate(static_cast<Ease>(ease), u), 0) << ease;
    for (const float u : {1.0F, 2.0F}) EXPECT_EQ(evaluate(static_cast<Ease>(ease), u), 1) << ease;
  }
}

TEST(Eases, WithArgumentsFollowTheirFormulas) {
  const std::vector<std::pair<std::string, double>> at_a_quarter = {
      {"{power_in: 2.5}", std::pow(0.25, 2.5)},
      {"{power_in_out: 3}", 0.0625},
      {"{back_out: 3}", 1 - (4 * 0.421875 - 3 * 0.5625)},
      {"{elastic_out: [2, 0.4]}", 1 + 2 * std::exp2(-2.5) * std::sin(1.25 * std::numbers::pi - std::asin(0.5))},
      {"{cubic_bezier: [0.333333333, 1, 0.666666667, 1]}", 1 - 0.421875},
      {"{steps: 12}", 0.25},
      {"{points: [[0, 0], [0.2, 2], [0.4, 1], [1, 1]]}", 1.75},
      {"{spring: 0}", 1 - 3.25 * std::exp(-2.25) + 2.5 * std::exp(-9)},
  };
  for (const auto& [ease, value] : at_a_quarter) {
    World world = make_world("tweens: {t: {to: {position.x: 1}, duration: 1, ease: " + ease + "}}");
    const Target target = world.targets().create();
    world.tweens().play("t", target);
    world.update(0.25);
    EXPECT_NEAR(world.targets().get<float>(target, "position.x"), value, 1e-6) << ease;
  }
}

TEST(Eases, AStepOfTheStepsEaseStartsAtItsOwnTick) {
  for (const int steps : {3, 6, 9, 25, 45, 100}) {
    World world;
    const Target target = world.targets().create();
    world.tweens().define("t", Tween::to("position.x", steps, 1).ease({"steps", {static_cast<double>(steps)}}));
    world.tweens().play("t", target);
    for (int step = 1; step < steps; ++step) {
      world.update(Time::from_ticks(ticks_per_second / steps - 1));
      ASSERT_NEAR(world.targets().get<float>(target, "position.x"), step - 1, 1e-3) << steps;
      world.update(Time::from_ticks(1));
      ASSERT_NEAR(world.targets().get<float>(target, "position.x"), step, 1e-3) << steps;
    }
  }
}

// Enough samplers of each ease to fill whole vectors and leave a remainder.
TEST(Eases, EveryVectorPathGivesTheBitsOfTheScalarFunction) {
  constexpr int per_ease = 19;
  for (const VectorPath path : {VectorPath::scalar, VectorPath::baseline, VectorPath::automatic}) {
    for (const double scale : {1.0, 0.5}) {
      World world(nullptr, {.vector_path = path});
      world.set_time_scale(scale);
      std::vector<float> values(std::size_t{penner_count} * per_ease);
      for (int index = 0; index < penner_count * per_ease; ++index) {
        const Target target = world.targets().create();
        world.targets().bind(target, "opacity", &values[target.index]);
        world.tweens().fade(target, 1, 1 + index % per_ease, static_cast<Ease>(index / per_ease));
      }
      world.update(0.9 / scale);
      for (int index = 0; index < penner_count * per_ease; ++index) {
        const float u = 648'000 / static_cast<float>(ticks_per_second * (1 + index % per_ease));
        ASSERT_EQ(values[static_cast<std::size_t>(index)], evaluate(static_cast<Ease>(index / per_ease), u))
            << to_string(path) << index;
      }
    }
  }
}

std::string draw_ease(std::size_t ease, std::size_t column, std::size_t row) {
  constexpr int width = 100;
  constexpr int height = 64;
  const auto rounded = [](float number) { return std::to_string(std::lround(number * 10)); };
  std::string svg = "<g transform='translate(" + std::to_string(20 + 130 * column) + " " +
                    std::to_string(32 + 124 * row) +
                    ")'><rect width='100' height='64' rx='2'/><polyline transform='scale(.1)' points='";
  for (int step = 0; step <= width; ++step) {
    const float eased = evaluate(static_cast<Ease>(ease), static_cast<float>(step) / width);
    svg += rounded(static_cast<float>(step)) + "," + rounded(height * (1 - eased)) + " ";
  }
  return svg + "'/><text x='50' y='98'>" + std::string(detail::ease_names[ease]) + "</text></g>\n";
}

TEST(Eases, ThePictureInTheManualIsDrawnFromThem) {
  std::string svg =
      "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 790 770' width='790' height='770'>\n<style>"
      "g rect{fill:#eef1f6}polyline{fill:none;stroke:#2f5fd0;stroke-width:18;stroke-linejoin:round}"
      "text{font:12px monospace;fill:#333;text-anchor:middle}</style>\n<rect width='790' height='770' fill='#fff'/>\n";
  for (std::size_t place = 0; place < detail::ease_names.size(); ++place) {
    // Each family's three side by side, and `linear` with the rest on the last row.
    svg += draw_ease(place < 30 ? place + 1 : (place == 30 ? 0 : place), place % 6, place / 6);
  }
  expect_up_to_date("docs/images/eases.svg", svg + "</svg>\n");
}

}  // namespace
}  // namespace kinecue::test
