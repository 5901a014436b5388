// Long chains of attached instances, whose places the world remembers.
#include <random>

#include "effects/fixture.hpp"

namespace kinecue::test {
namespace {

class LongChains : public EffectTest {
 protected:
  void build(int length) {
    open("effects: [{id: link, file_path: f, loop: true, on_parent_lost: keep, inherit: [rotation, scale]}]");
    for (Target parent = hero; length > 0; --length) {
      links.push_back(effects().spawn("link", {.parent = parent, .position = {1, 0, 0}}));
      parent = effects().target(links.back());
    }
  }

  std::vector<Effect> links;
};

TEST_F(LongChains, TheLastLinkFollowsEveryKindOfChangeAboveItAtOnce) {
  build(50);
  glm::vec3 place{0, 1, 0};
  world.targets().bind(hero, "position", &place);
  EXPECT_THAT(pose(links.back()).position, IsAt(50, 1, 0));
  place.y = 2;
  EXPECT_THAT(pose(links.back()).position, IsAt(50, 2, 0));
  world.targets().set(effects().target(links[10]), "position.z", 3);
  EXPECT_THAT(pose(links.back()).position, IsAt(50, 2, 3));
  const Playback slide = world.tweens().by(effects().target(links[20]), "position.x", 10, 1);
  EXPECT_THAT(pose(links.back()).position, IsAt(50, 2, 3));
  world.tweens().seek(slide, 0.5);
  EXPECT_THAT(pose(links.back()).position, IsAt(55, 2, 3));
  effects().set_parent(links[30], {});
  place.y = 9;
  EXPECT_THAT(pose(links.back()).position, IsAt(55, 2, 3));
}

TEST_F(LongChains, ARestoreStartsEachLinkWhereItWas) {
  build(300);
  world.tweens().by(effects().target(links[0]), "position.y", 4, 2);
  world.update(1);
  Recorder other;
  World restored(world.library(), {.backends = {{1, &other}}});
  other.hook = [&](const std::string& call, EffectBackend::Object /*object*/) { EXPECT_NE(call, "move"); };
  ASSERT_TRUE(restored.restore(world.save()));
  EXPECT_THAT(other.things.rbegin()->second.pose.position, IsAt(300, 2, 0));
  other.hook = nullptr;
  restored.update(1);
  EXPECT_THAT(restored.effects().pose(links.back()).value().position, IsAt(300, 4, 0));
}

TEST_F(LongChains, PosesAreThoseOfAWorldThatRemembersNothing) {
  build(40);
  std::minstd_rand random(5);
  const auto any_target = [&] { return random() % 8 == 0 ? hero : effects().target(links[random() % links.size()]); };
  for (int move = 0; move < 300; ++move) {
    Effect& link = links[random() % links.size()];
    const auto choice = random() % 6;
    if (choice == 0) world.targets().set(any_target(), "angle", random() % 90);
    if (choice == 1) effects().set_parent(link, any_target());
    if (choice == 2) world.tweens().move(any_target(), random() % 5, 0.2);
    if (choice == 3) world.update(0.15);
    if (choice == 4 && effects().kill(link)) link = effects().spawn("link", {.parent = any_target()});
    World fresh(world.library());
    ASSERT_TRUE(fresh.restore(world.save()));
    for (const Effect each : links) ASSERT_EQ(effects().pose(each), fresh.effects().pose(each)) << move;
    ASSERT_EQ(broken_invariant(world), "");
  }
}

}  // namespace
}  // namespace kinecue::test
