// What the steps of a tween do to values.
#include "support/stage.hpp"

namespace kinecue::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Steps = StageTest;

TEST_F(Steps, EndOnExactlyTheirValue) {
  targets().set(hero, "position.x", 1e8);
  tweens().to(hero, "position.x", 0.3F, 0.7, Ease::elastic_out);
  EXPECT_EQ(x_after(0.7), 0.3F);
}

TEST_F(Steps, AYoyoShowsExactlyItsEndValueAtTheTurn) {
  use("tweens: {t: {to: {position.x: 0.3}, duration: 1, ease: quad_in, repeat: forever, repeat_mode: yoyo}}");
  targets().set(hero, "position.x", 1e8);
  tweens().play("t", hero);
  EXPECT_EQ(x_after(1), 0.3F);
  EXPECT_FLOAT_EQ(x_after(0.5), 0.75e8F);
  EXPECT_EQ(x_after(0.5), 1e8F);
}

TEST_F(Steps, OffsetsStackOnAMovingBaseAndAreFoldedIntoIt) {
  tweens().to(hero, "position.x", 40, 4);
  tweens().by(hero, "position.x", 6, 2);
  EXPECT_FLOAT_EQ(x_after(1), 13);
  EXPECT_FLOAT_EQ(x_after(2), 36);
  EXPECT_FLOAT_EQ(x_after(2), 46);
}

TEST_F(Steps, ALaterToTakesOverOnlyItsComponents) {
  tweens().to(hero, "position", {8, 8, 8}, 4);
  world.update(1);
  tweens().to(hero, "position.y", 0, 2);
  world.update(1);
  EXPECT_EQ(targets().get<glm::vec3>(hero, "position"), glm::vec3(4, 1, 4));
  world.update(5);
  EXPECT_EQ(targets().get<glm::vec3>(hero, "position"), glm::vec3(8, 0, 8));
}

TEST_F(Steps, AStaggeredEntrancePlayedTwiceStillEndsOnTheTrueValue) {
  use("tweens: {enter: {from: {opacity: 0}, duration: 1, delay: 1}}");
  tweens().play("enter", hero);
  EXPECT_EQ(get("opacity"), 0);
  world.update(0.5);
  tweens().play("enter", hero);
  world.update(5);
  EXPECT_EQ(get("opacity"), 1);
}

TEST_F(Steps, AnEvenYoyoEndsWithItsLeadingSetApplied) {
  use("tweens: {t: {repeat: 2, repeat_mode: yoyo, sequence: [{set: {position.x: 5}}, {by: {position.x: 2}, duration: "
      "1}]}}");
  tweens().play("t", hero);
  EXPECT_FLOAT_EQ(x_after(1.5), 6);
  EXPECT_EQ(x_after(1), 5);
}

TEST_F(Steps, AnEndlessByDoesNotDrift) {
  use("tweens: {t: {repeat: forever, sequence: [{by: {position.x: 0.1}, duration: 5ms}, {wait: 5ms}]}}");
  tweens().play("t", hero);
  EXPECT_EQ(x_after(100), 1000);
}

TEST_F(Steps, SeekingFarIntoNestedRepeatsSkipsThePlaysBetween) {
  use(R"(tweens: {t: {repeat: forever, sequence: [
           {by: {position.x: 1}, duration: 1ms, repeat: 1000}, {by: {position.x: -998}, duration: 1}]}})");
  const Playback playback = tweens().play("t", hero);
  tweens().seek(playback, 2'000'000.5);
  EXPECT_EQ(x(), 2'000'500);
  tweens().seek(playback, 4.25);
  EXPECT_EQ(x(), 254);
  EXPECT_THAT(errors(), ElementsAre());
}

TEST_F(Steps, RepeatedTurnsAgreeWhenSought) {
  use("tweens: {t: {repeat: 9, sequence: [{by: {orientation: [100, 0, 0]}}, {by: {orientation: [0, 170, 0]}}]}}");
  const Target twin = targets().create();
  tweens().seek(tweens().play("t", twin, {.speed = 0}), 3.1);
  tweens().play("t", hero);
  world.update(3.1);
  for (int at = 0; at < 4; ++at) {
    EXPECT_NEAR(targets().get<glm::quat>(hero, "orientation")[at], targets().get<glm::quat>(twin, "orientation")[at],
                1e-5);
  }
}

TEST_F(Steps, CurvesPassThroughTheirPointsAndOmittedComponentsMoveStraight) {
  use("tweens: {t: {to: {position: [9, 0, 6]}, through: [[1, 5], [2, 7]], duration: 3}}");
  tweens().play("t", hero);
  world.update(2);
  const auto position = targets().get<glm::vec3>(hero, "position");
  EXPECT_NEAR(position.x, 2, 1e-5);
  EXPECT_NEAR(position.y, 7, 1e-5);
  EXPECT_NEAR(position.z, 4, 1e-5);
}

TEST_F(Steps, AnIntCountsEveryTickHoweverLongItsStep) {
  ASSERT_TRUE(targets().declare("gold", PropertyType::int_));
  std::int32_t gold = 0;
  targets().bind(hero, "gold", &gold);
  // Around the first length that a float cannot hold.
  for (const std::int32_t ticks : {(1 << 24) - 1, 1 << 24, (1 << 24) + 1}) {
    gold = 0;
    tweens().to(hero, "gold", 100 * ticks, Time::from_ticks(ticks), Ease::linear);
    world.update(Time::from_ticks(ticks - 3));
    EXPECT_EQ(gold, 100 * (ticks - 3));
    world.update(1);
  }
}

TEST_F(Steps, AnIntMovesAsADouble) {
  ASSERT_TRUE(targets().declare("gold", PropertyType::int_));
  tweens().to(hero, "gold", 2'000'000'000, 1, Ease::quad_in);
  world.update(0.4);
  EXPECT_EQ(targets().get<std::int32_t>(hero, "gold"), 320'000'000);
}

TEST_F(Steps, ASpawnFindsItsTargetWhereTheStepsBeforeItLeftIt) {
  use(R"({effects: [{id: puff, file_path: fx/puff, loop: true}],
          tweens: {warp: {sequence: [{spawn: puff}, {set: {position.x: 9}}, {spawn: puff}]}}})");
  tweens().play("warp", hero);
  world.update(0);
  std::vector<float> places;
  for (const Event& event : world.events()) {
    if (event.type == EventType::effect_spawned) places.push_back(world.effects().pose(event.effect())->position.x);
  }
  EXPECT_THAT(places, ElementsAre(0, 9));
}

TEST_F(Steps, AnInlinedTweensRolesBecomeThoseOfTheTweenAroundIt) {
  use("tweens: {hit: {roles: [foe], target: foe, set: {position.x: 3}}, combo: {sequence: [{wait: 1}, {play: hit}]}}");
  EXPECT_FALSE(tweens().play("combo", targets().create()));
  EXPECT_THAT(errors(), ElementsAre(HasSubstr("role 'foe'")));
  tweens().play("combo", targets().create(), {.roles = {{"foe", hero}}});
  EXPECT_EQ(x_after(1), 3);
}

TEST_F(Steps, OneTargetMayPlayTwoRoles) {
  use(R"(tweens: {t: {roles: [foe], on_stop: revert, repeat: 9, sequence: [
           {by: {position.x: 1}, duration: 1}, {target: foe, by: {position.x: 2}, duration: 1}]}})");
  const Playback playback = tweens().play("t", hero, {.roles = {{"foe", hero}}});
  tweens().seek(playback, 10);
  EXPECT_EQ(x(), 15);
  tweens().stop(playback);
  EXPECT_EQ(x(), 0);
}

TEST_F(Steps, TheGamesEaseShapesProgress) {
  use("{host: {eases: [late]}, tweens: {t: {to: {position.x: 8}, duration: 1, ease: late}}}");
  tweens().stop(tweens().play("t", hero));
  EXPECT_THAT(errors(), ElementsAre(HasSubstr("'late'")));
  tweens().set_ease("late", [](float u) { return u * u * u; });
  tweens().play("t", hero);
  EXPECT_EQ(x_after(0.5), 1);
}

TEST_F(Steps, CuesOfARepeatFireOncePerPassInEitherDirection) {
  use("tweens: {t: {repeat: 2, sequence: [{emit: a, direction: both}, {wait: 1}, {emit: z, direction: both}]}}");
  tweens().play("t", hero, {.speed = -1});
  EXPECT_THAT(advance(world, 3), ElementsAre("0 emitted z", "1 emitted a", "1 tween_looped t", "1 emitted z",
                                             "2 emitted a", "2 tween_completed t reversed"));
}

TEST_F(Steps, ShakesFollowTheWorldsSeed) {
  const auto shaken = [](std::uint64_t seed) {
    World seeded = make_world("tweens: {t: {shake: {position: 1}, duration: 1}}", {.seed = seed});
    const Target target = seeded.targets().create();
    seeded.tweens().play("t", target);
    seeded.update(0.31);
    return seeded.targets().get<glm::vec3>(target, "position");
  };
  EXPECT_EQ(shaken(1), shaken(1));
  EXPECT_NE(shaken(1), shaken(2));
  EXPECT_NE(shaken(1).x, shaken(1).y);
}

std::vector<std::string> codes_of(const std::string& yaml) {
  std::vector<std::string> codes;
  for (const Diagnostic& found : load({Buffer{"t.yaml", yaml}}).diagnostics) codes.emplace_back(found.code);
  return codes;
}

TEST(TweenChecks, EachMistakeGetsOneDiagnostic) {
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {"t: {to: {scale.q: 1}}", "unknown-name"},
      {"t: {to: {opacity: [1, 2]}}", "wrong-type"},
      {"t: {to: {position: '#fff'}}", "wrong-type"},
      {"t: {to: {orientation: [0, 0, 0, 0]}}", "out-of-range"},
      {"t: {params: {p: [1, 2]}, to: {opacity: $p, angle: $p}}", "wrong-type"},
      {"u: {params: {p: 1}, to: {opacity: $p}}, t: {play: u, with: {p: [1, 2]}}", "wrong-type"},
      {"t: {to: {opacity: 0}, jump: {height: 1}}", "conflict"},
      {"t: {sequence: [{wait: 1}, {wait: 1, delay: -2}]}", "out-of-range"},
      {"t: {parallel: [{wait: 1, delay: -1}]}", "out-of-range"},
      {"t: {sequence: [{wait: 1, repeat: forever}, {wait: 1}, {wait: 1}]}", "endless"},
      {"a: {sequence: [{play: b}, {play: b}]}, b: {sequence: [{play: a}, {play: a}]}, c: {play: a}", "cycle"},
      {"t: {emit: e, repeat: 100001}", "limit"},
      {"t: {wait: 86400, repeat: 9223372036854775807}, u: {play: t}", "limit"},
      {"t: {parallel: [{to: {angle: 1}, duration: 1, repeat: 3}, {to: {rotation: 1}, delay: 2.5}]}", "overlap"},
  };
  for (const auto& [tweens, code] : mistakes)
    EXPECT_THAT(codes_of("tweens: {" + tweens + "}"), ElementsAre(code)) << tweens;
}

TEST(TweenChecks, InliningPastTheLimitsIsRefusedAtOnce) {
  std::string doubling = "tweens:\n  t0: {wait: 0.1}\n";
  std::string chain = doubling;
  for (int level = 1; level <= 5000; ++level) {
    const std::string head = "  t" + std::to_string(level) + ": ";
    const std::string play = "{play: t" + std::to_string(level - 1) + "}";
    if (level <= 80) doubling.append(head).append("{parallel: [").append(play).append(", ").append(play).append("]}\n");
    chain.append(head).append(play).append("\n");
  }
  EXPECT_THAT(codes_of(doubling), ElementsAre("limit"));
  EXPECT_THAT(codes_of(chain), ElementsAre("limit"));
}

}  // namespace
}  // namespace kinecue::test
