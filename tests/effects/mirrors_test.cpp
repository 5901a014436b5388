// Instances under parents with a negative scale.
#include <array>
#include <random>

#include "effects/fixture.hpp"

namespace kinecue::test {
namespace {

/// Where a backend that scales, turns and then moves its object puts this point of it.
glm::vec3 placed(const Pose& pose, glm::vec3 point) { return pose.position + pose.orientation * (pose.scale * point); }

class Mirrors : public EffectTest {
 protected:
  Mirrors() {
    open(R"(
      tweens: {drift: {by: {position.x: 1, rotation: [20, 0, 40]}, duration: 9}}
      effects:
        - {id: link, file_path: a, loop: true, on_parent_lost: keep, inherit: [rotation, scale]}
        - {id: moving, file_path: a, loop: true, on_parent_lost: keep, inherit: [rotation, scale], tween: drift}
        - {id: sized, file_path: a, loop: true, inherit: scale}
        - {id: turned, file_path: a, loop: true, inherit: rotation})");
  }

  Pose shown(Effect effect) { return backend.things.at(effects().object(effect).value()).pose; }
  float between(float low, float high) { return low + (high - low) * static_cast<float>(random() % 1000) / 1000; }
  glm::vec3 any_point() { return glm::vec3{between(-2, 2), between(-2, 2), between(-2, 2)}; }

  /// Gives the target a place, a turn and an even size, with these axes mirrored: a bit for each.
  Pose scatter(Target target, unsigned axes) {
    const glm::vec3 signs(axes % 2 == 1 ? -1 : 1, axes / 2 % 2 == 1 ? -1 : 1, axes / 4 % 2 == 1 ? -1 : 1);
    const glm::vec3 position = any_point();
    world.targets().set(target, "position", position);
    world.targets().set(target, "orientation", 90.0F * any_point());
    world.targets().set(target, "scale", between(0.8F, 1.2F) * signs);
    return {position, world.targets().get<glm::quat>(target, "orientation"),
            world.targets().get<glm::vec3>(target, "scale")};
  }

  static void expect_alike(const Pose& found, const Pose& wanted) {
    for (const glm::vec3 point : {glm::vec3(0), glm::vec3(1, 0, 0), glm::vec3(0, 1, 0), glm::vec3(0, 0, 1)}) {
      const glm::vec3 place = placed(wanted, point);
      EXPECT_THAT(placed(found, point), IsAt(place.x, place.y, place.z));
    }
  }

  std::minstd_rand random{5};
};

TEST_F(Mirrors, ACharacterThatFacesLeftStillAimsUp) {
  world.targets().set(hero, "scale.x", -1);
  for (const auto& [row, x] : {std::pair("link", -0.866025), {"sized", -0.866025}, {"turned", 0.866025}}) {
    const Effect muzzle = effects().spawn(row, {.parent = hero});
    world.targets().set(effects().target(muzzle), "angle", 30);
    world.update(0);
    EXPECT_THAT(placed(shown(muzzle), {1, 0, 0}), IsAt(x, 0.5, 0)) << row;
  }
}

TEST_F(Mirrors, APoseIsThatOfEachLinkAppliedInTurnForAnyMirroredAxes) {
  for (unsigned axes = 0; axes < 8 * 8 * 8; axes += 3) {
    std::vector<Pose> links = {scatter(hero, axes)};
    Effect last;
    for (const unsigned own_axes : {axes / 8, axes / 64}) {
      last = effects().spawn("link", {.parent = last ? effects().target(last) : hero});
      links.push_back(scatter(effects().target(last), own_axes));
    }
    world.update(0);
    const glm::vec3 point = any_point();
    const glm::vec3 wanted = placed(links[0], placed(links[1], placed(links[2], point)));
    ASSERT_THAT(placed(pose(last), point), IsAt(wanted.x, wanted.y, wanted.z)) << axes;
    ASSERT_EQ(shown(last), pose(last));
    for (const Effect effect : effects().instances()) effects().kill(effect);
  }
}

TEST_F(Mirrors, AChangeOfParentKeepsThePoseAndATweenGoesOnAsItWouldHave) {
  for (unsigned axes = 0; axes < 8 * 8; ++axes) {
    for (const Name row : {"link", "moving"}) {
      const Target other = world.targets().create();
      scatter(hero, axes);
      scatter(other, axes / 8);
      const std::array<Effect, 2> pair = {effects().spawn(row, {.parent = hero}),
                                          effects().spawn(row, {.parent = hero})};
      for (const Effect effect : pair) world.targets().set(effects().target(effect), "orientation", {10, 50, -70});
      effects().set_parent(pair[1], other);
      world.update(1);
      expect_alike(shown(pair[1]), shown(pair[0]));
      world.targets().destroy(other);
      world.update(1);
      expect_alike(shown(pair[1]), shown(pair[0]));
      ASSERT_FALSE(HasFailure()) << axes << ' ' << row.text();
      for (const Effect effect : pair) effects().kill(effect);
    }
  }
}

TEST_F(Mirrors, ADetachedInstanceHasItsMirroredTurnInItsAngle) {
  world.targets().set(hero, "scale.x", -1);
  const Effect bullet = effects().spawn("link", {.parent = hero});
  world.targets().set(effects().target(bullet), "angle", 30);
  effects().set_parent(bullet, {});
  EXPECT_EQ(world.targets().get<float>(effects().target(bullet), "angle"), -30);
  EXPECT_THAT(placed(pose(bullet), {1, 0, 0}), IsAt(-0.866025, 0.5, 0));
}

}  // namespace
}  // namespace kinecue::test
