// What the loader says about machines, and what expressions mean.
#include <string>
#include <utility>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "diagnosis.hpp"
#include "kinecue/load.hpp"
#include "rig.hpp"

namespace kinecue::test {
namespace {

using testing::HasSubstr;

constexpr const char* surroundings = R"(host: {guards: [sees, is-near], actions: [shoot]},
    tweens: {fade: {params: {level: 0}, to: {opacity: $level}}, spin: {by: {angle: 360}, repeat: forever},
             ui/pop: {sequence: [{emit: done.state.early}]}, grab: {roles: [prey], to: {scale: 0}, target: prey}})";

std::string diagnose(const std::string& machine) { return diagnosis_of(project_of(machine, surroundings)); }

void expect_one(const std::string& machine, const std::string& code, const std::string& words) {
  expect_one_diagnostic(project_of(machine, surroundings), code, words);
}

void expect_none(const std::string& machine) { EXPECT_EQ(diagnose(machine), "") << machine; }

std::string assigning(const std::string& variable, const std::string& expression) {
  return "variables: {x: 6, zero: 0, up: true, n: 0, b: false, жизнь: 2}, states: {a-1: {enter: {set: {" + variable +
         ": \"" + expression + "\"}}}}";
}

double value_of(const std::string& variable, const std::string& expression) {
  Rig rig(assigning(variable, expression).c_str(), surroundings);
  EXPECT_EQ(rig.start().message(), "") << expression;
  return rig.get(variable);
}

TEST(Expressions, NumbersFollowThePrecedenceOfC) {
  const std::pair<const char*, double> cases[] = {
      {"1 + 2 * 3", 7},      {"(1 + 2) * 3", 9},      {"x - 2 - 1", 3},      {"x / 2 / 3", 1},
      {"-x * -2", 12},       {"+x - -1", 7},          {"-7 % 4", -3},        {"2 * 7 % 4", 2},
      {".5 + 1e1-1", 9.5},   {"жизнь * x", 12},       {"n + 2.5", 2.5},      {"min(x, 2) + max(x, 2)", 8},
      {"abs(-x)", 6},        {"floor(-0.5)", -1},     {"clamp(x, 1, 4)", 4}, {"clamp(-x, 1, 4)", 1},
      {"pow(x - 8, 3)", -8}, {"event.absent + 1", 1}, {"time_in('a-1')", 0}};
  for (const auto& [expression, expected] : cases) EXPECT_EQ(value_of("n", expression), expected) << expression;
}

TEST(Expressions, NotBindsLooserThanComparisonsAndTighterThanAnd) {
  for (const char* truth : {"not x > 7", "!x == 7", "up or up and false", "not false and up", "x < 7 == up",
                            "up != not up", "in('a-1') && !sees", "not 'is-near' || false", "x >= 6 and x <= 6"}) {
    EXPECT_EQ(value_of("b", truth), 1) << truth;
  }
  EXPECT_EQ(value_of("b", "not up and false"), 0);
}

TEST(Expressions, AndAndOrSkipWhatTheyDoNotNeed) {
  EXPECT_EQ(value_of("b", "zero != 0 and x / zero > 1"), 0);
  EXPECT_EQ(value_of("b", "(zero == 0 or x / zero > 1) == up"), 1);
}

TEST(Expressions, EachOperationThatIsNotFiniteGivesZeroAndAnError) {
  for (const char* expression : {"1 + x / zero", "1 + x % zero", "1 + pow(-1, 0.5)", "1 + 1e300 * 1e300"}) {
    Rig rig(assigning("n", expression).c_str());
    EXPECT_THAT(rig.start().message(), HasSubstr(expression));
    EXPECT_EQ(rig.get("n"), 1) << expression;
  }
}

TEST(Expressions, RandomDependsOnTheSeedAndOnHowManyMachinesHaveStarted) {
  const auto library = make_library(project_of(assigning("n", "random()")));
  Rig rig(library, {.seed = 1});
  const double first = rig.start().get("n");
  EXPECT_NE(rig.start().get("n"), first);
  EXPECT_EQ(Rig(library, {.seed = 1}).start().get("n"), first);
  EXPECT_NE(Rig(library, {.seed = 2}).start().get("n"), first);
}

TEST(Expressions, NestTo128LevelsAndChainWithoutLimit) {
  const auto nested = [](std::size_t levels) {
    std::string text;
    for (std::size_t level = 0; level < levels; ++level) text += "1 + 1 * (";
    return text + "1" + std::string(levels, ')');
  };
  EXPECT_EQ(value_of("n", nested(128)), 129);
  expect_one(assigning("n", nested(129)), "limit", "128");
  expect_one(assigning("n", std::string(50'000, '-') + "1"), "limit", "128");

  std::string sum = "1";
  for (int term = 1; term < 20'000; ++term) sum += "+1";
  EXPECT_EQ(value_of("n", sum), 20'000);
}

TEST(Expressions, EachFaultIsOneDiagnosticThatSaysWhatToWrite) {
  const std::pair<const char*, const char*> cases[] = {{"x = 1", "'=='"},
                                                       {"(x > 1", "')'"},
                                                       {"x >", "a value"},
                                                       {"x > 1 1", "an operator"},
                                                       {"x ^ 2 > 1", "pow("},
                                                       {"x > 250 sec", "sec"},
                                                       {"1 < x < 9", "chain"},
                                                       {"x", "true or false"},
                                                       {"up == 1", "compares"},
                                                       {"not x", "'not' needs"},
                                                       {"-up > 0", "'-' needs"},
                                                       {"min(x) > 0", "min(a, b)"},
                                                       {"random(1) > 0", "random()"},
                                                       {"in(a-1)", "quote"},
                                                       {"in('a-1)", "not closed"},
                                                       {"sees()", "without"},
                                                       {"event. > 0", "name"},
                                                       {"and", "a value"},
                                                       {"typo + (", "a value"},
                                                       {" ", "a value"}};
  for (const auto& [expression, words] : cases) expect_one(assigning("b", expression), "expression", words);
  expect_one(assigning("n", "1e999"), "out-of-range", "1e999");
}

TEST(Expressions, AnUnknownNameIsReportedOnceWithASuggestion) {
  expect_one(assigning("b", "zerro > 0 and zerro < 9"), "unknown-name", "'zero'");
  expect_one(assigning("b", "seen"), "unknown-name", "'sees'");
  expect_one(assigning("b", "in('a-2')"), "unknown-name", "'a-1'");
  expect_one(assigning("n", "flor(x)"), "unknown-name", "'floor'");
  expect_one(assigning("zerro", "up"), "unknown-name", "'zero'");
}

TEST(MachineErrors, StatesMustFitTogether) {
  const std::string tree = R"(states: {p: {type: parallel, states: {x: {states: {h: {type: history}, x1: {}, x2: {}}},
                                                                    y: {}}}, z: {}})";
  for (const std::string to : {"[x1, x2]", "[x, x1]", "[y, y]", "[y, z]", "[h, x1]"}) {
    expect_one(tree + ", transitions: [{from: z, event: go, to: " + to + "}]", "conflict", "together");
  }
  expect_one(tree + ", transitions: [{from: h, event: go, to: z}]", "conflict", "history");
  expect_one("states: {a: {initial: b, states: [a1]}, b: {}}", "conflict", "inside 'a'");
  expect_one("states: {a: {states: {h: {type: history, default: b}, a1: {}}}, b: {}}", "conflict", "inside 'a'");
  expect_one("states: {a: {states: {h: {type: history, default: h}, a1: {}}}}", "conflict", "history");
  expect_one("states: {a: {states: {h: {type: history}}}}", "conflict", "no other state");
  expect_one("states: {a: {states: [x]}, b: {initial: x, states: [x]}}", "duplicate-name", "'x'");
}

TEST(MachineErrors, APlayMustFitItsTween) {
  expect_one("states: {a: {play: grab}}", "unknown-name", "'prey'");
  expect_one("states: {a: {play: {play: fade, with: {levl: 1}}}}", "unknown-name", "'level'");
  expect_one("states: {a: {play: {play: fade, speed: 1 > 0}}}", "expression", "a number");
  expect_none("roles: [prey], states: {a: {play: grab}}");
}

TEST(MachineErrors, RowsThatMustGoRoundAreOneCycle) {
  expect_one("states: [a, b, c], transitions: [{from: a, to: b}, {from: b, to: c}, {from: c, to: b}]", "cycle",
             "'b' -> 'c' -> 'b'");
  expect_one("states: [a], transitions: [{from: a, do: {emit: again}}]", "cycle", "'a' -> 'a'");
  expect_one("states: {top: {states: [a]}}, transitions: [{from: top, to: a}]", "cycle", "'a'");
  expect_one("states: [a, b], transitions: [{from: any, to: a}, {from: a, to: b}]", "cycle", "'b'");
  expect_one("type: parallel, states: {x: {}, y: {states: [a, b]}}, transitions: [{from: a, to: b}, {from: b, to: a}]",
             "cycle", "'b'");
}

TEST(MachineErrors, ACycleThatSomethingCanLeaveIsNone) {
  const std::string loop = "{from: a, to: b}, {from: b, to: a}]";
  expect_none("states: [a, b, out], transitions: [{from: b, if: sees, to: out}, " + loop);
  expect_none("states: [a, b, out], transitions: [{from: any, if: sees, to: out}, " + loop);
  expect_none(
      "states: {p: {type: parallel, states: {x: {}, y: {states: [a, b]}}}, out: {}}, transitions: "
      "[{from: x, if: in(b), to: out}, " +
      loop);
  expect_none("states: {a: {}, b: {type: final}}, transitions: [" + loop);
}

TEST(MachineWarnings, OnlyTheOutermostUnreachableStateIsNamed) {
  expect_one("states: {a: {}, lost: {states: [x, y]}}, transitions: [{from: x, event: e, to: y}]", "unreachable-state",
             "'lost'");
  expect_one("states: [a, lost, next], transitions: [{from: lost, event: e, to: next}]", "unreachable-state", "'lost'");
  expect_one("states: {a: {}, b: {states: [first, second]}}, transitions: [{from: a, event: e, to: second}]",
             "unreachable-state", "'first'");
  expect_none(
      "states: {a: {}, p: {type: parallel, states: {x: {}, y: {states: [y1]}}}}, "
      "transitions: [{from: a, event: e, to: x}]");
}

TEST(MachineWarnings, ARowIsShadowedOnlyIfItCanNeverFire) {
  const std::string start = "states: [a, b], transitions: [{from: a, event: open, to: b}, ";
  for (const std::string rows :
       {"{from: b, event: '*', to: a}, {from: b, event: [x, y.z], if: sees, to: b}",
        "{from: b, event: x, to: b}, {from: any, event: x, to: a}",
        "{from: any, event: x, to: a}, {from: any, event: x.y, do: {emit: late}}",
        "{from: b, to: a}, {from: b, if: sees, to: b}", "{from: b, after: 1, to: a}, {from: b, after: 2, to: b}"}) {
    expect_one(start + rows + "]", "shadowed-row", "never fires");
  }
  for (const std::string rows :
       {"{from: b, event: x, to: a}, {from: b, event: [x, y], to: b}",
        "{from: b, event: x, to: a}, {from: [a, b], event: x, to: b}",
        "{from: any, event: x, to: b}, {from: b, event: x, to: a}",
        "{from: any, event: x.y, to: b}, {from: any, event: x, to: a}, {from: b, event: x, do: {emit: own}}",
        "{from: b, after: 1, do: {emit: tick}}, {from: b, after: 2, to: a}"}) {
    expect_none(start + rows + "]");
  }
}

TEST(MachineWarnings, ADeadEventSaysWhyItCannotCome) {
  const auto waiting = [](const std::string& event) {
    return "states: {a: {play: [spin, ui/pop]}}, transitions: [{from: a, event: " + event + "}]";
  };
  expect_one(waiting("done.tween.spin"), "dead-event", "never ends");
  expect_one(waiting("done.tween.fade"), "dead-event", "never plays");
  expect_one(waiting("done.tween.fad"), "dead-event", "'fade'");
  expect_one(waiting("done.state.a"), "dead-event", "no final child");
  expect_one(waiting("done.twen.fade"), "dead-event", "'done.tween.fade'");
  for (const char* event : {"done.tween.ui/pop", "done.tween", "done.state.early", "done.loading"}) {
    expect_none(waiting(event));
  }
}

TEST(MachineWarnings, AnEndlessTweenPilesUpUnlessSomethingStopsIt) {
  expect_one("states: {a: {enter: {if: sees, then: {play: spin}}}}", "piling-up", "'spin'");
  expect_none("states: {a: {enter: {play: spin}, exit: {complete: spin}}}");
  expect_one("states: {a: {enter: {play: spin}, exit: {stop: spim}}}", "unknown-name", "'spin'");
}

}  // namespace
}  // namespace kinecue::test
