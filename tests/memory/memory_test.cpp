// Where a world's memory comes from, and that it stops asking. This program replaces the global allocator to count.
#include <gtest/gtest.h>

#include <cstdlib>
#include <new>
#include <random>

#include "support/world.hpp"

namespace {

std::size_t global_allocations = 0;

}  // namespace

// The counting resource asks for aligned memory, so it does not come through these.
void* operator new(std::size_t size) {
  ++global_allocations;
  return std::malloc(size == 0 ? 1 : size);
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return operator new(size); }
[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t /*size*/) noexcept { std::free(block); }

namespace kinecue::test {
namespace {

constexpr std::string_view game = R"(
tweens:
  patrol: {repeat: forever, sequence: [{to: {scale: 2}, duration: 30}, {to: {scale: 1}, duration: 50}]}
  lunge:
    params: {reach: 1}
    sequence: [{by: {position.x: $reach}}, {emit: strike}, {shake: {position: 1}}, {spawn: spark}, {from: {color: "#f00"}}]
  volley:
    roles: {foe: optional, crowd: list}
    exclusive: attack
    sequence:
      - {to: {position: {follow: foe}}, velocity: 'random(5, 9)', face: angle}
      - {each: crowd, stagger: 50ms, do: {by: {scale: index}, duration: 'random(0.1, 0.3)'}}
      - {spawn: spark, count: 2, offset: '[index, 0, 0]'}
      - {emit: strike, with: {power: 'random(1, 2)'}}
  wander: {to: {angle: 'random(0, 360)'}, turn: shortest, velocity: 300, repeat: 4, repeat_mode: refresh}
  burst: {to: {scale: 2, opacity: 0}, duration: 0.4}
effects:
  - {id: spark, file_path: fx/spark, duration: 0.4, tween: burst, linger: 0.1, repeat_count: 64, max_count: 64}
  - {id: 7, file_path: fx/aura, loop: true, repeat_count: 32}
machines:
  fighter:
    variables: {hp: 0}
    states: {idle: {}, attack: {play: lunge, spawn: 7, enter: {send: late, delay: 5, with: {n: hp}}}}
    transitions:
      - {from: idle, event: hit, to: attack, do: [{set: {hp: hp - event.damage}}, {emit: ouch, with: {hp: hp}}]}
      - {from: attack, event: done.tween.lunge, to: idle}
      - {from: idle, after: 20 + 20 * random(), to: attack}
)";

/// Twenty fighters, which are hit, moved, and now and then replaced.
class Churn {
 public:
  explicit Churn(World& world) : world_(world) {
    for (Fighter& fighter : fighters_) renew(fighter);
  }

  void frame(Time dt) {
    Fighter& fighter = fighters_[random_() % fighters_.size()];
    const auto choice = random_() % 8;
    if (choice == 0) renew(fighter);
    if (choice == 1) world_.machines().send(fighter.brain, "hit", {{"damage", 2}});
    if (choice == 2) world_.tweens().play("lunge", fighter.target, {.with = {{"reach", 2}}, .tags = {"attack"}});
    if (choice == 3) world_.effects().spawn("spark", {.parent = fighter.target});
    if (choice == 4) world_.tweens().set_speed({.target = fighter.target}, 1 + static_cast<double>(random_() % 3));
    if (choice == 5) world_.tweens().play("there is no such tween", fighter.target);
    if (choice == 6) world_.tweens().play("wander", fighter.target);
    if (choice == 7) {
      world_.tweens().play(
          "volley", fighter.target,
          {.roles = {{"foe", fighters_[0].target}, {"crowd", fighters_[1].target}, {"crowd", fighters_[2].target}}});
    }
    const auto ease = static_cast<Ease>(random_() % 4);
    world_.tweens().on_complete(world_.tweens().to(fighter.target, "opacity", 0.5, 0.3, ease),
                                [this] { ++completions; });
    world_.update(dt);
  }

  int completions = 0;

 private:
  struct Fighter {
    Target target;
    Machine brain;
    glm::vec3 body{0};
  };

  void renew(Fighter& fighter) {
    world_.targets().destroy(fighter.target);
    fighter.target = world_.targets().create();
    world_.targets().bind(fighter.target, "position", &fighter.body);
    fighter.brain = world_.machines().start("fighter", fighter.target);
    world_.tweens().play("patrol", fighter.target);
  }

  World& world_;
  std::array<Fighter, 20> fighters_;
  std::mt19937 random_{4};
};

constexpr double one_frame = 1.0 / 60;

TEST(Memory, AllOfItComesFromTheResourceAndGoesBack) {
  const auto library = make_library(game);
  CountingResource resource;
  std::vector<std::byte> bytes;
  bytes.reserve(1 << 20);
  // Whatever fell back on the default resource would be refused.
  std::pmr::memory_resource* usual = std::pmr::set_default_resource(std::pmr::null_memory_resource());
  const std::size_t before = global_allocations;
  Checkpoint outliving;
  {
    World world(library, {.memory = &resource});
    Churn churn(world);
    for (int frame = 0; frame < 300; ++frame) churn.frame(one_frame);
    world.save(bytes);
    EXPECT_TRUE(world.restore(bytes));
    world.checkpoint(outliving);
    world.reload(library);
    EXPECT_TRUE(world.roll_back(outliving));
  }
  std::pmr::set_default_resource(usual);
  EXPECT_EQ(global_allocations, before);
  EXPECT_GT(resource.allocations, 0U);
  EXPECT_EQ(resource.live_bytes, 0U);
}

TEST(Memory, AWarmWorldAllocatesNothing) {
  CountingResource resource;
  World world = make_world(game, {.memory = &resource});
  std::vector<std::byte> start = world.save();
  std::vector<std::byte> bytes;
  const auto play = [&] {
    EXPECT_TRUE(world.restore(start));
    Churn churn(world);
    for (int frame = 0; frame < 1000; ++frame) {
      churn.frame(one_frame);
      EXPECT_TRUE(frame % 50 != 0 || (world.save(bytes) && world.restore(bytes)));
    }
    return churn.completions;
  };
  play();
  play();
  const std::size_t before = resource.allocations + global_allocations;
  const int completions = play();
  EXPECT_EQ(resource.allocations + global_allocations, before);
  EXPECT_GT(completions, 400);
}

/// Draws nothing, so that only the world allocates.
class BlankBackend final : public EffectBackend {
 public:
  std::optional<Object> create(const EffectRow& /*row*/) override { return ++created; }
  void start(Object /*object*/, const Pose& /*pose*/, Time /*age*/) override {}
  void move(Object /*object*/, const Pose& /*pose*/) override {}
  void stop(Object /*object*/) override {}
  void destroy(Object /*object*/) override {}

  Object created = 0;
};

TEST(Memory, WarmCheckpointsAndRollbacksAllocateNothing) {
  CountingResource resource;
  BlankBackend backend;
  World world = make_world(game, {.backends = {{1, &backend}}, .memory = &resource});
  Checkpoint start;
  std::array<Checkpoint, 8> ring;
  world.checkpoint(start);
  const auto play = [&] {
    EXPECT_TRUE(world.roll_back(start));
    Churn churn(world);
    for (std::size_t frame = 0; frame < 600; ++frame) {
      world.checkpoint(ring[frame % ring.size()]);
      churn.frame(one_frame);
      if (frame % 20 != 19) continue;
      EXPECT_TRUE(world.roll_back(ring[(frame - frame / 20 % 8) % ring.size()], {.rebind = frame % 40 == 19}));
    }
    return churn.completions;
  };
  play();
  play();
  const std::size_t before = resource.allocations + global_allocations + backend.created;
  const int completions = play();
  EXPECT_EQ(resource.allocations + global_allocations + backend.created, before);
  EXPECT_GT(completions, 200);
}

TEST(Memory, FramesThatGrewTheWorldAreTakenBackAndPlayedAgainInTheSameMemory) {
  CountingResource resource;
  World world = make_world(game, {.memory = &resource});
  Checkpoint checkpoint;
  world.checkpoint(checkpoint);
  const std::size_t size = checkpoint.size();
  const auto grow_and_go_back = [&] {
    for (int count = 0; count < 3000; ++count) world.machines().start("fighter", world.targets().create());
    EXPECT_TRUE(world.roll_back(checkpoint));
  };
  grow_and_go_back();
  const std::size_t before = resource.allocations;
  grow_and_go_back();
  world.checkpoint(checkpoint);
  EXPECT_EQ(resource.allocations, before);
  EXPECT_EQ(checkpoint.size(), size);

  const std::size_t with_checkpoint = resource.live_bytes;
  checkpoint = {};
  EXPECT_LE(resource.live_bytes, with_checkpoint - size);
}

TEST(Memory, WithinItsCapacitiesAColdWorldAllocatesNothing) {
  CountingResource resource;
  const Capacities capacities{.targets = 2100, .playbacks = 4100, .machines = 1020, .effects = 1100, .events = 8000};
  World world = make_world(game, {.capacities = capacities, .memory = &resource});
  const std::size_t before = resource.allocations + global_allocations;
  for (int count = 0; count < 1000; ++count) {
    const Target target = world.targets().create();
    world.machines().send(world.machines().start("fighter", target), "hit");
    world.tweens().play("lunge", target);
    world.tweens().to(target, "position", 1, 1, Ease::spring);
    world.tweens().to(target, "opacity", 0, 1, static_cast<Ease>(count % 31));
  }
  Churn churn(world);
  for (int frame = 0; frame < 100; ++frame) churn.frame(one_frame);
  EXPECT_EQ(resource.allocations + global_allocations, before);
}

TEST(Memory, TimesThatComeInEverNewOrdersDoNotPileUpTapes) {
  CountingResource resource;
  World world =
      make_world("tweens: {t: {roles: {crowd: list}, each: crowd, do: {by: {scale: 1}, duration: 'random()'}}}",
                 {.memory = &resource});
  std::vector<Role> crowd;
  for (int member = 0; member < 12; ++member) crowd.push_back({"crowd", world.targets().create()});
  std::size_t after_warm_up = 0;
  for (int play = 0; play < 1200; ++play) {
    ASSERT_TRUE(is_on_tape(world, world.tweens().play("t", crowd[0].target, {.roles = crowd})));
    world.update(1);
    if (play == 600) after_warm_up = resource.live_bytes;
  }
  EXPECT_EQ(resource.live_bytes, after_warm_up);
}

// The kernels' clock wraps every 99 minutes, so the ramp is under way at each wrap.
TEST(Soak, ADayOfChurnHoldsItsMemoryFlatAndItsValuesRight) {
  CountingResource resource;
  World world = make_world(game, {.memory = &resource});
  world.tweens().define("ramp", Tween::to("position.x", 1000, 1000).repeat(forever));
  const Target gauge = world.targets().create();
  world.tweens().play("ramp", gauge);
  world.tweens().to(gauge, "angle", 86'400, 86'400);

  Churn churn(world);
  constexpr int frame_seconds = 8;
  constexpr int day = 86'400;
  // Random play takes hours to meet its busiest moment.
  constexpr int warm_up = day / 2;
  std::size_t after_warm_up = 0;
  for (int second = frame_seconds; second <= warm_up + day; second += frame_seconds) {
    churn.frame(frame_seconds);
    ASSERT_NEAR(world.targets().get<float>(gauge, "position.x"), second % 1000, 1e-3) << second;
    ASSERT_NEAR(world.targets().get<float>(gauge, "angle"), std::min(second, day), 0.05) << second;
    if (second == warm_up) after_warm_up = resource.live_bytes;
  }
  EXPECT_EQ(resource.live_bytes, after_warm_up);
}

}  // namespace
}  // namespace kinecue::test
