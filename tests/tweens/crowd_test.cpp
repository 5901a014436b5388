// Enough playbacks at once for what only a large world does: tiles of samplers, and prefetching.
#include <algorithm>
#include <random>

#include "support/stage.hpp"
#include "world/systems.hpp"

namespace kinecue::test {
namespace {

struct Mover {
  glm::vec3 position{0};
  Ease ease = Ease::linear;
  Time length;
  Time started;
  float from = 0;
};

TEST(Crowds, EveryTargetShowsItsOwnValueAsPlaybacksComeAndGo) {
  World world;
  std::mt19937 random(1);
  std::vector<Mover> movers(40'000);
  const auto start = [&](Target target) {
    Mover& mover = movers[target.index];
    mover = {mover.position, static_cast<Ease>(random() % 4), std::chrono::milliseconds(50 + random() % 300),
             world.now(), mover.position.x};
    world.tweens().to(target, "position", glm::vec3(mover.from + 1, 0, 0), mover.length, mover.ease);
  };
  for (Mover& mover : movers) {
    const Target target = world.targets().create();
    world.targets().bind(target, "position", &mover.position);
    start(target);
  }

  ASSERT_TRUE(detail::Systems::of(world).values.samplers().is_large());

  for (int frame = 0; frame < 12; ++frame) {
    world.update(0.05);
    for (const Mover& mover : movers) {
      const auto progress = static_cast<float>((world.now() - mover.started).seconds() / mover.length.seconds());
      ASSERT_NEAR(mover.position.x, mover.from + evaluate(mover.ease, std::min(1.0F, progress)), 1e-4);
    }
    ASSERT_TRUE(std::ranges::is_sorted(world.events(), {}, &Event::time));
    for (const Event& event : world.events()) start(event.target);
    ASSERT_EQ(world.tweens().count(), movers.size());
  }
}

}  // namespace
}  // namespace kinecue::test
