// Checkpoints: what goes back, what stays, and what is refused.
#include <array>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "support/stage.hpp"

namespace kinecue::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::string_view rollback_data = R"(
host: {actions: [act]}
tweens:
  slide: {to: {position.x: 10}, duration: 1}
  nudge: {by: {position.x: 10}, duration: 1}
machines:
  door:
    states: {shut: {}, open: {enter: {call: act}}}
    transitions: [{from: shut, event: push, to: open}, {from: open, event: push, to: shut}]
)";

class Checkpoints : public StageTest {
 protected:
  Checkpoints() { use(rollback_data); }

  void take() { ASSERT_TRUE(world.checkpoint(checkpoint)); }
  void go_back(const RollbackOptions& options = {}) {
    ASSERT_EQ(world.roll_back(checkpoint, options).reason, "");
    ASSERT_EQ(broken_invariant(world), "");
  }

  Checkpoint checkpoint;
};

TEST_F(Checkpoints, ARingOfThemCanBeVisitedInAnyOrderAndPlayedAgain) {
  const auto play_frame = [&](std::size_t number) {
    // Each frame outgrows the memory of those before it.
    for (std::size_t count = 0; count < 150 * number; ++count) tweens().play("slide", targets().create());
    world.update(0.125);
  };
  std::array<Checkpoint, 6> ring;
  std::array<std::vector<std::byte>, 7> saved;
  for (std::size_t number = 0; number < ring.size(); ++number) {
    saved[number] = world.save();
    world.checkpoint(ring[number]);
    play_frame(number);
  }
  saved.back() = world.save();
  for (const std::size_t number : {3U, 0U, 5U, 5U, 1U, 4U, 2U}) {
    ASSERT_TRUE(world.roll_back(ring[number]));
    EXPECT_TRUE(world.save() == saved[number]) << number;
    play_frame(number);
    EXPECT_TRUE(world.save() == saved[number + 1]) << number;
    EXPECT_EQ(broken_invariant(world), "");
  }
}

TEST_F(Checkpoints, HandlesMadeSinceAreStaleAndAreIssuedAgain) {
  take();
  const Target later = targets().create();
  const Playback playback = tweens().play("slide", later);
  targets().destroy(hero);
  go_back();
  EXPECT_TRUE(targets().is_alive(hero));
  EXPECT_FALSE(targets().is_alive(later));
  EXPECT_FALSE(tweens().is_alive(playback));
  EXPECT_EQ(targets().create(), later);
  EXPECT_EQ(tweens().play("slide", later), playback);
}

TEST_F(Checkpoints, EventsGoBackButTheirMaskStays) {
  tweens().play("slide", hero);
  world.update(1);
  tweens().play("no_such_tween", hero);
  take();
  world.update(1);
  world.update(1);
  world.set_event_mask({EventType::error});
  go_back();
  ASSERT_EQ(world.events().size(), 1);
  EXPECT_EQ(describe(world.events()[0]), "1 tween_completed slide");
  tweens().play("slide", hero);
  EXPECT_THAT(advance(world, 1), ElementsAre("1 error no_such_tween unknown"));
}

TEST_F(Checkpoints, ACallbackThatHasRunRunsAgainAndALaterOneIsDropped) {
  std::string calls;
  const Playback playback = tweens().play("slide", hero, {.on_complete = [&] { calls += "early "; }});
  take();
  const auto token = std::make_shared<int>();
  tweens().on_stop(playback, [&calls, token] { calls += "late "; });
  go_back();
  EXPECT_EQ(token.use_count(), 1);
  world.update(1);
  go_back();
  world.update(1);
  EXPECT_EQ(calls, "early early ");
}

TEST_F(Checkpoints, AFunctionLivesUntilTheLastCheckpointThatHasItIsGone) {
  const auto token = std::make_shared<int>();
  tweens().play("slide", hero, {.on_complete = [token] {}});
  take();
  Checkpoint second;
  world.checkpoint(second);
  world.update(1);
  take();
  EXPECT_EQ(token.use_count(), 2);
  second = {};
  EXPECT_EQ(token.use_count(), 1);
}

TEST_F(Checkpoints, DefineAndUndefineAreTakenBack) {
  int calls = 0;
  tweens().define("old", Tween::sequence({Tween::to("position.x", 4, 1), Tween::call([&](Playback) { ++calls; })}));
  tweens().play("old", hero);
  const std::uint64_t hash = world.hash();
  take();
  for (int round = 1; round <= 2; ++round) {
    tweens().define("old", Tween::to("position.x", -4, 1));
    tweens().define("new", Tween::wait(1));
    tweens().undefine("old");
    world.update(1);
    world.update(1);
    go_back();
    EXPECT_EQ(world.hash(), hash);
    EXPECT_EQ(x_after(1), 4);
    EXPECT_EQ(calls, round);
    EXPECT_FALSE(tweens().play("new", hero));
  }
}

TEST_F(Checkpoints, ATweenWithoutANameKeepsItsFunctions) {
  int calls = 0;
  tweens().play(Tween::sequence({Tween::wait(1), Tween::call([&](Playback) { ++calls; })}), hero);
  take();
  for (int frame = 0; frame < 3; ++frame) world.update(1);
  go_back();
  world.update(1);
  EXPECT_EQ(calls, 2);
}

TEST_F(Checkpoints, HostFunctionsGoBackButSubscriptionsStay) {
  std::string calls;
  world.machines().set_action("act", [&](const HostCall&) { calls += "first "; });
  tweens().set_ease("mine", [](float u) { return u * u; });
  tweens().to(hero, "position.x", 8, 1, "mine");
  const Machine door = world.machines().start("door", hero);
  const Subscription ended = world.subscribe(Phase::update, [&](Time) { calls += "ended "; });
  take();
  world.machines().set_action("act", [&](const HostCall&) { calls += "second "; });
  tweens().set_ease("mine", [](float u) { return u; });
  world.unsubscribe(ended);
  world.subscribe(Phase::update, [&](Time) { calls += "subscribed "; });
  go_back();
  world.machines().send(door, "push");
  EXPECT_EQ(x_after(0.5), 2);
  EXPECT_EQ(calls, "first subscribed ");
}

TEST_F(Checkpoints, AReloadIsTakenBackThoughTheGameHasDroppedTheOldLibrary) {
  tweens().play("slide", hero);
  const std::weak_ptr<const Library> old = world.library();
  take();
  world.reload(make_library("tweens: {slide: {to: {position.x: -10}, duration: 1}}"));
  world.update(0.25);
  world.update(0.25);
  Checkpoint reloaded;
  world.checkpoint(reloaded);
  go_back();
  EXPECT_EQ(world.library(), old.lock());
  EXPECT_EQ(x_after(0.5), 5);

  ASSERT_TRUE(world.roll_back(reloaded));
  EXPECT_EQ(x_after(0.25), -7.5);
  checkpoint = {};
  EXPECT_TRUE(old.expired());
}

TEST_F(Checkpoints, ARestoreIsTakenBackAndMayComeBeforeOne) {
  World other = make_world(rollback_data);
  other.tweens().define("built", Tween::to("position.x", 2, 1));
  other.tweens().play("built", other.targets().create());
  other.tweens().play(Tween::wait(1), other.targets().create());
  const std::vector<std::byte> bytes = other.save();
  const std::uint64_t hash = world.hash();
  take();
  ASSERT_TRUE(world.restore(bytes));
  Checkpoint restored;
  world.checkpoint(restored);
  ASSERT_TRUE(world.restore(bytes));
  go_back();
  EXPECT_EQ(world.hash(), hash);
  ASSERT_TRUE(world.roll_back(restored));
  EXPECT_EQ(world.hash(), other.hash());
  EXPECT_EQ(x_after(1), 2);
}

TEST_F(Checkpoints, BoundValuesGoBackWithWhatTheGameHadWritten) {
  glm::vec3 position(0);
  float opacity = 1;
  targets().bind(hero, "position", &position);
  targets().bind(
      hero, "opacity", [&] { return opacity; }, [&](float shown) { opacity = shown; });
  tweens().play("nudge", hero);
  tweens().by(hero, "opacity", -1, 1);
  world.update(0.25);
  position.x += 100;
  opacity += 2;
  take();
  for (int round = 0; round < 2; ++round) {
    world.update(0.25);
    EXPECT_EQ(position.x, 105);
    EXPECT_EQ(opacity, 2.5);
    position.y = opacity = 7;
    go_back();
    EXPECT_EQ(position, glm::vec3(102.5, 0, 0));
    EXPECT_EQ(opacity, 2.75);
  }
}

TEST_F(Checkpoints, EveryKindOfBindingPlaysOnAsIfNothingHadBeenTakenBack) {
  for (const OnWrite on_write : {OnWrite::shift, OnWrite::set}) {
    for (const bool binds_again : {false, true}) {
      hero = targets().create();
      std::array<glm::vec2, 2> homes{glm::vec2(0), glm::vec2(0)};
      targets().bind(hero, "position", homes.data(), on_write);
      tweens().by(hero, "position", {8, 0, 4}, 1);
      world.update(0.25);
      take();
      const auto play = [&](glm::vec2& home) {
        home.x = 100;
        world.update(0.25);
        return glm::vec3(home, get("position.z"));
      };
      const glm::vec3 first_time = play(homes[0]);
      EXPECT_EQ(first_time, glm::vec3(on_write == OnWrite::set ? 104 : 102, 0, 2));
      if (binds_again) targets().bind(hero, "position", &homes[1], on_write);
      go_back();
      glm::vec2& home = homes[binds_again ? 1 : 0];
      EXPECT_EQ(home, glm::vec2(2, 0));
      EXPECT_EQ(play(home), first_time);
      targets().destroy(hero);
    }
  }
}

TEST_F(Checkpoints, ABindingThatHasEndedIsNeverTouchedAgain) {
  for (const bool destroys : {false, true}) {
    hero = targets().create();
    glm::vec3 position(0);
    int calls = 0;
    targets().bind(hero, "position", &position);
    targets().bind(
        hero, "opacity", [&] { return ++calls, 1.0F; }, [&](float) { ++calls; });
    tweens().play("slide", hero);
    tweens().fade(hero, 0, 1);
    world.update(0.25);
    take();
    EXPECT_TRUE(destroys ? targets().destroy(hero)
                         : targets().unbind(hero, "position") && targets().unbind(hero, "opacity"));
    position = glm::vec3(-1);
    calls = 0;
    go_back();
    EXPECT_EQ(x(), 2.5);
    EXPECT_EQ(x_after(0.25), 5);
    EXPECT_EQ(get("opacity"), 0.5);
    EXPECT_EQ(position, glm::vec3(-1));
    EXPECT_EQ(calls, 0);
  }
}

TEST_F(Checkpoints, ABindingMadeSinceStaysAndIsWritten) {
  std::array<glm::vec3, 2> homes{glm::vec3(0), glm::vec3(0)};
  float opacity = 1;
  targets().bind(hero, "position", homes.data());
  tweens().play("nudge", hero);
  tweens().fade(hero, 0, 1);
  world.update(0.25);
  take();
  world.update(0.25);
  homes[1] = homes[0];
  targets().bind(hero, "position", &homes[1]);
  targets().bind(
      hero, "opacity", [&] { return opacity; }, [&](float shown) { opacity = shown; });
  world.update(0.25);
  for (int round = 0; round < 2; ++round) {
    go_back();
    EXPECT_EQ(homes[1].x, 2.5);
    EXPECT_EQ(opacity, 0.75);
    world.update(0.75);
    EXPECT_EQ(homes[1].x, 10);
    EXPECT_EQ(opacity, 0);
  }
  EXPECT_EQ(homes[0].x, 5);
}

TEST_F(Checkpoints, ABindingOfAFutureThatWasTakenBackIsNotTouched) {
  std::array<glm::vec3, 2> homes{glm::vec3(1), glm::vec3(2)};
  take();
  targets().bind(hero, "position", homes.data());
  Checkpoint first_future;
  world.checkpoint(first_future);
  go_back({.rebind = true});
  targets().bind(hero, "position", &homes[1]);
  homes[0] = glm::vec3(-1);
  ASSERT_TRUE(world.roll_back(first_future));
  EXPECT_EQ(homes[0], glm::vec3(-1));
  EXPECT_EQ(homes[1], glm::vec3(1));
}

TEST_F(Checkpoints, ABindingEndsWithATargetOrAPropertyThatIsTakenBack) {
  take();
  float health = 3;
  glm::vec3 position(1);
  targets().declare("health", PropertyType::float_);
  targets().bind(hero, "health", &health);
  targets().bind(targets().create(), "position", &position);
  go_back();
  targets().declare("health", PropertyType::float_);
  targets().set(hero, "health", 9);
  targets().set(targets().create(), "position", 9);
  EXPECT_EQ(health, 3);
  EXPECT_EQ(position, glm::vec3(1));
}

TEST_F(Checkpoints, RebindBringsBackTheBindingsOfTheCheckpoint) {
  glm::vec3 position(0);
  float opacity = 1;
  glm::vec3 scale(3);
  const Target other = targets().create();
  targets().bind(hero, "position", &position);
  targets().bind(
      hero, "opacity", [&] { return opacity; }, [&](float shown) { opacity = shown; });
  tweens().play("slide", hero);
  tweens().fade(hero, 0, 1);
  take();
  world.update(0.5);
  targets().destroy(hero);
  targets().bind(other, "scale", &scale);
  go_back({.rebind = true});
  EXPECT_EQ(position.x, 0);
  world.update(0.25);
  EXPECT_EQ(position.x, 2.5);
  EXPECT_EQ(opacity, 0.75);
  EXPECT_FALSE(targets().unbind(other, "scale"));
  EXPECT_EQ(scale, glm::vec3(3));
}

/// Writes its life to its owner's diary.
template <char letter>
class Diarist : public State<Lines> {
 public:
  Diarist() = default;
  Diarist(const Diarist&) = delete;
  Diarist& operator=(const Diarist&) = delete;
  ~Diarist() override { note("destroyed"); }

  void init(Lines& diary) override {
    diary_ = &diary;
    note("init");
  }
  void update(Time /*dt*/) override { note("update " + std::to_string(++updates_)); }
  void uninit() override { note("uninit"); }

 private:
  void note(const std::string& what) { diary_->push_back(name_.substr(0, 1) + " " + what); }

  Lines* diary_ = nullptr;
  /// Long enough to be on the heap.
  std::string name_ = std::string(100, letter);
  int updates_ = 0;
};

CodeMachine diarists() {
  return {"diarists", {{"a", StateClass::of<Diarist<'a'>>()}, {"b", StateClass::of<Diarist<'b'>>()}}};
}

TEST_F(Checkpoints, AStateObjectStaysAsItIsAndOneMadeSinceIsDestroyed) {
  Lines diary;
  world.machines().define(diarists());
  const Machine machine = world.machines().start("diarists", hero, {.owner = &diary});
  take();
  world.update(1);
  world.machines().change_state(machine, "b");
  go_back();
  world.update(1);
  world.machines().change_state(machine, "b");
  EXPECT_THAT(diary, ElementsAre("a init", "a update 1", "b init", "b destroyed", "a update 2", "b init"));
  world.machines().stop(machine);
}

TEST_F(Checkpoints, AMachineThatComesBackMakesNewObjectsAndHasItsOwnerOnlyWithRebind) {
  Lines diary;
  world.machines().define(diarists());
  const Machine machine = world.machines().start("diarists", hero, {.owner = &diary});
  take();
  world.machines().stop(machine);
  EXPECT_THAT(std::exchange(diary, {}), ElementsAre("a init", "a uninit", "a destroyed"));

  go_back();
  EXPECT_THAT(errors(), ElementsAre(HasSubstr("needs its owner")));
  EXPECT_THAT(diary, IsEmpty());
  go_back({.rebind = true});
  world.update(1);
  world.machines().stop(machine);
  EXPECT_THAT(diary, ElementsAre("a init", "a update 1", "a uninit", "a destroyed"));
}

TEST_F(Checkpoints, AMachineDefinedSinceIsTakenBackWithItsObjects) {
  Lines diary;
  take();
  for (int round = 0; round < 2; ++round) {
    ASSERT_TRUE(world.machines().define(diarists()));
    world.machines().change_state(world.machines().start("diarists", hero, {.owner = &diary}), "b");
    go_back();
    EXPECT_THAT(std::exchange(diary, {}), ElementsAre("a init", "b init", "b destroyed", "a destroyed"));
    EXPECT_FALSE(world.machines().start("diarists", hero));
  }
}

TEST_F(Checkpoints, AnEmptyOneOrAnotherWorldsIsRefused) {
  tweens().play("slide", hero);
  const std::uint64_t hash = world.hash();
  EXPECT_TRUE(checkpoint.empty());
  EXPECT_EQ(checkpoint.size(), 0);
  EXPECT_THAT(world.roll_back(checkpoint).reason, HasSubstr("empty"));
  World other;
  other.checkpoint(checkpoint);
  EXPECT_GT(checkpoint.size(), 0);
  EXPECT_THAT(world.roll_back(checkpoint).reason, HasSubstr("another world"));
  EXPECT_EQ(world.hash(), hash);

  take();
  EXPECT_THAT(other.roll_back(checkpoint).reason, HasSubstr("another world"));
  go_back();
}

TEST_F(Checkpoints, TheEndOfItsWorldEmptiesIt) {
  const auto token = std::make_shared<int>();
  tweens().play("slide", hero, {.on_complete = [token] {}});
  take();
  world.update(1);
  world = World();
  EXPECT_TRUE(checkpoint.empty());
  EXPECT_EQ(token.use_count(), 1);
  EXPECT_THAT(world.roll_back(checkpoint).reason, HasSubstr("its world has ended"));
}

TEST_F(Checkpoints, ItAndItsWorldMayBeMoved) {
  std::vector<Checkpoint> all;
  for (int second = 0; second < 9; ++second) {
    world.checkpoint(all.emplace_back());
    world.update(1);
  }
  all.erase(all.begin() + 2);
  World moved = std::move(world);
  ASSERT_TRUE(moved.roll_back(all[4]));
  EXPECT_EQ(moved.now(), Time(5));
  moved = World();
  for (const Checkpoint& each : all) EXPECT_TRUE(each.empty());
}

TEST_F(Checkpoints, ACallbackMayDropOneButNotTakeOneOrRollBack) {
  tweens().play("slide", hero, {.on_complete = [&] {
                  EXPECT_THAT(world.roll_back(checkpoint).reason, HasSubstr("callback"));
                  EXPECT_FALSE(world.checkpoint(checkpoint));
                  checkpoint = {};
                }});
  take();
  EXPECT_THAT(advance(world, 1, {EventType::error}),
              ElementsAre("1 error roll_back bad_call", "1 error checkpoint bad_call"));
}

TEST_F(Checkpoints, ADestructorThatARollbackRunsFindsTheWorldWholeAndMayEndTheCheckpoint) {
  take();
  Playback last;
  std::shared_ptr<void> farewell(nullptr, [&](void*) {
    checkpoint = {};
    last = tweens().play("slide", hero);
  });
  tweens().play("nudge", hero, {.on_complete = [held = std::move(farewell)] {}});
  go_back();
  EXPECT_TRUE(tweens().is_alive(last));
  EXPECT_EQ(x_after(0.5), 5);
}

}  // namespace
}  // namespace kinecue::test
