#include <sstream>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "support/scratch.hpp"

namespace kinecue::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view data = R"(
properties: {gold: int}
host: {eases: [wobble], actions: [shoot], guards: [sees]}
tweens:
  hop: {sequence: [{by: {position.x: 2}, duration: 0.4}, {emit: landed}, {spawn: dust}]}
  slide: {params: {goal: 8}, sequence: [{to: {position.x: $goal}, duration: 1, ease: wobble}, {emit: there}, {wait: 1}]}
  grab: {roles: [prey], to: {opacity: 0}, target: prey, duration: 1}
  rattle: {shake: {position: 1}, duration: 1, repeat: forever}
effects:
  - {id: dust, file_path: fx/dust, repeat_count: 2, duration: 0.3}
  - {id: 7, file_path: fx/glow, res_type: 5}
machines:
  mob:
    variables: {hp: 3, angry: false}
    states: [idle, alert]
    transitions:
      - {from: idle, if: sees, to: alert}
      - {from: idle, event: hit, do: [{set: {hp: hp - event.damage}}, {call: shoot, with: {left: hp}}]}
)";

class RunCommand : public testing::Test {
 protected:
  RunCommand() { folder.write("data.yaml", data); }

  Outcome follow(std::string_view script, const std::string& options = "") {
    folder.write("scripts/script.yaml", script);
    return folder.run("run data.yaml --script scripts/script.yaml " + options);
  }

  static std::vector<json> lines_of(const Outcome& outcome) {
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    std::vector<json> lines;
    std::istringstream text(outcome.out);
    for (std::string line; std::getline(text, line);) lines.push_back(json::parse(line));
    return lines;
  }

  std::vector<json> trace(std::string_view script, std::string_view type) {
    std::vector<json> lines = lines_of(follow(script, "--format json"));
    std::erase_if(lines, [&](const json& line) { return line["type"] != type; });
    return lines;
  }

  Scratch folder;
};

TEST_F(RunCommand, PrintsTextForPeople) {
  const Outcome outcome = follow(R"(
    targets: {hero: {position: [1, 0, 0]}}
    script: [{play: hop, target: hero, as: jump}, {advance: 0.2}, {print: halfway}, {advance: 1}])");
  EXPECT_EQ(outcome.out,
            "   0.200  print             halfway\n"
            "            hero            position [2, 0, 0]\n"
            "            jump            elapsed 0.2  duration 0.4\n"
            "   0.400  emitted           landed on hero\n"
            "   0.400  effect_spawned    dust\n"
            "   0.400  tween_completed   hop on hero\n"
            "   0.700  effect_ended      dust (expired)\n");
}

TEST_F(RunCommand, AnAdvanceMayBeLongerThanAFrameOrADay) {
  const Outcome outcome = follow(R"(
    targets: {hero: }
    script: [{play: hop, target: hero}, {advance: 7200}, {advance: 604800.5}, {print: later}])",
                                 "--fps 0");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, testing::HasSubstr("612000.500  print"));
  EXPECT_THAT(outcome.out, testing::Not(testing::HasSubstr("error")));
}

TEST_F(RunCommand, PrintsEveryPropertyHandleAndPoolAsJson) {
  const std::vector<json> prints = trace(R"(
    targets: {hero: {opacity: 0.1, gold: 2000000001, color: "#f00"}, gone: }
    script:
      - {play: rattle, target: gone, as: dead}
      - destroy: gone
      - {play: rattle, target: hero, as: p}
      - pause: p
      - {start: mob, target: hero, as: m, with: {angry: true}}
      - {spawn: 7, parent: hero, position: [0, 1, 0], orientation: [0, 0, 180], scale: 2, as: e}
      - advance: 0.5
      - print: now)",
                                         "print");
  EXPECT_THAT(prints, ElementsAre(json::parse(R"({"t": 0.5, "type": "print", "name": "now",
    "targets": {"hero": {"position": [0, 0, 0], "rotation": [0, 0, 0], "orientation": [0, 0, 0, 1], "scale": [1, 1, 1],
                         "color": [1, 0, 0, 1], "opacity": 0.1, "gold": 2000000001}},
    "handles": {"dead": {"alive": false}, "p": {"alive": true, "elapsed": 0, "duration": null, "paused": true},
                "m": {"alive": true, "states": ["idle"], "variables": {"hp": 3, "angry": true}},
                "e": {"alive": true, "position": [0, 1, 0], "orientation": [0, 0, 1, 0], "scale": [2, 2, 2],
                      "color": [1, 1, 1, 1], "opacity": 1}},
    "pools": {"dust": {"live": 0, "free": 2, "created": 2, "peak": 0, "stolen": 0, "rejected": 0},
              "7": {"live": 1, "free": 0, "created": 1, "peak": 1, "stolen": 0, "rejected": 0}}})")));
}

TEST_F(RunCommand, ControlsPlaybacksByHandleAndBySelection) {
  const std::vector<json> prints = trace(R"(
    targets: {a: , b: , c: }
    script:
      - {play: slide, target: a, as: p, with: {goal: 4}, speed: 2, tags: ui}
      - {play: slide, target: b, as: q, delay: 0.25, keep: true}
      - {play: grab, target: c, roles: {prey: a}, as: r}
      - {pause: {tag: ui}, for: 0.25}
      - {time_scale: c, to: 0.5}
      - advance: 0.5
      - print: one
      - {seek: p, to: there}
      - {complete: {target: b}, silent: true}
      - restart: r
      - {speed: {tween: grab}, to: 4}
      - advance: 0.25
      - print: two
      - stop: all
      - print: three)",
                                         "print");
  ASSERT_EQ(prints.size(), 3U);
  EXPECT_EQ(prints[0]["targets"]["a"]["position"][0], 2);
  EXPECT_EQ(prints[0]["targets"]["b"]["position"][0], 2);
  EXPECT_EQ(prints[0]["targets"]["a"]["opacity"], 0.75);
  EXPECT_EQ(prints[1]["handles"]["p"]["elapsed"], 1.5);
  EXPECT_EQ(prints[1]["handles"]["q"]["elapsed"], 2.25);
  EXPECT_EQ(prints[1]["handles"]["r"]["elapsed"], 0.5);
  EXPECT_EQ(prints[2]["handles"]["q"]["alive"], false);
}

TEST_F(RunCommand, DrivesMachinesAndPrintsUndeliveredEventsAtTheEnd) {
  const std::vector<json> lines = lines_of(follow(R"(
    script:
      - {start: mob, as: m}
      - {set: m, values: {hp: 10}}
      - {send: hit, to: m, with: {damage: 2.5}}
      - {change_state: m, to: alert}
      - stop: m)",
                                                  "--format json"));
  ASSERT_EQ(lines.size(), 5U);
  EXPECT_EQ(lines[1],
            json::parse(R"({"t":0, "type":"called", "name":"shoot", "target":"target", "with":{"left":7.5}})"));
  EXPECT_EQ(lines[4]["type"], "state_exited");
  EXPECT_EQ(lines[4]["name"], "alert");
}

TEST_F(RunCommand, AnEffectsHandleStandsForItsInstance) {
  const std::vector<json> prints = trace(R"(
    script:
      - {spawn: 7, position: [1, 0, 0], as: base}
      - {spawn: 7, parent: base, as: tip}
      - {write: base, values: {position.y: 5}}
      - {set_parent: tip, to: null}
      - kill: base
      - {spawn: 7, parent: base}
      - print: now)",
                                         "print");
  EXPECT_EQ(prints.at(0)["handles"]["tip"]["position"], json({1, 5, 0}));
  EXPECT_EQ(prints.at(0)["pools"]["7"]["rejected"], 1);
}

TEST_F(RunCommand, TheTraceDependsOnTheSeedAndNotOnFramesOrRestores) {
  const std::vector<std::string> lines = {"{play: rattle}", "{play: hop}",     "{spawn: 7}",   "{advance: 0.33}",
                                          "{print: early}", "{advance: 0.77}", "{print: late}"};
  std::string plain = "script:\n";
  std::string interrupted = plain;
  for (const std::string& line : lines) {
    plain += "- " + line + "\n";
    interrupted += "- " + line + "\n- {save: s}\n- {restore: s, fresh: true}\n";
  }
  const std::string expected = follow(plain, "--format json --fps 0").out;
  EXPECT_THAT(expected, HasSubstr(R"({"t":1,"type":"effect_ended","name":"7","reason":"expired"})"));
  EXPECT_EQ(follow(plain, "--format json --fps 7").out, expected);
  EXPECT_EQ(follow(interrupted, "--format json --fps 144").out, expected);
  EXPECT_NE(follow(plain, "--format json --seed 5").out, expected);
}

TEST_F(RunCommand, AHandleNamedAfterASaveIsNullAfterTheRestore) {
  const std::vector<json> prints =
      trace("script: [{save: s}, {spawn: 7, as: e}, {restore: s}, {spawn: dust}, {print: now}]", "print");
  EXPECT_EQ(prints.at(0)["handles"]["e"], json({{"alive", false}}));
}

TEST_F(RunCommand, ReloadsRelativeToTheScript) {
  folder.write("scripts/next.yaml", "{tweens: {wave: {emit: hello}}, effects: [{id: 1, file_path: a, res_type: 9}]}");
  const std::string_view script = "script: [{reload: next.yaml}, {play: wave}, {spawn: 1}]";
  EXPECT_EQ(trace(script, "emitted").size(), 1U);
  EXPECT_EQ(trace(script, "effect_spawned").size(), 1U);

  folder.write("scripts/next.yaml", "tweens: {wave: {emti: hello}}");
  const Outcome broken = follow(script);
  EXPECT_EQ(broken.status, 1);
  EXPECT_THAT(broken.err, AllOf(HasSubstr("next.yaml:1:17"), Not(HasSubstr("script.yaml"))));
}

TEST_F(RunCommand, ErrorEventsDoNotChangeTheStatus) {
  EXPECT_EQ(trace("script: [{spawn: 8, as: e}, {stop: e}, {time_scale: all, to: -1}]", "error").size(), 2U);
}

TEST_F(RunCommand, ReportsEveryMistakeInAScriptAndRunsNothing) {
  const Outcome outcome = follow(R"(targets: {hero: {}, foe: {}}
script:
  - print: start
  - {play: hopp, target: hero}
  - {play: hop, target: hreo, as: p}
  - {advnce: 1}
  - {advance: soon}
  - {kill: p}
  - {seek: p}
  - {restore: slot}
  - {pause: p, silent: true}
  - {start: mob}
  - {stop: {}})");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.out, "");
  for (const char* part :
       {":4:12", "did you mean 'hop'?", ":5:25", "did you mean 'hero'?", ":6:6", "did you mean 'advance'?", ":7:15",
        "'kill' takes an effect, but 'p' is a playback", "has no 'to'", "no slot named 'slot'",
        "'silent' does not go with 'pause'", ":12:5", ":13:12"}) {
    EXPECT_THAT(outcome.err, HasSubstr(part));
  }
}

TEST_F(RunCommand, ALabelStaysText) {
  const std::string_view script = R"(script: [{print: "a\e[2J\"b"}])";
  EXPECT_EQ(trace(script, "print").at(0)["name"], "a\x1b[2J\"b");
  EXPECT_THAT(follow(script).out, AllOf(HasSubstr("[2J\"b"), Not(HasSubstr("\x1b"))));
}

TEST_F(RunCommand, PlaysOneTweenToItsEndWithTargetsForItsRoles) {
  const json last = lines_of(folder.run("run data.yaml --play grab --format json")).back();
  EXPECT_EQ(last["t"], 1);
  EXPECT_EQ(last["targets"]["role.prey"]["opacity"], 0);
  EXPECT_EQ(lines_of(folder.run("run data.yaml --play rattle --format json")).back()["t"], 5);
}

TEST_F(RunCommand, StartsOneMachineForAGivenTime) {
  const json last = lines_of(folder.run("run data.yaml --start mob --for 250ms --format json")).back();
  EXPECT_EQ(last["t"], 0.25);
  EXPECT_EQ(last["handles"]["machine"]["states"], json::array({"idle"}));
}

TEST_F(RunCommand, AWrongCallHasStatusTwo) {
  for (const std::string options : {"", "--play hop --start mob", "--play hopp", "--play hop --fps -1",
                                    "--play hop --for soon", "--script none.yaml"}) {
    const Outcome outcome = folder.run("run data.yaml " + options);
    EXPECT_EQ(outcome.status, 2) << options;
    EXPECT_THAT(outcome.err, HasSubstr("error")) << options;
  }
}

TEST_F(RunCommand, TheSampleDataIsCleanAndItsDemoPlays) {
  const std::string sample = "\"" KINECUE_SOURCE_DIR "/data\"";
  EXPECT_EQ(folder.run("validate --strict " + sample).status, 0);
  const Outcome demo = folder.run("run " + sample + " --format json --script " + sample + "/demo.yaml");
  EXPECT_EQ(demo.status, 0);
  EXPECT_THAT(demo.out, AllOf(HasSubstr("effect_spawned"), HasSubstr("state_entered"), HasSubstr("tween_completed"),
                              Not(HasSubstr(R"("type":"error")"))));
}

}  // namespace
}  // namespace kinecue::test
