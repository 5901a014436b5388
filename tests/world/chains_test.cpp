// Long and wide chains of consequences at one tick: which run to their end, and which are cut.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "support/world.hpp"

namespace kinecue::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr std::string_view chain_data = R"(
host: {actions: [act], guards: [open]}
effects: [{id: glow, file_path: f, loop: true}]
machines:
  starter: {states: {a: {enter: {call: act}}}}
  leaver: {states: {a: {exit: {call: act}}}}
  hearer: {states: [a], transitions: [{from: a, event: go, do: {call: act}}]}
  waiter: {states: {a: {}, b: {enter: {call: act}}}, transitions: [{from: a, after: 0, to: b}]}
  asker: {states: [a], transitions: [{from: a, event: go, if: open, to: a}]}
  glower: {states: {a: {spawn: glow}}}
)";

class Chains : public testing::Test {
 protected:
  /// Makes `next` the host action, until it has been called `length` times.
  void act(int length, const std::function<void()>& next) {
    machines.set_action("act", [this, length, next](const HostCall& /*call*/) {
      deepest = std::max(deepest, ++depth);
      if (++calls < length) next();
      --depth;
    });
  }

  Lines errors(Time dt = 0) {
    Lines lines = advance(world, dt);
    EXPECT_EQ(broken_invariant(world), "");
    return lines;
  }

  World world = make_world(chain_data, {.events = {EventType::error}});
  Machines& machines = world.machines();
  Target target = world.targets().create();
  int calls = 0;
  int depth = 0;
  int deepest = 0;
};

TEST_F(Chains, AThousandStartsRunWithinTheCallButNotWithinEachOther) {
  act(1000, [&] { machines.start("starter", target); });
  machines.start("starter", target);
  EXPECT_EQ(calls, 1000);
  EXPECT_LE(deepest, 32);
  EXPECT_THAT(errors(), IsEmpty());
}

TEST_F(Chains, CallStepsThatPlayEachOtherRunWithinTheCallButNotWithinEachOther) {
  int length = 900;
  world.tweens().define("again", Tween::call([&](Playback playback) {
                          EXPECT_EQ(world.tweens().target(playback), target);
                          deepest = std::max(deepest, ++depth);
                          if (++calls < length) world.tweens().play("again", target);
                          --depth;
                        }));
  world.tweens().play("again", target);
  EXPECT_EQ(calls, 900);
  EXPECT_LE(deepest, 32);
  EXPECT_THAT(errors(), IsEmpty());

  calls = 0;
  length = 5000;
  world.tweens().play("again", target);
  EXPECT_EQ(calls, 1000);
  EXPECT_EQ(world.tweens().count(), 0U);
  EXPECT_THAT(errors(), ElementsAre("0 error chain runaway"));
}

TEST_F(Chains, StartsThatBranchAreCutAtAThousand) {
  act(1'000'000, [&] {
    machines.start("starter", target);
    machines.start("starter", target);
  });
  machines.start("starter", target);
  EXPECT_EQ(calls, 1000);
  EXPECT_THAT(errors(), ElementsAre("0 error chain runaway"));
}

TEST_F(Chains, AnEventArrivesBeforeTheStopThatFollowedItAtAnyDepth) {
  const auto pass_on = [&] {
    const Machine next = machines.start("hearer", target);
    machines.send(next, "go");
    machines.stop(next);
  };
  act(900, pass_on);
  pass_on();
  EXPECT_EQ(calls, 900);
  EXPECT_LE(deepest, 32);
  EXPECT_THAT(errors(), IsEmpty());
}

TEST_F(Chains, ExitActionsThatDestroyTargetsAreCutAtAThousand) {
  const auto pass_on = [&] {
    const Target next = world.targets().create();
    machines.start("leaver", next);
    world.targets().destroy(next);
  };
  act(1'000'000, pass_on);
  pass_on();
  EXPECT_EQ(calls, 1000);
  EXPECT_LE(deepest, 32);
  EXPECT_THAT(errors(), ElementsAre("0 error chain runaway"));
}

TEST_F(Chains, StateObjectsThatMakeEachOtherGetTheirInitAtAnyDepth) {
  struct Maker : State<> {
    explicit Maker(int* count) : made(count) {}
    void init() override {
      if (++*made == 900) return;
      EXPECT_NE(machines().state<Maker>(machines().start("idler", machines().target(machine()))), nullptr);
    }
    int* made;
  };
  machines.define({"idler", {{"idle", StateClass::of<State<>>()}, {"making", StateClass::of<Maker>(&calls)}}});
  machines.state<Maker>(machines.start("idler", target));
  EXPECT_EQ(calls, 900);
  EXPECT_THAT(errors(), IsEmpty());
}

TEST_F(Chains, MachinesOnEachOthersEffectsAllEndWithTheFirst) {
  world.set_event_mask({EventType::effect_spawned});
  Target last = target;
  for (int link = 0; link < 20'000; ++link) {
    machines.start("glower", last);
    last = world.effects().target(world.pending_events().back().effect());
  }
  world.update(0);
  world.set_event_mask({EventType::error});
  world.targets().destroy(target);
  EXPECT_EQ(world.targets().count(), 0U);
  EXPECT_THAT(errors(), IsEmpty());
}

TEST_F(Chains, OneThatBranchesThroughTimersOfNoLengthIsCutWithOneError) {
  act(1'000'000, [&] {
    for (int branch = 0; branch < 20; ++branch) machines.start("waiter", target);
  });
  machines.start("waiter", target);
  EXPECT_THAT(errors(1), ElementsAre("0 error chain runaway"));
  EXPECT_LT(calls, 30'000);
}

TEST(WideChains, OneThatBranchesThroughPausesOfNoLengthIsCutAlikeAtAnyFrameRate) {
  std::vector<int> counts;
  for (const int frames : {1, 4}) {
    World world(nullptr, {.events = {EventType::error}});
    Tweens& tweens = world.tweens();
    int& calls = counts.emplace_back();
    std::function<void()> again = [&] {
      ++calls;
      for (int branch = 0; branch < 2; ++branch) {
        const Playback next = tweens.fade(world.targets().create(), 0, 0, Ease::linear, {.keep = true});
        tweens.on_complete(next, again);
        tweens.resume(next);
        // Each pause counts, so the limit is met with few playbacks.
        for (int pause = 0; pause < 50; ++pause) tweens.pause(next, 0);
      }
    };
    tweens.on_complete(tweens.fade(world.targets().create(), 0, 0.5), again);
    Lines errors;
    for (int frame = 0; frame < frames; ++frame) {
      for (const std::string& line : advance(world, 1.0 / frames)) errors.push_back(line);
    }
    EXPECT_THAT(errors, ElementsAre("0.5 error chain runaway"));
  }
  EXPECT_EQ(counts[0], counts[1]);
}

TEST_F(Chains, ACrowdThatOneCallbackSetsOffIsNoRunaway) {
  constexpr int crowd = 600'000;
  machines.set_action("act", [&](const HostCall& /*call*/) { ++calls; });
  const Machine hearer = machines.start("hearer", target);
  world.tweens().on_complete(world.tweens().fade(target, 0, 1), [&] {
    for (int member = 0; member < crowd; ++member) machines.send(hearer, "go");
  });
  EXPECT_THAT(errors(1), IsEmpty());
  EXPECT_EQ(calls, crowd);
}

TEST_F(Chains, IndependentThingsAtOneTickShareNoLimit) {
  machines.set_guard("open", [&](const HostCall& /*call*/) { return ++calls < 0; });
  const Machine asker = machines.start("asker", target);
  machines.set_action("act", [&](const HostCall& /*call*/) {
    for (int question = 0; question < 300; ++question) machines.send(asker, "go");
  });
  for (int thing = 0; thing < 2000; ++thing) machines.start("waiter", target);
  EXPECT_THAT(errors(), IsEmpty());
  EXPECT_EQ(calls, 600'000);
}

TEST(WideChains, ABackendThatAnswersEachChangeOfSpeedWithAnotherIsCut) {
  struct Contrary final : EffectBackend {
    std::optional<Object> create(const EffectRow& /*row*/) override { return 1; }
    void start(Object /*object*/, const Pose& /*pose*/, Time /*age*/) override {}
    void move(Object /*object*/, const Pose& /*pose*/) override {}
    void stop(Object /*object*/) override {}
    void destroy(Object /*object*/) override { targets->destroy(parent); }
    void set_speed(Object /*object*/, double speed) override { targets->set_time_scale(parent, 5 - speed); }

    Targets* targets = nullptr;
    Target parent;
  } backend;
  World world = make_world(chain_data, {.backends = {{1, &backend}}, .events = {EventType::error}});
  backend.targets = &world.targets();
  backend.parent = world.targets().create();
  world.effects().spawn("glow", {.parent = backend.parent});
  world.targets().set_time_scale(backend.parent, 2);
  EXPECT_THAT(advance(world, 0), ElementsAre("0 error chain runaway"));
}

World cascade_of(int width) {
  const std::string repeat = ", repeat: " + std::to_string(width) + "}\n";
  return make_world("tweens:\n  fire: {spawn: shell" + repeat + "  burst: {spawn: spark" + repeat + R"(
  busy: {by: {angle: 1}, duration: 0, repeat: 60000}
effects:
  - {id: shell, file_path: f, duration: 1, max_count: 2, tween: burst}
  - {id: spark, file_path: f, duration: 1, max_count: 2}
machines:
  gunner: {states: {a: {enter: {play: fire}}}}
  fidget: {states: {a: {enter: [{play: busy}, {play: busy}, {play: busy}]}}}
)",
                    {.events = {EventType::error}});
}

std::uint64_t sparks_of(World& world) {
  const PoolCounters counters = world.effects().counters("spark").value();
  return counters.live + counters.stolen;
}

TEST(Cascades, TheLimitOnInstantStepsIsFollowedThroughSpawns) {
  World world = cascade_of(1000);
  world.machines().start("gunner", world.targets().create());
  EXPECT_THAT(advance(world, 0), ElementsAre("0 error shell runaway"));
  EXPECT_EQ(sparks_of(world), 100'000U);
}

TEST(Cascades, EachTargetHasALimitOfItsOwnEvenWithinOneCallback) {
  World world = cascade_of(200);
  world.subscribe(Phase::update, [&](Time /*dt*/) {
    for (int gun = 0; gun < 4; ++gun) world.tweens().play("fire", world.targets().create());
  });
  EXPECT_THAT(advance(world, 0), IsEmpty());
  EXPECT_EQ(sparks_of(world), 160'000U);
}

TEST(Cascades, TheTweensThatOneStepOfAMachinePlaysShareTheLimit) {
  World world = cascade_of(2);
  const Target target = world.targets().create();
  world.machines().start("fidget", target);
  EXPECT_THAT(advance(world, 0), ElementsAre("0 error busy runaway"));
  EXPECT_EQ(world.targets().get<float>(target, "angle"), 60'000);
}

TEST(Cascades, SpawnsThatMultiplyOverSeveralMomentsAreCut) {
  World world = make_world(R"(
tweens:
  first: {spawn: second, repeat: 3000, delay: 1}
  second: {spawn: third, repeat: 3000, delay: 1}
  third: {spawn: last, repeat: 3000, delay: 1}
effects:
  - {id: second, file_path: f, duration: 9, tween: second}
  - {id: third, file_path: f, duration: 9, tween: third}
  - {id: last, file_path: f, duration: 9}
)",
                           {.events = {EventType::error}});
  world.tweens().play("first", world.targets().create());
  EXPECT_THAT(advance(world, 1), ElementsAre("1 error second runaway"));
  EXPECT_EQ(world.effects().counters("second")->live, 1U);
}

TEST(Cascades, DelayedSendsThatMultiplyAreCut) {
  std::string sends = "{send: ping, delay: 1ms}";
  for (int doubling = 0; doubling < 10; ++doubling) sends += ", " + std::string(sends);
  World world = make_world("machines: {m: {states: [a], transitions: [{from: a, event: ping, do: [" + sends + "]}]}}",
                           {.events = {EventType::error}});
  world.machines().send(world.machines().start("m", world.targets().create()), "ping");
  EXPECT_THAT(advance(world, 1), ElementsAre("0.001 error m runaway"));
}

}  // namespace
}  // namespace kinecue::test
