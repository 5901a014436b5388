// Machines that act on other targets, send to each other, read properties, and hear of stopped tweens.
#include <cmath>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "diagnosis.hpp"
#include "rig.hpp"

namespace kinecue::test {
namespace {

using testing::HasSubstr;

constexpr const char* stage_props = R"(properties: {shown: bool},
    tweens: {lunge: {roles: [foe], sequence: [{wait: 1}, {target: foe, set: {scale: 2}}]},
             fade: {to: {opacity: 0}, duration: 1, exclusive: look}, glow: {to: {color: 0}, duration: 1, exclusive: look},
             toss: {params: {way: [0, 0, 0]}, by: {position: $way}, duration: 1}},
    effects: [{id: coin, file_path: fx, tween: toss}, {id: aura, file_path: fx, loop: true}])";

/// The machine `m` with the roles `foe` and `crowd`. The crowd is the foe and one more.
class Cast : public Rig {
 public:
  explicit Cast(const std::string& keys, const std::string& other_machines = "")
      : Rig(make_library("{machines: {m: {roles: {foe: one, crowd: list}, " + keys + "}, " + other_machines + "},\n" +
                         stage_props + "}")) {}

  Cast& begin() {
    start("m", {.roles = {{"crowd", foe}, {"foe", foe}, {"crowd", bystander}}});
    return *this;
  }
  float opacity(Target of) const { return world.targets().get<float>(of, "opacity"); }

  Target foe = world.targets().create();
  Target bystander = world.targets().create();
};

TEST(StoppedTweens, AreHeardOnlyByRowsThatNameThem) {
  Cast rig(R"(states: {s: {play: [fade, lunge]}}, transitions: [{from: s, event: ["*", stopped], do: {emit: any}},
      {from: s, event: stopped.tween.lunge, do: {emit: heard}}])");
  rig.begin().world.tweens().stop({.tween = "fade"});
  EXPECT_EQ(rig.trace(), "tween_stopped:fade");
  rig.world.targets().destroy(rig.foe);
  EXPECT_EQ(rig.trace(), "tween_stopped:lunge !heard");
}

TEST(StoppedTweens, AreNotThoseThatTheMachineStopsItself) {
  Cast rig(R"(states: {a: {play: fade}, b: {}}, transitions: [{from: any, event: stopped.tween, do: {emit: heard}},
      {from: a, event: go, to: b}, {from: b, event: go, do: [{play: fade}, {play: glow}, {stop: glow}, {play: fade}]}])");
  rig.begin().send("go");
  rig.send("go");
  EXPECT_EQ(rig.trace(), "tween_stopped:fade -a +b tween_stopped:fade tween_stopped:glow");
  rig.world.tweens().play("glow", rig.target);
  EXPECT_EQ(rig.trace(), "tween_stopped:fade !heard");
}

TEST(StoppedTweens, IncludeOneThatCannotStartUnlessItsStateIsLeftFirst) {
  Cast rig(R"(states: {idle: {}, a: {play: lunge}, b: {play: {play: fade, target: foe}}, c: {play: lunge}},
      transitions: [{from: any, event: stopped.tween, to: idle, reenter: true}, {from: idle, event: a, to: a},
                    {from: idle, event: b, to: b}, {from: idle, event: c, to: c}, {from: c, to: idle}])");
  rig.begin().world.targets().destroy(rig.foe);
  for (const char* event : {"a", "b", "c"}) {
    rig.send(event);
    EXPECT_EQ(rig.trace(), "-idle +" + std::string(event) + " -" + event + " +idle");
  }
}

TEST(StoppedTweens, IncludeOneThatAReloadTakesAway) {
  constexpr const char* rows = "transitions: [{from: a, event: stopped.tween, to: b}]";
  Rig rig((std::string("states: {a: {play: fade}, b: {}}, ") + rows).c_str(), stage_props);
  const auto snapshot = rig.start().save();
  rig.reload((std::string("states: [a, b], ") + rows).c_str());
  EXPECT_EQ(rig.states(), "b");
  rig.restore(snapshot);
  EXPECT_EQ(rig.states(), "b");
}

TEST(ActionsOnRoles, ReachEachLiveMemberAndAStateOwnsThemAll) {
  Cast rig(R"(states: {a: {play: {play: fade, target: crowd}, spawn: {spawn: aura, target: crowd}}, b: {}},
      transitions: [{from: a, event: finish, do: {complete: fade, target: foe}}, {from: a, event: go, to: b}])");
  rig.begin().advance(0.5);
  EXPECT_EQ(rig.world.effects().counters("aura")->live, 2U);
  rig.send("finish");
  rig.send("go");
  rig.advance(0.25);
  EXPECT_EQ((std::vector{rig.opacity(rig.target), rig.opacity(rig.foe), rig.opacity(rig.bystander)}),
            (std::vector{1.0F, 0.0F, 0.5F}));
  EXPECT_EQ(rig.world.effects().counters("aura")->live, 0U);
}

TEST(ActionsOnRoles, ABurstWorksOutEachInstanceAndRefusesABadCount) {
  Cast rig(R"(variables: {coins: 2.5, size: 3}, states: [s], transitions: [{from: s, event: drop, do:
      {spawn: coin, target: foe, count: coins, offset: [index, count], scale: size, with: {way: [0, 0, index + size]}}}])");
  rig.begin().world.targets().set(rig.foe, "position.x", 10);
  rig.send("drop");
  rig.advance(0.5);
  rig.trace();
  std::vector<glm::vec3> places;
  for (const Event& event : rig.world.events()) {
    if (event.type != EventType::effect_spawned) continue;
    const Pose pose = *rig.world.effects().pose(event.effect());
    places.push_back(pose.position);
    EXPECT_EQ(pose.scale, glm::vec3(3));
  }
  EXPECT_EQ(places, (std::vector<glm::vec3>{{10, 2, 1.5F}, {11, 2, 2}}));
  rig.machines.set(rig.machine, "coins", 1e9);
  rig.send("drop");
  EXPECT_EQ(rig.trace(), "error:bad_argument");
}

constexpr const char* listeners = R"(
    first: {events: {hit: [damage]}, states: [s], transitions: [{from: s, event: hit, if: event.damage == 2, do: {emit: first}}]},
    second: {states: [s], transitions: [{from: s, event: hit, do: {emit: second}}]},
    deaf: {events: [], states: [s]})";

TEST(SendsToRoles, ArriveOnceTheSenderIsDoneInTheOrderThatTheMachinesStarted) {
  Cast rig(
      R"(states: [s], transitions: [{from: s, event: go, do: [{send: hit, to: foe, with: {damage: 2}}, {send: later}]},
      {from: s, event: later, do: {emit: done}}])",
      listeners);
  for (const char* name : {"second", "deaf", "first"}) rig.machines.start(name, rig.foe);
  rig.begin().send("go");
  EXPECT_EQ(rig.trace(), "!done !second !first");
}

TEST(SendsToRoles, AreAnErrorOnlyWhereNoMachineTakesThem) {
  Cast rig("states: [s], transitions: [{from: s, event: go, do: {send: hit, to: crowd}}]", listeners);
  rig.begin().send("go");
  EXPECT_EQ(rig.trace(), "");
  rig.machines.start("deaf", rig.bystander);
  rig.send("go");
  EXPECT_THAT(rig.message(), HasSubstr("no event named 'hit' in the machine 'deaf'"));
}

TEST(SendsToRoles, WaitThroughASnapshotAndCanBeCancelled) {
  Cast rig(R"(states: {s: {enter: {send: hit, to: crowd, delay: 1, id: blow}}},
      transitions: [{from: s, event: feint, do: {cancel: blow}}])",
           listeners);
  for (const Target member : {rig.foe, rig.bystander}) rig.machines.start("second", member);
  const auto snapshot = rig.begin().save();
  rig.send("feint");
  rig.advance(1);
  EXPECT_EQ(rig.trace(), "");
  rig.restore(snapshot);
  rig.advance(1);
  EXPECT_EQ(rig.trace(), "!second !second");
}

TEST(SendsToRoles, ThatAnswerEachOtherForEverAreCut) {
  for (const char* answer : {"{send: hit, to: self}", "[{send: hit, to: self}, {send: hit, to: self}]"}) {
    Rig rig(("states: [s], transitions: [{from: s, event: hit, do: " + std::string(answer) + "}]").c_str());
    rig.start().send("hit");
    EXPECT_THAT(rig.trace(), testing::StartsWith("error:runaway"));
    EXPECT_EQ(broken_invariant(rig.world), "");
  }
}

TEST(PropertiesInMachines, AreReadAsTheyShowAtThatTickAndAsDefaultsForADeadRole) {
  Cast rig(R"(variables: {seen: 0, shown: true}, states: [s], transitions: [
      {from: s, after: 0.25, do: {set: {seen: foe.opacity, shown: self.shown}}},
      {from: s, event: look, do: {set: {seen: foe.opacity + length(foe.scale - self.scale) + self.angle}}}])");
  rig.begin().world.tweens().play("fade", rig.foe);
  rig.advance(0.9);
  EXPECT_EQ(rig.get("seen"), 0.75);
  EXPECT_EQ(rig.get("shown"), 0);
  rig.world.targets().destroy(rig.foe);
  rig.send("look");
  EXPECT_EQ(rig.get("seen"), 1);

  glm::vec3 turn(0, 0, NAN);
  rig.world.targets().bind(rig.target, "rotation", &turn);
  rig.send("look");
  EXPECT_EQ(rig.get("seen"), 1);
  EXPECT_THAT(rig.message(), HasSubstr("'angle' is not finite"));
}

TEST(PropertiesInMachines, ARowWithoutAnEventIsAskedInEachUpdate) {
  Cast rig(
      "states: [far, near], transitions: [{from: far, if: 'distance(self.position, foe.position) < 2', to: near}]");
  rig.world.targets().set(rig.foe, "position", {3, 0, 0});
  rig.begin().advance(0.1);
  rig.world.targets().set(rig.foe, "position", {1, 0, 0});
  EXPECT_EQ(rig.states(), "far");
  rig.advance(0.1);
  EXPECT_EQ(rig.states(), "near");
}

TEST(PropertiesInMachines, AliveTellsADeadRoleFromOneAtTheOrigin) {
  Cast rig(R"(states: [fight, mourn, alone], transitions: [{from: fight, if: not alive(foe), to: mourn},
      {from: mourn, if: not alive(crowd), to: alone}])");
  rig.begin().advance(0.1);
  EXPECT_EQ(rig.states(), "fight");
  rig.world.targets().destroy(rig.foe);
  rig.advance(0.1);
  EXPECT_EQ(rig.states(), "mourn");
  rig.world.targets().destroy(rig.bystander);
  rig.advance(0.1);
  EXPECT_EQ(rig.states(), "alone");
}

TEST(RoleChecks, NameWhatIsWrong) {
  const auto expect = [](const std::string& action, const char* code, const char* words) {
    expect_one_diagnostic(
        project_of("roles: {foe: one, crowd: list}, variables: {hp: 1}, states: {s: {enter: " + action + "}}",
                   stage_props),
        code, words);
  };
  expect("{play: fade, target: fo}", "unknown-name", "did you mean 'foe'?");
  expect("{send: hit, to: enemy}", "unknown-name", "'roles'");
  expect("{send: hit, target: foe}", "conflict", "write 'to'");
  expect("{if: alive(fo), then: {emit: x}}", "unknown-name", "did you mean 'foe'?");
  expect("{raise: hit, to: foe}", "conflict", "'to'");
  expect("{set: {hp: crowd.opacity}}", "unknown-name", "it is a list");
  expect("{set: {hp: foe.opacty}}", "unknown-name", "did you mean 'opacity'?");
  expect("{set: {hp: self.hp}}", "unknown-name", "name alone");
  expect("{set: {hp: foe.position}}", "expression", "vector");
  expect("{spawn: coin, offset: [index, 0]}", "unknown-name", "'count'");
  expect("{spawn: coin, offset: 'hp > 1'}", "wrong-type", "'offset'");
  expect("{spawn: coin, with: {wya: 1}}", "unknown-name", "'way'");
  expect("{spawn: aura, with: {way: 1}}", "conflict", "no tween");
}

}  // namespace
}  // namespace kinecue::test
