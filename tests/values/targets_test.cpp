// Properties and their bindings.
#include <cmath>
#include <set>
#include <unordered_set>

#include "support/stage.hpp"

namespace kinecue::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::SizeIs;
using Properties = StageTest;
using Bindings = StageTest;

TEST_F(Properties, ANewTargetKeepsNothingOfTheOneBeforeIt) {
  for (int index = 0; index < 70; ++index) targets().declare("p" + std::to_string(index), PropertyType::float_, index);
  for (const char* property : {"opacity", "p0", "p69"}) targets().set(hero, property, -1);
  targets().set_user_value(hero, 7);
  targets().set_time_scale(hero, 2);
  const Target old = hero;
  targets().destroy(old);
  hero = targets().create();
  ASSERT_EQ(hero.index, old.index);
  EXPECT_THAT((std::vector{get("opacity"), get("p0"), get("p69")}), ElementsAre(1, 0, 69));
  EXPECT_EQ(targets().user_value(hero), 0U);
  EXPECT_EQ(targets().time_scale(hero), 1);
  EXPECT_FALSE(targets().is_alive(old) || targets().set(old, "opacity", 0) || targets().destroy(old));
  EXPECT_EQ(targets().count(), 1U);
}

TEST_F(Properties, ValuesAreReadAsTheDataFormatReadsThem) {
  targets().set(hero, "scale", 4);
  targets().set(hero, "scale", {1, 2});
  targets().set(hero, "color", {0.5, 0.25, 0});
  targets().set(hero, "orientation", {0, 0, 180});
  EXPECT_EQ(targets().get<glm::vec3>(hero, "scale"), glm::vec3(1, 2, 4));
  EXPECT_EQ(targets().get<glm::vec4>(hero, "color"), glm::vec4(0.5, 0.25, 0, 1));
  EXPECT_EQ(Value(targets().get<glm::quat>(hero, "orientation")), Value(0, 0, 1, 0));
}

TEST_F(Properties, AreReadInBulk) {
  const std::vector<Target> all = {hero, Target(), targets().create()};
  tweens().move(all[2], 8, 2);
  world.update(1);
  std::vector<glm::vec3> positions(3, glm::vec3(-1));
  EXPECT_TRUE(targets().read<glm::vec3>("position", all, positions));
  EXPECT_THAT(positions, ElementsAre(glm::vec3(0), glm::vec3(-1), glm::vec3(4)));
}

TEST_F(Properties, MistakesAreReportedAndChangeNothing) {
  float number = 0;
  std::vector<float> too_few;
  const std::uint64_t before = world.hash();
  EXPECT_FALSE(targets().set(hero, "size", 1));
  EXPECT_FALSE(targets().set(hero, "opacity", {1, 2}));
  EXPECT_FALSE(targets().set(hero, "opacity", std::nan("")));
  EXPECT_FALSE(targets().bind(hero, "position", &number));
  EXPECT_FALSE(targets().bind(hero, "position.x", &number));
  EXPECT_FALSE(targets().bind<float>(hero, "opacity", nullptr));
  EXPECT_FALSE(targets().declare("opacity", PropertyType::vec2));
  EXPECT_FALSE(targets().declare("2nd", PropertyType::float_));
  EXPECT_FALSE(targets().set_time_scale(hero, -1));
  EXPECT_FALSE(targets().read<float>("opacity", std::vector{hero}, too_few));
  EXPECT_EQ(world.hash(), before);
  EXPECT_THAT(errors(), SizeIs(10));
  EXPECT_EQ(targets().get<glm::vec2>(hero, "scale"), glm::vec2(0));
  EXPECT_THAT(errors(), ElementsAre(HasSubstr("'scale' is a vec3, not a vec2")));
}

TEST_F(Bindings, MayComeAndGoUnderARunningTween) {
  glm::vec3 first(2, 0, 7);
  glm::vec3 second(0);
  targets().bind(hero, "position", &first);
  tweens().to(hero, "position.x", 10, 8);
  world.update(2);
  targets().bind(hero, "position", &second);
  world.update(2);
  EXPECT_TRUE(targets().unbind(hero, "position"));
  EXPECT_EQ(x_after(2), 8);
  EXPECT_EQ(first, glm::vec3(4, 0, 7));
  EXPECT_EQ(second, glm::vec3(6, 0, 0));
  EXPECT_FALSE(targets().unbind(hero, "position"));
}

TEST_F(Bindings, OffsetsRideOnWhatTheGameDoesToTheMemory) {
  use(R"(tweens:
           solo: {by: {position.x: 4}, duration: 2, repeat: 2}
           with_a_row: {sequence: [{emit: go}, {by: {position.x: 8}, duration: 4}]}
           mixed: {parallel: [{by: {position.x: 8}, duration: 4}, {shake: {position: 3}, duration: 4}]})");
  for (const char* tween : {"solo", "with_a_row", "mixed"}) {
    glm::vec3 body(0);
    targets().bind(hero, "position", &body);
    tweens().play(tween, hero);
    for (int frame = 0; frame < 16; ++frame) {
      body += glm::vec3(1, 2, 0);
      world.update(0.25);
    }
    EXPECT_NEAR(body.x, 24, 1e-4) << tween;
    EXPECT_NEAR(body.y, 32, 1e-4) << tween;
    targets().unbind(hero, "position");
  }
}

TEST_F(Bindings, AChangeToTheMemorySurvivesAStopButNotTheNextSample) {
  glm::vec3 body(0);
  targets().bind(hero, "position", &body);
  const Playback playback = tweens().to(hero, "position.x", 8, 8);
  world.update(1);
  body.x = 50;
  EXPECT_EQ(x(), 50);
  EXPECT_EQ(x_after(1), 2);
  body.x = 60;
  tweens().stop(playback);
  EXPECT_EQ(x_after(1), 60);
}

TEST_F(Bindings, APausedStepWritesNothing) {
  glm::vec3 body(0);
  targets().bind(hero, "position", &body);
  tweens().pause(tweens().to(hero, "position.x", 8, 8));
  body.x = 50;
  world.update(1);
  EXPECT_EQ(body.x, 50);
}

TEST_F(Bindings, ASetterThatRoundsDoesNotMakeAnOffsetDrift) {
  int pixels = 100;
  targets().bind(
      hero, "opacity", [&] { return static_cast<float>(pixels); },
      [&](float value) { pixels = static_cast<int>(std::lround(value)); });
  tweens().by(hero, "opacity", 10, 1);
  for (int frame = 0; frame < 50; ++frame) world.update(0.01);
  EXPECT_EQ(pixels, 105);
  pixels += 1000;
  tweens().by(hero, "opacity", 1, 0.1);
  for (int frame = 0; frame < 50; ++frame) world.update(0.01);
  EXPECT_EQ(pixels, 1111);
}

TEST_F(Bindings, ASetterSeesOnlyValuesThatAreShown) {
  std::vector<float> written = {0};
  targets().bind(
      hero, "opacity", [&] { return written.back(); }, [&](float value) { written.push_back(value); });
  const Playback playback = tweens().fade(hero, 8, 8);
  world.update(2);
  tweens().set_keep(playback, true);
  tweens().pause(playback);
  world.update(2);
  EXPECT_THAT(written, ElementsAre(0, 2));
}

TEST_F(Bindings, NothingIsWrittenAfterTheTargetsEnd) {
  use("tweens: {t: {to: {opacity: 0}, duration: 2, on_stop: revert}}");
  float opacity = 1;
  targets().bind(hero, "opacity", &opacity);
  tweens().play("t", hero);
  world.update(1);
  targets().destroy(hero);
  world.update(1);
  EXPECT_EQ(opacity, 0.5F);
}

TEST_F(Properties, AShiftMovesTheBaseUnderAnOffset) {
  tweens().define("wobble", Tween::punch("position.x", 5, 1));
  tweens().by(hero, "position.y", 4, 1);
  tweens().play("wobble", hero);
  for (int frame = 0; frame < 10; ++frame) {
    EXPECT_TRUE(targets().shift(hero, "position", {1, 2}));
    world.update(0.1);
  }
  EXPECT_NEAR(x(), 10, 1e-4);
  EXPECT_NEAR(get("position.y"), 24, 1e-4);
  EXPECT_FALSE(targets().shift(hero, "position", std::nan("")));
  EXPECT_THAT(errors(), SizeIs(1));
}

TEST_F(Properties, AShiftRidesOnALoneBy) {
  tweens().by(hero, "position.x", 4, 1);
  world.update(0.5);
  targets().shift(hero, "position.x", 100);
  EXPECT_EQ(x(), 102);
  EXPECT_EQ(x_after(1), 104);
}

TEST_F(Properties, HandlesAndNamesKeyMaps) {
  enum class Id : std::uint8_t { spark = 7 };
  const Target other = targets().create();
  EXPECT_EQ((std::unordered_set<Target>{hero, other, hero}).size(), 2U);
  EXPECT_EQ((std::set<Target>{other, hero, other}).size(), 2U);
  EXPECT_EQ((std::unordered_set<Name>{"7", 7, Id::spark, "8"}).size(), 2U);
}

}  // namespace
}  // namespace kinecue::test
