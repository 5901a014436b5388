// State classes, host functions, and what they may do to their own machine.
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "rig.hpp"

namespace kinecue::test {
namespace {

using testing::HasSubstr;

/// Hears of every hook, and can do something once in one of them.
struct Owner {
  std::string heard;
  std::map<std::string, std::function<void()>> plans;

  void hear(const std::string& hook) {
    heard += heard.empty() ? hook : " " + hook;
    if (auto plan = plans.extract(hook)) plan.mapped()();
  }
  std::string take() { return std::exchange(heard, {}); }
};

template <char letter>
class Telling : public State<Owner> {
 public:
  int entries = 0;
  Time elapsed;

 private:
  void tell(const char* hook) { owner_->hear(std::string{letter, '.'} + hook); }
  void init(Owner& owner) override {
    owner_ = &owner;
    tell("init");
  }
  void enter() override {
    ++entries;
    tell("enter");
  }
  void update(Time dt) override {
    elapsed = dt;
    tell("update");
  }
  void late_update(Time /*dt*/) override { tell("late"); }
  void fixed_update(Time /*dt*/) override { tell("fixed"); }
  void exit() override { tell("exit"); }
  void uninit() override { tell("uninit"); }

  Owner* owner_ = nullptr;
};

using A = Telling<'a'>;
using B = Telling<'b'>;
using C = Telling<'c'>;

const CodeMachine& abc() {
  static const CodeMachine machine(
      "m", {{"a", StateClass::of<A>()}, {"b", StateClass::of<B>()}, {"c", StateClass::of<C>(), "b"}});
  return machine;
}

class StateClasses : public testing::Test {
 protected:
  StateClasses() {
    machines.define(abc());
    rig.start("m", {.owner = &owner});
    started = owner.take();
  }

  Owner owner;
  Rig rig;
  Machines& machines = rig.machines;
  Machine& machine = rig.machine;
  std::string started;
};

TEST_F(StateClasses, AnObjectIsMadeOnFirstEntryAndKept) {
  EXPECT_EQ(started, "a.init a.enter");
  EXPECT_EQ(machines.find_state<B>(machine), nullptr);
  EXPECT_TRUE(machines.change_state<B>(machine));
  EXPECT_TRUE(machines.is_in<B>(machine));
  EXPECT_EQ(machines.current_state(machine), Name("c"));
  machines.change_state<A>(machine);
  EXPECT_EQ(owner.take(), "a.exit b.init b.enter c.init c.enter c.exit b.exit a.enter");
  EXPECT_EQ(machines.find_state<A>(machine)->entries, 2);
  machines.stop(machine);
  EXPECT_EQ(owner.take(), "a.exit a.uninit b.uninit c.uninit");
}

TEST_F(StateClasses, FetchingAStateMakesItWithoutEntering) {
  EXPECT_EQ(machines.state<C>(machine), machines.state<C>(machine));
  EXPECT_EQ(owner.take(), "c.init");
}

TEST_F(StateClasses, ReentryMustBeForced) {
  EXPECT_FALSE(machines.change_state<A>(machine));
  EXPECT_TRUE(machines.change_state<A>(machine, {.force = true}));
  EXPECT_EQ(owner.take(), "a.exit a.enter");
}

TEST_F(StateClasses, OnlyActiveStatesGetThePhasesAndTimeIsScaled) {
  machines.change_state<C>(machine);
  owner.take();
  rig.world.set_time_scale(0.5);
  rig.world.fixed_update(0.02);
  rig.advance(0.1);
  rig.world.late_update(0.1);
  EXPECT_EQ(owner.take(), "b.fixed c.fixed b.update c.update b.late c.late");
  EXPECT_EQ(machines.find_state<C>(machine)->elapsed, Time(0.05));
}

TEST_F(StateClasses, AStateThatWasLeftInAPhaseGetsNoFurtherHook) {
  machines.change_state<C>(machine);
  owner.take();
  owner.plans["b.update"] = [&] { machines.change_state<A>(machine); };
  rig.advance(0.1);
  rig.world.late_update(0.1);
  EXPECT_EQ(owner.take(), "b.update c.exit b.exit a.enter a.late");
}

TEST_F(StateClasses, AChangeInEnterOrExitWaitsForTheStep) {
  owner.plans["b.enter"] = [&] { machines.change_state<A>(machine); };
  owner.plans["c.exit"] = [&] { machines.change_state<C>(machine); };
  machines.change_state<B>(machine);
  EXPECT_EQ(owner.take(), "a.exit b.init b.enter c.init c.enter c.exit b.exit a.enter a.exit b.enter c.enter");
}

TEST_F(StateClasses, StoppingInAHookKillsAtOnceAndPairsEveryEntry) {
  owner.plans["b.enter"] = [&] {
    EXPECT_TRUE(machines.stop(machine));
    EXPECT_FALSE(machines.is_alive(machine) || machines.stop(machine) || machines.change_state<A>(machine));
  };
  owner.plans["b.exit"] = [&] {
    EXPECT_FALSE(machines.stop(machine));
    EXPECT_EQ(machines.find_state<A>(machine)->entries, 1);
  };
  machines.change_state<B>(machine);
  EXPECT_EQ(owner.take(), "a.exit b.init b.enter c.init c.enter c.exit b.exit a.uninit b.uninit c.uninit");
}

TEST_F(StateClasses, AHookMayDestroyItsTargetAndStartAnotherMachine) {
  Owner heir;
  owner.plans["a.update"] = [&] {
    rig.world.targets().destroy(rig.target);
    machine = machines.start("m", rig.world.targets().create(), {.owner = &heir});
  };
  rig.advance(0.1);
  EXPECT_EQ(owner.take(), "a.update a.exit a.uninit");
  EXPECT_EQ(heir.take(), "a.init a.enter");
  machines.stop(machine);
}

TEST_F(StateClasses, MachinesGetAPhaseInOrderOfCreation) {
  const Machine first = machine;
  const Machine second = machines.start("m", rig.target, {.owner = &owner});
  machines.change_state<B>(second);
  machines.stop(first);
  machines.start("m", rig.target, {.owner = &owner});
  owner.take();
  rig.advance(0.1);
  EXPECT_EQ(owner.take(), "b.update c.update a.update");
}

TEST_F(StateClasses, TheOwnerAndTheClassMustBeTheMachines) {
  int stranger = 0;
  EXPECT_FALSE(machines.start("m", rig.target));
  EXPECT_FALSE(machines.start("m", rig.target, {.owner = &stranger}));
  EXPECT_FALSE(machines.change_state<Telling<'z'>>(machine));
  EXPECT_FALSE(machines.attach("m", "a", StateClass::of<B>()));
  EXPECT_EQ(rig.trace(), "error:bad_argument error:bad_argument error:unknown error:bad_argument");
}

TEST_F(StateClasses, ARestoreKeepsTheObjectsOfAMachineThatSurvivesAndRunsNoHook) {
  const auto snapshot = rig.save();
  machines.change_state<B>(machine);
  machines.start("m", rig.target, {.owner = &owner});
  owner.take();
  rig.restore(snapshot);
  EXPECT_EQ(owner.take(), "");
  rig.advance(0.1);
  EXPECT_EQ(owner.take(), "a.update");
}

TEST_F(StateClasses, AMachineBroughtBackNeedsItsOwnerAgain) {
  const auto snapshot = rig.save();
  machines.stop(machine);
  owner.take();
  rig.restore(snapshot);
  rig.advance(0.1);
  EXPECT_THAT(rig.message(), HasSubstr("set_owner"));
  EXPECT_TRUE(machines.set_owner(machine, &owner));
  rig.advance(0.1);
  EXPECT_EQ(owner.take(), "a.init a.update");
}

TEST(CodeMachines, TheWorldsEndRunsUninitAndNoExit) {
  Owner owner;
  std::optional<Rig> rig(std::in_place);
  rig->machines.define(abc());
  rig->start("m", {.owner = &owner});
  owner.plans["a.uninit"] = [&, &machines = rig->machines, machine = rig->machine, target = rig->target] {
    EXPECT_FALSE(machines.stop(machine) || machines.start("m", target, {.owner = &owner}));
  };
  rig.reset();
  EXPECT_EQ(owner.take(), "a.init a.enter a.uninit");
}

TEST(CodeMachines, ABadOneIsRefusedWithItsFault) {
  struct OfInt : State<int> {};
  const StateClass any = StateClass::of<A>();
  const std::pair<CodeMachine, const char*> cases[] = {{{"taken", {{"a", any}}}, "taken"},
                                                       {{"x", {}}, "no states"},
                                                       {{"x", {{"a", any}, {"a", any}}}, "already"},
                                                       {{"x", {{"a b", any}}}, "a b"},
                                                       {{"x", {{"a", any, "later"}, {"later", any}}}, "'later'"},
                                                       {{"x", {{"a", any}, {"b", StateClass::of<OfInt>()}}}, "owner"}};
  Rig rig(make_library("machines: {taken: {states: [a]}}"));
  for (const auto& [machine, words] : cases) {
    EXPECT_FALSE(rig.machines.define(machine));
    EXPECT_THAT(rig.message(), HasSubstr(words));
  }
}

TEST(CodeMachines, StatesThatSendEachOtherBackAreCut) {
  struct Bounce : State<> {
    explicit Bounce(const char* to) : next(to) {}
    void enter() override { machines().change_state(machine(), next); }
    Name next;
  };
  Rig rig(nullptr, {.events = {EventType::error}});
  rig.machines.define({"m", {{"ping", StateClass::of<Bounce>("pong")}, {"pong", StateClass::of<Bounce>("ping")}}});
  const Machine machine = rig.machines.start("m", rig.target);
  EXPECT_EQ(rig.trace(), "error:runaway");
  EXPECT_TRUE(rig.machines.is_alive(machine));
}

constexpr const char* host = "host: {actions: [act], guards: [open]}";

TEST(Attachments, HooksLieOutsideTheActionsAndHoldAcrossAReload) {
  constexpr const char* machine = R"(states: {x: {}, a: {enter: {call: act}, exit: {call: act}}},
      transitions: [{from: x, event: go, to: a}, {from: a, event: go, to: x}])";
  Owner owner;
  Rig rig(machine, host);
  rig.machines.attach("m", "a", StateClass::of<A>());
  rig.machines.set_action("act", [&](const HostCall& /*call*/) { owner.hear("act"); });
  owner.plans["a.enter"] = [&] { EXPECT_EQ(rig.machines.event_number(rig.machine, "speed"), 4); };
  rig.start("m", {.owner = &owner}).send("go", {{"speed", 4}});
  rig.reload(machine, host);
  rig.send("go");
  EXPECT_EQ(owner.take(), "a.init a.enter act act a.exit");
}

TEST(HostFunctions, WhatAnActionAsksOfItsMachineIsQueuedInOrder) {
  Rig rig(R"(variables: {n: 0}, states: [a, b], transitions: [
             {from: a, event: go, to: b, do: [{call: act, with: {by: 2}}, {set: {n: 1}}]},
             {from: b, event: add, do: {set: {n: n * 10 + event.digit}}}])",
          host);
  rig.machines.set_action("act", [&](const HostCall& call) {
    rig.machines.set(call.machine, "n", call.number("by"));
    rig.machines.send(call.machine, std::string("add.") + std::string(40, 'x'), {{"digit", 3}});
    EXPECT_EQ(rig.get("n"), 0);
    // It may even replace itself.
    rig.machines.set_action("act", nullptr);
    EXPECT_EQ(call.target, rig.target);
  });
  rig.start().send("go");
  EXPECT_EQ(rig.get("n"), 23);
}

TEST(HostFunctions, AGuardIsPolledOnlyWhileItsStateIsActive) {
  Rig rig("states: [a, b, c], transitions: [{from: a, event: go, to: b}, {from: b, if: open, to: c}]", host);
  int asked = 0;
  rig.machines.set_guard("open", [&](const HostCall& /*call*/) { return ++asked == 3; });
  rig.start().advance(1);
  EXPECT_EQ(asked, 0);
  rig.send("go");
  rig.advance(1);
  EXPECT_EQ(rig.states(), "b");
  rig.advance(1);
  rig.advance(1);
  EXPECT_EQ(rig.states(), "c");
  EXPECT_EQ(asked, 3);
}

TEST(HostFunctions, AGuardThatKeepsSendingIsCut) {
  Rig rig("states: [a], transitions: [{from: a, event: go, if: open, to: a}]", host);
  rig.machines.set_guard("open", [&](const HostCall& call) { return !rig.machines.send(call.machine, "go"); });
  rig.start().send("go");
  EXPECT_EQ(rig.trace(), "error:runaway");
}

TEST(HostFunctions, MachinesThatStartEachOtherAreCut) {
  Rig rig("states: {a: {enter: {call: act}}}", host);
  rig.world.set_event_mask({EventType::error});
  rig.machines.set_action("act", [&](const HostCall& call) { rig.machines.start("m", call.target); });
  rig.machines.start("m", rig.target);
  EXPECT_EQ(rig.trace(), "error:runaway");
}

TEST(HostFunctions, ANameThatTheDataDoesNotListIsRefused) {
  Rig rig("states: [a]", host);
  EXPECT_FALSE(rig.machines.set_action("open", [](const HostCall& /*call*/) {}));
  EXPECT_FALSE(rig.machines.set_guard("act", [](const HostCall& /*call*/) { return true; }));
  EXPECT_EQ(rig.trace(), "error:unknown error:unknown");
}

}  // namespace
}  // namespace kinecue::test
