// Machines across snapshots and changes of their data.
#include <gtest/gtest.h>

#include "rig.hpp"

namespace kinecue::test {
namespace {

constexpr const char* props = R"(tweens: {spin: {by: {angle: 360}, repeat: forever, duration: 100}},
                                 effects: [{id: aura, file_path: fx/aura, loop: true}])";

TEST(MachineSnapshots, ANewWorldGoesOnWithTimersSendsHistoryAndWhatStatesOwn) {
  constexpr const char* machine = R"(variables: {hp: 9}, initial: deep,
      states: {in: {states: {last: {type: deep_history}, top: {}, low: {states: [mid, deep]}}},
               out: {play: spin, spawn: aura, enter: {send: sting.hard, delay: 1, with: {damage: 4}}}},
      transitions: [{from: in, event: go, to: out}, {from: out, after: 2, to: last},
                    {from: out, event: sting, do: {set: {hp: hp - event.damage}}}])";
  Rig before(machine, props);
  before.start().send("go");
  before.advance(0.5);

  Rig after(machine, props);
  after.restore(before.save());
  after.machine = before.machine;
  EXPECT_EQ(after.world.hash(), before.world.hash());
  after.advance(1.5);
  EXPECT_EQ(after.trace(), "tween_stopped:spin effect_ended:aura -out +in +low +deep");
  EXPECT_EQ(after.get("hp"), 5);
}

TEST(MachineSnapshots, AMachineWhoseDefinitionIsGoneIsStopped) {
  Rig before("states: {a: {play: spin, states: [b]}}", props);
  Rig after(make_library("{" + std::string(props) + "}"));
  after.restore(before.start().save());
  EXPECT_EQ(after.trace(), "-b tween_stopped:spin -a");
  EXPECT_FALSE(after.machines.is_alive(before.machine));
}

TEST(MachineReload, OneThatIsGoneRunsItsOldExits) {
  Rig rig("states: {a: {exit: {emit: bye}}}");
  rig.start().world.reload(make_library("machines: {other: {states: [a]}}"));
  EXPECT_EQ(rig.trace(), "!bye -a");
  EXPECT_FALSE(rig.machines.is_alive(rig.machine));
}

TEST(MachineReload, VariablesAreKeptByNameUnlessTheirTypeChanges) {
  Rig rig("variables: {kept: 1, retyped: 1, gone: 1}, states: [a]");
  rig.start("m", {.with = {{"kept", 5}}}).reload("variables: {new: 7, retyped: false, kept: 0}, states: [a]");
  EXPECT_EQ(rig.get("kept"), 5);
  EXPECT_EQ(rig.get("retyped"), 0);
  EXPECT_EQ(rig.get("new"), 7);
  EXPECT_EQ(rig.trace(), "");
}

TEST(MachineReload, ALostStateStopsWhatItOwnedAndItsAncestorMakesItsDefaultEntry) {
  Rig rig("states: {top: {states: {lost: {play: spin, spawn: aura, exit: {emit: never}}}}}", props);
  rig.start().reload("states: {top: {enter: {emit: never}, states: {new: {enter: {emit: hello}}}}}", props);
  EXPECT_EQ(rig.trace(), "tween_stopped:spin effect_ended:aura +new !hello");
}

TEST(MachineReload, AStateThatMovesKeepsItsAgeAndGainsWhatItLacks) {
  Rig rig("states: {old: {states: [x]}}");
  rig.start().advance(1);
  rig.reload("states: {old: {}, both: {type: parallel, states: {x: {states: [x1]}, y: {}}}}");
  EXPECT_EQ(rig.trace(), "+both +x1 +y");
  EXPECT_EQ(rig.machines.time_in(rig.machine, "x"), Time(1));
}

TEST(MachineReload, OfRegionsThatBecomeAlternativesTheFirstStays) {
  Rig rig("type: parallel, states: {x: {}, y: {play: spin}}", props);
  rig.start().reload("states: [y, x]", props);
  EXPECT_EQ(rig.states(), "x");
  EXPECT_EQ(rig.trace(), "tween_stopped:spin");
}

TEST(MachineReload, AStateStillStopsAPlaybackThatItNoLongerLists) {
  Rig rig("states: {a: {play: spin}, b: {}}", props);
  rig.start().reload("states: [a, b], transitions: [{from: a, event: go, to: b}]", props);
  rig.send("go");
  EXPECT_EQ(rig.trace(), "tween_stopped:spin -a +b");
}

TEST(MachineReload, TimersWithTheSameAfterKeepTheirDeadlineOrStaySpent) {
  Rig rig(R"(variables: {n: 2}, states: [a],
             transitions: [{from: a, after: 0.1}, {from: a, after: n*1}, {from: a, after: 1.5, do: {emit: dropped}}])");
  rig.start().advance(1);
  rig.machines.set(rig.machine, "n", 100);
  rig.reload(R"(variables: {n: 0}, states: [a], transitions: [{from: a, after: 3, do: {emit: later}},
                {from: a, after: n * 1, do: {emit: kept}}, {from: a, after: 100ms, do: {emit: spent}},
                {from: a, after: 0.5, do: {emit: overdue}}])");
  EXPECT_EQ(rig.trace(), "");
  rig.advance(0);
  EXPECT_EQ(rig.trace(), "!overdue");
  rig.advance(2);
  EXPECT_EQ(rig.trace(), "!kept !later");
}

TEST(MachineReload, ADelayedSendOutlivesTheLibraryThatNamedIt) {
  Rig rig("states: {a: {enter: {send: a.name.too.long.for.a.small.string, delay: 1, with: {n: 3}}}}");
  rig.start().reload("states: [a], transitions: [{from: a, event: a.name, if: event.n == 3, do: {emit: heard}}]");
  for (int frame = 0; frame < 4; ++frame) rig.advance(0.25);
  EXPECT_EQ(rig.trace(), "!heard");
}

TEST(MachineReload, DeepHistoryFallsBackToTheNearestStateThatIsLeft) {
  Rig rig("initial: lost, states: {in: {states: {h: {type: deep_history}, a: {}, b: {states: [lost]}}}, out: {}}");
  rig.start().machines.change_state(rig.machine, "out");
  rig.reload("states: {renamed: {states: {h: {type: deep_history}, a: {}, b: {states: [b1]}}}, out: {}}");
  rig.machines.change_state(rig.machine, "h");
  EXPECT_EQ(rig.states(), "b1");
}

TEST(MachineReload, ANewRowWithoutAnEventFiresAndANewFinalStateFinishes) {
  Rig rig("states: [a, b]");
  rig.start().reload("states: [a, b], transitions: [{from: a, to: b}]");
  rig.reload("states: {a: {}, b: {type: final}}");
  EXPECT_EQ(rig.trace(), "-a +b finished");
  rig.reload("states: [a, b]");
  EXPECT_TRUE(rig.machines.change_state(rig.machine, "a"));
}

TEST(MachineReload, AHookMayCallAMachineThatIsNotWholeYet) {
  constexpr const char* host = "host: {actions: [greet]}";
  Rig rig("states: [old]", host);
  const Machine first = rig.start().machine;
  rig.start().machines.set_action("greet", [&](const HostCall& call) {
    if (call.machine == first) rig.send("hello");
  });
  rig.reload("states: {a: {enter: {call: greet}}, b: {}}, transitions: [{from: a, event: hello, to: b}]", host);
  EXPECT_EQ(rig.trace(), "+a greet() +a greet() -a +b");
}

}  // namespace
}  // namespace kinecue::test
