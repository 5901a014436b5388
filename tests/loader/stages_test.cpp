// The `stage` of a tween or a machine: checked as all data is, and nothing to the runtime.
#include <string>

#include <gtest/gtest.h>

#include "loader/decode_checks.hpp"
#include "support/world.hpp"

namespace kinecue::test {
namespace {

constexpr std::string_view every_key = R"({screen: [1280, 720], origin: corner, unit: 50, y: down, z: in, view: orbit,
      target: {at: [1, 2], size: 40}, roles: {foes: {count: 0, spacing: [0, 9], relative: true, values: {opacity: 0.5}}}})";

std::string project_with(std::string_view stage) {
  const std::string key = stage.empty() ? "" : ", stage: " + std::string(stage);
  return "tweens:\n  hop: {roles: {foes: list}, by: {position.x: 'random(1, 2)'}, duration: 1" + key +
         "}\nmachines:\n  brain: {roles: {foes: list}, states: {idle: {play: hop}}" + key + "}\n";
}

TEST(Stage, ChangesNoHashAndNoSnapshot) {
  const auto played = [](std::string_view stage) {
    World world = make_world(project_with(stage));
    world.machines().start("brain", world.targets().create());
    world.update(0.5);
    return std::pair(world.hash(), world.save());
  };
  EXPECT_EQ(played(every_key), played(""));
}

TEST(Stage, IsMergedByAPatchAndByExtends) {
  expect_same_data({"a.yaml", R"(
tweens: {a: {wait: 1, stage: {y: down, target: {size: 2}}}, b: {extends: a, stage: {unit: 3}}}
patch: {tweens: {a: {stage: {target: {at: [1]}}}}})"},
                   R"(
tweens:
  a: {wait: 1, stage: {y: down, target: {size: 2, at: [1]}}}
  b: {wait: 1, stage: {y: down, unit: 3, target: {size: 2, at: [1]}}})");
}

TEST(Stage, EachMistakeIsShownWhereItIs) {
  for (const std::string_view before : {"tweens: {t: {wait: 1, roles: {foe: one, cards: list}, stage: ",
                                        "machines: {m: {states: [a], roles: {foe: one, cards: list}, stage: "}) {
    expect_one_diagnostic_each("a.yaml", before, "}}",
                               {
                                   {"wrong-type", "^menu", "a map such as"},
                                   {"unknown-key", "{^scren: [1, 1]}", "'screen'"},
                                   {"out-of-range", "{screen: ^[1280]}", "a width and a height"},
                                   {"wrong-type", "{screen: ^1280x720}", "[1280, 720]"},
                                   {"suspicious", "{target: {values: {opacity: ^50}}}", "0.5"},
                                   {"out-of-range", "{unit: ^0}"},
                                   {"out-of-range", "{target: {size: ^[1, -1]}}", "above 0"},
                                   {"out-of-range", "{target: {at: ^[1e10]}}"},
                                   {"out-of-range", "{roles: {cards: {count: ^201}}}"},
                                   {"conflict", "{^target: {count: 2}}", "list role"},
                                   {"conflict", "{target: {values: {^position.x: 1}}}", "'at'"},
                                   {"unknown-name", "{target: {values: {^opacty: 1}}}", "'opacity'"},
                                   {"wrong-type", "{target: {values: {opacity: ^[1, 2]}}}"},
                                   {"suspicious", "{roles: {^card: {}}}", "'cards'"},
                                   {"suspicious", "{roles: {^foe: {count: 2}}}", "one target"},
                               });
  }
}

TEST(Stage, MayPlaceARoleOfAnInlinedTween) {
  const LoadResult loaded = load({{"a.yaml", R"(tweens:
  inner: {roles: [foe], target: foe, by: {angle: 1}}
  outer: {play: inner, stage: {roles: {foe: {at: [1]}}}})"}});
  EXPECT_EQ(format(loaded.diagnostics), "");
}

}  // namespace
}  // namespace kinecue::test
