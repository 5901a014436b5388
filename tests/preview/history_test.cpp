// A machine's session: its history, and the test that it exports.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <map>
#include <random>
#include <string>

#include "preview/calls.hpp"

namespace kinecue::test {
namespace {

using ::testing::HasSubstr;

constexpr const char* restless_project = R"yaml(
host: {guards: [seen], actions: [shout]}
effects:
  - {id: spark, file_path: fx/spark, duration: 0.3, max_count: 2, overflow: reject}
tweens:
  rush: {sequence: [{by: {position.x: "random(0.5, 2)"}, duration: 0.4}, {emit: past}]}
machines:
  clock:
    events: {kick: [force], poke: []}
    states: [a, b, c]
    transitions:
      - {from: a, after: 1, to: b}
      - {from: b, after: 1, to: c}
      - {from: a, event: kick, if: event.force > 0}
      - {from: a, event: poke, if: event.force > 0}
  jab:
    variables: {wind: 0.1}
    states: {up: {}, over: {type: final}}
    transitions: [{from: up, after: wind, to: over}]
  敵:
    roles: {target: one, pack: list}
    stage: {roles: {target: {at: [3, 0], relative: true, values: {color: "#f00"}}, pack: {count: 2}}}
    variables: {hp: 40, "true_": false, turns: 0}
    states: {"007": {}, run: {play: rush}, jab: {use: jab}, dead: {type: final}}
    transitions:
      - {from: any, event: hit, cooldown: 0.25, do: [{set: {hp: hp - event.damage}}, {spawn: spark}, {call: shout}]}
      - {from: any, event: split, do: {set: {turns: 1 / (turns - turns)}}}
      - {from: any, event: spin, do: [{emit: round}, {raise: spin}]}
      - {from: any, if: hp <= 0, to: dead}
      - {from: "007", if: seen or true_, to: run}
      - {from: "007", after: "random(0.2, 1)", to: jab}
      - {from: run, if: self.position.x > target.position.x + 1, to: jab, do: {set: {turns: turns + time_in(run)}}}
      - {from: run, event: past, to: jab, do: {send: hit, with: {damage: 1}, delay: 0.2}}
      - {from: jab, event: done.state.jab, to: "007"}
)yaml";

Json random_command(std::mt19937& random) {
  const auto below = [&](unsigned limit) { return random() % limit; };
  const std::array<Json, 11> commands = {
      Json{{"dt", below(1000) / 1000.0}},
      Json{{"dt", below(50) / 1000.0}},
      Json{{"send", "hit"}, {"with", {{"damage", below(90) / 10.0}}}},
      Json{{"send", "split"}},
      Json{{"send", "no such: event"}},
      Json{{"set", {{"hp", below(40)}}}},
      Json{{"set", {{"true_", below(2) == 0}}}},
      Json{{"guard", {{"seen", below(2) == 0}}}},
      Json{{"move", {{below(2) == 0 ? "main target" : "target", {below(80) / 10.0, 0, 0}}}}},
      Json{{"travel", "back"}},
      Json{{"travel", "forward"}},
  };
  return commands.at(below(commands.size()));
}

class MachineHistory : public PreviewCalls {
 protected:
  MachineHistory() : PreviewCalls(restless_project) {}

  void open(unsigned seed) { session = call("open", {{"machine", "敵"}, {"seed", seed}})["session"]; }

  Json step(Json fields) const {
    fields.update({{"session", session}, {"limit", 20}});
    return call("step", fields);
  }

  Json session;
};

TEST_F(MachineHistory, AnExportedTestPassesAndEndsAsTheSessionDid) {
  for (unsigned seed = 0; seed < 6; ++seed) {
    open(seed);
    std::mt19937 random(seed);
    Json frame;
    for (int command = 0; command < 50; ++command) frame = step(random_command(random));
    Json last = {{"machine.states", frame["machine"]["leaves"]}, {"target.position", frame["targets"][0]["position"]}};
    for (const Json& variable : frame["machine"]["variables"]) {
      last["machine.variables." + variable["name"].get<std::string>()] = variable["value"];
    }
    const std::string script = call("script", {{"session", session}})["text"];
    scratch.write("recorded.yaml", script + "  - {tolerance: 0.000001, expect: " + last.dump() + "}\n");
    const Outcome outcome = scratch.run("test data recorded.yaml --seed 99");
    EXPECT_THAT(outcome.out, HasSubstr("1 passed, 0 failed")) << outcome.err << script;
  }
}

TEST_F(MachineHistory, ARunawaysErrorIsLoggedAfterTheDeedAndExpectedByTheTest) {
  open(0);
  const Json types = column(step({{"send", "spin"}})["log"]["lines"], "type");
  EXPECT_THAT(types, ::testing::IsSupersetOf({"send", "error", "notice"}));
  scratch.write("recorded.yaml", call("script", {{"session", session}})["text"].get<std::string>());
  EXPECT_THAT(scratch.run("test data recorded.yaml").out, HasSubstr("1 passed, 0 failed"));
}

TEST_F(MachineHistory, PlayingOnFromThePastMarksOnlyTheRowsThatFireAgain) {
  session = call("open", {{"machine", "clock"}})["session"];
  step({{"dt", 1}});
  step({{"dt", 1}});
  EXPECT_EQ(step({{"travel", "back"}})["machine"]["fired"], Json{0});
  EXPECT_EQ(step({{"dt", 1}})["machine"]["fired"], Json{1});
}

TEST_F(MachineHistory, ANumberCountsOnlyWhereTheEventCanBringIt) {
  session = call("open", {{"machine", "clock"}})["session"];
  const Json rows =
      step({{"numbers", {{"force", 1}}}, {"send", "kick"}, {"with", {{"force", 1}, {"forc", 1}}}})["machine"]["rows"];
  EXPECT_EQ(rows["2"]["holds"], true);
  EXPECT_EQ(rows["3"]["holds"], false);
  EXPECT_THAT(call("script", {{"session", session}})["text"].get<std::string>(), HasSubstr("with: {force: 1}}"));
}

TEST_F(MachineHistory, EachMomentComesBackAsItWas) {
  open(1);
  std::map<int, Json> moments;
  for (int deed = 0; deed < 25; ++deed) {
    step({{"dt", (deed % 7) * 0.06}});
    Json frame = step({{"send", "hit"}, {"with", {{"damage", 1}}}, {"guard", {{"seen", deed % 3 == 0}}}});
    const int at = frame["history"]["at"];
    frame.erase("history");
    frame.erase("log");
    moments[at] = frame;
  }
  for (const auto& [at, expected] : moments) {
    const Json frame = step({{"go_to", at}});
    for (const auto& [key, value] : expected.items()) EXPECT_EQ(frame[key], value) << key << " at " << at;
  }
}

}  // namespace
}  // namespace kinecue::test
