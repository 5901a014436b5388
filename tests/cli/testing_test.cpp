// `kinecue test`, and the lines of a script that expect something.
#include <string>
#include <utility>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/scratch.hpp"

namespace kinecue::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view tested_data = R"(properties: {gold: int, lit: bool}
host: {actions: [shoot], guards: [sees]}
tweens:
  slide: {sequence: [{to: {position.x: 5}, duration: 1, ease: linear}, {emit: there}]}
  spin: {by: {angle: 360}, duration: 1, repeat: forever}
effects:
  - {id: 7, name: spark, file_path: fx/spark, duration: 0.3}
machines:
  mob:
    variables: {hp: 3, angry: false}
    states: {idle: {}, alert: {states: [look, hunt]}}
    transitions:
      - {from: idle, if: sees, to: alert}
      - {from: look, after: 0.5, to: hunt}
      - {from: idle, event: hit, do: [{set: {hp: hp - event.damage}}, {emit: hurt, with: {left: hp}}, {spawn: spark}]}
      - {from: hunt, event: lose, to: idle}
)";

class TestCommand : public testing::Test {
 protected:
  TestCommand() { folder.write("data/game.yaml", tested_data); }

  /// The lines start at line 4, after one that starts `mob` as `brain`.
  Outcome check(const std::string& lines, const std::string& options = "") {
    folder.write("data/t.yaml",
                 "targets: {hero: {}, a.b: {gold: 2}}\nscript:\n- {start: mob, target: hero, as: brain}\n" + lines);
    return folder.run("test data " + options);
  }
  void passes(const std::string& lines, const std::string& options = "") {
    const Outcome outcome = check(lines, options);
    EXPECT_EQ(outcome.status, 0) << lines << '\n' << outcome.out << outcome.err;
  }
  std::string failure(const std::string& lines) {
    const Outcome outcome = check(lines);
    EXPECT_EQ(outcome.status, 1) << lines << '\n' << outcome.out << outcome.err;
    return outcome.out;
  }

  Scratch folder;
};

TEST_F(TestCommand, EveryKindOfValueCanBeExpected) {
  passes(R"(- {play: slide, target: hero, as: move}
- {play: spin, target: a.b, as: turn}
- advance: 0.5
- {send: hit, to: brain, with: {damage: 1}}
- {spawn: 7, position: [1, 2, 3], as: fx}
- {write: hero, values: {orientation: [0, 0, 270]}}
- expect: {hero.position.x: 2.5, hero.position: [2.5, 0], hero.scale: 1, hero.color: "#fff", hero.lit: false}
- expect: {hero.orientation: [0, 0, -90], a.b.gold: 2, a.b.angle: {min: 1}, a.b.alive: true}
- expect: {move.elapsed: 500ms, move.duration: 1, move.paused: false, turn.duration: forever}
- expect: {brain.states: [idle], brain.states.alert: false, brain.variables.hp: 2, brain.variables.angry: false}
- expect: {fx.position.y: 2, fx.gold: 0, pools.spark.live: 2, pools.7.peak: {min: 2, max: 2}}
- advance: 1
- expect: {move.alive: false, fx.alive: false, pools.spark.live: 0}
)");
}

TEST_F(TestCommand, AFailureShowsItsLineWhatWasExpectedAndWhatWasFound) {
  for (const auto& [expected, message] : {
           std::pair{"hero.position.x: 5", "'hero.position.x' to be 5, but found 0"},
           {"hero.scale: [1, 2]", "to be [1, 2], but found [1, 1, 1]"},
           {"brain.states: [look]", "to be [look], but found [idle]"},
           {"brain.states: [idle, look]", "to be [idle, look], but found [idle]"},
           {"brain.states.alert: true", "it is in [idle]"},
           {"brain.variables.hp: {max: 2.9999}", "to be at most 2.9999, but found 3"},
           {"brain.variables.angry: true", "to be true, but found false"},
           {"pools.spark.live: {min: 1, max: 2}", "to be from 1 to 2, but found 0"},
       }) {
    EXPECT_THAT(failure(std::string("- expect: {") + expected + '}'),
                AllOf(HasSubstr("FAIL  data/t.yaml"), HasSubstr("data/t.yaml:4:"), HasSubstr(message)));
  }
  EXPECT_THAT(failure("- destroy: hero\n- expect: {hero.opacity: 1, brain.variables.hp: 3}"),
              AllOf(HasSubstr("'hero' has been destroyed"), HasSubstr("'brain' is not running")));
}

TEST_F(TestCommand, TheToleranceIsAThousandthUnlessTheLineGivesOne) {
  passes("- expect: {hero.opacity: 1.001}\n- {expect: {hero.scale: 1.1}, tolerance: 0.1}");
  failure("- expect: {hero.opacity: 1.002}");
  failure("- {expect: {hero.opacity: 1.0001}, tolerance: 0}");
}

TEST_F(TestCommand, TheToleranceOfEulerAnglesIsInDegrees) {
  const std::string turn = "- {write: hero, values: {orientation: [10, 20, 30]}}\n";
  passes(turn + "- {expect: {hero.orientation: [10, 20, 390]}, tolerance: 0}");
  passes(turn + "- {expect: {hero.orientation: [10, 20, 30.9]}, tolerance: 1}");
  failure(turn + "- {expect: {hero.orientation: [10, 20, 31.1]}, tolerance: 1}");
  EXPECT_THAT(failure("- {expect: {hero.orientation: [0, 0, 180]}, tolerance: 1}"),
              HasSubstr("to be [0, 0, 180], but found [0, 0, 0, 1], which is 180 degrees from it"));
  passes("- expect: {hero.orientation: [0.001, 0, 0, -1]}");
}

TEST_F(TestCommand, RoundingAloneFailsNothing) {
  const std::string hit = "- {send: hit, to: brain, with: {damage: 0.1}}\n";
  passes(hit + hit + hit + R"(- expect: {brain.variables.hp: {min: 2.7, max: 2.7}}
- {write: hero, values: {color: "#ff4040"}}
- {expect: {hero.color: "#ff4040", brain.variables.hp: 2.7}, tolerance: 0})");
}

TEST_F(TestCommand, ANearMissThatOnlyTheRuntimeRefusesGetsAWarningUnlessItsErrorIsExpected) {
  folder.write("data/more.yaml", "tweens: {aim: {wait: $time, target: enemy, params: {time: 1}, roles: [enemy]}}");
  for (const auto& [line, meant] : {
           std::pair{"{set: brain, values: {angyr: true}}", "angry"},
           {"{start: mob, target: hero, with: {angyr: true}}", "angry"},
           {"{change_state: brain, to: idel}", "idle"},
           {"{write: hero, values: {poistion: 1}}", "position"},
           {"stop: {tween: sldie}", "slide"},
           {"{play: aim, target: hero, roles: {enemy: hero}, with: {tiem: 2}}", "time"},
           {"{play: aim, target: hero, roles: {enmey: hero}}", "enemy"},
       }) {
    EXPECT_THAT(check(std::string("- ") + line).out,
                AllOf(HasSubstr("warning[suspicious]"), HasSubstr(std::string("did you mean '") + meant)));
  }
  EXPECT_THAT(check("- {change_state: brain, to: idel}\n- expect_events: {error: idel}").out,
              AllOf(HasSubstr("1 passed"), Not(HasSubstr("warning"))));
}

TEST_F(TestCommand, AMistakeInAnExpectationIsFoundBeforeTheScriptRuns) {
  for (const auto& [line, hint] : {
           std::pair{"expect: {hreo.position.x: 0}", "did you mean 'hero'?"},
           {"expect: {hero.positon.x: 0}", "did you mean 'position'?"},
           {"expect: {hero.position.q: 0}", "it has position.x"},
           {"expect: {hero: {opacity: 1}}", "write each path in full"},
           {"expect: {brain.state: idle}", "did you mean 'states'?"},
           {"expect: {brain.states: [idel]}", "did you mean 'idle'?"},
           {"expect: {brain.states.alrt: false}", "did you mean 'alert'?"},
           {"expect: {brain.states: [alert]}", "brain.states.alert: true"},
           {"expect: {brain.variables.hq: 3}", "did you mean 'hp'?"},
           {"expect: {brain.variables.hp: true}", "must be a number"},
           {"expect: {pools.sprak.live: 0}", "did you mean 'spark'?"},
           {"expect: {pools.spark.liv: 0}", "did you mean 'live'?"},
           {"expect: {hero.opacity: {min: 2, max: 1}}", "no number is in this range"},
           {"expect: {hero.opacity: {mni: 2}}", "did you mean 'min'?"},
           {"expect: {hero.opacity: }", "wrong-type"},
           {"expect: {}", "one or more paths"},
           {"expect_events: []", "checks nothing"},
           {"expect_no_events: [hurt]", "such as {emitted: landed}"},
           {"expect_no_events: [{emited: hurt}]", "did you mean 'emitted'?"},
           {"expect_no_events: [{emitted: hrut}]", "did you mean 'hurt'?"},
           {"expect_no_events: [{emitted: hurt, with: {lfet: 1}}]", "did you mean 'left'?"},
           {"expect_no_events: [{emitted: hurt, target: hreo}]", "did you mean 'hero'?"},
           {"expect_no_events: [{state_entered: hnut}]", "did you mean 'hunt'?"},
           {"expect_no_events: [{tween_stopped: slid}]", "did you mean 'slide'?"},
           {"expect_no_events: [{effect_spawned: sprak}]", "did you mean 'spark'?"},
           {"expect_no_events: [{effect_ended: spark, reason: expird}]", "did you mean 'expired'?"},
           {"expect_no_events: [{called: shot}]", "did you mean 'shoot'?"},
           {"expect_no_events: [{machine_finished: mop}]", "did you mean 'mob'?"},
           {"{spawn: 7, as: fx}\n- expect_no_events: {effect_ended: spark, target: fx}", "is the effect itself"},
           {"{expect: {hero.opacity: 1}, tolerance: -1}", "must be 0 or more"},
           {"{guard: see, to: true}", "did you mean 'sees'?"},
           {"guard: sees", "has no 'to'"},
       }) {
    EXPECT_THAT(failure(std::string("- ") + line), AllOf(HasSubstr("(not run)"), HasSubstr(hint))) << line;
  }
}

TEST_F(TestCommand, EventsAreExpectedInOrderOrNotAtAll) {
  const std::string hit = "- {send: hit, to: brain, with: {damage: 1}}\n";
  passes(hit + hit +
         R"(- expect_events: [{emitted: hurt, with: {left: 2}}, {emitted: hurt, target: hero}, {effect_spawned: 7}]
- expect_events: {state_entered: idle}
- expect_no_events: [{emitted: hurt, with: {left: {max: 0}}}, {emitted: hurt, target: a.b}]
- advance: 1
- expect_no_events: [{emitted: hurt}, {effect_ended: spark, reason: stolen}]
- expect_events: [{effect_ended: spark, reason: expired}]
)");
  EXPECT_THAT(failure(hit + "- expect_events: [{effect_spawned: spark}, {emitted: hurt}]"),
              HasSubstr("did not come after"));
  EXPECT_THAT(failure(hit + "- expect_events: [{emitted: hurt}, {emitted: hurt}]"), HasSubstr("did not come after"));
  EXPECT_THAT(failure(hit + "- expect_events: [{emitted: hurt, with: {left: 1}}]"),
              HasSubstr("found 'hurt' on hero with {left: 2} at 0 s"));
  EXPECT_THAT(failure(hit + "- advance: 1\n- expect_no_events: [{emitted: hurt}]"), HasSubstr("but it happened"));
}

TEST_F(TestCommand, ARestoreNeitherRepeatsEventsNorHidesNewOnes) {
  for (const std::string fresh : {"false", "true"}) {
    passes(R"(- {send: hit, to: brain, with: {damage: 1}}
- save: s
- expect_events: [{emitted: hurt}]
- advance: 1
- {restore: s, fresh: )" +
           fresh + R"(}
- {send: hit, to: brain, with: {damage: 1}}
- advance: 1
- expect_no_events: [{emitted: hurt, with: {left: 2}}]
- expect_events: [{emitted: hurt, with: {left: 1}}]
)");
  }
}

TEST_F(TestCommand, AnErrorFailsTheScriptAtItsLineUnlessItIsExpected) {
  const std::string wrong = "- {set: brain, values: {hq: 1}}\n- advance: 1\n";
  EXPECT_THAT(failure(wrong),
              AllOf(HasSubstr("t.yaml:4:"), HasSubstr("no variable named 'hq'"), HasSubstr("{error: 'hq'}")));
  passes(wrong + "- expect_events: [{error: hq, reason: unknown}]");
  failure(wrong + "- expect_events: [{error: hq}]\n" + wrong);
  folder.write("data/t.yaml", "\ntargets: {hero: {glod: 1}}\nscript: [{advance: 1}]");
  EXPECT_THAT(folder.run("test data").out, AllOf(HasSubstr("t.yaml:2:"), HasSubstr("'glod'")));
}

TEST_F(TestCommand, AnEventThatNoRowWaitsForFailsAndOneThatNoRowTookExplainsAFailure) {
  EXPECT_THAT(failure("- {send: hti, to: brain}"), HasSubstr("it waits for 'hit'"));
  EXPECT_THAT(failure("- stop: brain\n- {send: hti, to: brain}"), HasSubstr("it waits for 'hit'"));
  EXPECT_THAT(failure("- {send: hit, to: brain, with: {damge: 1}}"), HasSubstr("it reads 'damage'"));
  passes("- {send: lose, to: brain}\n- {send: lose.badly, to: brain}");
  EXPECT_THAT(failure("- {send: lose, to: brain}\n- advance: 1\n- expect: {brain.states: [look]}"),
              HasSubstr("no row took 'lose' in [idle]"));
  folder.write("data/more.yaml", "patch: {machines: {mob: {transitions: [{from: look, event: '*', to: idle}]}}}");
  passes("- {send: anything, to: brain}");
}

TEST_F(TestCommand, AGuardIsNoticedAtOnceAtAnyFrameRateAndGoesBackWithARestore) {
  for (const std::string fps : {"0", "7", "60", "1000"}) {
    passes(R"(- advance: 0.1
- save: blind
- {guard: sees, to: true}
- save: seeing
- advance: 0.499
- expect: {brain.states: [look]}
- advance: 0.001
- expect: {brain.states: [hunt]}
- restore: blind
- advance: 1
- expect: {brain.states: [idle]}
- {restore: seeing, fresh: true}
- advance: 1
- {send: lose, to: brain}
- expect: {brain.states: [look]}
)",
           "--fps " + fps);
  }
}

TEST_F(TestCommand, RunChecksExpectationsButLetsErrorsPass) {
  check("- {set: brain, values: {hq: 1}}\n- {send: hti, to: brain}\n- expect: {brain.states: [idle]}");
  EXPECT_EQ(folder.run("run data --script data/t.yaml").status, 0);
  check("- expect: {brain.states: [look]}\n- print: still");
  const Outcome outcome = folder.run("run data --script data/t.yaml");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("still"));
  EXPECT_THAT(outcome.err, HasSubstr("found [idle]"));
}

TEST_F(TestCommand, NoScriptABrokenOneAndBrokenDataAllFail) {
  const Outcome none = folder.run("test data --junit r.xml");
  EXPECT_EQ(none.status, 1);
  EXPECT_THAT(none.err, HasSubstr("there is no script in 'data'"));
  EXPECT_THAT(folder.read("r.xml"), HasSubstr(R"(tests="1" failures="0" errors="1")"));

  EXPECT_THAT(check("").out, HasSubstr("ok    data/t.yaml (expects nothing)"));
  for (const char* broken : {"script: [{advance: 1}", "scirpt: [{play: slide}]", "- advance: 1",
                             "tests: [{name: first, lines: [{advance: 1}]}]", "test: {script: [{play: slide}]}",
                             "script: []", "script:", "script: [{reload: gone.yaml}]", "tweens: {bad: 1}"}) {
    folder.write("data/a.yaml", broken);
    EXPECT_EQ(folder.run("test data").status, 1) << broken;
  }
  for (const char* foreign :
       {"glyphs: [{unicode: 65, advance: 12}]", "scene: [{play: intro}]", "job: {script: [ls]}"}) {
    folder.write("data/a.yaml", foreign);
    EXPECT_EQ(folder.run("test data").status, 0) << foreign;
  }
  folder.write("data/a.yaml", "script: [{play: nothing}]");
  EXPECT_THAT(folder.run("test data").out, HasSubstr("1 passed, 1 failed"));
  EXPECT_EQ(folder.run("test gone").status, 2);
  EXPECT_EQ(folder.run("test data/t.yaml").status, 2);
  EXPECT_EQ(folder.run("test data/game.yaml data/t.yaml").status, 0);
}

TEST_F(TestCommand, TheJunitReportKeepsAnyTextAsText) {
  folder.write("data/a&b.yaml", R"(targets: {"<\"]]>\x01\uFFFF": {}}
script: [{expect: {"<\"]]>\x01\uFFFF.opacity": 0}}])");
  folder.write("data/broken.yaml", "script: [{play: nothing}]");
  EXPECT_EQ(check("", "--junit out/r.xml").status, 1);
  EXPECT_THAT(folder.read("out/r.xml"),
              AllOf(HasSubstr(R"(tests="3" failures="1" errors="1")"), HasSubstr(R"(name="data/a&amp;b.yaml")"),
                    HasSubstr("expected '&lt;&quot;]]&gt;␁�.opacity'"), HasSubstr(R"(<error type="unknown-name")"),
                    Not(HasSubstr("\x01")), Not(HasSubstr("\xef\xbf\xbf"))));
  EXPECT_EQ(folder.run("test data --junit data/game.yaml").status, 2);
  EXPECT_EQ(folder.read("data/game.yaml"), tested_data);
  EXPECT_EQ(folder.run("test data --junit data/game.yaml/r.xml").status, 2);
}

constexpr std::string_view nested_machines = R"(machines:
  blow:
    states: [wind, strike, parried]
    transitions:
      - {from: wind, event: go, to: strike}
      - {from: any, event: parry, to: parried}
  combo: {states: {first: {use: blow}}}
  knight:
    type: parallel
    states:
      left: {use: combo}
      right: {use: blow}
      legs: {states: {stand: {}, step: {}, back: {type: history}}}
    transitions:
      - {from: any, event: go, do: {emit: went}}
      - {from: stand, event: go, to: step}
      - {from: step, event: trip, to: stand}
)";

TEST_F(TestCommand, OnlyAMachineThatWasStartedCanBeExpectedToFinish) {
  folder.write("data/m.yaml", nested_machines);
  passes("- {start: combo, target: hero}\n- expect_no_events: {machine_finished: combo}");
  EXPECT_THAT(failure("- {start: combo, target: hero}\n- expect_no_events: {machine_finished: blow}"),
              HasSubstr("has not started 'blow'"));
}

TEST(Coverage, CountsEveryRowOfAStepAndWhatCopiesReachWhereItIsWritten) {
  const Scratch folder;
  folder.write("m.yaml", nested_machines);
  folder.write("t.yaml", "script: [{start: knight, as: k}, {save: s}, {send: go, to: k}, {restore: s, fresh: true}]");
  const Outcome outcome = folder.run("test m.yaml t.yaml --coverage");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr(R"(

m.yaml:3: blow never entered the state 'parried'
m.yaml:6: blow never fired the row {from: any, event: parry, to: parried}
m.yaml:17: knight never fired the row {from: step, event: trip, to: stand}
reached 8 of 9 states and 3 of 5 rows
)"));
}

TEST(Coverage, AfterAReloadOnlyTheSameRowsCount) {
  const Scratch folder;
  folder.write("data/m.yaml", R"(machines: {m: {states: [a, b, c], transitions: [
  {from: a, event: go, to: b},
  {from: b, event: go, to: c}]}})");
  folder.write("data/.next/m.yaml", R"(machines: {m: {states: [a, b, d], transitions: [
  {from: b, event: go, to: d}, {from: a, event: go, to: b}]}})");
  folder.write("data/t.yaml", "script: [{start: m, as: m}, {reload: .next}, {send: go, to: m}, {send: go, to: m}]");
  EXPECT_THAT(folder.run("test data --coverage").out,
              AllOf(HasSubstr("m.yaml:3: m never fired"), HasSubstr("2 of 3 states and 1 of 2 rows")));
}

TEST(Coverage, NamesTheLinesOfTablesPatchesAndVariants) {
  const Scratch folder;
  folder.write("data/rows.csv", "From,On,To\nshut,push,ajar\najar,push,wide\n");
  folder.write("data/m.yaml",
               R"(tables: [{file: rows.csv, into: machines.door, columns: {from: From, event: On, to: To}}]
machines:
  lamp: {states: [dark]}
  torch: {extends: lamp}
patch: {machines: {lamp: {transitions: [{from: dark, event: flick, do: {emit: click}}]}}})");
  folder.write("data/t.yaml", "script: [{start: door, as: d}, {send: push, to: d}, {start: lamp}]");
  const Outcome outcome = folder.run("test data --coverage");
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("rows.csv:3: door never entered the state 'wide'"),
                    HasSubstr("rows.csv:3: door never fired"), HasSubstr("m.yaml:5: lamp never fired"),
                    HasSubstr("m.yaml:3: torch never entered"), HasSubstr("3 of 5 states and 1 of 4 rows")))
      << outcome.err;
}

TEST(StarterTest, PassesUntilTheChestsEventIsMisspeltInEitherFile) {
  for (const auto& [file, key] : {std::pair{"data/machines.yaml", "event: "}, {"data/tests/chest.yaml", "send: "}}) {
    const Scratch folder;
    ASSERT_EQ(folder.run("init .").status, 0);
    const Outcome fine = folder.run("test data --coverage");
    EXPECT_EQ(fine.status, 0);
    EXPECT_THAT(fine.out, HasSubstr("3 of 3 states and 2 of 2 rows"));

    std::string text = folder.read(file);
    folder.write(file, text.replace(text.find(key + std::string("use")), std::string_view(key).size() + 3,
                                    key + std::string("uze")));
    const Outcome misspelt = folder.run("test data");
    EXPECT_EQ(misspelt.status, 1);
    EXPECT_THAT(misspelt.out, AllOf(HasSubstr("'use'"), HasSubstr("'uze'"), HasSubstr("may be misspelt")));
  }
}

TEST(SampleTests, PassAtAnyFrameRateAndSeedAndReachAllOfTheHeroAndTheBoss) {
  const Scratch folder;
  for (const std::string options : {"", "--fps 0 --seed 1", "--fps 23 --seed 2", "--fps 144 --seed 3"}) {
    const Outcome outcome = folder.run("test \"" KINECUE_SOURCE_DIR "/data\" --coverage " + options);
    EXPECT_EQ(outcome.status, 0) << outcome.out;
    EXPECT_THAT(outcome.out, AllOf(HasSubstr(" rows\n"), Not(HasSubstr("hero never")), Not(HasSubstr("boss never"))));
  }
}

}  // namespace
}  // namespace kinecue::test
