#include <random>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "kinecue/workspace.hpp"
#include "support/mutated.hpp"
#include "support/scratch.hpp"

namespace kinecue {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;
using ::testing::Not;

constexpr const char* other_file = R"(properties: {aim: vec2}
eases: {snappy: {back_out: 2}}
host: {guards: [seen], actions: [rumble], eases: [wobble]}
res_types: {sprite: 2}
effect_groups: {impacts: {max_count: 8}}
effect_columns: {on_hit: tween}
tweens:
  pop: {to: {scale: $size}, duration: 400ms, params: {size: 2}, tags: [ui], description: Grows.}
  spin: {by: {angle: 360}, repeat: forever}
  dash: {by: {position.x: $far}, velocity: 2, params: {far: 3}}
effects:
  - {id: 7, name: spark, file_path: fx/spark, tween: pop, duration: 0.5}
machines:
  latch:
    variables: {tries: 0}
    states: [stuck, free]
    transitions: [{from: stuck, event: shove, if: event.force > 1, to: free}]
)";

/// In each text, `‸` is the cursor.
class Completing : public ::testing::Test {
 protected:
  Completing() { folder_.write("other.yaml", other_file); }

  inspect::Suggestions ask(std::string& text, bool explains = false) {
    const std::size_t cursor = text.find("‸");
    text.erase(cursor, std::string_view("‸").size());
    const std::string path = folder_.path(text.starts_with("{\"") || text.starts_with("[{\"") ? "a.json" : "a.yaml");
    const Buffer typed[] = {{path, text}};
    workspace_.update(typed);
    const Buffer file{workspace_.name_of(path), text};
    return explains ? workspace_.completer().explain(file, cursor) : workspace_.completer().suggest(file, cursor, 100);
  }

  std::vector<std::string> labels(std::string text) {
    std::vector<std::string> found;
    for (const inspect::Suggestion& each : ask(text).list) found.push_back(each.label);
    return found;
  }

  /// The text after the first suggestion is taken.
  std::string taken(std::string text) {
    const inspect::Suggestions found = ask(text);
    return found.list.empty() ? "nothing" : text.replace(found.begin, found.end - found.begin, found.list[0].text);
  }

  std::string explained(std::string text) {
    const inspect::Suggestions found = ask(text, true);
    return found.list.empty() ? "nothing" : found.list[0].summary + '|' + found.list[0].help;
  }

  static std::string in_door(const std::string& row) {
    return "machines:\n  door:\n    variables: {hp: 3}\n    roles: [key]\n    transitions:\n      - " + row +
           "\n    states: {shut: {}, open: {states: [ajar]}, jammed: {use: latch}}\n";
  }

  test::Scratch folder_;
  inspect::Workspace workspace_{folder_.path()};
};

TEST_F(Completing, KeysAreThoseThatFitTheMapAndAreNotInItYet) {
  EXPECT_THAT(labels("‸"), IsSupersetOf({"tweens", "effects", "machines", "patch", "tables"}));
  EXPECT_THAT(labels("tweens:\n  a:\n    ‸"), IsSupersetOf({"to", "sequence", "params", "extends"}));
  EXPECT_THAT(labels("tweens:\n  a:\n    ‸\n    to: {scale: 2}\n    ease: linear"),
              AllOf(IsSupersetOf({"duration", "from", "repeat"}), Not(Contains("ease")), Not(Contains("wait")),
                    Not(Contains("cycles"))));
  EXPECT_THAT(labels("tweens:\n  a:\n    sequence:\n    - wait: 1\n    - ‸"),
              AllOf(Contains("emit"), Not(Contains("params"))));
  EXPECT_THAT(labels("tweens: {a: {to: {scale: {‸}}}}"), ElementsAre("value", "ease", "follow", "offset"));
  EXPECT_THAT(labels(in_door("{from: shut, do: [{send: x, ‸}]}")),
              ElementsAre("with", "delay", "id", "to", "description"));
  EXPECT_THAT(labels("machines: {m: {states: {h: {type: history, ‸}}}}"), ElementsAre("default", "description"));
  EXPECT_THAT(labels("effects:\n  - id: a\n    on_‸"), ElementsAre("on_parent_lost", "on_hit"));
  EXPECT_THAT(labels("tables:\n  - file: a.csv\n    she‸"), ElementsAre("sheet"));
}

TEST_F(Completing, NamesComeFromEveryFile) {
  EXPECT_THAT(labels("tweens: {a: {to: {scale: 2}, ease: ‸}}"),
              IsSupersetOf({"snappy", "wobble", "back_out", "linear"}));
  EXPECT_THAT(labels("tweens: {a: {play: ‸}}"), IsSupersetOf({"pop", "spin", "dash"}));
  EXPECT_THAT(labels("tweens: {a: {spawn: ‸}}"), ElementsAre("spark", "7"));
  EXPECT_THAT(labels("tweens: {a: {extends: sp‸}}"), ElementsAre("spin"));
  EXPECT_THAT(labels("tweens: {a: {wait: 1, tags: [‸]}}"), ElementsAre("ui"));
  EXPECT_THAT(labels("tweens: {a: {to: {scale: 2, ‸}}}"),
              AllOf(IsSupersetOf({"position", "aim"}), Not(Contains("scale"))));
  EXPECT_THAT(labels("tweens: {a: {to: {aim.‸}}}"), ElementsAre("aim.x", "aim.y"));
  EXPECT_THAT(labels("tweens: {a: {wait: 1, target: ‸, roles: [hand]}}"), ElementsAre("hand"));
  EXPECT_THAT(labels("- {id: a, file_path: b, group: ‸}"), ElementsAre("impacts"));
  EXPECT_THAT(labels("a: {file_path: b, res_type: ‸}"), ElementsAre("sprite"));
  EXPECT_THAT(labels("effects: [{id: a, on_hit: p‸}]"), ElementsAre("pop", "spin"));
  EXPECT_THAT(labels("patch: {machines: {‸}}"), ElementsAre("latch"));
  EXPECT_THAT(labels("patch: {machines: {latch: {states: {‸}}}}"), ElementsAre("stuck", "free"));
  EXPECT_THAT(labels(in_door("{from: shut, do: {call: ‸}}")), ElementsAre("rumble"));
}

TEST_F(Completing, StatesAreThoseOfTheMachineAndEventsThoseOfTheProject) {
  EXPECT_THAT(labels(in_door("{from: shut, to: ‸}")), ElementsAre("shut", "open", "ajar", "jammed"));
  EXPECT_THAT(labels(in_door("{from: [open, a‸]}")), ElementsAre("ajar", "any", "jammed"));
  EXPECT_THAT(labels(in_door("{from: jammed/‸}")), ElementsAre("jammed/stuck", "jammed/free"));
  EXPECT_THAT(labels(in_door("{from: shut, event: sh‸, do: {raise: shiver}}")), ElementsAre("shiver", "shove"));
  EXPECT_THAT(labels(in_door("{from: shut, event: done.tween.p‸}")), ElementsAre("done.tween.pop", "done.tween.spin"));
  EXPECT_THAT(labels(in_door("{from: shut, event: done.state.o‸}")), ElementsAre("done.state.open"));
  EXPECT_THAT(labels("machines:\n  m:\n    states:\n      a:\n        play: da‸"), ElementsAre("dash"));
}

TEST_F(Completing, TheKeysOfWithBelongToWhatStandsBesideIt) {
  EXPECT_THAT(labels("tweens: {a: {with: {‸}, play: dash}}"), ElementsAre("far"));
  EXPECT_THAT(labels("tweens: {a: {spawn: spark, with: {‸}}}"), ElementsAre("size"));
  EXPECT_THAT(labels("machines: {m: {states: {a: {use: latch, with: {‸}}}}}"), ElementsAre("tries"));
  EXPECT_THAT(labels(in_door("{from: shut, do: {send: shove, with: {‸}}}")), ElementsAre("force"));
  EXPECT_THAT(labels(in_door("{from: shut, do: {set: {‸}}}")), ElementsAre("hp"));
}

TEST_F(Completing, InsideATweensExpression) {
  const auto in = [&](const std::string& expression) {
    return labels("tweens:\n  a:\n    wait: " + expression + "\n    params: {time: 1}\n    roles: [hand]");
  };
  EXPECT_THAT(in("1 + $‸"), ElementsAre("$time"));
  EXPECT_THAT(in("max(1, ‸)"), AllOf(IsSupersetOf({"$time", "hand", "self", "clamp"}), Not(Contains("index"))));
  EXPECT_THAT(in("hand.op‸ * 2"), ElementsAre("opacity"));
  EXPECT_THAT(in("self.aim.‸"), ElementsAre("x", "y"));
  EXPECT_THAT(in("0.‸"), IsEmpty());
  EXPECT_THAT(in("25‸"), IsEmpty());
  EXPECT_THAT(labels("tweens: {a: {each: cards, do: {wait: ind‸}}}"), ElementsAre("index"));
  EXPECT_THAT(labels("tweens: {a: {to: {position: [1, $‸]}, params: {y: 1}}}"), ElementsAre("$y"));
  EXPECT_THAT(labels("tweens: {a: {wait: 1, repeat: fore‸}}"), ElementsAre("forever"));
}

TEST_F(Completing, InsideAMachinesExpression) {
  const auto in = [&](const std::string& expression) {
    return labels(in_door("from: shut\n        if: " + expression));
  };
  EXPECT_THAT(in("hp > 0 and ‸"), IsSupersetOf({"hp", "seen", "key", "event", "in", "time_in", "alive", "min"}));
  EXPECT_THAT(in("hp > 0 and\n          see‸"), ElementsAre("seen"));
  EXPECT_THAT(in("hp > 0 ‸"), ElementsAre("and", "or"));
  EXPECT_THAT(in("not in(‸)"), ElementsAre("shut", "open", "ajar", "jammed"));
  EXPECT_THAT(in("time_in('jammed/‸') > 1"), ElementsAre("stuck", "free"));
  EXPECT_THAT(in("\"'jammed/‸' > 1\""), ElementsAre("tries"));
  EXPECT_THAT(in("alive(‸"), ElementsAre("key"));
  EXPECT_THAT(in("event.‸"), ElementsAre("force"));
  EXPECT_THAT(in("key.col‸"), ElementsAre("color"));
  EXPECT_THAT(labels(in_door("{from: shut, do: {set: {hp: max(0, hp‸)}}}")), ElementsAre("hp"));
}

TEST_F(Completing, AFileThatHasNeverParsedOffersItsOwnNames) {
  EXPECT_THAT(labels("tweens:\n  early: {wait: 1}\n  a: {sequence: [{play: ‸\n  late: {wait: 1}\n"),
              IsSupersetOf({"early", "late", "pop"}));
  EXPECT_THAT(labels(in_door("{from: shut, to: \"aj‸")), ElementsAre("ajar"));
  EXPECT_THAT(labels("effects:\n  - {id: puff, file_path: [}\ntweens:\n  a: {spawn: pu‸"), ElementsAre("puff"));
  EXPECT_THAT(labels(R"({"tweens": {"early": {"wait": 1} "a": {"play": "ea‸)"), ElementsAre("early"));
}

TEST_F(Completing, TheNamesOfAnotherFileStayWhileItDoesNotParse) {
  workspace_.update();
  folder_.write("other.yaml", "tweens: {pop: [");
  EXPECT_THAT(labels("tweens: {a: {play: da‸}}"), ElementsAre("dash"));
}

TEST_F(Completing, ASuggestionBringsThePunctuationThatItNeeds) {
  EXPECT_EQ(taken("tweens:\n  a:\n    wait: 1\n    desc‸\n"), "tweens:\n  a:\n    wait: 1\n    description: \n");
  EXPECT_EQ(taken("tweens: {a: {dura‸tn: 1, to: {}}}"), "tweens: {a: {duration: 1, to: {}}}");
  EXPECT_EQ(taken("tweens:\r\n  a:\r\n    spawn:‸\r\n"), "tweens:\r\n  a:\r\n    spawn: spark\r\n");
  EXPECT_EQ(taken("tweens: {a: {to: {ai‸}}}"), "tweens: {a: {to: {aim: }}}");
  EXPECT_EQ(taken(R"({"tweens": {"a": {"spawn": ‸}}})"), R"({"tweens": {"a": {"spawn": "spark"}}})");
  EXPECT_EQ(taken(R"({"tweens": {"a": {"spawn": "s‸"}}})"), R"({"tweens": {"a": {"spawn": "spark"}}})");
  EXPECT_EQ(taken(R"({"tweens": {"a": {"spawn": "s‸)"), R"({"tweens": {"a": {"spawn": "spark")");
  EXPECT_EQ(taken(R"({"tweens": {"a": {"spa‸"}}})"), R"({"tweens": {"a": {"spawn": }}})");
  EXPECT_EQ(taken(R"({"tweens": {"a": {spa‸}}})"), R"({"tweens": {"a": {"spawn": }}})");
  EXPECT_EQ(taken(R"({"tweens": {"a": {"unscaled": t‸}}})"), R"({"tweens": {"a": {"unscaled": true}}})");
  EXPECT_EQ(taken(R"({"tweens": {"a": {"wait": "1 + sel‸.x"}}})"), R"({"tweens": {"a": {"wait": "1 + self.x"}}})");
}

TEST_F(Completing, ASuggestionLeavesWhatIsAroundItWhole) {
  EXPECT_EQ(taken("tweens: {a: {‸wait: 1}}"), "tweens: {a: {from: wait: 1}}");
  EXPECT_EQ(taken(R"({"twe‸})"), R"({"tweens": })");
  EXPECT_EQ(taken(R"({"tweens": {"a": {"ease": "sna‸, "delay": 1}}})"),
            R"({"tweens": {"a": {"ease": "snappy", "delay": 1}}})");
  EXPECT_EQ(taken(R"({"tweens": {"a": {"wait": self.‸}}})"), "nothing");
  const std::string machine = "machines:\n  m:\n    states: [wind-up]\n    transitions:\n      - if: ";
  EXPECT_EQ(taken(machine + "in(‸)"), machine + "in('wind-up')");
  EXPECT_EQ(taken(machine + "in('wind-‸')"), machine + "in('wind-up')");
}

TEST_F(Completing, AVariantOrAPatchThatIsHalfTypedKnowsTheNamesOfItsOriginal) {
  workspace_.update();
  EXPECT_THAT(labels("patch:\n  machines:\n    latch:\n      variables:\n        t‸"), ElementsAre("tries"));
  EXPECT_THAT(labels("machines:\n  v:\n    extends: latch\n    variables:\n      t‸"), ElementsAre("tries"));
  EXPECT_THAT(labels("machines:\n  w: {extends: latch, initial: ‸"), ElementsAre("stuck", "free"));
}

TEST_F(Completing, NothingIsOfferedWhereNothingOfOursMayStand) {
  EXPECT_THAT(labels("tweens:\n  ‸"), IsEmpty());
  EXPECT_THAT(labels("tweens:\n  a: {wait: 1}  # ease: ‸"), IsEmpty());
  EXPECT_THAT(labels("tweens:\n  a:\n    description: |\n      play: ‸"), IsEmpty());
  EXPECT_THAT(labels(R"({"name": "game", "scripts": {}, "‸"})"), IsEmpty());
  folder_.write("a.yaml", "");
  folder_.write("map.yaml", "tables: [{file: a.yaml, columns: {id: Key, file_path: Prefab}}]");
  EXPECT_THAT(labels("- {Key: 1, Prefab: a, ‸}"), IsEmpty());
}

TEST_F(Completing, AScriptHasKeysAndNamesOfItsOwn) {
  EXPECT_THAT(labels("scr‸"), Contains("script"));
  EXPECT_THAT(labels("script:\n  - exp‸"), ElementsAre("expect", "expect_events", "expect_no_events"));
  EXPECT_THAT(labels("script:\n  - {start: ‸}"), ElementsAre("latch"));
  EXPECT_THAT(labels("script:\n  - {start: latch, with: {‸}}"), ElementsAre("tries"));
  EXPECT_THAT(labels("script:\n  - {send: ‸}"), ElementsAre("shove"));
  EXPECT_THAT(labels("targets:\n  hero: {opa‸}"), ElementsAre("opacity"));
  folder_.write("gate.yaml", "machines: {gate: {states: {idle: {}, bolt: {use: latch}}}}");
  const std::string started = "script:\n  - start: gate\n  - expect_events: [{state_entered: ";
  EXPECT_THAT(labels(started + "‸}]"), ElementsAre("idle", "bolt", "bolt/stuck", "bolt/free"));
  EXPECT_THAT(labels(started + "bolt/‸}]"), ElementsAre("bolt/stuck", "bolt/free"));
}

TEST_F(Completing, ALongListIsCutAndSaysSo) {
  std::string rows = "id,file_path\n";
  for (int row = 0; row < 300; ++row) rows += "fx_" + std::to_string(row) + ",a\n";
  folder_.write("rows.csv", rows);
  std::string text = "tweens: {a: {spawn: f‸}}";
  const inspect::Suggestions found = ask(text);
  EXPECT_EQ(found.list.size(), 100U);
  EXPECT_TRUE(found.has_more);
  EXPECT_THAT(labels("tweens: {a: {spawn: F299‸}}"), ElementsAre("fx_299"));
}

TEST_F(Completing, WhatIsWrittenIsExplainedEvenBesideErrors) {
  EXPECT_EQ(explained("tweens: {a: {play: p‸op, oops: 1}}"), "tween, 0.4 s|Grows.\nParameters: size");
  EXPECT_EQ(explained("tweens: {a: {play: spin‸}}"), "tween, endless|");
  EXPECT_EQ(explained("tweens: {a: {play: ‸dash}}"), "tween, 1.5 s with its defaults|Parameters: far");
  EXPECT_EQ(explained("tweens: {tw‸ice: {play: pop, repeat: 2}}"), "tween, 0.8 s|");
  EXPECT_EQ(explained("tweens: {bro‸ken: {play: nothing}}"), "tween|");
  EXPECT_EQ(explained("tweens: {a: {spawn: ‸7}}"), "effect, fx/spark, 0.5 s|Name: spark");
  EXPECT_EQ(explained("tweens: {a: {wa‸it: 1}}"), "|Does nothing for this long.");
  EXPECT_EQ(explained("tweens: {a: {wait: 2 * $t‸, params: {t: 250ms}}}"), "parameter, 0.25 by default|");
  EXPECT_EQ(explained(in_door("{from: shut, if: h‸p > 1}")), "variable, 3 at the start|");
  EXPECT_EQ(explained(in_door("{from: shut, if: cla‸mp(1, 2, 3) > 1}")), "clamp(x, lowest, highest)|");
  EXPECT_EQ(explained("tweens: {a: {play: unkn‸own}}"), "nothing");
}

TEST_F(Completing, AnyTextAndCursorGivesARangeRoundTheCursor) {
  workspace_.update();
  const inspect::Completer completer = workspace_.completer();
  const std::string json = R"({"tweens": {"a": {"sequence": [{"to": {"scale": "$s"}}, /* b */ {"play": "pop"}]}}})";
  std::mt19937 random(1);
  std::size_t offered = 0;
  for (int round = 0; round < 1500; ++round) {
    const bool is_json = round % 3 == 0;
    std::string text = is_json ? json : other_file + in_door("from: shut\n        if: in(open)").substr(10);
    for (int edits = round % 8; edits > 0; --edits)
      text = test::mutated(text, " \n\r:-,{}[]()\"'#&|/*\\$.\x01", random);
    const std::size_t cursor = random() % (text.size() + 1);
    const Buffer file{is_json ? "a.json" : "a.yaml", text};
    for (const inspect::Suggestions& found : {completer.suggest(file, cursor, 5), completer.explain(file, cursor)}) {
      ASSERT_TRUE(found.begin <= cursor && cursor <= found.end && found.end <= text.size()) << cursor << '\n' << text;
      offered += found.list.size();
    }
  }
  EXPECT_GT(offered, 1000U);
  for (const char* opening : {"[", "{a: ", "- ", "[a: "}) {
    std::string deep;
    for (int level = 0; level < 100'000; ++level) deep += opening;
    EXPECT_THAT(completer.suggest({"a.yaml", deep}, deep.size(), 5).list, IsEmpty());
  }
}

}  // namespace
}  // namespace kinecue
