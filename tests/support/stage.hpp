// A test with a world and one target in it.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/world.hpp"

namespace kinecue::test {

class StageTest : public ::testing::Test {
 protected:
  void use(std::string_view yaml) {
    world = make_world(yaml);
    hero = world.targets().create();
  }

  Tweens& tweens() { return world.tweens(); }
  Targets& targets() { return world.targets(); }
  float get(Name property) const { return world.targets().get<float>(hero, property); }
  float x() const { return get("position.x"); }

  /// Updates the world, and gives `x`.
  float x_after(Time dt) {
    world.update(dt);
    return x();
  }

  /// The messages of the errors since the last update.
  Lines errors() {
    world.update(0);
    Lines messages;
    for (const Event& event : world.events()) {
      if (event.type == EventType::error) messages.emplace_back(event.message);
    }
    return messages;
  }

  World world;
  Target hero = world.targets().create();
};

}  // namespace kinecue::test
