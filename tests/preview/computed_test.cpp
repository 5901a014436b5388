// What the server tells the page of tweens that are worked out as they start.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "preview/calls.hpp"

namespace kinecue::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr const char* computed_project = R"yaml(
properties: {frame: int, shown: bool}
effects:
  - {id: spark, file_path: fx/spark, tween: fly}
  - {id: missile, file_path: fx/missile, tween: home}
tweens:
  fly: {params: {far: 1}, by: {position.x: $far}, duration: 1}
  home: {roles: {foe: optional}, to: {position: {follow: foe, offset: [0, 2, 0]}}, velocity: 1, face: angle}
  words:
    params: {n: 2, crit: true}
    sequence:
      - {to: {position: [$n, 1, -$n]}, jump: {height: $n / 2}, duration: $n * 100ms}
      - {frames: {frame: [0, $n]}, fps: 10}
      - {wait: "random(1, 2)"}
      - {if: $crit, emit: hit, with: {damage: $n * 2}}
      - {spawn: spark, count: 3, with: {far: index}}
  slow: {params: {t: 1}, sequence: [{wait: $t}, {to: {scale: 2}, duration: 1 / $t}]}
  dice: {sequence: [{wait: "random(1, 5)"}, {emit: over}]}
  maybe: {description: Or not., params: {wanted: false}, if: $wanted, set: {shown: true}, delay: 1}
  instant: {params: {x: 1}, set: {position.x: $x * 2}}
  deal: {roles: {cards: list}, each: cards, stagger: 0.5, do: {to: {position.y: index + 1}, duration: 1}}
  blink: {params: {gap: 1}, by: {angle: 90}, duration: 0.5, delay: 1, repeat: forever, repeat_delay: $gap * 2}
  inner:
    params: {gap: 1}
    parallel:
      - {by: {angle: 90}, duration: 0.5, repeat: 3, repeat_delay: $gap * 2}
      - {by: {scale: 1}, duration: 0.5, repeat: $gap + 1, repeat_delay: $gap * 2}
  grow:
    params: {plays: 3}
    to: {scale.x: self.scale.x * 2}
    velocity: 1
    repeat: $plays
    repeat_delay: 0.5
    repeat_mode: refresh
  grow_on: {to: {scale.x: self.scale.x * 2}, velocity: 1, repeat: forever, repeat_mode: refresh}
  run_out: {by: {scale.x: -0.75}, duration: self.scale.x, repeat: forever, repeat_mode: refresh}
)yaml";

class ComputedPreview : public PreviewCalls {
 protected:
  ComputedPreview() : PreviewCalls(computed_project) {}

  Json tween(const char* name, const Json& params = Json::object()) const {
    return call("tween", {{"name", name}, {"params", params}});
  }

  Json rows(const char* name, const Json& params = Json::object()) const {
    return tween(name, params)["steps"]["rows"];
  }
};

TEST_F(ComputedPreview, LabelsHaveTheTextOfExpressions) {
  const Json words = rows("words");
  EXPECT_THAT(column(words, "subject"), ElementsAre("", "position [$n, 1, -$n]", "frame [0, $n]", "random(1, 2)",
                                                    "hit (damage: $n * 2)", "spark (far: index)"));
  EXPECT_THAT(column(words, "options"),
              ElementsAre("", "duration: $n * 100ms, jump: {height: $n / 2}", "fps: 10", "", "if: $crit", "count: 3"));
  const Json home = rows("home")[0];
  EXPECT_EQ(home["subject"], "position follow foe + [0, 2, 0]");
  EXPECT_EQ(home["options"], "velocity: 1, face: angle");
}

TEST_F(ComputedPreview, TheTimelineFollowsTheTriedParameters) {
  const Json slow = tween("slow", {{"t", 4}});
  EXPECT_EQ(slow["duration"], 4.25);
  EXPECT_EQ(slow["shown"], 4.25);
  EXPECT_THAT(column(slow["steps"]["rows"], "start"), ElementsAre(0, 0, 4));
}

TEST_F(ComputedPreview, TheTimelineAndTheEventsHaveTheSameChance) {
  const Json dice = tween("dice");
  EXPECT_NEAR(dice["events"][0]["t"].get<double>(), dice["duration"].get<double>(), 1e-6);
  EXPECT_THAT(column(dice["events"], "type"), ElementsAre("emitted", "tween_completed"));
}

TEST_F(ComputedPreview, ATweenOfNoLengthHasItsStep) {
  EXPECT_THAT(column(rows("instant"), "subject"), ElementsAre("position.x $x * 2"));
}

TEST_F(ComputedPreview, ABooleanParameterLeavesTheTopStepOutOrSetsABool) {
  const Json without = tween("maybe");
  EXPECT_EQ(without["params"][0]["value"], false);
  EXPECT_EQ(without["description"], "Or not.");
  EXPECT_EQ(without["refusal"], "");
  EXPECT_EQ(without["steps"]["total"], 0);
  EXPECT_EQ(without["duration"], 0);

  const Json curve = tween("maybe", {{"wanted", true}})["curves"][0];
  EXPECT_EQ(curve["type"], "bool");
  EXPECT_EQ(curve["components"][0].front(), 0);
  EXPECT_EQ(curve["components"][0].back(), 1);
}

TEST_F(ComputedPreview, AListHasThreeMembersWithTheirCurves) {
  const Json deal = tween("deal");
  EXPECT_THAT(column(deal["targets"], "name"), ElementsAre("target", "cards[0]", "cards[1]", "cards[2]"));
  EXPECT_THAT(column(deal["steps"]["rows"], "start"), ElementsAre(0, 0, 0.5, 1));
  ASSERT_THAT(column(deal["curves"], "target"), ElementsAre(1, 2, 3));
  for (const Json& curve : deal["curves"]) EXPECT_EQ(curve["components"][1].back(), curve["target"]);
  EXPECT_EQ(deal["curves_left_out"], 0);
}

TEST_F(ComputedPreview, AnOptionalRoleIsFilledUnlessItIsSwitchedOff) {
  const Json given = tween("home");
  EXPECT_THAT(column(given["roles"], "name"), ElementsAre("foe"));
  EXPECT_EQ(given["duration"], 2.5);
  const Json absent = call("tween", {{"name", "home"}, {"absent", {"foe"}}});
  EXPECT_THAT(column(absent["targets"], "name"), ElementsAre("target"));
  EXPECT_EQ(absent["duration"], 2);
}

TEST_F(ComputedPreview, AWorkedOutGapCounts) {
  const Json blink = tween("blink", {{"gap", 1.5}});
  EXPECT_EQ(blink["steps"]["rows"][0]["gap"], 3);
  EXPECT_EQ(blink["shown"], 14);
  EXPECT_THAT(column(rows("inner"), "gap"), ElementsAre(0, 2, 2));
}

TEST_F(ComputedPreview, ARefreshIsShownPlayByPlay) {
  const Json grow = tween("grow");
  EXPECT_EQ(grow["duration"], 8);
  EXPECT_EQ(grow["shown"], 8);
  EXPECT_EQ(grow["steps"]["rows"][0]["plays"], Json::parse("[[0, 1], [1.5, 3.5], [4, 8]]"));

  const Json endless = tween("grow_on");
  EXPECT_EQ(endless["duration"], nullptr);
  EXPECT_EQ(endless["shown"], 1 + 2 + 4 + 8);

  const Json long_one = tween("grow", {{"plays", 12}});
  EXPECT_EQ(long_one["shown"], 600);
  EXPECT_EQ(long_one["lasts_longer"], true);
}

TEST_F(ComputedPreview, ARefreshEndsWhereALaterPlayIsRefused) {
  const Json run_out = tween("run_out");
  EXPECT_EQ(run_out["duration"], 1.25);
  EXPECT_THAT(column(run_out["events"], "type"), ::testing::Contains("error"));
}

TEST_F(ComputedPreview, TheListGivesNoLengthOfOnePlayAsThatOfARefresh) {
  const Json items = call("items", {{"indices", {10, 11}}});
  EXPECT_THAT(column(items, "name"), ElementsAre("grow", "grow_on"));
  EXPECT_THAT(column(items, "duration"), ElementsAre(nullptr, nullptr));
  EXPECT_THAT(column(items, "loop"), ElementsAre(false, true));
}

TEST_F(ComputedPreview, ARefusedPlayHasItsMessageAndItsParameters) {
  for (const Json& wrong : {Json(0), Json(-1), Json::array({1, 2})}) {
    const Json slow = tween("slow", {{"t", wrong}});
    EXPECT_THAT(slow["refusal"].get<std::string>(), HasSubstr(wrong.is_array() ? "'t'" : "'slow'")) << wrong;
    EXPECT_EQ(slow["steps"]["total"], 0);
    EXPECT_THAT(column(slow["params"], "name"), ElementsAre("t"));
  }
}

TEST_F(ComputedPreview, AnEffectHomesOnAStandInForItsRole) {
  const Json session = call("open", Json::object())["session"];
  const Json frame = call("step", {{"session", session}, {"spawn", "missile"}, {"count", 1}, {"dt", 1}});
  EXPECT_THAT(column(frame["targets"], "name"), ElementsAre("", "foe"));
  EXPECT_NEAR(frame["effects"][0]["position"][0].get<double>(), 0.6, 1e-5);
  EXPECT_EQ(frame["effects"][0]["lifetime"], 2.5);
}

}  // namespace
}  // namespace kinecue::test
