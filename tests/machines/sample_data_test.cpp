// The machines in data/. These pin what each does, and leave room to tune how long it takes.
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "kinecue/load.hpp"
#include "rig.hpp"

namespace kinecue::test {
namespace {

class SampleMachines : public testing::Test {
 protected:
  bool is_in(Name state) const { return rig.machines.is_in(rig.machine, state); }
  bool jumped() { return rig.trace().find("!jump") != std::string::npos; }
  void set(Variable value) { rig.machines.set(rig.machine, {value}); }

  Machine start_beside(Name name, float x) {
    const Target target = rig.world.targets().create();
    rig.world.targets().set(target, "position.x", x);
    return rig.machines.start(name, target);
  }

  /// Plays two seconds, attacking this many times, each in the next swing. Returns the damage of each strike.
  std::vector<double> fight(int attacks) {
    std::vector<double> blows;
    if (attacks-- > 0) rig.send("attack");
    for (int frame = 0; frame < 120; ++frame) {
      rig.advance(1.0 / 60);
      for (const Event& event : rig.world.events()) {
        if (event.type != EventType::emitted || event.name != "strike") continue;
        blows.push_back(event.number("damage"));
        if (attacks-- > 0) rig.send("attack");
      }
    }
    return blows;
  }

  Rig rig{load(KINECUE_SOURCE_DIR "/data").library};
};

TEST_F(SampleMachines, TheHeroCanStillJumpJustAfterALedgeButNotLater) {
  for (const double wait : {0.03, 0.5}) {
    rig.start("hero");
    set({"grounded", false});
    rig.advance(wait);
    rig.send("jump");
    EXPECT_EQ(jumped(), wait < 0.1);
  }
}

TEST_F(SampleMachines, AJumpPressedJustBeforeLandingHappensOnLanding) {
  for (const double wait : {0.03, 0.5}) {
    rig.start("hero", {.with = {{"grounded", false}}}).advance(1);
    rig.send("jump");
    rig.advance(wait);
    EXPECT_FALSE(jumped());
    set({"grounded", true});
    EXPECT_EQ(jumped(), wait < 0.1);
  }
}

TEST_F(SampleMachines, TheHeroCannotJumpTwiceInTheAir) {
  rig.start("hero").send("jump");
  EXPECT_TRUE(jumped());
  set({"grounded", false});
  for (int press = 0; press < 10; ++press) {
    rig.advance(0.02);
    rig.send("jump");
  }
  EXPECT_FALSE(jumped());
}

TEST_F(SampleMachines, EachAttackDuringASwingChainsOneMoreUpToThree) {
  rig.start("hero");
  EXPECT_EQ(fight(1).size(), 1);
  EXPECT_EQ(fight(2).size(), 2);
  const std::vector<double> combo = fight(5);
  ASSERT_EQ(combo.size(), 3);
  EXPECT_GT(combo[2], combo[0]);
}

TEST_F(SampleMachines, TheHeroIsShieldedAfterAHitAndDiesOfTheNext) {
  rig.start("hero", {.with = {{"hp", 2}}}).send("hit", {{"damage", 1}});
  rig.send("hit", {{"damage", 1}});
  EXPECT_EQ(rig.get("hp"), 1);
  rig.advance(5);
  rig.send("hit", {{"damage", 1}});
  EXPECT_TRUE(is_in("dead"));
}

TEST_F(SampleMachines, TheEnemyAndTheBossHurtTheirFoeWhenCloseAndDieOfDamage) {
  for (const char* name : {"enemy", "boss"}) {
    const Machine hero = start_beside("hero", 1);
    rig.start(name, {.roles = {{"foe", rig.machines.target(hero)}}}).advance(2);
    EXPECT_EQ(rig.machines.get(hero, "hp"), 5);
    set({"distance", 1});
    EXPECT_THAT(rig.states(), testing::HasSubstr("/wind"));
    rig.advance(1);
    EXPECT_EQ(rig.machines.get(hero, "hp"), 4);
    rig.send("hit", {{"damage", rig.get("hp")}});
    EXPECT_TRUE(rig.machines.is_finished(rig.machine));
  }
  EXPECT_EQ(rig.message(), "");
}

TEST_F(SampleMachines, TheBosssLandingHurtsAllWhoStandNearItsOwnSlimesToo) {
  const std::vector others = {start_beside("hero", 2), start_beside("enemy", -2), start_beside("enemy", 5)};
  std::vector<Role> roles;
  for (const Machine other : others) roles.push_back({"others", rig.machines.target(other)});
  rig.start("boss", {.with = {{"distance", 3}}, .roles = roles}).advance(3.5);
  std::vector<double> health;
  for (const Machine other : others) health.push_back(rig.machines.get(other, "hp"));
  EXPECT_THAT(health, testing::ElementsAre(3, 1, 3));
  EXPECT_EQ(rig.message(), "");
}

TEST_F(SampleMachines, TheBossStaysEnragedWhileItIsDazedAndAfter) {
  rig.start("boss", {.with = {{"distance", 3}}});
  rig.send("hit", {{"damage", rig.get("hp") - 1}});
  EXPECT_TRUE(is_in("dazed") && is_in("enraged"));
  rig.advance(10);
  EXPECT_TRUE(!is_in("dazed") && is_in("enraged"));
}

}  // namespace
}  // namespace kinecue::test
