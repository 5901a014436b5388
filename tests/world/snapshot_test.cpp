// Saving, restoring and reloading.
#include <cmath>
#include <cstring>
#include <random>

#include "core/bytes.hpp"
#include "determinism/scene.hpp"
#include "support/scratch.hpp"
#include "support/stage.hpp"

namespace kinecue::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Bytes = std::vector<std::byte>;
using Snapshots = StageTest;
using Reloads = StageTest;

std::shared_ptr<const Library> scene_library() {
  static const auto library = make_library(read_file(KINECUE_SOURCE_DIR "/tests/determinism/scene.yaml"));
  return library;
}

World played(const std::shared_ptr<const Library>& library, void (*start)(World&), int frames) {
  World world(library, {.seed = 42});
  start(world);
  for (int frame = 0; frame < frames; ++frame) world.update(Time::from_ticks(12'000));
  return world;
}

World scene_after(int frames) { return played(scene_library(), start_scene, frames); }

World worked_out_scene_after(int frames) {
  static const auto library = make_library(read_file(KINECUE_SOURCE_DIR "/tests/determinism/worked_out.yaml"));
  return played(library, start_worked_out_scene, frames);
}

/// It has events waiting, from an instance's tween among others.
World fight_scene_after(int frames) {
  static const auto library = make_library(read_file(KINECUE_SOURCE_DIR "/tests/determinism/fight.yaml"));
  World world = played(library, start_fight_scene, frames);
  world.effects().spawn("bolt", {.position = {1, 2, 3}});
  world.machines().send({0, 1}, "hit", {{"damage", 1}});
  return world;
}

void seal(Bytes& bytes) {
  const std::uint64_t sum = detail::checksum(std::span(bytes).subspan(16));
  std::memcpy(&bytes[8], &sum, sizeof sum);
}

// The fixtures are never written again: they stand for what games have stored. Each is a scene after 100 frames.
World restored_from(const std::string& fixture) {
  const std::string stored = read_file(KINECUE_SOURCE_DIR "/tests/world/fixtures/" + fixture);
  World restored(scene_library());
  const RestoreResult result = restored.restore(std::as_bytes(std::span(stored)));
  EXPECT_TRUE(result) << result.reason;
  EXPECT_EQ(broken_invariant(restored), "");
  EXPECT_THAT(advance(restored, 0), ElementsAre("1.66667 error nothing unknown"));
  return restored;
}

/// Those of a target of the scene, but for the properties that it shakes.
std::vector<double> unshaken_values(const World& world, Target target) {
  const Targets& targets = world.targets();
  std::vector<Value> values = {targets.get<float>(target, "fill"),     targets.get<std::int32_t>(target, "gold"),
                               targets.get<glm::vec2>(target, "uv"),   targets.get<glm::vec3>(target, "wind"),
                               targets.get<glm::vec4>(target, "rect"), targets.get<glm::quat>(target, "aim"),
                               targets.get<glm::vec4>(target, "tint"), targets.get<glm::vec3>(target, "scale"),
                               targets.get<float>(target, "opacity")};
  if (world.tweens().count({.tween = "paths", .target = target}) == 0) {
    values.insert(values.end(),
                  {targets.get<glm::vec3>(target, "position"), targets.get<glm::vec3>(target, "rotation")});
  }
  std::vector<double> numbers;
  for (const Value& value : values) numbers.insert(numbers.end(), value.numbers.begin(), value.numbers.end());
  return numbers;
}

// The release that saved it rounded differently, and had other shakes.
TEST(SnapshotFormat, Version1RunsOnWithTheSameEventsAndNearlyTheSameValues) {
  World restored = restored_from("version1.kcsave");
  World original = scene_after(100);
  for (int frame = 0; frame < 40; ++frame) {
    ASSERT_EQ(advance(restored, 0.11), advance(original, 0.11)) << frame;
    for (Target target{0, 1}; original.targets().is_alive(target); ++target.index) {
      const std::vector<double> found = unshaken_values(restored, target);
      const std::vector<double> wanted = unshaken_values(original, target);
      ASSERT_EQ(found.size(), wanted.size());
      for (std::size_t at = 0; at < wanted.size(); ++at) {
        ASSERT_NEAR(found[at], wanted[at], 1e-4 * std::max(1.0, std::abs(wanted[at])))
            << frame << ", " << target.index << ", " << at;
      }
    }
  }
}

TEST(SnapshotFormat, Version2RunsOnAsTheWorldThatSavedIt) {
  World restored = restored_from("version2.kcsave");
  World original = scene_after(100);
  EXPECT_EQ(run_scene(restored, 120), run_scene(original, 120));
}

TEST(SnapshotFormat, Version3RunsOnAsTheWorldThatSavedIt) {
  World original = worked_out_scene_after(100);
  World restored(original.library());
  const std::string stored = read_file(KINECUE_SOURCE_DIR "/tests/world/fixtures/version3.kcsave");
  ASSERT_TRUE(restored.restore(std::as_bytes(std::span(stored))));
  EXPECT_EQ(run_scene(restored, 300), run_scene(original, 300));
}

TEST(SnapshotFormat, Version4RunsOnAsTheWorldThatSavedIt) {
  World original = fight_scene_after(100);
  World restored(original.library());
  const std::string stored = read_file(KINECUE_SOURCE_DIR "/tests/world/fixtures/version4.kcsave");
  ASSERT_TRUE(restored.restore(std::as_bytes(std::span(stored))));
  EXPECT_EQ(restored.pending_events().front().position, glm::vec3(0));
  EXPECT_EQ(restored.pending_events()[1].position, glm::vec3(1, 2, 3));
  EXPECT_EQ(run_scene(restored, 300), run_scene(original, 300));
}

TEST(SnapshotFormat, BadBytesAreRefusedWithAReasonAndChangeNothing) {
  const Bytes good = scene_after(100).save();
  World world = scene_after(30);
  const Bytes before = world.save();
  const auto refusal = [&world](const Bytes& bytes) { return std::string(world.restore(bytes).reason); };

  for (std::size_t size = 0; size < good.size(); size += 1 + size / 3) {
    Bytes cut(good.begin(), good.begin() + static_cast<std::ptrdiff_t>(size));
    EXPECT_NE(refusal(cut), "") << size;
    if (size < 16) continue;
    seal(cut);
    EXPECT_NE(refusal(cut), "") << size;
  }
  Bytes altered = good;
  altered[good.size() / 2] ^= std::byte{1};
  EXPECT_THAT(refusal(altered), HasSubstr("checksum"));
  altered[4] = std::byte{5};
  EXPECT_THAT(refusal(altered), HasSubstr("newer"));
  EXPECT_THAT(refusal(Bytes(64, std::byte{'x'})), HasSubstr("not a snapshot"));
  EXPECT_EQ(world.save(), before);
}

void expect_refused_or_running_when_altered(const World& saved) {
  const Bytes good = saved.save();
  World world(saved.library());
  std::mt19937 random(5);
  int accepted = 0;
  for (int round = 0; round < 150; ++round) {
    Bytes bytes = good;
    bytes[16 + random() % (bytes.size() - 16)] = static_cast<std::byte>(random() % 2 == 0 ? random() : random() % 3);
    seal(bytes);
    const std::uint64_t before = world.hash();
    if (!world.restore(bytes)) {
      ASSERT_EQ(world.hash(), before);
      continue;
    }
    ++accepted;
    world.update(0.3);
    ASSERT_TRUE(world.restore(world.save())) << round;
  }
  EXPECT_TRUE(accepted > 0 && accepted < 150) << accepted;
}

TEST(SnapshotFormat, WhateverPassesTheChecksumIsRefusedOrRuns) {
  expect_refused_or_running_when_altered(scene_after(100));
  expect_refused_or_running_when_altered(worked_out_scene_after(100));
  expect_refused_or_running_when_altered(fight_scene_after(100));
}

/// A small fight, driven by one number a frame.
struct Fight {
  Fight() {
    for (std::size_t side = 0; side < 2; ++side) {
      world.targets().bind(fighters[side] = world.targets().create(), "position", &bodies[side]);
      brains[side] = world.machines().start("sums", fighters[side]);
    }
  }

  std::uint64_t frame(std::uint32_t input) {
    const std::size_t side = input % 2;
    const double number = input / 128 % 16 / 8.0;
    const std::uint32_t move = input / 2 % 64;
    if (move == 0) world.machines().send(brains[side], "nudge", {{"by", number}});
    if (move == 1) world.tweens().by(fighters[side], "wind", number, 0.3, Ease::quad_out);
    if (move == 2) world.tweens().to(fighters[side], "fill", number, 0.5, Ease::bounce_in);
    if (move == 3) world.effects().spawn(number < 1 ? Name("spark") : Name(7), {.parent = fighters[side]});
    if (move == 4) world.targets().set_time_scale(fighters[side], number);
    if (move == 5) world.tweens().pause({.target = fighters[side]}, number / 4);
    if (move == 6) world.tweens().play("flare", fighters[side], {.speed = -1});
    if (move < 16) bodies[side].x += static_cast<float>(number);
    world.update(Time::from_ticks(12'000));
    return world.hash();
  }

  std::array<glm::vec3, 2> bodies{};
  World world{scene_library()};
  std::array<Target, 2> fighters;
  std::array<Machine, 2> brains;
};

TEST(Rollback, GoingBackEightFramesKeepsTheHashesEqualForTenThousand) {
  Fight straight;
  Fight rolled;
  std::mt19937 random(9);
  Bytes saved;
  for (int frame = 0; frame < 10'000; frame += 8) {
    rolled.world.save(saved);
    for (int guess = 0; guess < 8; ++guess) rolled.frame(static_cast<std::uint32_t>(random()));
    ASSERT_TRUE(rolled.world.restore(saved));
    for (int again = 0; again < 8; ++again) {
      const auto input = static_cast<std::uint32_t>(random());
      ASSERT_EQ(rolled.frame(input), straight.frame(input)) << frame + again;
    }
  }
  EXPECT_EQ(rolled.bodies, straight.bodies);
}

TEST_F(Snapshots, TheHashSeesTheSimulationAndNotHowTheGameHoldsIt) {
  World other(nullptr, {.events = {}});
  glm::vec3 body(0);
  const Target bound = other.targets().create(0xbeef);
  other.targets().bind(bound, "scale", &(body = glm::vec3(1)));
  for (World* each : {&world, &other}) {
    each->tweens().fade(hero, 0, 1);
    each->tweens().move(hero, 1, 0);
  }
  other.tweens().on_complete(Playback{0, 1}, [] {});
  EXPECT_EQ(world.hash(), other.hash());
  body.x = 2;
  EXPECT_NE(world.hash(), other.hash());
}

TEST_F(Snapshots, BindingsOfSurvivorsAreWrittenAndCallbacksDropped) {
  float opacity = 1;
  float late = 1;
  targets().bind(hero, "opacity", &opacity);
  tweens().on_complete(tweens().fade(hero, 0, 4), [] { FAIL(); });
  world.update(1);
  const Bytes bytes = world.save();
  const Target newcomer = targets().create();
  targets().bind(newcomer, "opacity", &late);
  world.update(2);

  ASSERT_TRUE(world.restore(bytes));
  EXPECT_EQ(opacity, 0.75F);
  EXPECT_EQ(targets().create(), newcomer);
  tweens().fade(newcomer, 0, 1);
  EXPECT_THAT(advance(world, 3), ElementsAre("2 tween_completed ", "4 tween_completed "));
  EXPECT_EQ(late, 1);
}

TEST_F(Snapshots, HoldWhatWasMadeInCodeAndPreferTheNewWorldsFunctions) {
  int calls = 0;
  const auto define = [&calls](World& into) {
    into.targets().declare("heat", PropertyType::float_, 20);
    into.tweens().define("warm",
                         Tween::by("heat", 8, 2).then(Tween::call([&calls](Playback /*playback*/) { ++calls; })));
  };
  define(world);
  tweens().play("warm", hero);
  world.update(1);
  for (const bool is_defined : {false, true}) {
    World fresh;
    if (is_defined) define(fresh);
    ASSERT_TRUE(fresh.restore(world.save()));
    fresh.update(5);
    EXPECT_EQ(fresh.targets().get<float>(hero, "heat"), 28);
    EXPECT_EQ(calls, is_defined ? 1 : 0);
  }
}

/// Checks that restoring into the new data and reloading it come to the same.
void expect_both_ways(World& world, std::string_view next, const std::function<void(World&)>& check) {
  World restored = make_world(next);
  ASSERT_TRUE(restored.restore(world.save()));
  ASSERT_TRUE(world.reload(make_library(next)));
  for (World* each : {&world, &restored}) {
    SCOPED_TRACE(each == &world ? "reloaded" : "restored");
    check(*each);
  }
}

TEST_F(Reloads, AChangedEaseReplaysWithTheSameParametersSpeedAndPause) {
  const std::string tween = "tweens: {t: {params: {far: 1}, by: {position.x: $far}, duration: 4, ease: mine}}\n";
  use(tween + "eases: {mine: {power_in: 1}}");
  const Playback playback = tweens().play("t", hero, {.with = {{"far", 16}}, .speed = 2});
  world.update(1);
  tweens().pause(playback);
  expect_both_ways(world, tween + "eases: {mine: {power_in: 2}}", [&](World& changed) {
    changed.update(1);
    EXPECT_EQ(changed.targets().get<float>(hero, "position.x"), 4);
    changed.tweens().resume(playback);
    changed.update(0.5);
    EXPECT_EQ(changed.targets().get<float>(hero, "position.x"), 9);
  });
}

TEST_F(Reloads, ATweenThatIsGoneStopsAsItsOnStopSays) {
  use(R"(tweens: {held: {parallel: [{by: {position.x: 8}, duration: 2}, {shake: {position: 3}, duration: 2}]},
                  undone: {to: {opacity: 0}, duration: 2, on_stop: revert}})");
  tweens().play("held", hero);
  tweens().play("undone", hero);
  world.update(1);
  expect_both_ways(world, "tweens: {other: {wait: 1}}", [&](World& changed) {
    EXPECT_THAT(advance(changed, 1), ElementsAre("1 tween_stopped held", "1 tween_stopped undone"));
    EXPECT_EQ(changed.targets().get<glm::vec3>(hero, "position"), glm::vec3(4, 0, 0));
    EXPECT_EQ(changed.targets().get<float>(hero, "opacity"), 1);
  });
}

TEST_F(Reloads, AChangedOffsetUnderAnotherPlaybacksStepShowsAtOnce) {
  use("tweens: {push: {by: {position.x: 10}, duration: 1}}");
  tweens().play("push", hero);
  tweens().to(hero, "position.x", 100, 1);
  world.update(0.5);
  expect_both_ways(world, "tweens: {push: {by: {position.x: 20}, duration: 1}}",
                   [&](World& changed) { EXPECT_EQ(changed.targets().get<float>(hero, "position.x"), 60); });
}

TEST_F(Reloads, NoChangedStepMeetsAnOldOne) {
  use("tweens: {a: {wait: 1}, b: {to: {opacity: 0}, duration: 1}}");
  tweens().play("a", hero);
  tweens().play("b", hero);
  world.update(0.5);
  expect_both_ways(world, "tweens: {a: {from: {opacity: 5}, duration: 1}, b: {wait: 1}}",
                   [&](World& changed) { EXPECT_EQ(changed.targets().get<float>(hero, "opacity"), 3); });
}

TEST_F(Reloads, AQueueMovesOnAfterItsTweenHasCeasedToQueue) {
  use("tweens: {t: {by: {position.x: 1}, duration: 1, if_playing: queue}}");
  tweens().play("t", hero);
  tweens().play("t", hero);
  expect_both_ways(world, "tweens: {t: {by: {position.x: 1}, duration: 1}}", [&](World& changed) {
    EXPECT_THAT(advance(changed, 5), ElementsAre("1 tween_completed t", "2 tween_completed t"));
  });
}

TEST_F(Snapshots, ATimedPauseKeepsTheTimeScaleThatItsEffectInherits) {
  use("effects: [{id: aura, file_path: f, loop: true}]");
  targets().set_time_scale(hero, 0.5);
  const Target aura = world.effects().target(world.effects().spawn("aura", {.parent = hero}));
  tweens().pause(tweens().fade(aura, 0, 1), 1);
  World restored(world.library());
  ASSERT_TRUE(restored.restore(world.save()));
  EXPECT_EQ(restored.hash(), world.hash());
  EXPECT_THAT(advance(restored, 60, {EventType::tween_completed}), ElementsAre("4 tween_completed "));
}

TEST_F(Reloads, ANewDefaultIsForNewTargetsAndANewTypeStartsAfresh) {
  use("{properties: {mana: {type: float, default: 5}, size: float}, tweens: {t: {to: {size: 8}, duration: 4}}}");
  float size = 0;
  targets().bind(hero, "size", &size);
  tweens().play("t", hero);
  world.update(1);
  const char* next =
      "{properties: {mana: {type: float, default: 9}, size: vec2}, tweens: {t: {to: {size: 8}, duration: 4}}}";
  expect_both_ways(world, next, [&](World& changed) {
    changed.update(1);
    EXPECT_EQ(changed.targets().get<float>(hero, "mana"), 5);
    EXPECT_EQ(changed.targets().get<float>(changed.targets().create(), "mana"), 9);
    EXPECT_EQ(changed.targets().get<glm::vec2>(hero, "size"), glm::vec2(4));
  });
  EXPECT_EQ(size, 2);
}

TEST_F(Reloads, ATweenBuiltInCodeFollowsTheTweenThatItInlines) {
  use("tweens: {rise: {to: {position.x: 4}, duration: 4}}");
  tweens().define("intro", Tween::play("rise"));
  tweens().play("intro", hero);
  world.update(1);
  expect_both_ways(world, "tweens: {rise: {to: {position.x: 8}, duration: 4}}",
                   [&](World& changed) { EXPECT_EQ(changed.targets().get<float>(hero, "position.x"), 2); });
}

TEST_F(Reloads, TheSameDataChangesNoBit) {
  World reloaded = scene_after(100);
  World untouched = scene_after(100);
  ASSERT_TRUE(reloaded.reload(make_library(read_file(KINECUE_SOURCE_DIR "/tests/determinism/scene.yaml"))));
  EXPECT_EQ(run_scene(reloaded, 60), run_scene(untouched, 60));
}

TEST_F(Reloads, AFailedLoadIsRefused) {
  use("tweens: {t: {wait: 1}}");
  EXPECT_FALSE(world.reload(load({Buffer{"t.yaml", "tweens: ["}}).library));
  EXPECT_TRUE(tweens().play("t", hero));
}

}  // namespace
}  // namespace kinecue::test
