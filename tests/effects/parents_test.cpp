// Attached instances: poses, changes of parent, losing one, and chains.
#include "effects/fixture.hpp"

namespace kinecue::test {
namespace {

class Parents : public EffectTest {
 protected:
  Target turned_target(glm::vec3 position, float angle, glm::vec3 scale) {
    const Target target = world.targets().create();
    world.targets().set(target, "position", position);
    world.targets().set(target, "angle", angle);
    world.targets().set(target, "scale", scale);
    return target;
  }

  void expect_pose(Effect effect, const Pose& wanted) {
    const Pose found = pose(effect);
    EXPECT_THAT(found.position, IsAt(wanted.position.x, wanted.position.y, wanted.position.z));
    EXPECT_THAT(found.scale, IsAt(wanted.scale.x, wanted.scale.y, wanted.scale.z));
    for (int part = 0; part < 4; ++part) EXPECT_NEAR(found.orientation[part], wanted.orientation[part], 1e-5);
  }
};

TEST_F(Parents, AnInstanceInheritsOnlyWhatItsRowNamesScaleFirst) {
  open(R"(
    effects:
      - {id: plain, file_path: a, offset: [0, 1, 0]}
      - {id: turned, file_path: a, offset: [0, 1, 0], inherit: rotation}
      - {id: sized, file_path: a, offset: [0, 1, 0], inherit: scale}
      - {id: both, file_path: a, offset: [0, 1, 0], inherit: [scale, rotation]})");
  const SpawnOptions options{.parent = turned_target({5, 0, 0}, 90, {2, 4, 1})};
  expect_pose(effects().spawn("plain", options), {.position = {5, 1, 0}});
  expect_pose(effects().spawn("turned", options), {.position = {4, 0, 0}, .orientation = quarter_turn});
  expect_pose(effects().spawn("sized", options), {.position = {5, 4, 0}, .scale = {2, 4, 1}});
  expect_pose(effects().spawn("both", options), {{1, 0, 0}, quarter_turn, {2, 4, 1}});
}

TEST_F(Parents, ADeadOneIsRefused) {
  open("effects: [{id: 1, file_path: a}]");
  const Effect loose = effects().spawn(1);
  world.targets().destroy(hero);
  EXPECT_FALSE(effects().spawn(1, {.parent = hero}));
  EXPECT_FALSE(effects().set_parent(loose, hero));
  EXPECT_THAT(run(0), ElementsAre("0 1 parent"));
}

TEST_F(Parents, SetParentKeepsTheWholePoseWithOrWithoutATween) {
  open(R"(
    tweens: {drift: {by: {position.x: 1, angle: 30, scale: 1}, duration: 9}}
    effects:
      - {id: still, file_path: a, inherit: [scale, rotation], loop: true}
      - {id: moving, file_path: a, inherit: [scale, rotation], loop: true, tween: drift})");
  const Target first = turned_target({5, 0, 0}, 70, {2, -4, 1});
  const Target second = turned_target({0, 3, 1}, -20, {0.5, 3, 2});
  for (const Name row : {"still", "moving"}) {
    const Effect effect = effects().spawn(row, {.position = {1, 2, 3}, .orientation = quarter_turn, .scale = 2});
    for (const Target parent : {first, second, Target{}}) {
      world.update(1);
      const Pose before = pose(effect);
      EXPECT_TRUE(effects().set_parent(effect, parent));
      EXPECT_EQ(effects().parent(effect), parent);
      world.update(0);
      expect_pose(effect, before);
    }
  }
}

TEST_F(Parents, ADetachedInstancesPositionIsInTheWorld) {
  open("effects: [{id: 1, file_path: a}]");
  const Effect effect = effects().spawn(1, {.parent = turned_target({5, 0, 0}, 0, {1, 1, 1}), .position = {1, 0, 0}});
  effects().set_parent(effect, {});
  EXPECT_THAT(world.targets().get<glm::vec3>(effects().target(effect), "position"), IsAt(6, 0, 0));
}

TEST_F(Parents, ATweenGoesOnAlongItsPathWhenTheParentIsLost) {
  open(R"(
    tweens: {fly: {to: {position.x: 4}, duration: 4}}
    effects: [{id: 1, file_path: a, tween: fly, inherit: rotation}])");
  const Target gun = turned_target({5, 0, 0}, 90, {1, 1, 1});
  const Effect bullet = effects().spawn(1, {.parent = gun});
  world.update(1);
  world.targets().destroy(gun);
  world.update(2);
  EXPECT_THAT(pose(bullet).position, IsAt(5, 3, 0));
}

TEST_F(Parents, AParentOfNoSizeHoldsThePoseForLater) {
  open("effects: [{id: 1, file_path: a, inherit: scale}]");
  const Target flat = turned_target({0, 0, 0}, 0, {0, 2, 1});
  const Effect effect = effects().spawn(1, {.position = {3, 4, 0}});
  effects().set_parent(effect, flat);
  expect_pose(effect, {.position = {0, 4, 0}, .scale = {0, 1, 1}});
  world.targets().set(flat, "scale.x", 1);
  expect_pose(effect, {.position = {3, 4, 0}});
}

TEST_F(Parents, LosingOneFollowsEachRowsRule) {
  open(R"(
    effects:
      - {id: young, file_path: a, duration: 3, loop: true}
      - {id: old, file_path: a, duration: 1, loop: true}
      - {id: ending, file_path: a, duration: 9, on_parent_lost: end}
      - {id: looping, file_path: a, duration: 1, loop: true, on_parent_lost: keep}
      - {id: held, file_path: a, duration: 1, hold_while_attached: true, on_parent_lost: keep})");
  for (const Name row : {"young", "old", "ending", "looping", "held"}) effects().spawn(row, {.parent = hero});
  EXPECT_THAT(run(2), IsEmpty());
  world.targets().destroy(hero);
  EXPECT_THAT(run(20), ElementsAre("2 old parent_lost", "2 ending parent_lost", "2 held expired", "3 young expired"));
}

TEST_F(Parents, OrphansEndInSpawnOrderNotInTheOrderAttached) {
  open("effects: [{id: a, file_path: a, on_parent_lost: end}, {id: b, file_path: b, on_parent_lost: end}]");
  const Effect early = effects().spawn("a");
  effects().spawn("b", {.parent = hero});
  effects().set_parent(early, hero);
  world.targets().destroy(hero);
  EXPECT_THAT(run(0), ElementsAre("0 a parent_lost", "0 b parent_lost"));
}

TEST_F(Parents, AttachingHoldsAndDetachingLateExpiresAtOnce) {
  open("effects: [{id: 1, file_path: a, duration: 1, hold_while_attached: true}]");
  const Effect effect = effects().spawn(1);
  effects().set_parent(effect, hero);
  EXPECT_THAT(run(2), IsEmpty());
  effects().set_parent(effect, {});
  EXPECT_FALSE(effects().is_alive(effect));
  EXPECT_THAT(run(0), ElementsAre("2 1 expired"));
}

TEST_F(Parents, AnInstanceAndItsTweenFollowTheScaleOfThePresentParent) {
  open(R"(
    tweens: {fade: {to: {opacity: 0}, duration: 4}}
    effects: [{id: 1, file_path: a, tween: fade}])");
  const Target fast = world.targets().create();
  world.targets().set_time_scale(fast, 2);
  world.targets().set_time_scale(hero, 0);
  const Effect effect = effects().spawn(1, {.parent = hero});
  world.update(1);
  EXPECT_EQ(backend.things.at(1).speed, 0);
  effects().set_parent(effect, fast);
  world.update(1);
  EXPECT_EQ(pose(effect).opacity, 0.5F);
  EXPECT_EQ(backend.things.at(1).speed, 2);
  world.targets().destroy(fast);
  EXPECT_THAT(run(5), ElementsAre("4 1 expired"));
}

TEST_F(Parents, AChildFollowsAnInstancesPoseInTheSameFrameWhicheverCameFirst) {
  open("effects: [{id: 1, file_path: a, loop: true, inherit: scale}]");
  const Effect child = effects().spawn(1, {.position = {0, 4, 0}});
  const Effect parent = effects().spawn(1, {.scale = 2});
  effects().set_parent(child, effects().target(parent));
  effects().set_parent(parent, hero);
  world.tweens().to(hero, "position", {8, 0, 0}, 1);
  world.update(0.5);
  EXPECT_THAT(backend.things.at(1).pose.position, IsAt(4, 4, 0));

  effects().stop(parent);
  world.update(0.25);
  expect_pose(child, {.position = {4, 4, 0}});
}

TEST_F(Parents, ACycleIsRefused) {
  open("effects: [{id: 1, file_path: a}]");
  const Effect top = effects().spawn(1);
  const Effect middle = effects().spawn(1, {.parent = effects().target(top)});
  const Effect bottom = effects().spawn(1, {.parent = effects().target(middle)});
  EXPECT_FALSE(effects().set_parent(top, effects().target(bottom)));
  EXPECT_FALSE(effects().set_parent(top, effects().target(top)));
  EXPECT_THAT(run(0), ElementsAre("0 error 1 bad_argument", "0 error 1 bad_argument"));
}

TEST_F(Parents, TakingAGrandparentsPlaceEndsTheChainCleanly) {
  open("effects: [{id: 1, file_path: a, max_count: 2, on_parent_lost: end}]");
  const Effect parent = effects().spawn(1, {.parent = effects().target(effects().spawn(1))});
  effects().spawn(1, {.parent = effects().target(parent)});
  EXPECT_THAT(run(0), ElementsAre("0 1 stolen", "0 1 parent_lost", "0 1 parent_lost"));
  EXPECT_EQ(pool(1).free, 2U);
}

TEST_F(Parents, AVeryLongChainIsScaledSavedAndEndedWithoutDeepRecursion) {
  constexpr std::uint32_t length = 20'000;
  world = World(make_library("effects: [{id: 1, file_path: a, loop: true, on_parent_lost: end}]"));
  hero = world.targets().create();
  Effect last;
  for (std::uint32_t link = 0; link < length; ++link) {
    last = effects().spawn(1, {.parent = link == 0 ? hero : effects().target(last), .position = {1, 0, 0}});
  }
  world.targets().set_time_scale(hero, 0.5);
  ASSERT_TRUE(world.restore(world.save()));
  world.update(1);
  EXPECT_EQ(effects().age(last), Time(0.5));
  EXPECT_THAT(pose(last).position, IsAt(length, 0, 0));
  world.targets().destroy(hero);
  EXPECT_EQ(pool(1).free, length);
  EXPECT_EQ(world.targets().count(), 0U);
}

}  // namespace
}  // namespace kinecue::test
