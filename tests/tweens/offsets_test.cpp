// Offsets: on a body that the game moves, in crowds, at the limits of their types, and how far a shake goes.
#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

#include "support/stage.hpp"

namespace kinecue::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using Offsets = StageTest;

TEST_F(Offsets, RideOnAMovingBodyWithTheSameBitsAtAnyFrameRate) {
  const auto run = [](const std::string& tween, bool is_shared, int pieces) {
    World world = make_world("tweens: {t: " + tween + "}");
    const Target target = world.targets().create();
    glm::vec3 body{0};
    world.targets().bind(target, "position", &body);
    if (is_shared) world.tweens().by(target, "position", 0, 0, Ease::linear, {.keep = true});
    world.tweens().play("t", target);
    std::vector<std::uint64_t> hashes;
    for (int step = 0; step < 12; ++step) {
      body.x += 0.013F * static_cast<float>(step);
      for (int piece = 0; piece < pieces; ++piece) world.update(Time::from_ticks(24'000 / pieces));
      hashes.push_back(world.hash());
    }
    return hashes;
  };
  for (const char* tween :
       {"{by: {position.x: 1.3}, duration: 0.25, ease: quad_out}",
        "{punch: {position: 0.7}, duration: 0.11, repeat: 3}",
        "{sequence: [{by: {position: 1.3}, duration: 0.12}, {by: {position.x: -0.4}, duration: 0.13}]}"}) {
    for (const bool is_shared : {false, true}) EXPECT_EQ(run(tween, is_shared, 1), run(tween, is_shared, 3)) << tween;
  }
}

TEST_F(Offsets, AreNotCountedTwiceByABindingMadeInACallback) {
  for (const double first_frame : {0.0, 0.25}) {
    World fresh;
    const Target target = fresh.targets().create();
    float opacity = 0;
    fresh.tweens().by(target, "opacity", 10, 1);
    fresh.tweens().on_complete(fresh.tweens().move(target, 1, 0.5), [&] {
      opacity = fresh.targets().get<float>(target, "opacity");
      fresh.targets().bind(target, "opacity", &opacity);
    });
    fresh.update(first_frame);
    fresh.update(2);
    EXPECT_EQ(opacity, 11);
  }
}

TEST_F(Offsets, AShiftInACallbackTurnsAQuatFromWhereItIsAtThatTick) {
  const auto run = [](double first_frame) {
    World fresh;
    const Target target = fresh.targets().create();
    fresh.tweens().by(target, "orientation", {0, 0, 90}, 1);
    fresh.tweens().on_complete(fresh.tweens().move(target, 1, 0.5), [&] {
      fresh.targets().shift(target, "orientation", {90, 0, 0});
    });
    fresh.update(first_frame);
    fresh.update(2 - first_frame);
    return fresh.hash();
  };
  EXPECT_EQ(run(0), run(0.25));
}

TEST_F(Offsets, ACrowdOnOnePropertyAddsUpAsItsMembersComeAndGo) {
  std::vector<Playback> crowd;
  for (int member = 1; member <= 40; ++member) crowd.push_back(tweens().by(hero, "position.x", member, 2));
  EXPECT_EQ(x_after(1), 410);
  tweens().seek(crowd[39], 0);
  EXPECT_EQ(x(), 390);
  tweens().stop(crowd[0]);
  tweens().pause(crowd[1]);
  EXPECT_EQ(x(), 390);
  EXPECT_EQ(broken_invariant(world), "");
  EXPECT_EQ(x_after(5), 818.5);
}

TEST_F(Offsets, EveryShakeIsSeenAndSwingsBothWays) {
  for (const char* timing : {"duration: 0.15", "duration: 0.05", "duration: 0.3, frequency: 2", "duration: 1"}) {
    use(std::string("tweens: {t: {shake: {position: 1}, ") + timing + "}}");
    for (int play = 0; play < 50; ++play) {
      const Time step = Time::from_ticks(tweens().duration(tweens().play("t", hero)).ticks() / 60);
      glm::vec3 lowest{0};
      glm::vec3 highest{0};
      for (int sample = 0; sample < 60; ++sample) {
        world.update(step);
        for (int axis = 0; axis < 3; ++axis) {
          lowest[axis] = std::min(lowest[axis], targets().get<glm::vec3>(hero, "position")[axis]);
          highest[axis] = std::max(highest[axis], targets().get<glm::vec3>(hero, "position")[axis]);
        }
      }
      for (int axis = 0; axis < 3; ++axis) {
        ASSERT_GT(std::max(highest[axis], -lowest[axis]), 0.39) << timing;
        ASSERT_GT(std::min(highest[axis], -lowest[axis]), 0.19) << timing;
        ASSERT_LE(std::max(highest[axis], -lowest[axis]), 1) << timing;
      }
    }
  }
}

TEST_F(Offsets, AnIntThatSaturatesIsReportedOnce) {
  constexpr std::int32_t most = std::numeric_limits<std::int32_t>::max();
  const std::vector<std::function<void()>> ways = {
      [&] { tweens().by(hero, "gold", 1e9, 1); },
      [&] { tweens().to(hero, "gold", 3e9, 1); },
      [&] { tweens().complete(tweens().by(hero, "gold", 1e9, 1)); },
      [&] { tweens().by(hero, "gold", 1e8, 1), tweens().by(hero, "gold", 1e8, 1), tweens().by(hero, "gold", 1e8, 1); },
      [&] { targets().shift(hero, "gold", 1e9); },
      [&] { targets().set(hero, "gold", 3e9); },
  };
  for (const auto& way : ways) {
    use("properties: {gold: {type: int, default: 2000000000}}");
    way();
    EXPECT_THAT(advance(world, 2, {EventType::error}), ElementsAre(HasSubstr("gold bad_argument")));
    EXPECT_EQ(targets().get<std::int32_t>(hero, "gold"), most);
  }
  tweens().to(hero, "gold", most, 1);
  EXPECT_THAT(advance(world, 2, {EventType::error}), IsEmpty());
}

TEST_F(Offsets, AnEndlessSpinIsStillSmoothAfterAMonth) {
  for (const bool is_shared : {false, true}) {
    use("tweens: {spin: {by: {angle: -360}, duration: 10, repeat: forever, on_stop: revert}}");
    targets().set(hero, "angle", 30);
    if (is_shared) tweens().by(hero, "angle", 0, 0, Ease::linear, {.keep = true});
    const Playback spin = tweens().play("spin", hero);
    world.update(900);
    EXPECT_EQ(get("angle"), 30 - 90 * 360);
    tweens().seek(spin, 30 * 86'400);
    for (int hour = 0; hour < 3; ++hour) world.update(3600);
    world.update(0.01);
    EXPECT_NEAR(std::remainder(get("angle"), 360), 29.64, 0.005);
    tweens().stop(spin);
    EXPECT_EQ(get("angle"), 30);
  }
}

}  // namespace
}  // namespace kinecue::test
