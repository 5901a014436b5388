// `inspect::row`.
#include <optional>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "kinecue/inspect.hpp"
#include "support/world.hpp"

namespace kinecue {
namespace {

using ::testing::ElementsAre;

constexpr std::string_view guarded_rows = R"(
host: {guards: [seen]}
machines:
  blow: {states: [wind], transitions: [{from: any, event: parry}]}
  knight:
    variables: {hp: 3, zero: 0}
    states: {idle: {}, walk: {}, heavy: {use: blow}, dead: {type: final}}
    transitions:
      - {from: [walk, idle], event: hit, if: event.damage >= hp, to: dead}
      - {from: idle, event: dash, cooldown: 2}
      - {from: walk, event: look, if: seen}
      - {from: any, event: roll, if: hp < 3 and random() < 0.5}
      - {from: any, event: fail, if: 1 / zero > 0 or self.position.x > 1}
      - {from: idle, event: swing, to: heavy}
      - {from: heavy, event: go, to: walk}
)";

class InspectRow : public testing::Test {
 protected:
  inspect::RowInfo row(std::size_t index, List<Number> numbers = {}) const {
    return inspect::row(world, knight, index, numbers).value();
  }

  std::vector<std::size_t> active_rows() const {
    std::vector<std::size_t> active;
    for (std::size_t index = 0; inspect::row(world, knight, index); ++index) {
      if (row(index).is_active) active.push_back(index);
    }
    return active;
  }

  World world{test::make_library(guarded_rows)};
  Target body = world.targets().create();
  Machine knight = world.machines().start("knight", body);
};

TEST_F(InspectRow, IsActiveWithAnyOfItsStatesAndACopysAnyRowWithItsCopy) {
  EXPECT_THAT(active_rows(), ElementsAre(0, 1, 3, 4, 5));
  world.machines().send(knight, "swing");
  EXPECT_THAT(active_rows(), ElementsAre(3, 4, 6, 7));
  world.machines().change_state(knight, "dead");
  EXPECT_THAT(active_rows(), ElementsAre());
}

TEST_F(InspectRow, ItsGuardReadsTheGivenNumbersTheTargetAndTheGame) {
  EXPECT_EQ(row(0).holds, false);
  EXPECT_EQ(row(0, {{"damage", 3}}).holds, true);
  EXPECT_EQ(row(1).holds, true);
  EXPECT_EQ(row(2).holds, false);
  world.machines().set_guard("seen", [](const HostCall& call) { return call.number("light") > 0; });
  EXPECT_EQ(row(2, {{"light", 1}}).holds, true);
  EXPECT_EQ(row(4).holds, false);
  world.targets().set(body, "position.x", 2);
  EXPECT_EQ(row(4).holds, true);
}

TEST_F(InspectRow, ChanceDecidesOnlyIfTheGuardGetsAsFarAsThat) {
  EXPECT_EQ(row(3).holds, false);
  world.machines().set(knight, "hp", 2);
  EXPECT_EQ(row(3).holds, std::nullopt);
}

TEST_F(InspectRow, AskingLeavesNoTrace) {
  world.machines().set(knight, "hp", 2);
  const std::vector<std::byte> before = world.save();
  EXPECT_FALSE(active_rows().empty());
  EXPECT_EQ(world.save(), before);
}

TEST_F(InspectRow, ACooldownRunsDown) {
  world.machines().send(knight, "dash");
  world.update(0.5);
  EXPECT_EQ(row(1).cooldown_left, Time(1.5));
  world.update(2);
  EXPECT_EQ(row(1).cooldown_left, Time());
  world.machines().stop(knight);
  EXPECT_FALSE(inspect::row(world, knight, 1));
}

}  // namespace
}  // namespace kinecue
