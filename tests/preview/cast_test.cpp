// Where the preview's targets stand, and what their curves then show.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "preview/calls.hpp"

namespace kinecue::test {
namespace {

using ::testing::ElementsAre;

constexpr const char* staged_project = R"yaml(
tweens:
  apart:
    roles: [slid, pushed, maybe, twin]
    params: {wanted: false}
    parallel:
      - {target: slid, to: {position.x: 2}}
      - {target: twin, to: {position: [2]}}
      - {target: pushed, by: {position.x: 2}}
      - {target: maybe, if: $wanted, to: {position.x: 2}}
  chase:
    roles: [leader]
    parallel: [{target: leader, to: {position.x: 2}}, {to: {position: {follow: leader}}}]
  swap:
    roles: [other]
    parallel: [{target: other, to: {position: self.position}}, {to: {position: 1 * other.position}}]
  trail:
    roles: [leader]
    parallel: [{target: leader, by: {position.x: 2}}, {to: {position: {follow: leader}}}]
  gather: {roles: {coins: list}, each: coins, do: {to: {position: {follow: self, offset: [1, 0]}}}}
  deal: {roles: {cards: list}, each: cards, do: {to: {position: "self.position + [(index - 1) * 120, 0]"}}}
  part: {roles: [a, b], parallel: [{target: a, to: {position: [-200, 0]}}, {target: b, to: {position: [200, 0]}}]}
  pixels: {roles: {cards: list}, params: {far: 600}, each: cards, do: {from: {position.y: -$far}}}
  staged:
    roles: {slots: list, tabs: list}
    stage:
      y: down
      roles:
        slots: {count: 2, at: [10, 20], spacing: [5, 0], relative: true}
        tabs: {count: 2, at: [10, 20], size: [8, 2], values: {opacity: 0.25}}
    parallel:
      - {each: slots, do: {to: {position.x: 1}}}
      - {each: tabs, do: {to: {position.x: 1, opacity: 1}}}
  blip: {sequence: [{wait: 100.01}, {to: {scale.x: 9}, duration: 10ms}, {to: {scale.x: 1}, duration: 10ms}, {wait: 50}]}
  stairs: {sequence: [{by: {angle: 10}, duration: 1ms}, {by: {angle: -9}, duration: 1ms}, {wait: 0.0991}], repeat: 500}
)yaml";

class CastPreview : public PreviewCalls {
 protected:
  CastPreview() : PreviewCalls(staged_project) {}

  /// The first or the last value of each curve's first component.
  Json ends(const Json& take, bool is_last) const {
    const Json tween = call("tween", take);
    Json values = Json::array();
    for (const Json& curve : tween["curves"])
      values.push_back(is_last ? curve["components"][0].back() : curve["components"][0][0]);
    return values;
  }

  Json drawn_at(Json take, double time, std::size_t axis = 0) const {
    take["time"] = time;
    Json values = Json::array();
    for (const Json& position : column(call("frame", take)["targets"], "position")) values.push_back(position[axis]);
    return values;
  }

  double highest(const char* name, std::size_t component) const {
    const std::vector<double> samples = call("tween", {{"name", name}})["curves"][0]["components"][component];
    return std::ranges::max(samples);
  }
};

TEST_F(CastPreview, RolesAreDrawnApartButTheirCurvesStartAtZero) {
  const Json take = {{"name", "apart"}, {"params", {{"wanted", true}}}};
  EXPECT_THAT(ends(take, false), ElementsAre(0, 0, 0, 0));
  EXPECT_THAT(ends(take, true), ElementsAre(2, 2, 2, 2));
  EXPECT_THAT(drawn_at(take, 0), ElementsAre(0, 1.5, 3, 4.5, 6));
  EXPECT_THAT(drawn_at(take, 1), ElementsAre(0, 3.5, 5, 6.5, 8));
}

TEST_F(CastPreview, WhatFollowsOrReadsARoleEndsWhereThatIsDrawn) {
  EXPECT_THAT(drawn_at({{"name", "chase"}}, 1), ElementsAre(2, 2));
  EXPECT_THAT(drawn_at({{"name", "swap"}}, 1), ElementsAre(1.5, 0));
  EXPECT_THAT(drawn_at({{"name", "swap"}, {"places", {{"other", {7, 0, 0}}}}}, 1), ElementsAre(7, 0));
}

TEST_F(CastPreview, RolesThatTheTweenSendsSomewhereAreDrawnThere) {
  EXPECT_THAT(drawn_at({{"name", "deal"}}, 1), ElementsAre(0, -120, 0, 120));
  EXPECT_THAT(drawn_at({{"name", "part"}}, 1), ElementsAre(0, -200, 200));
  EXPECT_THAT(drawn_at({{"name", "gather"}}, 0), ElementsAre(0, 1.5, 3, 4.5));
  EXPECT_THAT(drawn_at({{"name", "gather"}}, 1), ElementsAre(0, 1, 1, 1));
  EXPECT_THAT(ends({{"name", "trail"}}, true), ElementsAre(2, 2));
}

TEST_F(CastPreview, ARoleThatIsDraggedOutOfTheRowStandsAsAnAtWouldPutIt) {
  const Json take = {{"name", "apart"}, {"places", {{"slid", {7, 0, 0}}, {"pushed", {7, 0, 0}}}}};
  EXPECT_THAT(drawn_at(take, 1), ElementsAre(0, 2, 9, 4.5, 8));
  EXPECT_THAT(ends(take, false), ElementsAre(7, 7, 0, 0));
}

TEST_F(CastPreview, AMoveInPixelsGetsLargerShapesFurtherApart) {
  EXPECT_EQ(call("tween", {{"name", "pixels"}})["stage"]["unit"], 50);
  EXPECT_THAT(drawn_at({{"name", "pixels"}, {"counts", {{"cards", 2}}}}, 1), ElementsAre(0, 75, 150));
}

TEST_F(CastPreview, AStageGivesPlacesAndStartingValues) {
  const Json take = {{"name", "staged"}};
  EXPECT_THAT(drawn_at(take, 1), ElementsAre(0, 11, 16, 1, 1));
  EXPECT_THAT(drawn_at(take, 1, 1), ElementsAre(0, 20, 20, 20, 23));
  EXPECT_THAT(ends(take, false), ElementsAre(0, 0, 0.25, 10, 0.25, 10));
}

TEST_F(CastPreview, ACurveHasThePeakOfAShortStepAlsoInALatePlay) {
  EXPECT_EQ(highest("blip", 0), 9);
  EXPECT_EQ(highest("stairs", 2), 509);
}

}  // namespace
}  // namespace kinecue::test
