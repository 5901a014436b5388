// Spawning, lifetimes, caps and rows.
#include <limits>

#include "effects/fixture.hpp"
#include "kinecue/load.hpp"

namespace kinecue::test {
namespace {

using testing::HasSubstr;

using Spawning = EffectTest;
using Lifetimes = EffectTest;
using Caps = EffectTest;

TEST_F(Spawning, TakesAnIdAsANumberOrAsTextOrAName) {
  open("effects: [{id: 60010010, name: spark, file_path: a}]");
  effects().spawn(60010010);
  effects().spawn("60010010");
  effects().spawn("spark");
  EXPECT_EQ(pool("spark").live, 3U);
  EXPECT_THAT(run(0, {EventType::effect_spawned}), ElementsAre("0 60010010", "0 60010010", "0 60010010"));
}

TEST_F(Spawning, AddsTheOffsetAndMultipliesTheScales) {
  open("effects: [{id: 60010010, file_path: a, offset: [0, 0, 3], scale: 1.5}]");
  world.targets().set(hero, "position", {10, 0, 0});
  const Effect spark = world.effects().spawn(60010010, {.parent = hero, .position = {0, 1, 0}, .scale = 2});
  EXPECT_THAT(pose(spark).position, IsAt(10, 1, 3));
  world.targets().set(effects().target(spark), "scale", {1, 2, 3});
  EXPECT_THAT(pose(spark).scale, IsAt(3, 6, 9));
  EXPECT_THAT(pose(effects().spawn(60010010, {.scale = {-2, 4}})).scale, IsAt(-3, 6, 1.5));
}

TEST_F(Spawning, RefusesAnUnknownRowAndThenReportsAnError) {
  open("effects: [{id: 1, file_path: a}]");
  EXPECT_FALSE(effects().spawn(2));
  EXPECT_THAT(run(0), ElementsAre("0 2 unknown", "0 error 2 unknown"));
  EXPECT_FALSE(effects().counters(2));
}

TEST_F(Spawning, BadOptionsChangeNothing) {
  open(R"(
    tweens: {fly: {params: {goal: 0}, to: {position: $goal}}}
    effects: [{id: coin, file_path: a, tween: fly, max_count: 1}, {id: plain, file_path: a}])");
  const Effect first = effects().spawn("coin");
  const std::uint64_t before = world.hash();
  const float nan = std::numeric_limits<float>::quiet_NaN();
  EXPECT_FALSE(effects().spawn("coin", {.position = {0, nan, 0}}));
  EXPECT_FALSE(effects().spawn("coin", {.orientation = {0, 0, 0, 0}}));
  EXPECT_FALSE(effects().spawn("coin", {.scale = std::numeric_limits<double>::infinity()}));
  EXPECT_FALSE(effects().spawn("coin", {.with = {{"gaol", 1}}}));
  EXPECT_FALSE(effects().spawn("coin", {.with = {{"goal", nan}}}));
  EXPECT_FALSE(effects().spawn("plain", {.with = {{"goal", 1}}}));
  EXPECT_EQ(world.hash(), before);
  EXPECT_TRUE(effects().is_alive(first));
  EXPECT_THAT(run(0), testing::AllOf(testing::SizeIs(6), testing::Each(HasSubstr("error"))));
}

TEST_F(Spawning, AReusedInstanceKeepsNothing) {
  open(R"(
    properties: {heat: float}
    effects: [{id: 1, file_path: a, repeat_count: 1, duration: 1}])");
  const Effect first = effects().spawn(1, {.parent = hero, .position = {1, 2, 3}, .orientation = quarter_turn});
  const Target old_target = effects().target(first);
  world.targets().set(old_target, "heat", 5);
  world.targets().set_time_scale(old_target, 0);
  world.tweens().to(old_target, "opacity", 0, 1);
  effects().kill(first);

  const Effect second = effects().spawn(1);
  EXPECT_THAT(run(0.5), ElementsAre("0 1 stopped"));
  EXPECT_TRUE(pose(second) == Pose{});
  EXPECT_EQ(world.targets().get<float>(effects().target(second), "heat"), 0);
  EXPECT_FALSE(effects().parent(second));
  EXPECT_FALSE(world.targets().is_alive(old_target));
  EXPECT_EQ(effects().age(second), Time(0.5));
  EXPECT_EQ(pool(1).created, 1U);
}

TEST_F(Spawning, AStaleHandleIsHarmless) {
  open("effects: [{id: 1, file_path: a, loop: true, linger: 1, max_count: 1}]");
  const Effect stale = effects().spawn(1);
  effects().stop(stale);
  EXPECT_FALSE(effects().kill(stale)) << "while it lingers";
  const Effect next = effects().spawn(1);
  for (const Effect dead : {stale, Effect{}, Effect{99, 1}}) {
    EXPECT_FALSE(effects().stop(dead) || effects().kill(dead) || effects().set_parent(dead, hero));
    EXPECT_FALSE(effects().is_alive(dead) || effects().target(dead) || effects().pose(dead));
  }
  EXPECT_TRUE(effects().is_alive(next));
}

TEST_F(Spawning, AStepOfAnAttachedInstanceSpawnsWhereThatIsInTheWorld) {
  open(R"(
    tweens: {trail: {sequence: [{to: {position.y: 2}, duration: 0.5}, {spawn: puff, offset: [0, 0, 1]}]}}
    effects: [{id: rocket, file_path: a, tween: trail}, {id: puff, file_path: b}])");
  world.targets().set(hero, "position", {10, 0, 0});
  effects().spawn("rocket", {.parent = hero});
  world.update(0.75);
  EXPECT_THAT(backend.things.at(2).pose.position, IsAt(10, 2, 1));
}

TEST_F(Spawning, AnInstanceTakenDuringItsOwnSpawnIsNeverShown) {
  open(R"(
    effect_groups: {few: {max_count: 2}}
    tweens: {first: {sequence: [{spawn: b}, {wait: 1}]}, second: {spawn: c}}
    effects:
      - {id: a, file_path: a, group: few, tween: first}
      - {id: b, file_path: b, group: few, tween: second}
      - {id: c, file_path: c, group: few})");
  EXPECT_FALSE(effects().is_alive(effects().spawn("a")));
  EXPECT_THAT(run(0, {EventType::effect_ended, EventType::tween_stopped}), ElementsAre("0 a stolen"));
  EXPECT_THAT(backend.calls(), testing::Not(testing::Contains("start 1")));
  EXPECT_EQ(pool("a").free, 1U);
}

TEST_F(Lifetimes, TheDefaultIsTheLongerOfAFiniteTweenAndTheBackendsLength) {
  open(R"(
    tweens: {brief: {wait: 0.5}, long: {wait: 3}, endless: {wait: 9, repeat: forever}}
    effects:
      - {id: brief, file_path: a, tween: brief}
      - {id: long, file_path: a, tween: long}
      - {id: endless, file_path: a, tween: endless}
      - {id: set, file_path: a, tween: long, duration: 0.25})");
  backend.reported_length = 2;
  for (const Name row : {"brief", "long", "endless", "set"}) effects().spawn(row);
  EXPECT_THAT(run(10), ElementsAre("0.25 set expired", "2 brief expired", "2 endless expired", "3 long expired"));
}

TEST_F(Lifetimes, TheTweenHasItsLastWordAndThenStopsSilently) {
  open(R"(
    tweens: {speak: {sequence: [{wait: 1}, {emit: last}, {wait: 1}, {emit: unheard}]}}
    effects: [{id: 1, file_path: a, tween: speak, duration: 1}])");
  effects().spawn(1);
  EXPECT_THAT(run(3, EventMask::all()), ElementsAre("0 1", "1 last", "1 1 expired"));
}

TEST_F(Lifetimes, StopLingersAndKillDoesNot) {
  open("effects: [{id: 1, file_path: a, loop: true, linger: 0.5, repeat_count: 2}]");
  const Effect stopped = effects().spawn(1);
  const Effect killed = effects().spawn(1);
  EXPECT_THAT(run(100), IsEmpty());
  effects().stop(stopped);
  effects().kill(killed);
  EXPECT_THAT(run(0.499), ElementsAre("100 1 stopped", "100 1 stopped"));
  EXPECT_EQ(pool(1).live, 0U);
  EXPECT_EQ(pool(1).free, 1U);
  world.update(0.001);
  EXPECT_EQ(pool(1).free, 2U);
}

TEST_F(Lifetimes, DestroyingItsTargetStopsTheInstance) {
  open(R"(
    tweens: {fade: {to: {opacity: 0}, duration: 1}}
    effects: [{id: 1, file_path: a, tween: fade}])");
  const Effect effect = effects().spawn(1);
  world.targets().destroy(effects().target(effect));
  EXPECT_THAT(run(2, EventMask::all()), ElementsAre("0 1", "0 1 stopped"));
  EXPECT_EQ(pool(1).free, 1U);
}

TEST_F(Lifetimes, LingerAndCooldownFollowOnlyTheWorldsScale) {
  open("effects: [{id: 1, file_path: a, loop: true, linger: 1, cooldown: 1}]");
  world.targets().set_time_scale(hero, 0);
  effects().stop(effects().spawn(1, {.parent = hero}));
  world.update(0.5);
  world.set_time_scale(0.5);
  world.update(0.999);
  EXPECT_EQ(pool(1).free, 0U);
  EXPECT_FALSE(effects().spawn(1));
  world.update(0.001);
  EXPECT_EQ(pool(1).free, 1U);
  EXPECT_TRUE(effects().spawn(1));
}

TEST_F(Lifetimes, AnUnscaledRowRunsThroughAPause) {
  open("effects: [{id: 1, file_path: a, duration: 1, linger: 1, cooldown: 2, unscaled: true}]");
  world.set_time_scale(0);
  effects().spawn(1, {.parent = hero});
  EXPECT_THAT(run(2), ElementsAre("1 1 expired"));
  EXPECT_EQ(pool(1).free, 1U);
  EXPECT_TRUE(effects().spawn(1));
}

TEST_F(Caps, ALingeringInstanceGoesFirstAndThenTheOldest) {
  open("effects: [{id: 1, file_path: a, max_count: 3, loop: true, linger: 9}]");
  const Effect oldest = effects().spawn(1);
  const Effect middle = effects().spawn(1);
  effects().stop(effects().spawn(1));
  effects().spawn(1);
  EXPECT_EQ(pool(1).stolen, 0U);
  effects().spawn(1);
  EXPECT_FALSE(effects().is_alive(oldest));
  EXPECT_TRUE(effects().is_alive(middle));
  EXPECT_THAT(pool(1), testing::FieldsAre(3, 0, 3, 3, 1, 0));
}

TEST_F(Caps, RejectRefusesUnlessOneLingers) {
  open("effects: [{id: 1, file_path: a, max_count: 1, overflow: reject, duration: 1, linger: 9}]");
  effects().spawn(1);
  EXPECT_FALSE(effects().spawn(1));
  EXPECT_THAT(run(2), ElementsAre("0 1 full", "1 1 expired"));
  EXPECT_TRUE(effects().spawn(1));
}

TEST_F(Caps, AGroupGivesUpItsLowestPriorityAndRefusesALowerOne) {
  open(R"(
    effect_groups: {all: {max_count: 3}}
    effects:
      - {id: low, file_path: a, group: all, priority: -1}
      - {id: middle, file_path: a, group: all, linger: 5}
      - {id: high, file_path: a, group: all, priority: 1})");
  effects().spawn("high");
  const Effect older = effects().spawn("middle");
  const Effect newer = effects().spawn("middle");
  EXPECT_FALSE(effects().spawn("low"));
  EXPECT_TRUE(effects().spawn("high"));
  EXPECT_FALSE(effects().is_alive(older));
  EXPECT_TRUE(effects().is_alive(newer));
  EXPECT_THAT(pool("middle"), testing::FieldsAre(1, 1, 2, 2, 1, 0));
  EXPECT_THAT(pool("low"), testing::FieldsAre(0, 0, 0, 0, 0, 1));
}

TEST_F(Caps, ASpawnPassesOverItsParent) {
  open(R"(
    effect_groups: {one: {max_count: 1}}
    effects: [{id: pair, file_path: a, max_count: 2}, {id: lone, file_path: a, group: one}])");
  const Effect parent = effects().spawn("pair");
  const Effect other = effects().spawn("pair");
  EXPECT_TRUE(effects().spawn("pair", {.parent = effects().target(parent)}));
  EXPECT_TRUE(effects().is_alive(parent));
  EXPECT_FALSE(effects().is_alive(other));
  EXPECT_FALSE(effects().spawn("lone", {.parent = effects().target(effects().spawn("lone"))}));
  EXPECT_THAT(run(0), ElementsAre("0 pair stolen", "0 lone full"));
}

TEST_F(Caps, ASpawnPassesOverItsSpawner) {
  open(R"(
    effect_groups: {one: {max_count: 1}}
    tweens: {split: {spawn: shard}}
    effects: [{id: rock, file_path: a, group: one, tween: split}, {id: shard, file_path: a, group: one}])");
  EXPECT_TRUE(effects().is_alive(effects().spawn("rock")));
  EXPECT_THAT(run(0), ElementsAre("0 shard full"));
}

TEST_F(Caps, HoldWhenAVictimsEndSpawnsMore) {
  open("effects: [{id: 1, file_path: a, max_count: 2, loop: true}]");
  const Effect victim = effects().spawn(1);
  effects().spawn(1);
  world.tweens().on_stop(world.tweens().to(effects().target(victim), "opacity", 0, 9), [&] { effects().spawn(1); });
  effects().spawn(1);
  EXPECT_THAT(pool(1), testing::FieldsAre(2, 0, 2, 2, 2, 0));
}

TEST(Rows, GiveTheGamesColumnsByType) {
  const LoadResult loaded = load({{"fx.yaml", R"(
    res_types: {sprite: 7}
    effect_columns:
      damage: {type: int, default: 2}
      volume: {type: float}
      loud: {type: bool, default: false}
      push: {type: vec3}
      next: {type: effect}
    effects:
      - {id: 1, name: hit, file_path: fx/hit, res_type: sprite, repeat_count: 3, damage: 9007199254740993,
         volume: 0.5, loud: true, push: [1, 2, 3], next: 2, artist: kim}
      - {id: 2, file_path: fx/bare})"}});
  ASSERT_TRUE(loaded) << format(loaded.diagnostics);
  const EffectRow hit = loaded.library->effect("hit").value();
  EXPECT_EQ(hit.id().text(), "1");
  EXPECT_EQ(hit.name(), "hit");
  EXPECT_EQ(hit.file_path(), "fx/hit");
  EXPECT_EQ(hit.res_type(), 7);
  EXPECT_EQ(hit.repeat_count(), 3U);
  EXPECT_EQ(hit.integer("damage"), 9007199254740993);
  EXPECT_EQ(hit.number("volume"), 0.5);
  EXPECT_EQ(hit.boolean("loud"), true);
  EXPECT_THAT(hit.vector("push").value(), IsAt(1, 2, 3));
  EXPECT_EQ(hit.text("next"), "2");
  EXPECT_EQ(hit.text("artist"), "kim");
  EXPECT_FALSE(hit.text("damage") || hit.integer("volume") || hit.text("absent"));

  const EffectRow bare = loaded.library->effect(2).value();
  EXPECT_EQ(bare.number("damage"), 2);
  EXPECT_EQ(bare.boolean("loud"), false);
  EXPECT_FALSE(bare.number("volume") || bare.text("artist"));
}

TEST(Rows, ReportEachNameThatDoesNotResolve) {
  const LoadResult loaded = load({{"fx.yaml", R"(tweens: {fade: {wait: 1}, grab: {roles: [prey], wait: 1}}
res_types: {sprite: 2}
effect_groups: {impacts: {max_count: 1}}
effect_columns: {next: {type: effect, default: smoek}, outro: {type: tween, default: ""}}
effects:
  - {id: smoke, file_path: a, tween: fad}
  - {id: 2, file_path: a, group: impact}
  - {id: 3, file_path: a, res_type: sprit}
  - {id: 4, file_path: a, outro: faed, next: 2}
  - {id: 5, file_path: a, tween: grab})"}});
  std::vector<std::string> found;
  for (const Diagnostic& diagnostic : loaded.diagnostics) {
    found.push_back(std::to_string(diagnostic.location.line) + ":" + std::to_string(diagnostic.location.column) + " " +
                    diagnostic.code + " " + diagnostic.hint);
  }
  EXPECT_THAT(found,
              ElementsAre("4:48 unknown-name did you mean 'smoke'?", "6:38 unknown-name did you mean 'fade'?",
                          "7:34 unknown-name did you mean 'impacts'?", "8:37 unknown-name did you mean 'sprite'?",
                          "9:34 unknown-name did you mean 'fade'?", HasSubstr("10:34 conflict")));
}

TEST_F(Spawning, AnInstanceKnowsItsRow) {
  open("effects: [{id: 7, name: spark, file_path: fx/spark, duration: 1}]");
  const Effect spark = effects().spawn("spark");
  const Target target = effects().target(spark);
  EXPECT_EQ(effects().id(spark).text(), "7");
  world.update(1);
  EXPECT_TRUE(effects().id(spark).empty());
  EXPECT_FALSE(world.targets().is_alive(target));
}

}  // namespace
}  // namespace kinecue::test
