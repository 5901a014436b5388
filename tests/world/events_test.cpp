// What an event says of where it came from.
#include <vector>

#include <gtest/gtest.h>

#include "support/world.hpp"

namespace kinecue::test {
namespace {

constexpr const char* projectiles = R"(
tweens:
  fly: {sequence: [{by: {position.x: 4}, duration: 0.5}, {emit: impact}]}
  bounce: {sequence: [{to: {position.x: 4}, duration: 0.5}, {emit: impact}], repeat: 2, repeat_mode: restart}
effects:
  - {id: bolt, file_path: fx, tween: fly}
  - {id: ball, file_path: fx, tween: bounce}
machines: {m: {states: {s: {play: fly}}}})";

TEST(EventSources, TheUserValueIsTheTargetsAlsoOnceItIsDeadAndItsSlotIsTaken) {
  World world = make_world(projectiles);
  const Target first = world.targets().create(7);
  world.machines().start("m", first);
  world.targets().set_user_value(first, 8);
  world.targets().destroy(first);
  world.machines().start("m", world.targets().create());

  World restored(world.library());
  ASSERT_TRUE(restored.restore(world.save()));
  for (World* each : {&world, &restored}) {
    each->update(0);
    std::vector<std::uint64_t> values;
    for (const Event& event : each->events()) values.push_back(event.user_value);
    EXPECT_EQ(values, (std::vector<std::uint64_t>{7, 8, 8, 0}));
  }
}

TEST(EventSources, AProjectilesLastEmitHasItsInstanceAndItsPlaceInTheWorld) {
  World world = make_world(projectiles, {.events = {EventType::emitted, EventType::tween_completed}});
  const Target gun = world.targets().create();
  world.targets().set(gun, "position.y", 3);
  const Effect bolt = world.effects().spawn("bolt", {.parent = gun});
  world.targets().set_user_value(world.effects().target(bolt), 42);
  world.tweens().play("fly", world.targets().create(), {.delay = 0.1});
  world.update(2);

  ASSERT_FALSE(world.effects().is_alive(bolt));
  ASSERT_EQ(world.events().size(), 4U);
  for (const Event& event : world.events().first(2)) {
    EXPECT_EQ(event.instance, bolt);
    EXPECT_EQ(event.position, glm::vec3(4, 3, 0));
    EXPECT_EQ(event.user_value, 42U);
  }
  EXPECT_FALSE(world.events().back().instance);
}

TEST(EventSources, ThePlaceIsWhereTheEmitWasReachedThoughTheNextPlayStartsAtThatTick) {
  World world = make_world(projectiles, {.events = {EventType::emitted}});
  world.effects().spawn("ball");
  world.update(0.6);
  ASSERT_EQ(world.events().size(), 1U);
  EXPECT_EQ(world.events().front().position, glm::vec3(4, 0, 0));
}

}  // namespace
}  // namespace kinecue::test
