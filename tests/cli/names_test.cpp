// kinecue names. compile_names.cmake gives its C++ to a compiler.
#include <chrono>
#include <filesystem>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "loader/read/paths.hpp"
#include "support/scratch.hpp"

namespace kinecue::test {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Not;
using testing::Pair;

Outcome write_names(std::string_view project, const std::string& arguments) {
  const Scratch folder;
  folder.write("data.yaml", project);
  Outcome outcome = folder.run("names data.yaml " + arguments);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return outcome;
}

/// Each constant of the TypeScript output, by its path, with its value less any quotes.
std::map<std::string, std::string> constants_of(std::string_view project) {
  std::map<std::string, std::string> constants;
  std::vector<std::string> paths = {""};
  std::istringstream lines(write_names(project, "--lang ts").out);
  for (std::string line; std::getline(lines >> std::ws, line);) {
    if (line.starts_with("export const ")) line.erase(0, 13);
    const std::string path = paths.back() + line.substr(0, line.find_first_of(": "));
    if (line.ends_with('{')) {
      paths.push_back(path + '.');
    } else if (line.starts_with('}')) {
      paths.pop_back();
    } else if (line.ends_with(',')) {
      std::string value = line.substr(line.find(' ') + 1);
      std::erase_if(value, [](char letter) { return letter == '"' || letter == ','; });
      EXPECT_TRUE(constants.emplace(path, value).second) << path << " is there twice";
    }
  }
  return constants;
}

/// The values of the constants whose paths start so.
std::vector<std::string> values_in(const std::map<std::string, std::string>& constants, std::string_view start) {
  std::vector<std::string> values;
  for (const auto& [path, value] : constants) {
    if (path.starts_with(start)) values.push_back(value);
  }
  return values;
}

std::string tweens_named(const std::vector<std::string>& names) {
  std::string project = "tweens:\n";
  for (const std::string& name : names) project += "  \"" + name + "\": {wait: 1}\n";
  return project;
}

constexpr std::string_view small_project = R"(
tweens: {pop_in: {description: Grows., params: {peak_size: 1}, wait: 1}}
res_types: {sprite: 2}
effect_columns: {volume: float}
)";

TEST(NamesCommand, WritesCppAsNamesInNamespaces) {
  const std::string out = write_names(small_project, "--lang cpp").out;
  EXPECT_THAT(out, HasSubstr(R"(
namespace names {
  namespace columns {
    inline constexpr ::std::string_view volume = "volume";
  }
)"));
  EXPECT_THAT(out, EndsWith(R"(
  namespace res_types {
    inline constexpr ::std::int32_t sprite = 2;
  }

  namespace tweens {
    /** Grows. */
    inline constexpr ::kinecue::Name pop_in = "pop_in";
  }
}
)"));
  EXPECT_THAT(write_names(small_project, "--lang cpp --namespace game::ids").out, HasSubstr("\nnamespace game::ids {"));
}

TEST(NamesCommand, WritesCSharpAsStringsInStaticClasses) {
  EXPECT_THAT(write_names(small_project, "--lang cs").out, EndsWith(R"(
    public static class ResTypes
    {
        public const int Sprite = 2;
    }

    public static class Tweens
    {
        /// <summary>Grows.</summary>
        public const string PopIn = "pop_in";
    }
}
)"));
  EXPECT_THAT(write_names(small_project, "--lang cs --namespace Game.Data").out,
              HasSubstr("\nnamespace Game.Data\n{\n    public static class Names\n"));
}

TEST(NamesCommand, WritesTypeScriptAsConstantObjects) {
  EXPECT_THAT(write_names(small_project, "--lang ts").out, HasSubstr(R"(
export const params = {
  popIn: {
    peakSize: "peak_size",
  },
} as const;
)"));
  const std::string wrapped = write_names(small_project, "--lang ts --namespace ids").out;
  EXPECT_THAT(wrapped, HasSubstr("\nexport const ids = {\n  columns: {\n"));
  EXPECT_THAT(wrapped, EndsWith("\n  },\n} as const;\n"));
}

TEST(NamesCommand, ListsATweensLabelsWithThoseThatItPlaysOrMayLeaveOut) {
  const auto constants = constants_of(R"(
tweens:
  strike:
    params: {hard: false}
    roles: {foes: list}
    tags: [combat]
    exclusive: arms
    sequence:
      - {emit: crit, if: $hard, with: {damage: 2}}
      - {each: foes, do: {parallel: [{emit: hit}]}}
      - {play: recoil}
  recoil: {sequence: [{play: rest}]}
  rest: {emit: rested, with: {breath: 1}}
)");
  EXPECT_THAT(values_in(constants, "tweens."), ElementsAre("recoil", "rest", "strike"));
  EXPECT_THAT(values_in(constants, "tweenLabels.strike."), ElementsAre("crit", "hit", "rested"));
  EXPECT_THAT(values_in(constants, "tweenLabels.rest."), ElementsAre("rested"));
  EXPECT_THAT(values_in(constants, "tweenNumbers.strike."), ElementsAre("breath", "damage"));
  EXPECT_THAT(constants, IsSupersetOf({Pair("params.strike.hard", "hard"), Pair("tweenRoles.strike.foes", "foes"),
                                       Pair("tags.combat", "combat"), Pair("exclusiveSets.arms", "arms")}));
}

TEST(NamesCommand, ListsAMachinesNamesWithThoseOfItsCopies) {
  const auto constants = constants_of(R"(
host: {actions: [shout]}
machines:
  melee:
    variables: {windup: 1, stamina: 0}
    roles: {ally: optional}
    events: {parry: [skill]}
    states: {wind: {exit: {emit: swung, with: {reach: 1}}}}
    transitions: [{from: wind, event: parry, do: {call: shout, with: {volume: 1}}}]
  knight:
    variables: {stamina: 10}
    roles: [foe]
    events: {hit.fire: [heat], unheard: []}
    states:
      heavy: {use: melee, enter: {if: stamina > 1, then: {raise: ready}, else: {send: tired, with: {need: 1}}}}
    transitions: [{from: heavy, event: hit.fire, do: {send: taunt, to: foe, with: {scorn: 1}}}]
  door:
    states: [shut]
    transitions: [{from: shut, event: [kick.*, "*"], if: event.force > 1, do: {emit: creak}}]
)");
  EXPECT_THAT(values_in(constants, "machines."), ElementsAre("door", "knight", "melee"));
  EXPECT_THAT(values_in(constants, "states.knight."), ElementsAre("heavy", "heavy/wind"));
  EXPECT_THAT(values_in(constants, "variables.knight."), ElementsAre("heavy/windup", "stamina"));
  EXPECT_THAT(values_in(constants, "machineRoles.knight."), ElementsAre("ally", "foe"));
  EXPECT_THAT(values_in(constants, "events.knight."), ElementsAre("hit.fire", "parry", "ready", "tired", "unheard"));
  EXPECT_THAT(values_in(constants, "machineLabels.knight."), ElementsAre("swung"));
  EXPECT_THAT(values_in(constants, "machineNumbers.knight."), ElementsAre("heat", "need", "reach", "skill", "volume"));
  EXPECT_THAT(values_in(constants, "events.door."), ElementsAre("kick"));
  EXPECT_THAT(values_in(constants, "machineNumbers.door."), ElementsAre("force"));
}

TEST(NamesCommand, ListsEffectsPropertiesAndTheHostsNames) {
  const auto constants = constants_of(R"(
properties: {aim: vec2, tint: color}
eases: {snappy: {power_in: 3}}
host: {eases: [wobble], actions: [shoot], guards: [sees]}
effect_groups: {sparks: {max_count: 2}}
effect_columns: {unused: int}
effects:
  - {id: 4100, name: splash, file_path: f, duration: 1, group: sparks, sound: water, loudness: 2}
  - {id: aura, file_path: f, is_big: true, wind: [1, 0, 0]}
)");
  EXPECT_THAT(values_in(constants, "effects."), ElementsAre("4100", "aura", "splash"));
  EXPECT_THAT(values_in(constants, "columns."), ElementsAre("is_big", "loudness", "sound", "unused", "wind"));
  EXPECT_THAT(values_in(constants, "properties."),
              ElementsAre("aim", "angle", "color", "opacity", "orientation", "position", "rotation", "scale", "tint"));
  EXPECT_THAT(values_in(constants, "components.aim"), ElementsAre("aim.x", "aim.y"));
  EXPECT_THAT(values_in(constants, "components.tint"), ElementsAre("tint.a", "tint.b", "tint.g", "tint.r"));
  EXPECT_THAT(values_in(constants, "components.o"), ElementsAre());
  EXPECT_THAT(constants, IsSupersetOf({Pair("eases.snappy", "snappy"), Pair("hostEases.wobble", "wobble"),
                                       Pair("hostActions.shoot", "shoot"), Pair("hostGuards.sees", "sees"),
                                       Pair("effectGroups.sparks", "sparks")}));
}

TEST(NamesCommand, SpellsIdentifiersAsTheManualSays) {
  struct Spelling {
    std::string name, cpp, cs, ts;
  };
  for (const auto& [name, cpp, cs, ts] : std::vector<Spelling>{
           {"ui/fade-in", "ui_fade_in", "UiFadeIn", "uiFadeIn"},
           {"UIFadeIn", "ui_fade_in", "UiFadeIn", "uiFadeIn"},
           {"EOF", "eof", "Eof", "eof"},
           {"__proto__", "proto", "Proto", "proto"},
           {"4100", "_4100", "_4100", "_4100"},
           {"-7", "minus_7", "Minus7", "minus7"},
           {"hit_1_2", "hit_1_2", "Hit1_2", "hit1_2"},
           {"class", "class_", "Class", "class"},
           {"errno", "errno_", "Errno", "errno"},
           {"to_string", "to_string", "ToString_", "toString"},
           {"tweens", "tweens", "Tweens_", "tweens"},
           {"удар_меча", "удар_меча", "удар_меча", "удар_меча"},
           {"ไฟ", "u0e44_u0e1f", "U0e44U0e1f", "u0e44U0e1f"},
       }) {
    const std::string project = tweens_named({name});
    EXPECT_THAT(write_names(project, "--lang cpp").out, HasSubstr("Name " + cpp + " = "));
    EXPECT_THAT(write_names(project, "--lang cs").out, HasSubstr("string " + cs + " = "));
    EXPECT_THAT(write_names(project, "--lang ts").out, HasSubstr("  " + ts + ": \""));
  }
}

TEST(NamesCommand, ANewNameTakesAContestedIdentifierFromAllAndChangesNoOther) {
  EXPECT_THAT(constants_of(tweens_named({"pop_in"})), testing::Contains(Pair("tweens.popIn", "pop_in")));
  const auto two = constants_of(tweens_named({"pop_in", "pop-in"}));
  EXPECT_FALSE(two.contains("tweens.popIn"));
  EXPECT_THAT(two, IsSupersetOf({Pair("tweens.popIn_x7d810fbee8ee7116", "pop_in"),
                                 Pair("tweens.popIn_x368a8dc104cc84ac", "pop-in")}));
  EXPECT_THAT(constants_of(tweens_named({"PopIn", "pop_in", "pop-in"})), IsSupersetOf(two));

  const Outcome mimic = write_names(tweens_named({"pop_in", "pop-in", "pop_in_x7d810fbee8ee7116"}), "--lang cpp");
  EXPECT_THAT(mimic.out, HasSubstr(" pop_in_x7d810fbee8ee7116 = \"pop_in\";"));
  EXPECT_THAT(mimic.out, HasSubstr(" pop_in_x7d810fbee8ee7116_x"));
  EXPECT_THAT(mimic.err, HasSubstr("note: 'pop_in' is tweens::pop_in_x7d810fbee8ee7116, since another name"));
}

TEST(NamesCommand, ATweenHasOneIdentifierInEveryGroup) {
  EXPECT_THAT(constants_of("tweens: {pop_in: {params: {size: 1}, wait: 1}, pop-in: {wait: 1}}"),
              testing::Contains(Pair("params.popIn_x7d810fbee8ee7116.size", "size")));
}

TEST(NamesCommand, ADescriptionStaysText) {
  const char* project = R"(tweens: {a: {wait: 1, description: "*/* <b>&\n@c\u2028d\u0085e\u202ef \\"}})";
  for (const std::string language : {"cpp", "ts"}) {
    EXPECT_THAT(write_names(project, "--lang " + language).out, HasSubstr(R"(/** *\/\* \<b\>\& \@c d e f \\ */)"));
  }
  EXPECT_THAT(write_names(project, "--lang cs").out,
              HasSubstr("/// <summary>*/* &lt;b&gt;&amp; @c d e f \\</summary>\n"));
}

TEST(NamesCommand, ValuesAreWrittenInAscii) {
  const std::string project = tweens_named({"é1\\U00020BB7"});
  EXPECT_THAT(write_names(project, "--lang cpp").out, HasSubstr(R"("\303\2511\360\240\256\267")"));
  EXPECT_THAT(write_names(project, "--lang cs").out, HasSubstr("\"\\u00e91\\ud842\\udfb7\""));
}

TEST(NamesCommand, APackGivesTheSameAsItsSources) {
  const Scratch folder;
  for (const std::string source :
       {"\"" KINECUE_SOURCE_DIR "/data\"", "\"" KINECUE_SOURCE_DIR "/tests/cli/fixtures/hostile_names.yaml\""}) {
    ASSERT_EQ(folder.run("pack " + source + " -o game.kcpack").status, 0);
    const Outcome written = folder.run("names --lang cs " + source);
    EXPECT_THAT(written.out, HasSubstr("class States"));
    EXPECT_EQ(folder.run("names --lang cs game.kcpack").out, written.out);
  }
}

TEST(NamesCommand, TouchesItsOutputOnlyWhenThatChanges) {
  namespace fs = std::filesystem;
  const Scratch folder;
  const std::string call = "names data.yaml --lang ts -o out/names.ts";
  folder.write("data.yaml", tweens_named({"pop"}));
  ASSERT_EQ(folder.run(call).status, 0);
  const fs::path output = detail::to_path(folder.path("out/names.ts"));
  fs::last_write_time(output, fs::last_write_time(output) - std::chrono::hours(1));
  const fs::file_time_type written = fs::last_write_time(output);
  EXPECT_EQ(folder.run(call).status, 0);

  folder.write("data.yaml", "tweens: {pip: {play: absent}}");
  const Outcome failed = folder.run(call);
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.err, HasSubstr("error[unknown-name]"));
  EXPECT_TRUE(fs::last_write_time(output) == written);

  folder.write("data.yaml", tweens_named({"pip"}));
  EXPECT_EQ(folder.run(call).out, "");
  EXPECT_THAT(folder.read("out/names.ts"), testing::AllOf(HasSubstr("pip"), Not(HasSubstr("pop"))));
}

TEST(NamesCommand, RefusesAWrongCall) {
  const Scratch folder;
  folder.write("data.yaml", small_project);
  for (const std::string arguments :
       {"", "--lang java", "absent.yaml --lang ts", "--lang ts -o ./data.yaml", "--lang ts -o data.yaml/names.ts",
        "--lang cpp --namespace a.b", "--lang cpp --namespace a::", "--lang cpp --namespace game::new",
        "--lang cs --namespace 2d", "--lang cs --namespace Game.params", "--lang ts --namespace a.b",
        "--lang ts --namespace let"}) {
    const Outcome outcome = folder.run("names data.yaml " + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr("error")) << arguments;
    EXPECT_EQ(outcome.out, "") << arguments;
  }
  EXPECT_EQ(folder.read("data.yaml"), small_project);
}

}  // namespace
}  // namespace kinecue::test
