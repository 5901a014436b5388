// Rows that are passed over for a time after they fire.
#include <string>

#include <gtest/gtest.h>

#include "diagnosis.hpp"
#include "rig.hpp"

namespace kinecue::test {
namespace {

constexpr const char* dasher = R"(variables: {wait: 1}, states: [a, b], transitions: [{from: a, event: swap, to: b},
    {from: [a, b], event: press, cooldown: wait, do: {emit: dash}}, {from: [a, b], event: press, do: {emit: step}}])";

TEST(Cooldowns, AreSharedByARowsStatesAndRunInTheMachinesTime) {
  Rig rig(dasher);
  rig.start().world.targets().set_time_scale(rig.target, 0.5);
  rig.send("press");
  rig.send("swap");
  rig.advance(Time::from_ticks(Time(2).ticks() - 2));
  rig.send("press");
  rig.advance(Time::from_ticks(2));
  rig.send("press");
  EXPECT_EQ(rig.trace(), "!dash -a +b !step !dash");
}

TEST(Cooldowns, FireARowWithoutAnEventAtTheirVeryTickWhateverTheFrames) {
  for (const int frames : {1, 9, 100}) {
    Rig rig("states: [s], transitions: [{from: any, cooldown: 0.4, do: {emit: tick}}]");
    rig.start().advance(0);
    Lines ticks;
    for (int frame = 0; frame < frames; ++frame) {
      for (const std::string& line : advance(rig.world, 1.0 / frames)) ticks.push_back(line);
    }
    EXPECT_EQ(ticks, (Lines{"0.4 emitted tick", "0.8 emitted tick"})) << frames;
  }
}

TEST(Cooldowns, SpendATimerThatComesDuringThem) {
  Rig rig(
      R"(states: [a], transitions: [{from: a, after: 0.1, cooldown: 1, do: {emit: rang}}, {from: a, event: again, to: a}])");
  rig.start().advance(0.2);
  rig.send("again");
  rig.advance(2);
  EXPECT_EQ(rig.trace(), "!rang -a +a");
}

TEST(Cooldowns, LastThroughARestoreAndAReloadUnlessTheirLengthIsChanged) {
  Rig rig(dasher);
  rig.start().send("press");
  const auto snapshot = rig.save();
  rig.advance(5);
  rig.restore(snapshot);
  rig.send("press");
  rig.reload(R"(variables: {wait: 1}, states: [a, b], transitions: [
      {from: [a, b], event: press, cooldown: wait, do: {emit: leap}}, {from: a, event: press, to: b}])");
  rig.send("press");
  rig.reload("states: [a, b], transitions: [{from: [a, b], event: press, cooldown: 9, do: {emit: leap}}]");
  rig.send("press");
  EXPECT_EQ(rig.trace(), "!dash !step -a +b !leap");
}

TEST(Cooldowns, StayWithTheirRowWhenAReloadSwapsRowsThatDifferInTheirGuard) {
  const std::string far = "{from: s, event: e, if: far, cooldown: 5, do: {emit: shot}}";
  const std::string near = "{from: s, event: e, if: not far, cooldown: 5, do: {emit: bite}}";
  const std::string head = "variables: {far: true}, states: [s], transitions: [";
  Rig rig((head + near + ", " + far + "]").c_str());
  rig.start().send("e");
  rig.reload((head + far + ", " + near + "]").c_str());
  rig.send("e");
  EXPECT_EQ(rig.trace(), "!shot");
}

TEST(Cooldowns, ARowThatLacksOneIsWarnedOfAndCannotPileUpTweensWithoutEnd) {
  const std::string project =
      project_of("variables: {hurt: true}, states: [a], transitions: [{from: a, if: hurt, do: {play: l}}]",
                 "tweens: {l: {wait: 0.1}}");
  expect_one_diagnostic(project, "suspicious", "'cooldown'");
  Rig rig(make_library(project));
  rig.start().advance(0.15);
  EXPECT_FALSE(rig.machines.is_alive(rig.machine));
  EXPECT_THAT(rig.message(), testing::HasSubstr("again and again"));
  EXPECT_LE(rig.world.tweens().count({}), 10'000U);
}

TEST(CooldownChecks, ACooldownBreaksACycleAndCannotBeNegative) {
  EXPECT_EQ(diagnosis_of(project_of("states: [a], transitions: [{from: a, cooldown: 1, to: a}]")), "");
  expect_one_diagnostic(project_of("states: [a], transitions: [{from: a, cooldown: 0, to: a}]"), "cycle", "'a'");
  expect_one_diagnostic(project_of("states: [a], transitions: [{from: a, event: e, cooldown: -1}]"), "out-of-range",
                        "");
}

}  // namespace
}  // namespace kinecue::test
