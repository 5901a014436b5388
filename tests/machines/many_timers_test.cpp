// Machines with many timers and many regions.
#include <gtest/gtest.h>

#include <string>

#include "machines/rig.hpp"

namespace kinecue::test {
namespace {

TEST(ManyTimers, CancelAndLeavingAStateDropOnlyTheirOwn) {
  Rig rig(R"(variables: {kept: 0, dropped: 0, timed: 0}, states: [a], transitions: [
      {from: a, event: hit, to: a, do: [{send: keep, delay: 2}, {send: drop, delay: 2, id: doomed}]},
      {from: a, after: 1, do: {set: {timed: timed + 1}}},
      {from: a, event: calm, do: {cancel: doomed}},
      {from: a, event: keep, do: {set: {kept: kept + 1}}},
      {from: a, event: drop, do: {set: {dropped: dropped + 1}}}])");
  rig.start();
  for (int hit = 0; hit < 100; ++hit) rig.send("hit");
  rig.restore(rig.save());
  rig.send("calm");
  rig.send("hit");
  EXPECT_EQ(broken_invariant(rig.world), "");
  rig.advance(3);
  EXPECT_EQ(rig.get("kept"), 101);
  EXPECT_EQ(rig.get("dropped"), 1);
  EXPECT_EQ(rig.get("timed"), 1);
}

TEST(ManyTimers, EachRegionKeepsItsOwnTimerAndPlaybackAcrossARestore) {
  std::string states;
  std::string rows;
  for (int region = 0; region < 40; ++region) {
    const std::string name = "r" + std::to_string(region);
    states += name + ": {states: {" + name + "on: {play: spin}, " + name + "off: {}}}, ";
    rows += "{from: " + name + "on, after: " + std::to_string(40 - region) + ", to: " + name + "off}, ";
  }
  Rig rig(("type: parallel, states: {" + states + "}, transitions: [" + rows + "]").c_str(),
          "tweens: {spin: {by: {angle: 1}, duration: 1, repeat: forever}}");
  rig.start().advance(10);
  const auto snapshot = rig.save();
  rig.advance(50);
  rig.restore(snapshot);
  EXPECT_EQ(rig.save(), snapshot);
  rig.advance(5);
  EXPECT_TRUE(rig.machines.is_in(rig.machine, "r24on") && rig.machines.is_in(rig.machine, "r25off"));
  EXPECT_EQ(broken_invariant(rig.world), "");
  EXPECT_EQ(rig.world.tweens().stop(Selection::all()), 25U);
}

TEST(ManyRegions, AnEventReachesTheRegionsOfEveryNameThatMatchesItInOrder) {
  Rig rig(R"(type: parallel, states: [a, b, c, d, e], transitions: [
      {from: e, event: hit, do: {emit: e}}, {from: d, event: hit.hard, do: {emit: d}},
      {from: c, event: miss, do: {emit: c}}, {from: b, event: "*", do: {emit: b}},
      {from: [a, d], event: hit.hard.twice, do: {emit: twice}}])");
  rig.start().send("hit.hard.twice");
  EXPECT_EQ(rig.trace(), "!twice !b !d !e");
  rig.send("hit.soft");
  EXPECT_EQ(rig.trace(), "!b !e");
}

}  // namespace
}  // namespace kinecue::test
