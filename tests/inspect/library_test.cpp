#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "kinecue/inspect.hpp"
#include "support/world.hpp"

namespace kinecue {
namespace {

using inspect::Kind;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

constexpr std::string_view duel = R"(
host: {guards: [seen, seen, near], eases: wobble}
properties: {ammo: {type: int, default: 6}}
eases: {snappy: {back_out: 2}}
tweens:
  nod: {by: {angle: 5}, duration: 250ms, ease: wobble, repeat: 2, repeat_delay: 0.5, description: Yes.}
  greet:
    params: {size: [2, 3], fade: 0}
    roles: foe
    sequence: [{to: {scale: $size, opacity: $fade}, duration: 1}, {play: nod, target: foe, delay: 1}]
  spin: {by: {angle: 90}, duration: 1, repeat: forever}
effect_groups: {hits: {max_count: 9}}
effects:
  - {id: 7, name: spark, file_path: fx/spark, duration: 2, linger: 1, group: hits, sound: pop}
  - {id: glow, file_path: fx/glow, loop: true, group: hits}
machines:
  guard:
    roles: foe
    states: {idle: {play: spin}, alert: {states: [look], enter: [{play: greet}, {send: calm, delay: 5}, {play: greet}]}}
    transitions:
      - {from: [idle, look], event: [hit.*, noise], if: event.loud > 1 or seen or event.loud < 0, to: alert}
      - {from: alert, after: 2, to: idle}
      - {from: idle, event: calm}
)";

/// Much as YAML would write it on one line.
std::string written(const inspect::Node& node) {
  std::string text = node.text;
  for (const inspect::Node& child : node.children) {
    text += (text.empty() ? "" : ", ") + (child.key.empty() ? "" : child.key + ": ") + written(child);
  }
  if (node.type == inspect::Node::Type::list) return '[' + text + ']';
  return node.type == inspect::Node::Type::map ? '{' + text + '}' : text;
}

TEST(InspectLibrary, ListsTheDefinitionsOfEachKindInOrder) {
  const auto library = test::make_library(duel);
  const auto listed = [&](Kind kind) {
    test::Lines lines;
    for (const auto& [name, description] : inspect::definitions(*library, kind)) {
      lines.push_back(std::string(name).append(description.empty() ? "" : ": ").append(description));
    }
    return lines;
  };
  EXPECT_THAT(listed(Kind::tween), ElementsAre("nod: Yes.", "greet", "spin"));
  EXPECT_THAT(listed(Kind::effect), ElementsAre("7", "glow"));
  EXPECT_THAT(listed(Kind::host_guard), ElementsAre("seen", "near"));
  EXPECT_THAT(listed(Kind::state), IsEmpty());
}

TEST(InspectLibrary, GivesADefinitionAsAPackSpellsIt) {
  const auto library = test::make_library(duel);
  EXPECT_EQ(written(inspect::data(*library, Kind::tween, "nod")),
            "{by: {angle: 5}, duration: 0.25, ease: wobble, repeat: 2, repeat_delay: 0.5, description: Yes.}");
  EXPECT_EQ(written(inspect::data(*library, Kind::ease, "snappy")), "{back_out: 2}");
  EXPECT_EQ(written(inspect::data(*library, Kind::property, "ammo")), "{type: int, default: 6}");

  const inspect::Node spark = inspect::data(*library, Kind::effect, "spark");
  EXPECT_EQ(spark.key, "7");
  EXPECT_EQ(spark["sound"].text, "pop");
  EXPECT_EQ(spark["duration"].number, 2);
  EXPECT_FALSE(spark["loop"]["deeper"]);
  EXPECT_EQ(library->effect("spark")->group(), "hits");

  const inspect::Node guard = inspect::data(*library, Kind::machine, "guard");
  EXPECT_EQ(written(guard["transitions"].children.at(1)), "{from: [alert], after: 2, to: [idle]}");
  EXPECT_FALSE(inspect::data(*library, Kind::machine, "nod"));
  EXPECT_FALSE(inspect::data(*library, Kind::host_guard, "seen"));
}

TEST(InspectLibrary, APropertysInitialValueIsWhatANewTargetHolds) {
  const std::vector<inspect::Property> properties = inspect::properties(*test::make_library(duel));
  ASSERT_EQ(properties.size(), 7U);
  EXPECT_EQ(properties[3].name, Name("scale"));
  EXPECT_EQ(properties[3].initial, Value(1, 1, 1));
  EXPECT_EQ(properties[6].type, PropertyType::int_);
  EXPECT_EQ(properties[6].initial, Value(6));
}

TEST(InspectLibrary, ATweenIncludesWhatItPlays) {
  const auto library = test::make_library(duel);
  const inspect::TweenInfo greet = inspect::tween(*library, "greet").value();
  EXPECT_EQ(greet.duration, Time(3));
  EXPECT_THAT(greet.roles, ElementsAre("foe"));
  EXPECT_THAT(greet.host_eases, ElementsAre("wobble"));
  EXPECT_EQ(greet.parameters.at(0).value, Value(2, 3));
  test::Lines moved;
  for (const auto& [target, property] : greet.moved)
    moved.push_back(std::to_string(target) + property.name.to_string());
  EXPECT_THAT(moved, ElementsAre("0opacity", "0scale", "1rotation"));
  EXPECT_EQ(inspect::tween(*library, "spin")->duration, Time::forever());
  EXPECT_FALSE(inspect::tween(*library, "guard"));
}

TEST(InspectLibrary, StepsComeAtTheirTimesWithEachPlayOpened) {
  const auto library = test::make_library(duel);
  test::Lines lines;
  for (const inspect::Step& step : inspect::steps(*library, "greet")) {
    const inspect::Node& head = step.data.children.at(0);
    lines.push_back(::testing::PrintToString(
                        std::tuple(step.depth, step.start.seconds(), step.length.seconds(), step.end.seconds())) +
                    ' ' + head.key + ' ' + written(head));
  }
  EXPECT_THAT(lines, ElementsAre("(0, 0, 3, 3) sequence []", "(1, 0, 1, 1) to {opacity: $fade, scale: $size}",
                                 "(1, 2, 1, 3) play nod", "(2, 2, 0.25, 3) by {angle: 5}"));
  EXPECT_EQ(inspect::steps(*library, "spin").at(0).end, Time::forever());
  EXPECT_THAT(inspect::steps(*library, "gone"), IsEmpty());
}

TEST(InspectLibrary, AStepHasItsTargetAndWhatItsValuesCameTo) {
  World world = test::make_world(R"(
properties: {frame: int}
tweens:
  plain: {params: {far: 1}, to: {position.x: $far}}
  deal:
    roles: {cards: list, dealer: optional}
    params: {far: 1}
    sequence:
      - {each: cards, do: {from: {position.y: index * $far}, to: {scale: [$far, 2], opacity: 0}}}
      - {target: dealer, frames: {frame: [0, $far]}}
)");
  const Target card = world.targets().create();
  const Playback dealt = world.tweens().play("deal", world.targets().create(),
                                             {.with = {{"far", 4}}, .roles = {{"cards", card}, {"cards", card}}});
  test::Lines lines;
  for (const inspect::Step& step : inspect::steps(world, dealt)) {
    lines.push_back(std::to_string(step.target_number) + (step.values ? ' ' + written(step.values) : ""));
  }
  EXPECT_THAT(lines, ElementsAre("0", "0", "1 {from: {position.y: 0}, to: {scale: [4, 2]}}",
                                 "2 {from: {position.y: 4}, to: {scale: [4, 2]}}", "3 {frames: {frame: [0, 4]}}"));
  EXPECT_EQ(written(inspect::steps(*world.library(), "plain").at(0).values), "{to: {position.x: 1}}");
  EXPECT_FALSE(inspect::steps(world, world.tweens().play("plain", card, {.with = {{"far", 4}}})).at(0).values);
}

TEST(InspectLibrary, AMachineListsEachOfItsInputsOnce) {
  const auto library = test::make_library(duel);
  const inspect::MachineInfo guard = inspect::machine(*library, "guard").value();
  EXPECT_EQ(guard.state_count, 3U);
  EXPECT_THAT(guard.roles, ElementsAre("foe"));
  EXPECT_THAT(guard.events, ElementsAre("hit", "noise", "calm"));
  EXPECT_THAT(guard.event_numbers, ElementsAre("loud"));
  EXPECT_THAT(guard.host_guards, ElementsAre("seen"));
  EXPECT_THAT(guard.tweens, ElementsAre("spin", "greet"));
  EXPECT_FALSE(inspect::machine(*library, "nod"));
}

TEST(InspectWorld, ShowsAMachinesLastRowAndItsTimersInItsOwnTime) {
  World world = test::make_world(duel);
  world.tweens().set_ease("wobble", [](float progress) { return progress; });
  const Target self = world.targets().create();
  const Machine guard = world.machines().start("guard", self, {.roles = {{"foe", world.targets().create()}}});
  EXPECT_FALSE(inspect::last_row(world, guard));
  EXPECT_THAT(inspect::timers(world, guard), IsEmpty());

  world.machines().send(guard, "noise", {{"loud", 2}});
  world.targets().set_time_scale(self, 0.5);
  world.update(1);
  const std::uint64_t hash = world.hash();
  const std::vector<inspect::Timer> timers = inspect::timers(world, guard);
  ASSERT_EQ(timers.size(), 2U);
  EXPECT_EQ(timers[0].row, 1U);
  EXPECT_EQ(timers[0].left, Time(1.5));
  EXPECT_FALSE(timers[1].row);
  EXPECT_EQ(timers[1].event.text(), "calm");
  EXPECT_EQ(timers[1].left, Time(4.5));
  EXPECT_EQ(inspect::last_row(world, guard), 0U);
  EXPECT_EQ(world.hash(), hash);

  world.update(9);
  EXPECT_EQ(inspect::last_row(world, guard), 2U);
  world.machines().stop(guard);
  EXPECT_FALSE(inspect::last_row(world, guard));
  EXPECT_THAT(inspect::timers(world, guard), IsEmpty());
}

TEST(InspectWorld, ShowsLifetimesAndWhatAPoolsCountersLeaveOut) {
  World world = test::make_world(duel);
  const Effect spark = world.effects().spawn("spark");
  EXPECT_EQ(inspect::lifetime(world, spark), Time(2));
  EXPECT_EQ(inspect::lifetime(world, world.effects().spawn("glow")), Time::forever());
  EXPECT_EQ(inspect::pool(world, "spark")->live_in_group, 2U);

  world.update(2.5);
  EXPECT_FALSE(inspect::lifetime(world, spark));
  EXPECT_EQ(inspect::pool(world, 7)->lingering, 1U);
  EXPECT_EQ(inspect::pool(world, 7)->live_in_group, 1U);
  EXPECT_FALSE(inspect::pool(world, "gone"));
}

TEST(InspectWorld, AskingAboutPoolsTakesNoMemory) {
  constexpr int rows = 2000;
  std::string text = "effects:\n";
  for (int id = 0; id < rows; ++id) text += "- {id: " + std::to_string(id) + ", file_path: a}\n";
  test::CountingResource memory;
  const World world(test::make_library(text), {.memory = &memory});
  const std::size_t before = memory.allocations;
  for (int id = 0; id < rows; ++id) ASSERT_EQ(inspect::pool(world, id)->lingering, 0U);
  EXPECT_EQ(memory.allocations, before);
}

TEST(InspectNode, AChildIsFoundByIndexAndOutlivesATemporary) {
  const auto library = test::make_library(duel);
  std::vector<std::string> verbs;
  for (const inspect::Node& step : inspect::data(*library, Kind::tween, "greet")["sequence"].children) {
    verbs.push_back(step[0].key);
    EXPECT_FALSE(step[step.children.size()]);
  }
  EXPECT_THAT(verbs, ElementsAre("to", "play"));
}

}  // namespace
}  // namespace kinecue
