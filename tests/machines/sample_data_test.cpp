// The machines in data/. These pin what each does, and leave room to tune how long it takes.
#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "kinecue/load.hpp"
#include "rig.hpp"

namespace kinecue::test {
namespace {

using testing::ElementsAre;

class SampleMachines : public testing::Test {
 protected:
  bool is_in(Name state) const { return rig.machines.is_in(rig.machine, state); }
  bool jumped() { return rig.trace().find("!jump") != std::string::npos; }
  void set(Variable value) { rig.machines.set(rig.machine, {value}); }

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

TEST_F(SampleMachines, TheEnemyAndTheBossStrikeWhenCloseAndDieOfDamage) {
  for (const char* name : {"enemy", "boss"}) {
    rig.start(name);
    EXPECT_THAT(fight(0), ElementsAre());
    set({"distance", 0.5});
    EXPECT_FALSE(fight(0).empty());
    rig.send("hit", {{"damage", rig.get("hp")}});
    EXPECT_TRUE(rig.machines.is_finished(rig.machine));
  }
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
