// The frame: events, phases, and the example that the manual opens with.
#include <cmath>
#include <iostream>

#include "support/stage.hpp"

namespace kinecue::test {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::Not;
using Frame = StageTest;

TEST(Example, LoadsPlaysAndReportsAsWritten) {
  struct {
    glm::vec3 position{0};
  } transform;
  const float dt = 5;

  kinecue::LoadResult loaded = kinecue::load(KINECUE_SOURCE_DIR "/data");
  if (!loaded) std::cerr << kinecue::format(loaded.diagnostics);
  ASSERT_TRUE(loaded);

  kinecue::World world(loaded.library);
  kinecue::Target hero = world.targets().create();
  world.targets().bind(hero, "position", &transform.position);

  kinecue::Playback pop = world.tweens().play("pop_in", hero);
  bool has_popped = false;
  world.tweens().on_complete(pop, [&] { has_popped = true; });
  world.tweens().to(hero, "position", glm::vec3{1, 1, 1}, 10.0f, kinecue::Ease::quad_out);

  kinecue::Machine brain = world.machines().start("enemy", hero);
  world.machines().send(brain, "hit", {{"damage", 2}});

  kinecue::Effect spark = world.effects().spawn(60010010, {.parent = hero, .position = {0, 1, 0}, .scale = 2});

  world.update(dt);
  Lines events;
  for (const kinecue::Event& event : world.events()) events.push_back(std::string(to_string(event.type)));
  glm::vec3 size = world.targets().get<glm::vec3>(hero, "scale");

  EXPECT_TRUE(has_popped && spark && world.machines().is_alive(brain));
  EXPECT_FLOAT_EQ(transform.position.z, 0.75F);
  EXPECT_NEAR(size.z, 1, 0.2);
  EXPECT_THAT(events, ::testing::IsSupersetOf({"tween_completed", "state_entered", "effect_spawned", "effect_ended"}));
  EXPECT_THAT(events, Not(Contains("error")));
}

TEST_F(Frame, EventsAreFixedUntilTheNextUpdateAndOutliveTheirLibrary) {
  use("tweens: {a_name_too_long_for_a_small_string: {wait: 1}}");
  const Playback playback = tweens().play("a_name_too_long_for_a_small_string", hero);
  world.update(1);
  tweens().play(std::string("a misspelling that is gone when the call returns"), hero);
  world.reload(make_library("tweens: {other: {wait: 1}}"));
  ASSERT_TRUE(world.restore(world.save()));

  ASSERT_EQ(world.events().size(), 1U);
  const Event& event = world.events()[0];
  EXPECT_EQ(event.name.text(), "a_name_too_long_for_a_small_string");
  EXPECT_TRUE(event.playback() == playback && event.target == hero && !event.machine());
  EXPECT_EQ(world.pending_events().size(), 1U);
  EXPECT_THAT(advance(world, 1), ElementsAre("1 error a misspelling that is gone when the call returns unknown"));
}

TEST_F(Frame, AMaskTurnsEventsOffButNotCallbacks) {
  bool is_called = false;
  world.set_event_mask({EventType::error});
  tweens().on_complete(tweens().fade(hero, 0, 1), [&] { is_called = true; });
  EXPECT_THAT(advance(world, 1), ElementsAre());
  EXPECT_TRUE(is_called);
}

TEST_F(Frame, ABadDtIsRefusedAndRepeatsNoEvent) {
  tweens().fade(hero, 0, 1);
  world.update(1);
  for (const double dt : {-0.1, 3601.0, std::nan("")})
    EXPECT_THAT(advance(world, dt), ElementsAre("1 error update bad_argument"));
  EXPECT_EQ(world.now(), Time(1));
}

TEST_F(Frame, SubscribersMayComeAndGoDuringAPass) {
  std::string calls;
  Subscription first;
  Subscription second;
  first = world.subscribe(Phase::update, [&](Time /*dt*/) {
    world.unsubscribe(first);
    world.unsubscribe(second);
    world.subscribe(Phase::update, [&](Time /*dt*/) { calls += '3'; });
    calls += '1';
  });
  second = world.subscribe(Phase::update, [&](Time /*dt*/) { calls += '2'; });
  world.subscribe(Phase::late_update, [&](Time /*dt*/) { calls += 'L'; });
  world.subscribe(Phase::fixed_update, [&](Time dt) { calls += std::to_string(dt.ticks()); });
  world.update(1);
  world.late_update(1);
  world.update(1);
  world.fixed_update(0.001);
  EXPECT_EQ(calls, "1L3720");
  EXPECT_FALSE(world.unsubscribe(first));
  EXPECT_EQ(world.now(), Time(2));
}

TEST_F(Frame, AMovedWorldRunsOn) {
  Tweens& calls = tweens();
  World moved = std::move(world);
  calls.to(hero, "position.x", 4, 2);
  world = std::move(moved);
  EXPECT_EQ(x_after(1), 2);
}

TEST_F(Frame, ScalesMultiplyButForWhatIsUnscaled) {
  tweens().to(hero, "position.x", 100, 100);
  tweens().by(hero, "angle", 100, 100);
  tweens().to(hero, "opacity", 101, 100, Ease::linear, {.unscaled = true});
  world.set_time_scale(0.5);
  targets().set_time_scale(hero, 6);
  world.update(1);
  targets().set_time_scale(hero, 0);
  EXPECT_FLOAT_EQ(x_after(1), 3);
  EXPECT_FLOAT_EQ(get("angle"), 3);
  EXPECT_FLOAT_EQ(get("opacity"), 3);
  EXPECT_EQ(world.scaled_now(), Time(1));
}

}  // namespace
}  // namespace kinecue::test
