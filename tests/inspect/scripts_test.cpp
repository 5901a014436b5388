// What an editor needs of scripts: finding them, reading unsaved text, and the names in them.
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "kinecue/tooling.hpp"
#include "loader/decode/script_fields.hpp"
#include "support/scratch.hpp"
#include "support/world.hpp"

namespace kinecue {
namespace {

constexpr std::string_view named_things = R"(
properties: {glow: vec2}
host: {guards: [sees], actions: [shoot]}
tweens: {pop: {params: {size: 2}, roles: {foe: optional}, sequence: [{to: {scale: $size}}, {emit: top}]}}
effects: [{id: 7, name: spark, file_path: a, tween: pop}]
machines:
  blow: {variables: {reach: 1}, states: [wind]}
  mob:
    roles: {pal: optional}
    variables: {hp: 1}
    states: {idle: {enter: {call: shoot, with: {power: 1}}}, heavy: {use: blow}}
)";

/// The mentions of a script's last line, each as `name` or `owner:name`. It checks that each covers its name.
std::string last_mentions(const std::string& line, const std::vector<inspect::Kind>& kinds) {
  const std::string text = "targets: {a.b: {}}\nscript:\n- {start: mob, as: m}\n- " + line;
  const tooling::Script script = tooling::read_script(Buffer{"s.yaml", text}, *test::make_library(named_things));
  std::string listed;
  std::vector<inspect::Kind> found;
  for (const tooling::Script::Mention& mention : script.mentions) {
    if (mention.location.line != 4) continue;
    EXPECT_EQ(mention.location.file, "s.yaml");
    EXPECT_EQ(line.substr(mention.location.column - 3, mention.location.length), mention.name);
    listed += (listed.empty() ? "" : " ") + (mention.owner.empty() ? "" : mention.owner + ':') + mention.name;
    found.push_back(mention.kind);
  }
  EXPECT_EQ(found, kinds) << line;
  return listed;
}

TEST(ScriptMentions, EachNameOfALineHasItsKindOwnerAndPlace) {
  using enum inspect::Kind;
  EXPECT_EQ(last_mentions("{play: 'pop', with: {size: 1}, roles: {foe: a.b}, tags: ui}", {tween, parameter, role, tag}),
            "pop pop:size pop:foe ui");
  EXPECT_EQ(last_mentions("{with: {hp: 1}, start: mob, roles: {pal: a.b}}", {variable, machine, role}),
            "mob:hp mob mob:pal");
  EXPECT_EQ(last_mentions("{spawn: spark, with: {size: 1}}", {effect, parameter}), "spark pop:size");
  EXPECT_EQ(last_mentions("{send: hit.hard, to: m, with: {n: 1}}", {event, event_number}), "hit.hard n");
  EXPECT_EQ(last_mentions("{send: done.tween.pop, to: m}", {tween}), "pop");
  EXPECT_EQ(last_mentions("{set: m, values: {heavy/reach: 2}}", {state, variable}), "mob:heavy blow:reach");
  EXPECT_EQ(last_mentions("{change_state: m, to: idle}", {state}), "mob:idle");
  EXPECT_EQ(last_mentions("{write: a.b, values: {glow.x: 1, scale: 2}}", {property}), "glow");
  EXPECT_EQ(last_mentions("{seek: {tween: pop}, to: top}", {tween, event}), "pop top");
  EXPECT_EQ(last_mentions("{guard: sees, to: true}", {host_guard}), "sees");
}

TEST(ScriptMentions, NamesInsideExpectationsAreFoundAndSoAreUnknownOnes) {
  using enum inspect::Kind;
  EXPECT_EQ(
      last_mentions(R"(expect: {"a.b.glow.y": 0, m.variables.hp: 1, pools.7.live: 0})", {property, variable, effect}),
      "glow mob:hp 7");
  EXPECT_EQ(last_mentions("expect: {m.states: [heavy/wind], m.states.idel: true}", {state, state, state}),
            "mob:heavy blow:wind mob:idel");
  EXPECT_EQ(last_mentions("expect_events: [{state_exited: idle}, {called: shoot, with: {power: 1}}, {emitted: top}]",
                          {state, host_action, event_number, event}),
            "mob:idle shoot power top");
}

TEST(ScriptFiles, UnsavedTextIsReadInPlaceOfTheFileAndReloadsFromItsFolder) {
  const test::Scratch folder;
  folder.write("tests/a.yaml", "not: [a script");
  folder.write("tests/next.yaml", "tweens: {later: {wait: 1}}");
  const std::string path = folder.path("tests/a.yaml");
  const tooling::Script script = tooling::read_script(Buffer{path, "script:\n- reload: next.yaml\n- play: later"},
                                                      *test::make_library(named_things));
  ASSERT_TRUE(script.data) << format(script.diagnostics);
  EXPECT_EQ(script.places.at(static_cast<std::size_t>(script.data["script"][1]["place"].number)).line, 3U);
}

TEST(ScriptFiles, ScriptsAreToldFromDataAndFromOtherToolsFiles) {
  const test::Scratch folder;
  folder.write("a.json", R"({"script": []})");
  folder.write("data.yaml", named_things);
  folder.write("package.json", R"({"scripts": {"test": "x"}})");
  folder.write("rows.yaml", "script: {file_path: fx/script}");
  folder.write("sub/typo.yaml", "scirpt: [{advance: 1}]");
  folder.write(".hidden/b.yaml", "script: []");
  EXPECT_THAT(tooling::scripts(folder.path()),
              testing::ElementsAre(folder.path("a.json"), folder.path("sub/typo.yaml")));
}

TEST(ScriptFiles, EveryKeyHasOneLineOfHelp) {
  using namespace detail::script;
  for (const detail::FieldList& list :
       {script_fields(), line_fields(false), line_fields(true), selection_fields(), range_fields(), event_fields()}) {
    for (const detail::Field& field : list.fields) {
      EXPECT_TRUE(field.help.ends_with('.') && field.help.find('\n') == std::string_view::npos) << field.name;
    }
  }
}

}  // namespace
}  // namespace kinecue
