// What backends are told: in play, while prewarming, when they fail, and across restore and reload.
#include "effects/fixture.hpp"

namespace kinecue::test {
namespace {

using testing::AllOf;
using testing::FieldsAre;
using testing::HasSubstr;

using Backend = EffectTest;
using Prewarming = EffectTest;
using EffectRestore = EffectTest;
using EffectReload = EffectTest;

TEST_F(Backend, HearsAWholeLifeInOrder) {
  open("effects: [{id: 1, file_path: a, linger: 1}]");
  effects().spawn(1);
  EXPECT_THAT(backend.calls(), ElementsAre("create 1", "length 1", "start 1"));
  world.update(1.5);
  EXPECT_THAT(backend.calls(), ElementsAre("stop 1"));
  world.update(1);
  effects().spawn(1);
  EXPECT_THAT(backend.calls(), ElementsAre("recycle 1", "start 1"));
  world = World();
  EXPECT_THAT(backend.calls(), ElementsAre("stop 1", "recycle 1", "destroy 1"));
}

TEST_F(Backend, StartsWithWhatTheTweenShowsFirst) {
  open(R"(
    tweens: {pop: {from: {scale: 0}, delay: 1}}
    effects: [{id: 1, file_path: a, tween: pop}])");
  effects().spawn(1);
  EXPECT_THAT(backend.things.at(1).pose.scale, IsAt(0, 0, 0));
}

TEST_F(Backend, HearsOfAMoveOnlyWhenThePoseChanged) {
  open("effects: [{id: 1, file_path: a, loop: true}]");
  glm::vec3 position{0};
  world.targets().bind(hero, "position", &position);
  effects().spawn(1, {.parent = hero});
  const Target loose = effects().target(effects().spawn(1));
  backend.calls();
  const auto calls_in = [&](Time dt) { return world.update(dt), backend.calls(); };

  EXPECT_THAT(calls_in(1), IsEmpty());
  position.x = 2;
  EXPECT_THAT(calls_in(1), ElementsAre("move 1"));
  world.targets().set(loose, "opacity", 0.5);
  EXPECT_THAT(calls_in(1), ElementsAre("move 2"));
  world.tweens().to(loose, "position.x", 7, 0.5);
  EXPECT_THAT(calls_in(1), ElementsAre("move 2"));
  EXPECT_THAT(backend.things.at(2).pose.position, IsAt(7, 0, 0));
  EXPECT_THAT(calls_in(1), IsEmpty());
  world.targets().unbind(hero, "position");
}

TEST_F(Backend, AnInstanceLingersWhereItEnded) {
  open(R"(
    tweens: {fly: {to: {position.x: 4}, duration: 4}}
    effects: [{id: 1, file_path: a, tween: fly, duration: 3, linger: 9}])");
  effects().spawn(1);
  world.update(5);
  EXPECT_THAT(backend.things.at(1).pose.position, IsAt(3, 0, 0));
}

TEST_F(Backend, IsPickedByResType) {
  Recorder sprites;
  const World both(make_library(R"(
    res_types: {sprite: 2}
    effects: [{id: 1, file_path: a, repeat_count: 1}, {id: 2, file_path: b, repeat_count: 2, res_type: sprite}])"),
                   {.backends = {{1, &backend}, {2, &sprites}}});
  EXPECT_EQ(backend.things.size(), 1U);
  EXPECT_EQ(sprites.things.size(), 2U);
}

TEST_F(Backend, AFailureNamesTheRowAndLeavesTheOthersWorking) {
  backend.missing = {"fx/gone"};
  open(R"(
    effect_groups: {one: {max_count: 1}}
    effects:
      - {id: gone, file_path: fx/gone, repeat_count: 5, group: one}
      - {id: odd, file_path: fx/odd, res_type: 9}
      - {id: fine, file_path: fx/fine, repeat_count: 2, group: one})");
  const Effect fine = effects().spawn("fine");
  EXPECT_FALSE(effects().spawn("gone") || effects().spawn("odd"));
  EXPECT_THAT(run(0), ElementsAre("0 error gone backend", "0 gone backend", "0 error gone backend", "0 odd backend",
                                  "0 error odd backend"));
  EXPECT_THAT(std::string(world.events().front().message), AllOf(HasSubstr("'gone'"), HasSubstr("fx/gone")));
  EXPECT_THAT(std::string(world.events().back().message),
              AllOf(HasSubstr("'odd'"), HasSubstr("fx/odd"), HasSubstr("res_type 9")));
  EXPECT_TRUE(effects().is_alive(fine));
  EXPECT_TRUE(effects().prewarm_progress().is_complete());
}

TEST_F(Backend, WithNoneAtAllPoolsWorkHeadless) {
  world = World(make_library("effects: [{id: 1, file_path: a, res_type: 4, repeat_count: 2, duration: 1}]"));
  EXPECT_THAT(pose(effects().spawn(1, {.position = {1, 2, 3}})).position, IsAt(1, 2, 3));
  EXPECT_THAT(pool(1), FieldsAre(1, 1, 2, 1, 0, 0));
  EXPECT_THAT(run(2), ElementsAre("1 1 expired"));
}

TEST_F(Backend, ALostObjectIsReplacedAndHearsNoMore) {
  open("effects: [{id: 1, file_path: a, repeat_count: 2, duration: 9}]");
  const Effect effect = effects().spawn(1, {.position = {1, 0, 0}});
  world.update(1);
  const std::uint64_t before = world.hash();
  backend.things.clear();
  backend.calls();
  EXPECT_TRUE(effects().report_lost(backend, 1) && effects().report_lost(backend, 2));
  EXPECT_FALSE(effects().report_lost(backend, 2));
  world.update(0);
  EXPECT_THAT(backend.calls(), ElementsAre("create 3", "create 4", "start 4"));
  EXPECT_EQ(backend.things.at(4).age, Time(1));
  EXPECT_TRUE(backend.things.at(4).pose == pose(effect));
  EXPECT_EQ(world.hash(), before);
}

TEST_F(Backend, ASpawnDoesNotGetALostObject) {
  open("effects: [{id: 1, file_path: a, repeat_count: 1, duration: 9}]");
  backend.things.clear();
  effects().report_lost(backend, 1);
  effects().spawn(1);
  EXPECT_THAT(backend.calls(), ElementsAre("create 2", "start 2"));
}

TEST_F(Backend, AnInstanceOutlivesAnObjectThatCannotBeReplaced) {
  open("effects: [{id: 1, file_path: a, duration: 2}]");
  effects().spawn(1);
  backend.things.clear();
  backend.missing = {"a"};
  effects().report_lost(backend, 1);
  EXPECT_THAT(run(1), ElementsAre("1 error 1 backend"));
  EXPECT_THAT(run(2), ElementsAre("2 1 expired"));
  EXPECT_EQ(pool(1).free, 0U);
}

TEST_F(Backend, MayReportEveryObjectAsItDestroysIt) {
  open("effects: [{id: 1, file_path: a, duration: 1}]");
  backend.hook = [&](const std::string& call, EffectBackend::Object object) {
    if (call == "destroy") effects().report_lost(backend, object);
  };
  effects().kill(effects().spawn(1));
  effects().trim();
  world.update(1);
  EXPECT_THAT(backend.things, IsEmpty());
}

TEST_F(Backend, CannotChangeInstances) {
  open("effects: [{id: 1, file_path: a, duration: 1}]");
  const Effect first = effects().spawn(1);
  backend.hook = [&](const std::string& call, EffectBackend::Object /*object*/) {
    EXPECT_FALSE(call == "start" && (effects().spawn(1) || effects().kill(first)));
  };
  effects().spawn(1);
  backend.hook = nullptr;
  EXPECT_THAT(run(0), ElementsAre("0 error spawn bad_call", "0 error kill bad_call"));
}

TEST_F(Backend, MayDestroyAParent) {
  open("effects: [{id: 1, file_path: a, duration: 1, on_parent_lost: end}]");
  backend.hook = [&](const std::string& call, EffectBackend::Object /*object*/) {
    if (call == "stop") world.targets().destroy(hero);
  };
  effects().spawn(1, {.parent = hero});
  effects().stop(effects().spawn(1, {.parent = hero}));
  EXPECT_THAT(run(0), ElementsAre("0 1 stopped", "0 1 parent_lost"));
  EXPECT_EQ(pool(1).free, 2U);
}

TEST_F(Prewarming, CanBeSpreadOverFrames) {
  open("effects: [{id: 1, file_path: a, repeat_count: 3}, {id: 2, file_path: b, repeat_count: 4}]", false);
  EXPECT_THAT(effects().prewarm_progress(), FieldsAre(0, 7));
  EXPECT_THAT(effects().prewarm(2), FieldsAre(2, 7));
  EXPECT_THAT(effects().prewarm(2), FieldsAre(4, 7));
  EXPECT_EQ(backend.things.size(), 4U);
  effects().spawn(2);
  effects().spawn(2);
  EXPECT_TRUE(effects().prewarm(2).is_complete());
  EXPECT_EQ(backend.things.size(), 7U);
}

TEST_F(Prewarming, TrimDestroysFreeInstancesAboveTheRepeatCount) {
  open("effects: [{id: 1, file_path: a, repeat_count: 2, duration: 1}]");
  for (int count = 0; count < 5; ++count) effects().spawn(1);
  EXPECT_EQ(effects().trim(), 0U);
  world.update(1);
  effects().spawn(1);
  EXPECT_EQ(effects().trim(), 3U);
  EXPECT_THAT(pool(1), FieldsAre(1, 1, 5, 5, 0, 0));
}

TEST_F(EffectRestore, TouchesOnlyTheObjectsThatDiffer) {
  open("effects: [{id: a, file_path: a, duration: 9}, {id: b, file_path: b, duration: 9}]");
  effects().spawn("a");
  const Effect undone = effects().spawn("a");
  world.update(1);
  const std::vector<std::byte> saved = world.save();
  effects().kill(undone);
  effects().spawn("b");
  world.update(1);
  backend.calls();

  ASSERT_TRUE(world.restore(saved));
  EXPECT_THAT(backend.calls(), ElementsAre("stop 3", "recycle 3", "start 2"));
  EXPECT_EQ(backend.things.at(2).age, Time(1));
  EXPECT_THAT(pool("b"), FieldsAre(0, 1, 1, 0, 0, 0));
  EXPECT_THAT(run(9), ElementsAre("9 a expired", "9 a expired"));
}

TEST_F(EffectRestore, RestartsAnInstanceThatHasBegunToLinger) {
  open("effects: [{id: 1, file_path: a, duration: 2, linger: 9}]");
  effects().spawn(1);
  const std::vector<std::byte> live = world.save();
  world.update(3);
  const std::vector<std::byte> lingering = world.save();
  backend.calls();
  ASSERT_TRUE(world.restore(live));
  EXPECT_THAT(backend.calls(), ElementsAre("recycle 1", "start 1"));
  ASSERT_TRUE(world.restore(lingering));
  EXPECT_THAT(backend.calls(), ElementsAre("stop 1"));
}

TEST_F(EffectRestore, ASnapshotDoesNotGrowWithRowsThatWereOnlyPrewarmed) {
  const auto size_with = [&](int rows) {
    std::string yaml = "effects:\n";
    for (int row = 0; row < rows; ++row) yaml += "- {id: " + std::to_string(row) + ", file_path: a, repeat_count: 1}\n";
    open(yaml);
    effects().spawn(0);
    return world.save().size();
  };
  EXPECT_EQ(size_with(1), size_with(200));
}

TEST_F(EffectRestore, AnInstanceOfASupersededRowFinishesAsItWasInANewWorld) {
  open("effects: [{id: 1, file_path: old, duration: 2, linger: 1, scale: 3}]");
  const Effect effect = effects().spawn(1);
  world.update(1);
  const std::vector<std::byte> saved = world.save();
  open("effects: [{id: 1, file_path: new, duration: 9}]");

  ASSERT_TRUE(world.restore(saved));
  EXPECT_EQ(backend.things.begin()->second.file_path, "old");
  EXPECT_THAT(pose(effect).scale, IsAt(3, 3, 3));
  EXPECT_THAT(run(1.5), ElementsAre("2 1 expired"));
  EXPECT_EQ(backend.things.size(), 1U);
  world.update(0.5);
  EXPECT_THAT(backend.things, IsEmpty());
}

TEST_F(EffectRestore, AnInstanceWhoseRowIsGoneIsStoppedUnseen) {
  open("effects: [{id: 1, file_path: a, loop: true, linger: 1}]");
  effects().spawn(1);
  const std::vector<std::byte> saved = world.save();
  open("effects: [{id: 2, name: '1', file_path: a}]");
  ASSERT_TRUE(world.restore(saved));
  EXPECT_THAT(run(2), ElementsAre("0 1 stopped"));
  EXPECT_THAT(backend.calls(), IsEmpty());
}

TEST_F(EffectReload, ReplacesTheObjectsOfAnOldPathAsTheyComeFree) {
  open("effects: [{id: 1, file_path: old, repeat_count: 2, max_count: 2, duration: 1}]");
  effects().spawn(1);
  backend.calls();
  world.reload(make_library("effects: [{id: 1, file_path: new, repeat_count: 2, max_count: 2}]"));
  EXPECT_THAT(backend.calls(), ElementsAre("destroy 1", "create 3"));
  world.update(1);
  EXPECT_THAT(backend.calls(), ElementsAre("stop 2", "recycle 2", "destroy 2", "create 4"));
  effects().spawn(1);
  EXPECT_THAT(backend.calls(), ElementsAre("length 4", "start 4"));
}

TEST_F(EffectReload, ALowerCapLetsLiveInstancesFinishAndThenHolds) {
  open("effects: [{id: 1, file_path: a, repeat_count: 4, duration: 1}]");
  for (int count = 0; count < 3; ++count) effects().spawn(1);
  world.reload(make_library("effects: [{id: 1, file_path: a, max_count: 1}]"));
  EXPECT_THAT(pool(1), FieldsAre(3, 0, 4, 3, 0, 0));
  world.update(1);
  EXPECT_EQ(backend.things.size(), 1U);
}

TEST_F(EffectReload, AGroupKeepsItsMembersByName) {
  open("{effect_groups: {g: {max_count: 5}}, effects: [{id: 1, file_path: a, group: g}]}");
  const Effect old = effects().spawn(1);
  world.reload(make_library(R"(
    effect_groups: {first: {max_count: 9}, g: {max_count: 1}}
    effects: [{id: 2, file_path: a, group: g}, {id: 1, file_path: a}])"));
  effects().spawn(2);
  EXPECT_FALSE(effects().is_alive(old));
}

TEST_F(EffectReload, StopsTheInstancesOfRowsThatAreGoneAndDestroysTheirObjects) {
  open("effects: [{id: a, file_path: a, loop: true, repeat_count: 2, linger: 1}, {id: b, file_path: b, loop: true}]");
  effects().spawn("b");
  effects().spawn("a");
  world.reload(make_library("effects: [{id: c, file_path: c}]"));
  EXPECT_THAT(run(0.5), ElementsAre("0 b stopped", "0 a stopped"));
  EXPECT_EQ(backend.things.size(), 1U);
  world.update(0.5);
  EXPECT_THAT(backend.things, IsEmpty());
}

}  // namespace
}  // namespace kinecue::test
