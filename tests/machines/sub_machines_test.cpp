// States that have a copy of another machine.
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "diagnosis.hpp"
#include "kinecue/inspect.hpp"
#include "rig.hpp"

namespace kinecue::test {
namespace {

/// `m` is the machine that is started.
std::string with_inner(const std::string& inner, const std::string& m, const std::string& sections = "") {
  return "{machines: {m: {" + m + "},\n inner: {" + inner + "}},\n" + sections + "}";
}

constexpr const char* melee = R"(variables: {windup: 0.25, blows: 0, hp: 0},
    states: {wind: {}, strike: {enter: {set: {hp: hp - 1, blows: blows + 1}}}, over: {type: final}},
    transitions: [{from: wind, after: windup, to: strike}, {from: strike, event: again, to: wind},
                  {from: any, event: parry, if: not in(strike), to: over}, {from: strike, after: 0.5, to: over}])";

constexpr const char* knight = R"(variables: {hp: 10},
    states: {idle: {}, light: {use: inner}, heavy: {use: inner, with: {windup: hp / 9}, enter: {emit: up}}},
    transitions: [{from: idle, event: go, to: light}, {from: light, event: done.state.light, to: heavy},
                  {from: heavy, event: done.state.heavy, if: "'heavy/blows' > 0", to: idle}])";

TEST(SubMachines, ShareWhatBothDeclareAndResetTheRestOnEachEntry) {
  Rig rig(make_library(with_inner(melee, knight)));
  rig.start().send("go");
  EXPECT_EQ(rig.trace(), "-idle +light +light/wind");
  rig.advance(0.75);
  EXPECT_EQ(rig.trace(),
            "-light/wind +light/strike -light/strike +light/over -light/over -light +heavy !up +heavy/wind");
  EXPECT_EQ(rig.get("hp"), 9);
  EXPECT_EQ(rig.get("light/blows"), 1);
  EXPECT_EQ(rig.get("heavy/windup"), 1);
  rig.advance(1.5);
  EXPECT_EQ(rig.states(), "idle");
  rig.send("go");
  EXPECT_EQ(rig.get("light/blows"), 0);
}

TEST(SubMachines, TheirAnyRowsComeAfterTheOuterOnesAndOnlyWhileTheyAreActive) {
  Rig rig(make_library(with_inner(
      R"(states: [a, b], transitions: [{from: any, event: e, do: {emit: inner_any}}, {from: any, event: f, to: b},
                                       {from: a, event: [e, f], do: {emit: own}}])",
      R"(states: {idle: {}, u: {use: inner}}, transitions: [{from: any, event: e, do: {emit: outer_any}},
          {from: any, event: [go, f], to: u}])")));
  rig.start().send("e");
  EXPECT_EQ(rig.trace(), "!outer_any");
  rig.send("go");
  rig.send("e");
  EXPECT_EQ(rig.trace(), "-idle +u +u/a !outer_any !inner_any !own");
  // The outer row's target is active, which ends the search among the outer rows alone.
  rig.send("f");
  EXPECT_EQ(rig.trace(), "-u/a +u/b");
}

TEST(SubMachines, AnAnyRowOfOneRegionLeavesTheEventToTheOthers) {
  Rig rig(make_library(
      with_inner("states: [a, b], transitions: [{from: any, event: e, to: b}, {from: b, event: e, to: a}]",
                 R"(type: parallel, states: {left: {use: inner}, right: {use: inner}, own: {states: [x, y]}},
      transitions: [{from: x, event: e, to: y}])")));
  rig.start().send("e");
  EXPECT_EQ(rig.states(), "left/b right/b y");
  rig.send("e");
  EXPECT_EQ(rig.states(), "left/a right/a y");
}

TEST(SubMachines, CopiesSideBySideEachWaitForTheirOwnPlayback) {
  Rig rig(make_library(with_inner(
      R"(variables: {time: 0}, states: {go: {play: {play: swing, with: {time: time}}}, over: {}},
         transitions: [{from: go, event: done.tween.swing, to: over}])",
      R"(type: parallel, states: {quick: {use: inner, with: {time: 0.2}}, slow: {use: inner, with: {time: 2}}, own: {}},
         transitions: [{from: own, event: done.tween.swing, do: {emit: heard}}])",
      "tweens: {swing: {params: {time: 1}, wait: $time}}")));
  rig.start().advance(1);
  EXPECT_EQ(rig.trace(), "tween_completed:swing -quick/go !heard +quick/over");
  rig.advance(1);
  EXPECT_EQ(rig.states(), "quick/over slow/over own");
}

TEST(SubMachines, NestAndKeepTheirOwnDoneEventsAndParallelRegions) {
  Rig rig(make_library(R"(machines:
      m: {states: {idle: {}, u: {use: middle}}, initial: u, transitions: [{from: u, event: done.state.u, to: idle}]}
      middle: {variables: {n: 2}, states: {v: {use: both, with: {k: n * 2}}, end: {type: final}},
               transitions: [{from: v, event: done.state.v, to: end}]}
      both:
        type: parallel
        variables: {k: 0}
        states: {p: {states: {p1: {}, p2: {type: final}}}, q: {states: {q1: {}, q2: {type: final}}}}
        transitions: [{from: p1, event: e, if: k == 4, to: p2}, {from: q1, event: done.state.p, to: q2}])"));
  EXPECT_EQ(rig.start().states(), "u/v/p1 u/v/q1");
  EXPECT_EQ(rig.get("u/v/k"), 4);
  rig.send("e");
  EXPECT_EQ(rig.states(), "idle");
}

TEST(SubMachines, FollowAReloadOfTheMachineThatTheyUse) {
  Rig rig(make_library(with_inner(melee, knight)));
  rig.start().send("go");
  rig.advance(0.3);
  std::string changed = melee;
  changed.replace(changed.find("after: 0.5"), 10, "after: 0.1");
  rig.world.reload(make_library(with_inner(changed, knight)));
  EXPECT_EQ(rig.states(), "light/strike");
  EXPECT_EQ(rig.get("light/blows"), 1);
  rig.advance(0.06);
  EXPECT_EQ(rig.states(), "heavy/wind");
}

TEST(SubMachines, AreSeenByToolsAsWrittenAndAsTheyRun) {
  const std::string project = with_inner(melee, knight);
  const inspect::Index index = inspect::index({{"test.yaml", project}});
  const Library& library = *index.loaded.library;
  EXPECT_FALSE(inspect::data(library, inspect::Kind::machine, "m")["states"]["light"]["states"]);
  const inspect::Node whole = inspect::expanded_machine(library, "m");
  EXPECT_TRUE(whole["states"]["light"]["states"]["light/over"]);
  EXPECT_EQ(whole["transitions"][5]["if"].text, "not in('light/strike')");
  EXPECT_EQ(whole["transitions"][5]["copied_into"].text, "light");

  // The `blows` of 'heavy/blows' and the `windup` under `with` are the used machine's.
  int found = 0;
  for (const inspect::Symbol& symbol : index.symbols) {
    if (symbol.line > 4 || (symbol.name != "blows" && symbol.name != "windup")) continue;
    ASSERT_TRUE(symbol.definition) << symbol.name;
    EXPECT_EQ(index.symbols[*index.symbols[*symbol.definition].parent].name, "inner");
    ++found;
  }
  EXPECT_EQ(found, 2);
}

TEST(SubMachineChecks, AMistakeInAUsedMachineIsReportedOnce) {
  constexpr const char* twice = "states: {a: {use: inner}, b: {use: inner}}";
  expect_one_diagnostic(with_inner("states: [s], transitions: [{from: s, event: e, to: t}]", twice), "unknown-name",
                        "'t'");
  expect_one_diagnostic(with_inner("variables: {n: 0}, states: {s: {enter: {set: {n: n + true}}}}", twice),
                        "expression", "");
  expect_one_diagnostic(with_inner("states: {s: {play: nothing}}", twice), "unknown-name", "'nothing'");
  expect_one_diagnostic(with_inner("states: [s, t], transitions: [{from: s, to: t}, {from: t, to: s}]", twice), "cycle",
                        "'s'");
  expect_one_diagnostic(with_inner("states: [s, t], transitions: [{from: s, event: e}]", twice), "unreachable-state",
                        "'t'");
  expect_one_diagnostic(with_inner("states: [s], transitions: [{from: s, event: done.state.s}]", twice), "dead-event",
                        "'s'");
  expect_one_diagnostic(
      with_inner("states: [s], transitions: [{from: s, event: e}]", std::string("events: [f], ") + twice),
      "unknown-name", "'e'");
}

TEST(SubMachineChecks, AUseThatCannotWorkSaysWhy) {
  constexpr const char* inner =
      "variables: {windup: 1, hp: 0}, states: [s], transitions: [{from: s, event: e, if: sees}]";
  const auto expect = [&](const std::string& m, const char* code, const char* words) {
    expect_one_diagnostic(with_inner(inner, m, "host: {guards: [sees]}"), code, words);
  };
  expect("states: {a: {use: iner}}, transitions: [{from: a/s, event: e}]", "unknown-name", "did you mean 'inner'?");
  expect("states: {a: {use: inner}}, transitions: [{from: s, event: e}]", "unknown-name", "did you mean 'a/s'?");
  expect("states: {a: {use: inner}}, transitions: [{from: a, event: done.state.inner}]", "dead-event",
         "did you mean 'a'?");
  expect("states: {a: {use: inner}}, transitions: [{from: a, after: a/windup}]", "unknown-name", "\"'a/NAME'\"");
  expect("states: {a: {use: m}}", "cycle", "'m' uses 'm'");
  expect("states: {a: {use: inner, with: {windp: 2}}}", "unknown-name", "did you mean 'windup'?");
  expect("states: {a: {use: inner, with: {windup: true}}}", "expression", "number");
  expect("states: {a: {use: inner, states: [b]}}", "conflict", "'use'");
  expect("states: {a: {use: inner, type: final}}", "conflict", "'use'");
  expect("states: {a: {with: {windup: 2}}}", "conflict", "only with 'use'");
  expect("states: {a: {type: final, with: {windup: 2}}}", "conflict", "a final state");
  expect("variables: {hp: 1}, states: {a: {use: inner, with: {hp: 2}}}", "conflict", "shared");
  expect("variables: {hp: true}, states: {a: {use: inner}}", "conflict", "boolean");
  expect("variables: {sees: true}, states: {a: {use: inner}}", "conflict", "hide the host guard");
  expect("states: {a: {}, b: {use: inner}}, transitions: [{from: a, event: e}]", "unreachable-state", "'b'");
  expect_one_diagnostic(with_inner("roles: [foe], states: [s]", "states: {a: {use: inner}}"), "unknown-name", "'foe'");
}

TEST(SubMachineChecks, UsesThatMultiplyOrNestTooDeepAreRefused) {
  const auto chain = [](int length, const std::vector<std::string>& states) {
    std::string project = "machines:\n  m0: {states: [s]}\n";
    for (int link = 1; link <= length; ++link) {
      project += "  m" + std::to_string(link) + ": {states: {";
      for (const std::string& state : states) project += state + ": {use: m" + std::to_string(link - 1) + "}, ";
      project += "}}\n";
    }
    return project;
  };
  expect_one_diagnostic(chain(200, {"a"}), "limit", "64 deep");
  expect_one_diagnostic(chain(30, {"a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k"}), "limit", "10,000");

  // A long name counts for more, as every name of its copy starts with it.
  std::string many;
  for (int state = 0; state < 5000; ++state) many += "s" + std::to_string(state) + ",";
  expect_one_diagnostic(
      with_inner("states: [" + many + "]", "states: {? " + std::string(60'000, 'a') + ": {use: inner}}"), "limit",
      "1,000,000");
}

}  // namespace
}  // namespace kinecue::test
