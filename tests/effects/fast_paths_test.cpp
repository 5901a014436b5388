// Each cache and special case that effects have for speed, against the plain way, and with proof that it was taken.
// Where nothing public can give that proof, a test changes a record behind the cache's back and sees that it is
// ignored.
#include <algorithm>
#include <array>
#include <random>

#include "effects/fixture.hpp"
#include "world/systems.hpp"

namespace kinecue::test {
namespace {

using detail::effects::Poses;

detail::effects::Store& store_of(const World& world) { return detail::Systems::of(world).effects.store(); }

class FastPath : public EffectTest {
 protected:
  detail::effects::Instance& record(Effect effect) { return store_of(world).instances[effect.index]; }
  Target target(Effect effect) { return effects().target(effect); }

  /// The pose that the backend was last given for the instance.
  Pose shown(Effect effect) { return backend.things.at(store_of(world).objects[record(effect).object].object).pose; }

  /// Binds the instance's position to a getter that counts in `reads`.
  void count_reads(Effect effect) {
    world.targets().bind(
        target(effect), "position", [this] { return ++reads, glm::vec3(1, 2, 3); }, [](glm::vec3 /*position*/) {});
  }

  int reads = 0;
};

class ChainFastPath : public FastPath {
 protected:
  ChainFastPath() {
    open("effects: [{id: link, file_path: f, loop: true, on_parent_lost: keep, inherit: [rotation, scale]}]");
    for (Target parent = hero; links.size() < 30; parent = target(links.back())) {
      links.push_back(effects().spawn("link", {.parent = parent, .position = {1, 0.3, 0}, .scale = 1.01}));
      world.targets().set(target(links.back()), "angle", 7);
    }
  }

  Pose uncached_pose(Effect effect) {
    store_of(world).poses.forget_all();
    return pose(effect);
  }

  /// Whether the pose of the last link is worked out without a look at this one.
  bool is_passed_over(Effect link) {
    const Pose before = pose(links.back());
    const detail::Vec3 size = record(link).size;
    record(link).size = size + size;
    const bool is_unchanged = pose(links.back()) == before;
    record(link).size = size;
    return is_unchanged;
  }

  std::vector<Effect> links;
};

TEST_F(ChainFastPath, TheTransformCacheServesTheLinksAboveTheFirstTween) {
  EXPECT_TRUE(is_passed_over(links[0]));
  EXPECT_TRUE(is_passed_over(links[28]));
  world.tweens().move(target(links[10]), 5, 1);
  EXPECT_TRUE(is_passed_over(links[9]));
  EXPECT_FALSE(is_passed_over(links[10]));
  EXPECT_FALSE(is_passed_over(links[28]));
  world.update(1);
  EXPECT_TRUE(is_passed_over(links[28]));
}

TEST_F(ChainFastPath, TheTransformCacheGivesTheBitsOfAWalkUpTheWholeChain) {
  glm::vec3 place{0};
  world.targets().bind(hero, "position", &place);
  std::minstd_rand random(3);
  int served = 0;
  for (int move = 0; move < 200; ++move) {
    const std::size_t at = 1 + random() % (links.size() - 1);
    const auto choice = random() % 8;
    if (choice == 0) place.x += 0.1F;
    if (choice == 1) world.targets().set(target(links[at]), "angle", random() % 90);
    if (choice == 2) world.targets().shift(target(links[at]), "position", {0, 0.1, 0});
    if (choice == 3) effects().set_parent(links[at], target(links[at - 1 - random() % std::min<std::size_t>(at, 2)]));
    if (choice == 4) world.tweens().move(target(links[at]), random() % 5, 0.2);
    if (choice > 5) world.update(0.15);

    std::vector<Pose> cached;
    for (const Effect link : links) cached.push_back(pose(link));
    for (std::size_t link = 0; link < links.size(); ++link) ASSERT_EQ(cached[link], uncached_pose(links[link])) << move;
    served += is_passed_over(links[0]) ? 1 : 0;
  }
  EXPECT_EQ(served, 200);
}

TEST_F(ChainFastPath, ARestoreCachesEvenBelowABindingUntilItReturns) {
  count_reads(links[0]);
  const std::vector<std::byte> saved = world.save();
  for (std::size_t at = links.size() - 1; at > 0; --at) effects().kill(links[at]);

  // Each link that starts again would read the first one's position, if that were not cached.
  std::vector<int> reads_at_starts;
  std::vector<Pose> started;
  backend.hook = [&](const std::string& call, EffectBackend::Object object) {
    if (call != "start") return;
    reads_at_starts.push_back(reads);
    started.push_back(backend.things.at(object).pose);
  };
  ASSERT_TRUE(world.restore(saved));
  backend.hook = nullptr;
  ASSERT_EQ(started.size(), 29U);
  EXPECT_EQ(reads_at_starts.back(), reads_at_starts.front());

  for (std::size_t at = 1; at < links.size(); ++at) {
    reads = 0;
    EXPECT_EQ(pose(links[at]), started[at - 1]);
    EXPECT_EQ(reads, 1);
  }
}

TEST_F(ChainFastPath, AnUpdateWorksOutEachPoseOnce) {
  count_reads(links[0]);
  reads = 0;
  world.update(0.1);
  EXPECT_EQ(reads, 1);
  for (const Effect link : links) EXPECT_EQ(shown(link), uncached_pose(link));
}

TEST_F(ChainFastPath, TheCheckForACycleWalksUpOnlyForAnInstanceWithOthersAttached) {
  const Effect loose = effects().spawn("link");
  links.push_back(loose);
  const detail::effects::Instances& instances = store_of(world).instances;
  for (const Effect upper : links) {
    for (const Effect lower : links) {
      const bool is_below = lower == upper || (lower != loose && upper != loose && lower.index > upper.index);
      EXPECT_EQ(instances.is_at_or_below(target(lower).index, upper.index), is_below);
    }
  }
  // A walk up from the last link would now meet `loose`.
  record(links[0]).parent = target(loose).index;
  EXPECT_FALSE(instances.is_at_or_below(target(links[29]).index, loose.index));
  record(links[0]).parent = hero.index;
}

class EndCounter final : public detail::TargetListener {
 public:
  void on_target_ending(std::uint32_t /*target*/) override { ++ends; }
  void on_target_rescaled(std::uint32_t /*target*/) override {}
  void on_world_rescaled() override {}

  int ends = 0;
};

// The instances are many and end close together, so the expiries also prefetch for those that follow.
TEST(ExpiryFastPath, AnUnusedTargetEndsUnannouncedAndLeavesTheSameWorld) {
  const auto library = make_library("effects: [{id: puff, file_path: f, duration: 0.25}]");
  struct Side {
    explicit Side(const std::shared_ptr<const Library>& shared) : world(shared, {.backends = {{1, &backend}}}) {
      detail::Systems::of(world).targets.add_listener(counter);
    }
    Recorder backend;
    EndCounter counter;
    World world;
  };
  Side fast(library);
  Side plain(library);
  float opacity = 1;
  for (int frame = 0; frame < 10; ++frame) {
    for (int puff = 0; puff < 40; ++puff) {
      const SpawnOptions options{.position = {puff % 3, 0, 0}};
      const Effect effect = fast.world.effects().spawn("puff", options);
      ASSERT_EQ(plain.world.effects().spawn("puff", options), effect);
      // A binding does not show in a snapshot, but it takes the target off the fast path.
      plain.world.targets().bind(plain.world.effects().target(effect), "opacity", &opacity);
    }
    ASSERT_EQ(advance(fast.world, 0.1), advance(plain.world, 0.1));
    ASSERT_EQ(fast.backend.calls(), plain.backend.calls());
    ASSERT_EQ(fast.world.save(), plain.world.save());
    ASSERT_EQ(broken_invariant(fast.world), "");
  }
  EXPECT_EQ(fast.counter.ends, 0);
  EXPECT_EQ(plain.counter.ends, 8 * 40);
}

// The other world gives each scale as three numbers, which no plain spawn takes.
TEST(SpawnFastPath, APlainSpawnLeavesTheSameWorldAsOneWithChecks) {
  constexpr std::array<std::string_view, 2> tables = {R"(effects:
    - {id: a, name: other, file_path: f, duration: 0.2, offset: [0, 1, 0], scale: 3, repeat_count: 9}
    - {id: b, file_path: f, linger: 0.1, max_count: 5, unscaled: true, hold_while_attached: true}
    - {id: c, file_path: f, duration: 0})",
                                                      R"(effects:
    - {id: a, file_path: g, duration: 0.3, cooldown: 0.01}
    - {id: b, name: other, file_path: f, duration: 0.1, offset: [2, 0, 0], max_count: 3, overflow: reject})"};
  const std::array libraries = {make_library(tables[0]), make_library(tables[1])};
  std::array<Recorder, 2> backends;
  std::array worlds = {World(libraries[0], {.backends = {{1, &backends[0]}}}),
                       World(libraries[0], {.backends = {{1, &backends[1]}}})};
  std::array saved = {worlds[0].save(), worlds[1].save()};
  std::minstd_rand random(9);
  for (int move = 0; move < 3000; ++move) {
    const auto choice = random() % 100;
    const auto number = random() % 60;
    const Name row = std::array<Name, 4>{"a", "b", "c", "other"}[random() % 4];
    std::array<Lines, 2> events;
    std::array<std::vector<Pose>, 2> poses;
    for (std::size_t side = 0; side < 2; ++side) {
      World& world = worlds[side];
      Recorder& backend = backends[side];
      const double size = number == 7 ? 3e38 : 0.5 * static_cast<double>(number % 4);
      const SpawnOptions options{.position = {number % 3, 0, 0},
                                 .scale = side == 0 ? Value(size) : Value(size, size, size),
                                 .user_value = number % 5};
      if (choice < 70) world.effects().spawn(row, options);
      if (choice == 70) world.set_time_scale(number < 20 ? 0.5 : 1);
      if (choice == 71) world.reload(libraries[number % 2]);
      if (choice == 72) saved[side] = world.save();
      EXPECT_TRUE(choice != 73 || world.restore(saved[side]));
      if (choice == 74 && !backend.things.empty()) {
        world.effects().report_lost(backend, backend.things.rbegin()->first);
        backend.things.erase(std::prev(backend.things.end()));
      }
      if (choice > 80) events[side] = advance(world, 0.05);
      for (const auto& [object, thing] : backend.things) poses[side].push_back(thing.pose);
    }
    ASSERT_EQ(events[0], events[1]) << move;
    ASSERT_EQ(poses[0], poses[1]) << move;
    ASSERT_EQ(backends[0].calls(), backends[1].calls()) << move;
    ASSERT_EQ(worlds[0].save(), worlds[1].save()) << move;
    ASSERT_EQ(broken_invariant(worlds[0]), "") << move;
  }
}

TEST_F(FastPath, APlainSpawnDoesNotReadItsRowAgain) {
  open("effects: [{id: puff, file_path: f, duration: 1, repeat_count: 3}]");
  record(effects().spawn("puff")).pool().plain.value().scale = 2;
  EXPECT_THAT(pose(effects().spawn("puff")).scale, IsAt(2, 2, 2));
  EXPECT_THAT(pose(effects().spawn("puff", {.scale = {1, 1, 1}})).scale, IsAt(1, 1, 1));
}

TEST_F(FastPath, AnExpiryClearsPropertiesBeyondThoseThatHaveABit) {
  open("effects: [{id: puff, file_path: f, duration: 1}]");
  for (int count = 0; count < 70; ++count) world.targets().declare("p" + std::to_string(count), PropertyType::float_);
  world.targets().set(target(effects().spawn("puff", {.position = {1, 0, 0}})), "p69", 5);
  world.update(1);
  EXPECT_EQ(world.targets().get<float>(target(effects().spawn("puff")), "p69"), 0);
}

TEST_F(FastPath, ExpiriesAtOneTickLeaveRoomForWhatComesBetweenThem) {
  open(
      "effects: [{id: a, file_path: f, duration: 1}, {id: b, file_path: f, duration: 1}, {id: c, file_path: f, loop: "
      "true}]");
  const Effect follower = effects().spawn("c", {.parent = hero});
  effects().spawn("a");
  world.tweens().move(hero, 1, 1);
  effects().spawn("b");
  const Effect cancelled = effects().spawn("b");
  effects().spawn("a");
  effects().spawn("b");
  effects().kill(cancelled);
  world.update(0.5);
  // What a backend destroys ends once that expiry is over, and before the next.
  int stops = 0;
  backend.hook = [&](const std::string& call, EffectBackend::Object /*object*/) {
    if (call == "stop" && ++stops == 3) world.targets().destroy(target(follower));
  };
  EXPECT_THAT(run(1, {EventType::effect_ended, EventType::tween_completed}),
              ElementsAre("1 a expired", testing::Not(testing::HasSubstr("expired")), "1 b expired", "1 a expired",
                          "1 c stopped", "1 b expired"));
  backend.hook = nullptr;
}

TEST_F(FastPath, APoseReadsOnlyThePropertiesThatWereSet) {
  open("effects: [{id: puff, file_path: f, scale: 2}]");
  const std::array<std::pair<SpawnOptions, Poses::Reading>, 3> cases = {{
      {{}, Poses::Reading::nothing},
      {{.position = {0.1, -2, 1e30}}, Poses::Reading::position},
      {{.position = {0.1, -2, 3}, .orientation = quarter_turn}, Poses::Reading::everything},
  }};
  float opacity = 1;
  for (const auto& [options, reading] : cases) {
    const Effect puff = effects().spawn("puff", options);
    EXPECT_EQ(store_of(world).poses.reading_for(target(puff).index), reading);
    const Pose fast = pose(puff);
    world.targets().bind(target(puff), "opacity", &opacity);
    EXPECT_EQ(store_of(world).poses.reading_for(target(puff).index), Poses::Reading::everything);
    EXPECT_EQ(pose(puff), fast);
    world.targets().unbind(target(puff), "opacity");
  }
}

// A spawn has no other way to write a position, so this one cannot go unused.
TEST_F(FastPath, ASpawnWritesItsPositionAsSetWould) {
  open("effects: [{id: puff, file_path: f}]");
  World plain(world.library(), {.backends = {{1, &backend}}});
  plain.targets().create();
  const glm::vec3 position{0.1, 0, 1e-40};
  effects().spawn("puff", {.position = position});
  plain.targets().set(plain.effects().target(plain.effects().spawn("puff")), "position", position);
  EXPECT_EQ(world.save(), plain.save());
}

TEST_F(FastPath, AnUpdateLooksOnlyAtInstancesThatCanMove) {
  open("effects: [{id: aura, file_path: f, loop: true}]");
  const Effect still = effects().spawn("aura");
  const Effect attached = effects().spawn("aura", {.parent = hero});
  const Effect tweened = effects().spawn("aura");
  const Effect moved_once = effects().spawn("aura");
  const auto watched_after = [&](Time dt) {
    world.update(dt);
    std::vector<Effect> watched;
    for (const Effect effect : {still, attached, tweened, moved_once}) {
      EXPECT_EQ(shown(effect), pose(effect));
      if (record(effect).is_watched) watched.push_back(effect);
    }
    return watched;
  };
  world.tweens().move(hero, 9, 5);
  world.tweens().move(target(tweened), 4, 1);
  world.targets().set(target(moved_once), "opacity", 0.5);
  EXPECT_THAT(watched_after(0.5), ElementsAre(attached, tweened));
  EXPECT_THAT(watched_after(1), ElementsAre(attached));
  effects().set_parent(attached, {});
  EXPECT_THAT(watched_after(1), IsEmpty());

  record(still).size = record(still).size * detail::Vec3(2);
  world.update(1);
  EXPECT_NE(shown(still), pose(still));
}

TEST_F(FastPath, AHeadlessWorldWorksOutNoPoseUntilAsked) {
  open("effects: [{id: aura, file_path: f, duration: 5}]");
  World headless(world.library());
  headless.targets().create();
  const auto reads_in_a_frame = [&](World& each) {
    each.targets().bind(
        hero, "position", [this] { return ++reads, glm::vec3(1, 2, 3); }, [](glm::vec3 /*position*/) {});
    reads = 0;
    each.effects().spawn("aura", {.parent = hero});
    each.update(1);
    return reads;
  };
  EXPECT_EQ(reads_in_a_frame(headless), 0);
  EXPECT_GT(reads_in_a_frame(world), 0);
  EXPECT_EQ(headless.hash(), world.hash());
  EXPECT_EQ(headless.effects().pose({0, 1}), shown({0, 1}));
}

TEST_F(FastPath, ASpawnAtTheCapTakesOverItsVictimsObject) {
  open("effects: [{id: spark, file_path: f, max_count: 1, duration: 1}]");
  Recorder other;
  World plain(world.library(), {.backends = {{1, &other}}});
  plain.targets().create();
  effects().spawn("spark");
  backend.calls();
  const Effect taker = effects().spawn("spark", {.position = {1, 0, 0}});
  EXPECT_THAT(backend.calls(), ElementsAre("stop 1", "recycle 1", "start 1"));

  plain.effects().kill(plain.effects().spawn("spark"));
  plain.effects().spawn("spark", {.position = {1, 0, 0}});
  EXPECT_EQ(shown(taker), other.things.at(1).pose);
  EXPECT_EQ(pool("spark").created, plain.effects().counters("spark")->created);
}

TEST_F(FastPath, FreeObjectsSaveTheBackendWorkAndChangeNothingElse) {
  open("effects: [{id: spark, file_path: f, duration: 0.1}]");
  Recorder other;
  World plain(world.library(), {.backends = {{1, &other}}});
  plain.targets().create();
  for (int round = 0; round < 5; ++round) {
    const Effect spark = effects().spawn("spark", {.position = {round, 0, 0}});
    ASSERT_EQ(plain.effects().spawn("spark", {.position = {round, 0, 0}}), spark);
    EXPECT_EQ(shown(spark), other.things.begin()->second.pose);
    EXPECT_EQ(advance(world, 1), advance(plain, 1));
    EXPECT_EQ(plain.effects().trim(), 1U);
    EXPECT_EQ(world.hash(), plain.hash());
  }
  EXPECT_EQ(pool("spark").created, 1U);
  EXPECT_EQ(plain.effects().counters("spark")->created, 5U);
}

TEST_F(FastPath, LaterSpawnsReuseTheLengthAndTheRowVersionOfTheFirst) {
  open("effects: [{id: spark, file_path: f, linger: 1}]");
  backend.reported_length = 2;
  const Effect first = effects().spawn("spark");
  EXPECT_THAT(backend.calls(), ElementsAre("create 1", "length 1", "start 1"));
  // A spawn that read the row again would not find this version, and would make another.
  record(first).version->columns.priority = 1;
  const Effect second = effects().spawn("spark");
  record(first).version->columns.priority = 0;
  EXPECT_THAT(backend.calls(), ElementsAre("create 2", "start 2"));
  EXPECT_EQ(record(second).version, record(first).version);
  EXPECT_THAT(run(5), ElementsAre("2 spark expired", "2 spark expired"));
}

TEST_F(FastPath, ARollbackKeepsTheObjectsOfSurvivorsAndShowsWhatANewWorldShows) {
  open("effects: [{id: aura, file_path: f, loop: true}]");
  const Effect survivor = effects().spawn("aura", {.parent = hero});
  world.tweens().move(hero, 8, 4);
  world.update(1);
  const std::vector<std::byte> saved = world.save();
  world.targets().set_time_scale(hero, 2);
  world.update(1);
  backend.calls();
  ASSERT_TRUE(world.restore(saved));
  EXPECT_THAT(backend.calls(), ElementsAre("move 1"));

  Recorder other;
  World plain(world.library(), {.backends = {{1, &other}}});
  ASSERT_TRUE(plain.restore(saved));
  EXPECT_THAT(other.calls(), ElementsAre("create 1", "start 1"));
  EXPECT_EQ(shown(survivor), other.things.at(1).pose);
  EXPECT_EQ(backend.things.at(1).speed, other.things.at(1).speed);
  EXPECT_EQ(world.save(), plain.save());
}

}  // namespace
}  // namespace kinecue::test
