// Bindings whose writes are the base, and bindings of a 2D game's values.
#include <cmath>
#include <memory>
#include <numbers>
#include <tuple>

#include "support/stage.hpp"

namespace kinecue::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr std::string_view data = R"(
properties: {gold: int, shown: bool, uv: vec2, rect: vec4}
tweens:
  hit: {punch: {position.x: 8}, duration: 1}
  lunge: {by: {position.x: 4}, duration: 1, repeat: 2, repeat_mode: yoyo}
  out_and_back: {sequence: [{by: {position.x: 4}, duration: 1}, {by: {position.x: -4}, duration: 1}]}
  crowd: {roles: {all: list}, each: all, do: {by: {position.x: 4}, duration: 1, repeat: 3}}
  all:
    parallel:
      - {by: {gold: 400, opacity: 4, uv: 4, position: 4, rect: 4, color: [1, 1, 1, 1]}, duration: 1}
      - {set: {shown: true}}
  turn: {by: {orientation: [0, 0, 120]}, duration: 1}
  idle: {by: {position: 0}, duration: 100}
)";

double hit_at(double time) { return 8 * std::sin(2 * std::numbers::pi * 3 * time) * (1 - time); }

enum class Way : std::uint8_t { pointer, accessors };
enum class Path : std::uint8_t { tape, interpreter };

class BoundStage : public StageTest, public ::testing::WithParamInterface<std::tuple<Way, Path>> {
 protected:
  BoundStage() { use(data); }

  template <class T>
  void bind(Name property, T& value, OnWrite on_write = OnWrite::set) {
    const auto getter = [&value] { return value; };
    const auto setter = [&value](const T& given) { value = given; };
    EXPECT_TRUE(std::get<Way>(GetParam()) == Way::pointer ? targets().bind(hero, property, &value, on_write)
                                                          : targets().bind(hero, property, getter, setter, on_write));
  }

  /// A second playback on `position` keeps the tween off its tape.
  Playback play(Name tween) {
    const bool is_taped = std::get<Path>(GetParam()) == Path::tape;
    if (!is_taped) tweens().play("idle", hero);
    const Playback playback = tweens().play(tween, hero);
    EXPECT_EQ(is_on_tape(world, playback), is_taped);
    return playback;
  }

  glm::vec3 body{0};
};

using WrittenBase = BoundStage;
using In2d = BoundStage;
const auto ways_and_paths = ::testing::Combine(::testing::Values(Way::pointer, Way::accessors),
                                               ::testing::Values(Path::tape, Path::interpreter));

TEST_P(WrittenBase, APunchKeepsItsSizeAtEveryFrameRate) {
  bind("position", body);
  for (const int rate : {30, 60, 240}) {
    for (const float speed : {0.0F, 5.0F}) {
      // Physics may run less often than the frames do.
      for (const int frames_per_write : {1, 3}) {
        tweens().stop(Selection::all());
        play("hit");
        float base = 0;
        for (int frame = 1; frame <= rate; ++frame) {
          const double time = static_cast<double>(frame) / rate;
          if ((frame - 1) % frames_per_write == 0) body = {base = 100 + speed * static_cast<float>(time), 2, 3};
          world.update(1.0 / rate);
          ASSERT_NEAR(body.x, base + hit_at(time), 1e-3) << rate << " fps, frame " << frame;
        }
        EXPECT_EQ(body, glm::vec3(base, 2, 3));
      }
    }
  }
}

TEST_P(WrittenBase, HoldsForEveryType) {
  std::int32_t gold = 0;
  bool shown = false;
  float opacity = 0;
  glm::vec2 uv(0);
  glm::vec4 rect(0);
  glm::vec4 color(0);
  bind("gold", gold);
  bind("shown", shown);
  bind("opacity", opacity);
  bind("uv", uv);
  bind("position", body);
  bind("rect", rect);
  bind("color", color);
  play("all");
  EXPECT_TRUE(shown);
  for (int frame = 1; frame < 4; ++frame) {
    gold = 10, shown = false, opacity = 10, uv = glm::vec2(10), body = glm::vec3(10), rect = color = glm::vec4(10);
    world.update(0.25);
    const auto offset = static_cast<float>(frame);
    EXPECT_EQ(gold, 10 + 100 * frame);
    EXPECT_FALSE(shown || targets().get<bool>(hero, "shown"));
    EXPECT_EQ(opacity, 10 + offset);
    EXPECT_EQ(uv, glm::vec2(10 + offset));
    EXPECT_EQ(body, glm::vec3(10 + offset));
    EXPECT_EQ(rect, glm::vec4(10 + offset));
    EXPECT_EQ(color, glm::vec4(10 + offset / 4));
  }
}

TEST_P(WrittenBase, AQuatTurnsFromWhatWasWritten) {
  glm::quat facing{};
  facing.w = 1;
  bind("orientation", facing);
  tweens().play("turn", hero);
  for (int frame = 1; frame < 4; ++frame) {
    facing.x = facing.y = facing.w = 0;
    facing.z = 1;
    world.update(0.25);
    const double half_angle = (180 + 30 * frame) * std::numbers::pi / 360;
    EXPECT_NEAR(facing.z, std::sin(half_angle), 1e-5);
    EXPECT_NEAR(facing.w, std::cos(half_angle), 1e-5);
  }
}

TEST_P(WrittenBase, APausedOffsetStaysOnTheBody) {
  bind("position", body);
  play("lunge");
  world.update(0.5);
  targets().set_time_scale(hero, 0);
  for (const float base : {0.0F, 0.0F, 7.0F}) {
    body.x = base;
    world.update(0.25);
    EXPECT_EQ(body.x, base + 2);
  }
}

TEST_P(WrittenBase, GetShowsTheOffsetOnAWriteAndLeavesTheMemoryAlone) {
  bind("position", body);
  const Playback lunge = play("lunge");
  world.update(0.5);
  body.x = 10;
  EXPECT_EQ(x(), 12);
  EXPECT_EQ(body.x, 10);
  tweens().stop(lunge);
  EXPECT_EQ(body.x, 12);
}

TEST_P(WrittenBase, ALungeGoesOutAndBackFromTheBody) {
  bind("position", body);
  for (const char* tween : {"lunge", "out_and_back"}) {
    play(tween);
    std::vector<float> shown;
    for (int frame = 0; frame < 5; ++frame) {
      body.x = 10;
      world.update(0.5);
      shown.push_back(body.x);
    }
    EXPECT_THAT(shown, ElementsAre(12, 14, 12, 10, 10)) << tween;
  }
}

TEST_P(WrittenBase, AFinishedByOnARoleStaysUntilItIsRewound) {
  bind("position", body);
  play("hit");
  const Playback playback = tweens().play("crowd", targets().create(), {.roles = {{"all", hero}}});
  world.update(1.25);
  body.x = 10;
  world.update(1.25);
  EXPECT_EQ(body.x, 20);
  body.x = 10;
  tweens().restart(playback);
  EXPECT_EQ(body.x, 10);
}

TEST_P(WrittenBase, WhatAToOrAByLeavesLastsUntilTheNextWrite) {
  bind("position", body);
  play("hit");
  world.update(1);
  body = {10, 10, 0};
  tweens().to(hero, "position.x", 20, 1);
  tweens().by(hero, "position.y", 4, 1);
  body = {50, 50, 0};
  world.update(0.5);
  EXPECT_EQ(body, glm::vec3(15, 52, 0));
  world.update(1);
  EXPECT_EQ(body, glm::vec3(20, 54, 0));
  body = {50, 50, 0};
  world.update(1);
  EXPECT_EQ(body, glm::vec3(50, 50, 0));
}

TEST_P(WrittenBase, ShiftStillAddsAndAnUnwrittenComponentKeepsItsBase) {
  bind("position", body);
  play("lunge");
  world.update(0.25);
  targets().shift(hero, "position.x", 100);
  body.y = 5;
  world.update(0.25);
  EXPECT_EQ(body, glm::vec3(102, 5, 0));
}

TEST_P(WrittenBase, ASnapshotHoldsAWriteThatNoUpdateHasSeen) {
  bind("position", body);
  play("lunge");
  world.update(0.25);
  body.x = 10;
  const std::vector<std::byte> bytes = world.save();

  World unbound = make_world(data);
  for (World* restored : {&world, &unbound}) {
    restored->update(0.5);
    ASSERT_TRUE(restored->restore(bytes));
    restored->update(0.25);
    EXPECT_EQ(restored->targets().get<float>(hero, "position.x"), 12);
  }
  EXPECT_EQ(body.x, 12);
  EXPECT_EQ(world.hash(), unbound.hash());
}

TEST_P(WrittenBase, BindingTakesTheMemoryAsTheBaseUnlessItIsWhatIsShown) {
  play("lunge");
  world.update(0.25);
  body = targets().get<glm::vec3>(hero, "position");
  bind("position", body);
  EXPECT_EQ(x_after(0.25), 2);
  glm::vec3 other(10);
  bind("position", other);
  EXPECT_EQ(x_after(0.25), 13);
  other.x = 20;
  targets().unbind(hero, "position");
  EXPECT_EQ(x_after(0.25), 24);
  EXPECT_EQ(other.x, 20);
}

TEST_P(WrittenBase, GoesOnThroughAReload) {
  bind("position", body);
  play("lunge");
  world.update(0.25);
  body.x = 10;
  world.reload(make_library("tweens: {lunge: {by: {position.x: 8}, duration: 1}}"));
  EXPECT_EQ(body.x, 12);
  body.x = 10;
  world.update(0.25);
  EXPECT_EQ(body.x, 14);
}

TEST_P(In2d, AVec2AndAnAngleAreMovedAndNothingBesideThem) {
  struct Sprite {
    glm::vec2 position{1, 2};
    float after_position = -1;
    float before_angle = -2;
    float angle = 10;
    glm::vec2 scale{2, 2};
    float after_scale = -3;
  };
  tweens().define("go", Tween::parallel({Tween::to("position", {5, 6, 8}, 1), Tween::by("rotation", 40, 1),
                                         Tween::to("scale", 3, 1)}));
  for (const OnWrite on_write : {OnWrite::shift, OnWrite::set}) {
    hero = targets().create();
    Sprite sprite;
    bind("position", sprite.position, on_write);
    bind("angle", sprite.angle, on_write);
    bind("scale", sprite.scale, on_write);
    play("go");
    world.update(0.5);
    EXPECT_EQ(sprite.position, glm::vec2(3, 4));
    EXPECT_EQ(sprite.scale, glm::vec2(2.5));
    EXPECT_EQ(sprite.angle, 30);
    sprite.angle = 100;
    world.update(0.25);
    EXPECT_EQ(targets().get<glm::vec3>(hero, "rotation"), glm::vec3(30, 30, on_write == OnWrite::set ? 130 : 110));
    EXPECT_EQ(targets().get<glm::vec3>(hero, "position"), glm::vec3(4, 5, 6));
    EXPECT_EQ(get("scale.z"), 2.5);
    EXPECT_THAT((std::vector{sprite.after_position, sprite.before_angle, sprite.after_scale}), ElementsAre(-1, -2, -3));
    targets().destroy(hero);
  }
}

TEST_P(In2d, TheDepthOutlivesBindingAndUnbinding) {
  body = {1, 2, 3};
  bind("position", body, OnWrite::shift);
  body.z = 9;
  // A sanitizer reports any access past this allocation.
  const auto flat = std::make_unique<glm::vec2>(4, 5);
  bind("position", *flat, OnWrite::shift);
  flat->x = 6;
  EXPECT_TRUE(targets().unbind(hero, "position"));
  EXPECT_EQ(targets().get<glm::vec3>(hero, "position"), glm::vec3(6, 5, 9));
}

INSTANTIATE_TEST_SUITE_P(Bindings, WrittenBase, ways_and_paths);
INSTANTIATE_TEST_SUITE_P(Bindings, In2d, ways_and_paths);

using BindingWays = StageTest;

TEST_F(BindingWays, ASetterThatRoundsIsNotTakenForAWrite) {
  int pixels = 100;
  targets().bind(
      hero, "angle", [&] { return static_cast<float>(pixels); },
      [&](float value) { pixels = static_cast<int>(std::lround(value)); }, OnWrite::set);
  tweens().by(hero, "angle", 10, 1);
  for (int frame = 0; frame < 50; ++frame) world.update(0.01);
  EXPECT_EQ(pixels, 105);
}

TEST_F(BindingWays, OtherPartsAndModesAreRefused) {
  glm::vec2 pair(0);
  float number = 0;
  EXPECT_FALSE(targets().bind(hero, "rotation", &pair));
  EXPECT_FALSE(targets().bind(hero, "angle", &pair));
  EXPECT_FALSE(targets().bind(hero, "rotation.x", &number));
  // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange)
  EXPECT_FALSE(targets().bind(hero, "angle", &number, static_cast<OnWrite>(2)));
  EXPECT_THAT(errors(), ElementsAre(HasSubstr("is a vec3, not a vec2"), HasSubstr("is a float, not a vec2"),
                                    HasSubstr("is one component"), HasSubstr("OnWrite")));
}

TEST(BindingMemory, AWarmWorldAllocatesNothing) {
  CountingResource memory;
  glm::vec2 body(0);
  World world = make_world(data, {.memory = &memory});
  const Target hero = world.targets().create();
  const auto round = [&] {
    world.targets().bind(hero, "position", &body, OnWrite::set);
    world.tweens().play("hit", hero);
    for (int frame = 0; frame < 4; ++frame) {
      body = {1, 2};
      world.update(0.25);
    }
  };
  round();
  const std::size_t warm = memory.allocations;
  for (int count = 0; count < 2000; ++count) round();
  EXPECT_EQ(memory.allocations, warm);
}

}  // namespace
}  // namespace kinecue::test
