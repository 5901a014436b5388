// From an object to its instance and back, and the list of live instances.
#include "effects/fixture.hpp"

namespace kinecue::test {
namespace {

using testing::Optional;
using testing::Pair;

/// Draws damage numbers: what it shows is the user value and the `frame` that it found as the object started.
class NumberBackend final : public EffectBackend {
 public:
  using Shown = std::pair<std::uint64_t, int>;

  explicit NumberBackend(const World& world) : world_(world) {}

  std::optional<Object> create(const EffectRow& /*row*/) override { return ++last_; }
  void set_instance(Object object, Effect instance) override {
    EXPECT_THAT(world_.effects().object(instance), Optional(object));
    const Target target = world_.effects().target(instance);
    read[object] = {world_.targets().user_value(target), world_.targets().get<int>(target, "frame")};
  }
  void start(Object object, const Pose& /*pose*/, Time /*age*/) override { started.push_back(read.at(object)); }
  void move(Object /*object*/, const Pose& /*pose*/) override {}
  void stop(Object object) override { read.erase(object); }
  void destroy(Object /*object*/) override {}

  std::map<Object, Shown> read;
  std::vector<Shown> started;

 private:
  const World& world_;
  Object last_ = 0;
};

class DamageNumbers : public testing::Test {
 protected:
  DamageNumbers() { renew(); }
  ~DamageNumbers() override { world = World(); }

  void renew() {
    world = World(library, {.backends = {{1, &numbers}}});
    numbers.started.clear();
  }

  std::shared_ptr<const Library> library = make_library(R"(
    properties: {frame: int}
    tweens: {flip: {sequence: [{set: {frame: 3}}, {wait: 1}, {set: {frame: 4}}]}}
    effects:
      - {id: number, file_path: a, duration: 2, repeat_count: 2, max_count: 2}
      - {id: sprite, file_path: a, duration: 2, tween: flip})");
  World world;
  NumberBackend numbers{world};
};

TEST_F(DamageNumbers, ABackendReadsTheUserValueAndThePropertiesBeforeStart) {
  world.effects().spawn("sprite", {.user_value = 7});
  // The last of these takes over the object of the first.
  for (const std::uint64_t damage : {12U, 30U, 0U}) world.effects().spawn("number", {.user_value = damage});
  EXPECT_THAT(numbers.started, ElementsAre(Pair(7, 3), Pair(12, 0), Pair(30, 0), Pair(0, 0)));
}

TEST_F(DamageNumbers, AnInstanceDoesNotInheritTheUserValueOfItsSlot) {
  world.effects().kill(world.effects().spawn("number", {.user_value = 12}));
  world.effects().spawn("number");
  EXPECT_THAT(numbers.started, ElementsAre(Pair(12, 0), Pair(0, 0)));
}

TEST_F(DamageNumbers, ItReadsThemAgainAfterALoad) {
  world.effects().spawn("sprite", {.user_value = 7});
  world.update(1.5);
  const std::vector<std::byte> saved = world.save();
  renew();
  ASSERT_TRUE(world.restore(saved));
  EXPECT_THAT(numbers.started, ElementsAre(Pair(7, 4)));
}

TEST_F(DamageNumbers, AnObjectThatRunsOnThroughARestoreIsToldWithoutAStart) {
  const Effect sprite = world.effects().spawn("sprite", {.user_value = 7});
  const std::vector<std::byte> early = world.save();
  world.targets().set_user_value(world.effects().target(sprite), 8);
  world.update(1.5);
  ASSERT_TRUE(world.restore(world.save()));
  EXPECT_THAT(numbers.read.at(*world.effects().object(sprite)), Pair(8, 4));
  ASSERT_TRUE(world.restore(early));
  EXPECT_THAT(numbers.read.at(*world.effects().object(sprite)), Pair(7, 3));
  EXPECT_EQ(numbers.started.size(), 1U);
}

TEST_F(DamageNumbers, ARollbackTellsTheObjectsThatRunOnAndThoseThatStartAgain) {
  const Effect sprite = world.effects().spawn("sprite", {.user_value = 7});
  const Effect number = world.effects().spawn("number", {.user_value = 12});
  Checkpoint checkpoint;
  ASSERT_TRUE(world.checkpoint(checkpoint));
  world.effects().kill(number);
  world.effects().spawn("number", {.user_value = 30});
  world.update(1.5);
  numbers.read.clear();
  numbers.started.clear();
  ASSERT_TRUE(world.roll_back(checkpoint));
  EXPECT_THAT(numbers.read.at(*world.effects().object(sprite)), Pair(7, 3));
  EXPECT_THAT(numbers.started, ElementsAre(Pair(12, 0)));
}

TEST_F(DamageNumbers, TheObjectThatReplacesALostOneIsTold) {
  const Effect number = world.effects().spawn("number", {.user_value = 12});
  const EffectBackend::Object lost = world.effects().object(number).value();
  world.effects().report_lost(numbers, lost);
  EXPECT_EQ(world.effects().object(number), std::nullopt);
  world.update(0);
  EXPECT_NE(world.effects().object(number).value(), lost);
  EXPECT_THAT(numbers.started, ElementsAre(Pair(12, 0), Pair(12, 0)));
}

using Identity = EffectTest;

TEST_F(Identity, OnlyALiveInstanceInAWorldWithBackendsHasAnObject) {
  open("effects: [{id: 1, file_path: a, linger: 1}]");
  const Effect effect = effects().spawn(1);
  EXPECT_THAT(effects().object(effect), Optional(1));
  effects().stop(effect);
  EXPECT_EQ(effects().object(effect), std::nullopt);
  EXPECT_EQ(effects().object({}), std::nullopt);
  World headless(world.library());
  EXPECT_EQ(headless.effects().object(headless.effects().spawn(1)), std::nullopt);
}

TEST_F(Identity, AnObjectThatIsReportedLostOnHearingOfItsInstanceIsNotStarted) {
  open("effects: [{id: 1, file_path: a, duration: 1}]");
  backend.on_instance = [&](EffectBackend::Object object) {
    if (object == 1 && effects().report_lost(backend, object)) backend.things.erase(object);
  };
  const Effect effect = effects().spawn(1);
  world.update(0);
  EXPECT_THAT(backend.calls(), ElementsAre("create 1", "create 2", "start 2"));
  EXPECT_EQ(backend.things.at(2).instance, effect);
}

TEST_F(Identity, TheLiveInstancesAreListedOldestFirstAsFarAsTheyFit) {
  open("effects: [{id: 1, file_path: a, loop: true, linger: 9}, {id: 2, file_path: a, loop: true}]");
  EXPECT_THAT(effects().instances(), IsEmpty());
  std::vector<Effect> live;
  for (int count = 0; count < 6; ++count) live.push_back(effects().spawn(1 + count % 2));
  // The new ones get the first slots, and one that lingers keeps its own.
  effects().kill(live[0]);
  effects().kill(live[1]);
  effects().stop(live[2]);
  live.erase(live.begin(), live.begin() + 3);
  for (int count = 0; count < 2; ++count) live.push_back(effects().spawn(2));
  EXPECT_EQ(effects().instances(), live);

  for (std::size_t room = 0; room < 8; ++room) {
    std::vector<Effect> found(room);
    std::vector<Effect> wanted = live;
    wanted.resize(room);
    EXPECT_EQ(effects().instances(found), 5U);
    EXPECT_EQ(found, wanted);
  }
}

}  // namespace
}  // namespace kinecue::test
