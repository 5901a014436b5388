// What a rollback tells the effect backends.
#include <algorithm>
#include <array>
#include <random>

#include "effects/fixture.hpp"

namespace kinecue::test {
namespace {

constexpr std::array<std::string_view, 2> backend_data = {R"(
tweens: {drift: {by: {position.x: 4}, duration: 1}}
effects:
  - {id: spark, file_path: spark, repeat_count: 1, duration: 1, tween: drift}
  - {id: smoke, file_path: smoke, max_count: 3, duration: 0.5, linger: 0.5}
  - {id: aura, file_path: aura, loop: true})",
                                                          R"(
effects:
  - {id: smoke, file_path: smoke, repeat_count: 2, duration: 0.3}
  - {id: spark, file_path: new_spark, max_count: 2, duration: 0.7, linger: 0.2})"};

class RolledBackEffects : public EffectTest {
 protected:
  RolledBackEffects() { open(backend_data[0]); }

  Lines go_back() {
    backend.calls();
    EXPECT_TRUE(world.roll_back(checkpoint));
    EXPECT_EQ(broken_invariant(world), "");
    return backend.calls();
  }

  Checkpoint checkpoint;
};

TEST_F(RolledBackEffects, AnInstanceThatLivesOnIsOnlyMoved) {
  effects().spawn("spark");
  effects().spawn("aura");
  world.update(0.25);
  world.checkpoint(checkpoint);
  EXPECT_THAT(go_back(), IsEmpty());
  world.update(0.5);
  EXPECT_THAT(go_back(), ElementsAre("move 1"));
  EXPECT_THAT(backend.things.at(1).pose.position, IsAt(1, 0, 0));
}

TEST_F(RolledBackEffects, AnInstanceThatComesBackStartsAtItsAge) {
  effects().spawn("spark");
  world.update(0.25);
  world.checkpoint(checkpoint);
  world.update(1);
  effects().spawn("spark");
  EXPECT_THAT(go_back(), ElementsAre("stop 1", "recycle 1", "start 1"));
  EXPECT_EQ(backend.things.at(1).age, Time(0.25));
}

TEST_F(RolledBackEffects, AnObjectCreatedSinceIsKeptForTheFramesToCome) {
  world.checkpoint(checkpoint);
  effects().spawn("aura");
  EXPECT_THAT(go_back(), ElementsAre("stop 2", "recycle 2"));
  EXPECT_THAT(go_back(), IsEmpty());
  EXPECT_EQ(pool("aura").free, 1);
  effects().spawn("aura");
  EXPECT_THAT(backend.calls(), ElementsAre("length 2", "start 2"));
}

TEST_F(RolledBackEffects, AnObjectDestroyedSinceIsCreatedAgain) {
  const Effect aura = effects().spawn("aura");
  world.checkpoint(checkpoint);
  effects().kill(aura);
  effects().trim();
  EXPECT_THAT(go_back(), ElementsAre("create 3", "start 3"));
  EXPECT_THAT(go_back(), IsEmpty());
  EXPECT_FALSE(effects().report_lost(backend, 2));
  EXPECT_TRUE(effects().report_lost(backend, 3));
  backend.things.erase(3);
}

TEST_F(RolledBackEffects, GoingToAndFroBetweenTwoFuturesCreatesNothing) {
  world.checkpoint(checkpoint);
  std::array<Checkpoint, 2> futures;
  effects().spawn("aura");
  world.checkpoint(futures[0]);
  go_back();
  effects().trim();
  effects().spawn("smoke");
  world.checkpoint(futures[1]);
  for (std::size_t turn = 0; turn < 8; ++turn) ASSERT_TRUE(world.roll_back(futures[turn % 2]));
  EXPECT_EQ(backend.things.size(), 3);
}

// The recorder fails the test for any call that is out of order, and for any object that leaks.
TEST(RolledBackEffectsAtRandom, TheBackendShowsExactlyTheLiveInstances) {
  const std::array libraries = {make_library(backend_data[0]), make_library(backend_data[1])};
  constexpr std::array<Name, 3> rows = {"spark", "smoke", "aura"};
  struct Moment {
    Checkpoint checkpoint;
    std::vector<Effect> spawned;
    std::uint64_t hash = 0;
  };
  for (unsigned seed = 1; seed <= 12; ++seed) {
    std::minstd_rand random(seed);
    Recorder backend;
    World world(libraries[0], {.backends = {{1, &backend}}, .prewarm = seed % 2 == 0});
    Effects& effects = world.effects();
    const Target hero = world.targets().create();
    std::array<Moment, 4> ring;
    std::vector<Effect> spawned;
    for (int move = 0; move < 400; ++move) {
      const auto choice = random() % 24;
      Moment& moment = ring[random() % ring.size()];
      const glm::vec3 position(static_cast<float>(move), 0, 0);
      if (choice < 8) {
        spawned.push_back(
            effects.spawn(rows[choice % 3], {.parent = choice < 3 ? hero : Target(), .position = position}));
      }
      if (choice == 8 && !spawned.empty()) effects.stop(spawned[random() % spawned.size()]);
      if (choice == 9) effects.trim();
      if (choice == 10) world.targets().set(hero, "position.y", move);
      if (choice == 11) world.set_time_scale(0.5 + static_cast<double>(random() % 2));
      if (choice == 12 && move % 3 == 0) world.reload(libraries[random() % 2]);
      if (choice == 13 && !backend.things.empty()) {
        const auto lost = std::next(backend.things.begin(), static_cast<int>(random() % backend.things.size()));
        ASSERT_TRUE(effects.report_lost(backend, lost->first));
        backend.things.erase(lost);
      }
      if (choice >= 14 && choice < 17) {
        world.checkpoint(moment.checkpoint);
        moment.spawned = spawned;
        moment.hash = world.hash();
      }
      if (choice >= 17 && choice < 21) world.update(0.15);
      if (choice < 21 || moment.checkpoint.empty()) continue;

      ASSERT_TRUE(world.roll_back(moment.checkpoint));
      ASSERT_EQ(broken_invariant(world), "") << seed;
      ASSERT_EQ(world.hash(), moment.hash) << seed;
      spawned = moment.spawned;
      std::vector<Pose> shown;
      for (const auto& [object, thing] : backend.things) {
        if (thing.state != Recorder::State::running) continue;
        shown.push_back(thing.pose);
        ASSERT_EQ(thing.speed, world.time_scale()) << seed;
      }
      std::vector<Pose> live;
      for (const Effect effect : spawned) {
        if (const std::optional<Pose> pose = effects.pose(effect)) live.push_back(*pose);
      }
      ASSERT_TRUE(std::ranges::is_permutation(shown, live)) << "seed " << seed << ", move " << move;
    }
  }
}

}  // namespace
}  // namespace kinecue::test
