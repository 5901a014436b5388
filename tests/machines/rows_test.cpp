// Which rows fire, and what they leave and enter.
#include <cmath>
#include <limits>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "kinecue/load.hpp"
#include "rig.hpp"

namespace kinecue::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST(Rows, ExitThenDoThenEnter) {
  Rig rig(R"(states: {in: {exit: {emit: bye}, states: [hall]}, out: {enter: {emit: hello}, states: [yard]}},
             transitions: [{from: hall, event: leave, to: out, do: {emit: door}}])");
  rig.start().send("leave");
  EXPECT_EQ(rig.trace(), "-hall !bye -in !door +out !hello +yard");
}

TEST(Rows, ALeafsOwnRowsComeBeforeItsAncestors) {
  Rig rig(R"(variables: {open: false}, states: {outer: {states: [inner]}, near: {}, far: {}},
             transitions: [{from: outer, event: go, to: far}, {from: inner, event: go, if: open, to: near}])");
  rig.start().send("go");
  EXPECT_EQ(rig.states(), "far");
  rig.start("m", {.with = {{"open", true}}}).send("go");
  EXPECT_EQ(rig.states(), "near");
}

TEST(Rows, ANameMatchesWholeTokensFromTheStart) {
  Rig rig(R"(states: [a], transitions: [{from: a, event: hit.fire.*, do: {emit: fire}},
             {from: a, event: [hit, stun], do: {emit: hurt}}, {from: a, event: "*", do: {emit: other}}])");
  rig.start();
  for (const char* event : {"hit.fire", "hit.fire.big", "hit.fired", "hit", "stun.x", "hitch", "big.hit", ""}) {
    rig.send(event);
  }
  EXPECT_EQ(rig.trace(), "!fire !fire !hurt !hurt !hurt !other !other !other");
}

TEST(Rows, ARowIntoItsOwnStateLeavesItOnlyWithReenter) {
  Rig rig(R"(states: {top: {states: [a, b]}}, transitions: [{from: top, event: in, to: b},
             {from: top, event: anew, to: b, reenter: true}, {from: top, event: self, to: top}])");
  rig.start().send("in");
  EXPECT_EQ(rig.trace(), "-a +b");
  rig.send("anew");
  EXPECT_EQ(rig.trace(), "-b -top +top +b");
  rig.send("self");
  EXPECT_EQ(rig.trace(), "-b -top +top +a");
}

TEST(Rows, EventlessRowsGoFirstThenRaisedEventsThenSentOnes) {
  Rig rig(R"(states: {a: {}, b: {enter: [{send: sent}, {raise: raised}]}, c: {}},
             transitions: [{from: a, event: go, to: b}, {from: b, to: c},
             {from: c, event: sent, do: {emit: sent}}, {from: c, event: raised, do: {emit: raised}}])");
  rig.start().send("go");
  EXPECT_EQ(rig.trace(), "-a +b -b +c !raised !sent");
}

TEST(Rows, DoneEventsComeFromEachRegionAndThenFromTheParallelState) {
  Rig rig(R"(states: {both: {type: parallel, states: {x: {states: {x1: {}, x2: {type: final}}},
                                                       y: {states: {y1: {}, y2: {type: final}}}}}, end: {}},
             transitions: [{from: x1, event: x, to: x2}, {from: y1, event: y, to: y2},
             {from: both, event: [done.state.x, done.state.y], do: {emit: half}},
             {from: both, event: done.state.both, to: end}])");
  rig.start().send("x");
  EXPECT_EQ(rig.trace(), "-x1 +x2 !half");
  rig.send("y");
  EXPECT_EQ(rig.trace(), "-y1 +y2 !half -y2 -y -x2 -x -both +end");
}

TEST(Rows, AHistoryThatIsItsParentsInitialStartsAtTheFirstChild) {
  Rig rig(R"(states: {menu: {initial: last, states: {last: {type: history}, a: {}, b: {}}}, game: {}},
             transitions: [{from: a, event: tab, to: b}, {from: menu, event: esc, to: game},
                           {from: game, event: esc, to: menu}])");
  EXPECT_EQ(rig.start().states(), "a");
  for (const char* event : {"tab", "esc", "esc"}) rig.send(event);
  EXPECT_EQ(rig.states(), "b");
}

TEST(AnyRows, ThoseWithoutToRunAndTheSearchGoesOn) {
  Rig rig(R"(variables: {hp: 5}, states: [well, weak], transitions: [{from: well, event: hit, if: hp < 3, to: weak},
             {from: any, event: hit, do: {set: {hp: hp - event.damage}}}])");
  rig.start().send("hit", {{"damage", 3}});
  EXPECT_EQ(rig.states(), "weak");
}

TEST(AnyRows, OneWhoseTargetIsActiveEndsTheAnyRowsAndLetsOwnRowsFire) {
  Rig rig(R"(states: [a, b], transitions: [{from: any, event: go, to: b}, {from: any, event: go, do: {emit: never}},
             {from: [a, b], event: go, do: {emit: own}}])");
  rig.start().send("go");
  rig.send("go");
  EXPECT_EQ(rig.trace(), "-a +b !own");
}

TEST(AnyRows, OneThatMovesTouchesOnlyItsRegion) {
  Rig rig(R"(type: parallel, states: {x: {states: [x1, x2]}, y: {states: [y1, y2]}},
             transitions: [{from: x1, event: go, to: x2}, {from: any, event: go, to: y2, reenter: true}])");
  rig.start().send("go");
  rig.send("go");
  EXPECT_EQ(rig.trace(), "-y1 +y2 -y2 +y2");
}

TEST(Timers, ChainedOnesPassInOneFrameAndKeepTheRest) {
  Rig rig(R"(states: [a, b, c], transitions: [{from: a, after: 100ms, to: b}, {from: b, after: 0.1, to: c}])");
  rig.start().advance(0.25);
  EXPECT_EQ(rig.states(), "c");
  EXPECT_EQ(rig.machines.time_in(rig.machine, "c"), Time(0.05));
  EXPECT_EQ(rig.machines.time_in(rig.machine, "a"), Time(0));
}

TEST(Timers, FireByDeadlineThenByArmingAndAreSpentByAFalseGuard) {
  Rig rig(R"(variables: {ready: false}, states: {a: {enter: {send: ring, delay: 0.2}}}, transitions: [
             {from: a, after: 0.2, do: {emit: second}}, {from: a, event: ring, do: {emit: first}},
             {from: a, after: 0.1, if: ready, do: {emit: never}}, {from: a, after: 0.15, do: {set: {ready: true}}}])");
  rig.start().advance(1);
  EXPECT_EQ(rig.trace(), "!first !second");
}

TEST(Timers, OneOfNoLengthWaitsForTheNextUpdateEvenWhenPaused) {
  Rig rig(R"(variables: {wait: -1}, states: [a, b], transitions: [{from: a, after: wait, to: b}])");
  rig.world.set_time_scale(0);
  EXPECT_EQ(rig.start().states(), "a");
  rig.advance(0);
  EXPECT_EQ(rig.states(), "b");
}

TEST(Timers, CancelDropsEveryDelayedSendOfThatId) {
  Rig rig(R"(states: {a: {enter: [{send: x, delay: 0.1, id: k}, {send: x, delay: 0.2, id: k}, {send: y, delay: 0.3}]}},
             transitions: [{from: a, event: mute, do: {cancel: k}}, {from: a, event: x, do: {emit: x}},
                           {from: a, event: y, do: {emit: y}}])");
  rig.start().send("mute");
  rig.advance(1);
  EXPECT_EQ(rig.trace(), "!y");
}

TEST(Timers, FollowBothTimeScalesUnlessTheMachineIsUnscaled) {
  const std::string rows = "states: [a, b], transitions: [{from: a, after: 1, to: b}]";
  for (const bool unscaled : {false, true}) {
    Rig rig((rows + (unscaled ? ", unscaled: true" : "")).c_str());
    rig.start().advance(0.5);
    rig.world.set_time_scale(0.5);
    rig.world.targets().set_time_scale(rig.target, 4);
    rig.advance(1);
    EXPECT_EQ(rig.world.events().back().time, Time(unscaled ? 1 : 0.75));
  }
}

TEST(Timers, AnAbsurdlyLongOneNeverFires) {
  Rig rig(R"(states: [a, b], transitions: [{from: a, after: 1e300 * 2, to: b}])");
  rig.start().advance(3600);
  EXPECT_EQ(rig.trace(), "");
}

constexpr const char* counting_cycle = R"(variables: {n: 0, goal: 0}, states: [rest, ping, pong], transitions: [
    {from: rest, event: go, to: ping, do: {set: {n: 1}}}, {from: [ping, pong], event: quit, to: rest},
    {from: ping, if: n < goal, to: pong, do: {set: {n: n + 1}}},
    {from: pong, if: n < goal, to: ping, do: {set: {n: n + 1}}}])";

TEST(Runaways, AThousandStepsAreAllowedAnewForEachCall) {
  Rig rig(counting_cycle);
  rig.start("m", {.with = {{"goal", 1000}}}).send("go");
  rig.machines.set(rig.machine, "goal", 2000);
  EXPECT_EQ(rig.get("n"), 2000);
  EXPECT_EQ(rig.message(), "");
}

TEST(Runaways, OneMoreIsCutWithTheStatesOfTheCycle) {
  Rig rig(counting_cycle);
  rig.start("m", {.with = {{"goal", 1001}}}).send("go");
  EXPECT_EQ(rig.get("n"), 1000);
  EXPECT_THAT(rig.message(), AllOf(HasSubstr("'ping'"), HasSubstr("'pong'"), Not(HasSubstr("'rest'"))));
  rig.send("quit");
  EXPECT_EQ(rig.states(), "rest");
}

TEST(Runaways, ACycleOfTimersOfNoLengthIsCutOnce) {
  Rig rig(R"(variables: {n: 0}, states: {a: {enter: {set: {n: n + 1}}}}, transitions: [{from: a, after: 0, to: a}])");
  rig.world.set_event_mask({EventType::error});
  rig.start().advance(1);
  rig.advance(1);
  EXPECT_EQ(rig.trace(), "error:runaway");
  EXPECT_EQ(rig.get("n"), 1001);
}

TEST(Runaways, ACycleOfInstantTweensIsCut) {
  Rig rig(R"(states: {a: {}, b: {play: snap}},
             transitions: [{from: a, event: go, to: b}, {from: b, event: done.tween.snap, to: b}])",
          "tweens: {snap: {set: {opacity: 0}}}");
  rig.world.set_event_mask({EventType::error});
  rig.start().send("go");
  EXPECT_EQ(rig.trace(), "error:runaway");
}

TEST(Runaways, AMillionStepsInOneUpdateStopTheMachine) {
  Rig rig(R"(variables: {n: 0}, states: [a], transitions: [{from: a, after: 1ms, to: a, do: {set: {n: 0}}},
             {from: a, if: n < 900, do: {set: {n: n + 1}}}])");
  rig.world.set_event_mask({EventType::error});
  rig.start().advance(3600);
  EXPECT_EQ(rig.trace(), "error:runaway");
  EXPECT_FALSE(rig.machines.is_alive(rig.machine));
}

TEST(ChangeState, LeavesOnlyWhatItMustAndNeedsForceForAnActiveState) {
  Rig rig("states: {both: {type: parallel, states: {x: {states: [x1, x2]}, y: {}}}}");
  rig.start();
  EXPECT_TRUE(rig.machines.change_state(rig.machine, "x2"));
  EXPECT_FALSE(rig.machines.change_state(rig.machine, "x"));
  EXPECT_EQ(rig.trace(), "-x1 +x2");
  EXPECT_TRUE(rig.machines.change_state(rig.machine, "y", {.force = true}));
  EXPECT_EQ(rig.trace(), "-y -x2 -x -both +both +x +x1 +y");
}

TEST(Finishing, TheMachineStaysReadableAndDeafUntilItIsStopped) {
  Rig rig(R"(variables: {score: 0}, states: {a: {}, end: {type: final, enter: {set: {score: 7}}, exit: {emit: bye}}},
             transitions: [{from: a, event: go, to: end}, {from: any, event: back, to: a}])");
  rig.start().send("go");
  EXPECT_FALSE(rig.send("back"));
  EXPECT_FALSE(rig.machines.change_state(rig.machine, "a"));
  EXPECT_EQ(rig.trace(), "-a +end finished");
  EXPECT_TRUE(rig.machines.is_finished(rig.machine));
  EXPECT_EQ(rig.get("score"), 7);
  EXPECT_TRUE(rig.machines.stop(rig.machine));
  EXPECT_EQ(rig.trace(), "!bye -end");
}

constexpr const char* swing = R"(effects: [{id: aura, file_path: fx/aura, loop: true}],
    tweens: {swing: {roles: [foe], params: {reach: 1}, sequence: [{to: {position.x: $reach}, duration: 1, target: foe},
                                                                 {emit: hit}, {emit: late}]}})";

TEST(Owning, AStateStopsWhatItStartedAndDropsItsQueuedEvents) {
  Rig rig(R"(roles: [foe], variables: {power: 2},
             states: {a: {play: {play: swing, with: {reach: power * 3}, speed: power}, spawn: aura, exit: {emit: out}},
                      b: {}, wrong: {}},
             transitions: [{from: a, event: hit, to: b}, {from: b, event: [late, done.tween.swing], to: wrong}])",
          swing);
  const Target foe = rig.world.targets().create();
  rig.start("m", {.roles = {{"foe", foe}}}).advance(0.5);
  EXPECT_EQ(rig.trace(), "!hit !late tween_completed:swing effect_ended:aura !out -a +b");
  EXPECT_EQ(rig.world.targets().get<float>(foe, "position.x"), 6);
}

TEST(Owning, DestroyingTheTargetRunsTheExitsWithItsLastValues) {
  Rig rig("states: {a: {exit: {spawn: aura, offset: [0, 1, 0]}}}", swing);
  rig.start().world.targets().set(rig.target, "position", {4, 0, 0});
  rig.world.targets().destroy(rig.target);
  EXPECT_EQ(rig.trace(), "effect_spawned:aura -a");
  const Effect debris = rig.world.pending_events().rbegin()[1].effect();
  EXPECT_EQ(rig.world.effects().pose(debris)->position, glm::vec3(4, 1, 0));
}

TEST(Calls, BadNamesAndValuesAreRefusedAndChangeNothing) {
  Rig rig("variables: {hp: 3, up: true}, states: [a]");
  Machines& machines = rig.start().machines;
  EXPECT_FALSE(machines.start("nobody", rig.target));
  EXPECT_FALSE(machines.start("m", rig.target, {.roles = {{"foe", rig.target}}}));
  EXPECT_FALSE(machines.change_state(rig.machine, "nowhere"));
  EXPECT_FALSE(machines.set(rig.machine, {{"hp", 1}, {"mana", 1}}));
  EXPECT_EQ(rig.trace(), "error:unknown error:unknown error:unknown error:unknown");
  EXPECT_EQ(rig.message(), "there is no variable named 'mana' in the machine 'm'");

  EXPECT_FALSE(machines.set(rig.machine, "up", 0));
  EXPECT_FALSE(machines.start("m", rig.target, {.with = {{"hp", std::numeric_limits<double>::infinity()}}}));
  EXPECT_FALSE(rig.send("hit", {{"damage", std::nan("")}}));
  EXPECT_EQ(rig.trace(), "error:bad_argument error:bad_argument error:bad_argument");
  EXPECT_EQ(rig.get("hp"), 3);
  EXPECT_TRUE(machines.get<bool>(rig.machine, "up"));
}

TEST(Calls, AStaleHandleIsHarmlessAndSparesItsSlotsNextMachine) {
  Rig rig("variables: {hp: 3}, states: [a, b], transitions: [{from: a, event: go, to: b}]");
  const Machine stale = rig.start().machine;
  rig.machines.stop(stale);
  rig.start();
  for (const Machine dead : {stale, Machine()}) {
    EXPECT_FALSE(rig.machines.send(dead, "go") || rig.machines.set(dead, "hp", 1) || rig.machines.stop(dead) ||
                 rig.machines.change_state(dead, "b") || rig.machines.is_in(dead, "a") || rig.machines.target(dead));
    EXPECT_TRUE(rig.machines.current_state(dead).empty());
    EXPECT_TRUE(rig.machines.variables(dead).empty());
  }
  EXPECT_EQ(rig.trace(), "");
  EXPECT_EQ(rig.states(), "a");
}

TEST(Size, TenThousandStatesWithAnEventEachRun) {
  std::string states;
  std::string rows;
  for (int state = 0; state < 10'000; ++state) {
    const std::string name = "\"s" + std::to_string(state) + "\"";
    states += (state == 0 ? "" : ",") + name;
    if (state > 0)
      rows += ",{\"from\":\"s" + std::to_string(state - 1) + "\",\"event\":" + name + ",\"to\":" + name + "}";
  }
  const std::string json =
      R"({"machines":{"m":{"states":[)" + states + R"(],"transitions":[)" + rows.substr(1) + "]}}}";
  Rig rig(load({{"big.json", json}}).library);
  rig.start();
  for (int state = 1; state < 10'000; ++state) rig.send("s" + std::to_string(state) + ".now");
  EXPECT_EQ(rig.states(), "s9999");
}

}  // namespace
}  // namespace kinecue::test
