// A world with a recording backend.
#pragma once

#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "effects/recorder.hpp"
#include "kinecue/world.hpp"
#include "support/world.hpp"

namespace kinecue::test {

using testing::ElementsAre;
using testing::IsEmpty;

MATCHER_P3(IsAt, x, y, z, "") {
  *result_listener << "which is " << arg.x << ", " << arg.y << ", " << arg.z;
  return std::abs(arg.x - x) + std::abs(arg.y - y) + std::abs(arg.z - z) < 1e-4;
}

inline const glm::quat quarter_turn{0.70710678F, 0, 0, 0.70710678F};

class EffectTest : public testing::Test {
 protected:
  /// Makes the world and `hero`, and forgets the calls of prewarming.
  void open(std::string_view yaml, bool prewarm = true) {
    world = World(make_library(yaml), {.backends = {{1, &backend}}, .prewarm = prewarm});
    hero = world.targets().create();
    backend.calls();
  }

  Effects& effects() { return world.effects(); }
  Pose pose(Effect effect) { return effects().pose(effect).value(); }
  PoolCounters pool(Name row) { return effects().counters(row).value(); }

  /// Updates, and gives the events of these types as "0.5 spark expired".
  std::vector<std::string> run(Time dt, EventMask types = {EventType::effect_ended, EventType::effect_rejected,
                                                           EventType::error}) {
    world.update(dt);
    std::vector<std::string> lines;
    for (const Event& event : world.events()) {
      if (!types.has(event.type)) continue;
      std::ostringstream line;
      line << event.time.seconds() << (event.type == EventType::error ? " error " : " ") << event.name.text();
      if (event.reason != Reason::none) line << ' ' << to_string(event.reason);
      lines.push_back(line.str());
    }
    return lines;
  }

  Recorder backend;
  World world;
  Target hero;
};

}  // namespace kinecue::test
