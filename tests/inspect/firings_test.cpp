// `inspect::listen_to_rows`.
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include "kinecue/inspect.hpp"
#include "support/world.hpp"

namespace kinecue {
namespace {

constexpr std::string_view two_machines = R"(machines:
  both:
    type: parallel
    variables: {hits: 0}
    states: {legs: {states: [stand, fall, lie]}, arms: {states: [hold, drop]}}
    transitions:
      - {from: any, event: hit, do: {set: {hits: hits + event.force}}}
      - {from: hold, event: hit, to: drop}
      - {from: [lie, stand], event: hit, to: fall, do: {raise: ouch}}
      - {from: fall, after: 1, to: lie}
      - {from: drop, if: in(lie), to: hold}
  flip:
    states: [up, down]
    transitions: [{from: up, event: go, to: down}, {from: down, event: go, to: up}]
)";

class Firings : public testing::Test {
 protected:
  /// Each is written `ROW:EVENT`, with `-` for no row, and a `+` between the rows of one step.
  void listen() {
    inspect::listen_to_rows(world, [this](const inspect::Firing& firing) {
      heard += firing.rows_before > 0 ? "+" : heard.empty() ? "" : " ";
      heard += (firing.row ? std::to_string(*firing.row) : "-") + ':' + firing.event.to_string();
    });
  }
  Machine start(Name name) { return world.machines().start(name, world.targets().create()); }

  std::string heard;
  World world{test::make_library(two_machines)};
};

TEST_F(Firings, EveryRowOfAStepIsHeardInOrderWithItsEventAndSoIsAnEventThatNoRowTook) {
  listen();
  world.machines().send(start("both"), "hit");
  EXPECT_EQ(std::exchange(heard, ""), "0:hit+2:hit+1:hit -:ouch");
  world.update(2);
  EXPECT_EQ(heard, "3: 4:");
}

TEST_F(Firings, AFiringHasItsTimeMachineAndNumbers) {
  const Machine machine = start("both");
  inspect::listen_to_rows(world, [&](const inspect::Firing& firing) {
    EXPECT_EQ(firing.machine, machine);
    EXPECT_EQ(firing.machine_name, Name("both"));
    if (firing.row == 0U) heard += std::to_string(static_cast<int>(firing.numbers[0].value));
    if (firing.row == 3U) heard += firing.time == Time(1) && firing.numbers.empty() ? " timed" : " late";
  });
  world.machines().send(machine, "hit", {{"force", 7}});
  world.update(2);
  EXPECT_EQ(heard, "7 timed");
}

TEST_F(Firings, TheListenerStaysThroughARollbackARestoreAndAReload) {
  const Machine machine = start("flip");
  world.machines().send(machine, "go");
  Checkpoint before_listening;
  world.checkpoint(before_listening);
  const std::vector<std::byte> saved = world.save();
  listen();
  Checkpoint while_listening;
  world.checkpoint(while_listening);

  ASSERT_TRUE(world.roll_back(before_listening));
  world.machines().send(machine, "go");
  ASSERT_TRUE(world.restore(saved));
  world.machines().send(machine, "go");
  world.reload(test::make_library(two_machines));
  world.machines().send(machine, "go");
  EXPECT_EQ(std::exchange(heard, ""), "1:go 1:go 0:go");

  inspect::listen_to_rows(world, {});
  ASSERT_TRUE(world.roll_back(while_listening));
  world.machines().send(machine, "go");
  EXPECT_EQ(heard, "");
}

TEST_F(Firings, AListenerMayEndItselfAndEndsWithItsWorld) {
  const auto calls = std::make_shared<int>(0);
  inspect::listen_to_rows(world, [this, calls](const inspect::Firing& /*firing*/) {
    inspect::listen_to_rows(world, {});
    ++*calls;
  });
  world.machines().send(start("both"), "hit");
  EXPECT_EQ(*calls, 1);
  inspect::listen_to_rows(world, [calls](const inspect::Firing& /*firing*/) {});
  world = World();
  EXPECT_EQ(calls.use_count(), 1);
}

}  // namespace
}  // namespace kinecue
