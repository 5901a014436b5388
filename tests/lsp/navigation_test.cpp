#include <map>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "lsp/conversation.hpp"

namespace kinecue::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Files = std::map<std::string, std::string>;

/// Each name that a test renames is written only where it means that one thing, but for `shut` and `size`.
const Files game = {
    {"data/machines.yaml", R"(machines:
  melee:
    variables: {windup: 1}
    states: [winding, shut]
    transitions: [{from: winding, after: windup, to: shut}]
  door:
    states:
      shut: {play: bounce}
      heavy: {use: melee, with: {windup: 2}}
    transitions:
      - {description: 😀, from: shut, event: done.tween.bounce, to: heavy/winding}
      - {from: heavy, event: knock, if: in('heavy/winding'), to: shut}
  gate:
    extends: door
    states: {heavy: {spawn: spark}}
)"},
    {"data/mod.json",
     "{\"patch\": {\r\n\"tweens\": {\"bounce\": {\"params\": {\"size\": 3}}},\r\n\"effects\": {\"spark\": "
     "{\"duration\": 2}}}}"},
    {"data/rows.csv", "id,name,file_path,tween\n7,spark,fx/a,bounce\n"},
    {"data/tables.yaml", "tables: [{file: gate.csv, into: machines.gate}]"},
    {"data/gate.csv", "from,event,to\nheavy,knock,heavy\n"},
    {"data/tests/door.yaml", R"(script:
  - {start: door, as: it}
  - {send: knock, to: it}
  - {play: bounce, with: {size: 1}}
  - expect: {it.states: [heavy/winding], it.variables.heavy/windup: 2, pools.spark.live: 0}
)"},
    {"data/tweens.yaml", R"(tweens:
  bounce: {to: {scale: $size}, params: {size: 2}}
  higher: {extends: bounce, duration: $size}
  other: {wait: $size, params: {size: 1}}
)"}};

class LspNavigation : public ::testing::Test {
 protected:
  LspNavigation() {
    for (const auto& [name, text] : game) editor_.save(name, text);
    editor_.open("data/machines.yaml", game.at("data/machines.yaml"));
  }

  std::vector<std::string> places(int id) const {
    std::vector<std::string> found;
    for (const Json& location : editor_.result(id)) found.push_back(editor_.describe(location).substr(5));
    return found;
  }

  int rename(const std::string& file, const std::string& needle, const std::string& name) {
    return editor_.request_at("rename", "data/" + file, needle, 0, {{"newName", name}});
  }
  std::string refusal(int id) const { return editor_.answer(id).at("error").at("message"); }

  Conversation editor_;
};

TEST_F(LspNavigation, ADefinitionIsFoundFromAnyFileAndFromInsideAnExpression) {
  const int tween = editor_.request_at("definition", "data/machines.yaml", "tween.bounce", 8);
  const int copied = editor_.request_at("definition", "data/machines.yaml", "winding')");
  const int base = editor_.request_at("definition", "data/machines.yaml", "extends: door", 13);
  const int row = editor_.request_at("definition", "data/mod.json", "spark");
  const int of_script = editor_.request_at("definition", "data/tests/door.yaml", "windup");
  const int of_key = editor_.request_at("definition", "data/machines.yaml", "variables");
  editor_.run();
  EXPECT_THAT(places(tween), ElementsAre("tweens.yaml:1:2 bounce"));
  EXPECT_THAT(places(copied), ElementsAre("machines.yaml:3:13 winding"));
  EXPECT_THAT(places(base), ElementsAre("machines.yaml:5:2 door"));
  EXPECT_THAT(places(row), ElementsAre("rows.csv:1:2 spark"));
  EXPECT_THAT(places(of_script), ElementsAre("machines.yaml:2:16 windup"));
  EXPECT_THAT(places(of_key), ElementsAre());
}

TEST_F(LspNavigation, ReferencesKeepToTheTweenOrMachineThatOwnsTheName) {
  const int state = editor_.request_at("references", "data/machines.yaml", "shut: {play", 0,
                                       {{"context", {{"includeDeclaration", false}}}});
  const int parameter = editor_.request_at("references", "data/tweens.yaml", "size");
  editor_.run();
  EXPECT_THAT(places(state), ElementsAre("machines.yaml:10:32 shut", "machines.yaml:11:65 shut"));
  EXPECT_THAT(places(parameter), ElementsAre("mod.json:1:34 size", "tests/door.yaml:3:26 size", "tweens.yaml:1:24 size",
                                             "tweens.yaml:1:40 size", "tweens.yaml:2:39 size"));
}

TEST_F(LspNavigation, ARenameChangesEveryPlaceInDataPatchesTablesAndScripts) {
  std::map<std::string, int> ids;
  for (const char* name : {"bounce", "spark", "melee", "winding", "windup", "heavy", "knock", "door"}) {
    ids[name] = rename("machines.yaml", name, "新名");
  }
  const int gate = rename("tables.yaml", "gate}", "portal");
  editor_.run();
  for (const auto& [name, id] : ids) {
    Files expected;
    for (auto [file, text] : game) {
      for (std::size_t at = 0; (at = text.find(name)) != text.npos;)
        expected[file] = text.replace(at, name.size(), "新名");
    }
    ASSERT_TRUE(editor_.answer(id).contains("result")) << name << ": " << refusal(id);
    EXPECT_EQ(editor_.edited(editor_.result(id)), expected) << name;
  }
  EXPECT_EQ(editor_.edited(editor_.result(gate)).at("data/tables.yaml"),
            "tables: [{file: gate.csv, into: machines.portal}]");
}

TEST_F(LspNavigation, ARenameThatWouldBreakOrChangeTheDataIsRefusedWithTheReason) {
  const int taken = rename("tweens.yaml", "bounce", "other");
  const int spaced = rename("tweens.yaml", "bounce", "a b");
  const int empty = rename("tweens.yaml", "bounce", "");
  const int no_text = rename("machines.yaml", "knock", "null");
  const int two = rename("machines.yaml", "knock", "a, description: b");
  const int built_in = editor_.request_at("prepareRename", "data/tweens.yaml", "scale");
  const int afterwards = editor_.request_at("prepareRename", "data/tweens.yaml", "size");
  editor_.run();
  EXPECT_THAT(refusal(taken), HasSubstr("it cannot be named 'other'"));
  for (const int id : {spaced, empty, no_text, two}) EXPECT_THAT(refusal(id), HasSubstr("it cannot be named")) << id;
  EXPECT_THAT(refusal(built_in), HasSubstr("no name of the project's own"));
  EXPECT_EQ(editor_.result(afterwards), (Json{{"range", range(1, 24, 1, 28)}, {"placeholder", "size"}}));
  EXPECT_EQ(editor_.diagnostics("data/tweens.yaml"), nullptr);
}

TEST_F(LspNavigation, ARoleOrAVariableIsRenamedWhereverItPassesByItsName) {
  const std::string passing = R"(effects: [{id: bolt, file_path: fx, tween: home}]
tweens:
  home: {wait: 1, target: foe, roles: {foe: optional}}
  glare: {wait: 1, target: foe, roles: {foe: optional}}
machines:
  swing: {variables: {stamina: 1}, roles: {foe: optional}, states: {a: {play: glare}}}
  mage: {variables: {stamina: 2}, roles: [foe], states: {a: {spawn: bolt}, b: {use: swing}}, initial: b}
)";
  const std::string apart = "  loner: {variables: {stamina: 2}, roles: [foe], states: [a]}\n";
  editor_.save("data/more.yaml", passing + apart);
  const std::map<std::string, int> ids = {{"foe", rename("more.yaml", "foe", "other")},
                                          {"stamina", rename("more.yaml", "stamina", "other")}};
  editor_.run();
  for (const auto& [name, id] : ids) {
    std::string expected = passing;
    for (std::size_t at = 0; (at = expected.find(name)) != expected.npos;) expected.replace(at, name.size(), "other");
    EXPECT_EQ(editor_.edited(editor_.result(id)), (Files{{"data/more.yaml", expected + apart}})) << name;
  }
}

TEST_F(LspNavigation, ARenameThatWouldChangeMoreThanANameIsRefused) {
  editor_.save("data/more.yaml", R"(tweens: {ring: {sequence: [{emit: knock.twice}, {emit: rung}, {spawn: bell}]}}
tables: [{file: theirs.csv, columns: {id: Key, file_path: 'fx/{Key}'}}])");
  editor_.save("data/theirs.csv", "Key\nbell\n");
  editor_.save("data/tests/two.yaml",
               "script: [{start: door}, {start: melee}, {expect_no_events: {state_exited: shut}}]");
  const int cut = rename("machines.yaml", "knock", "rap");
  const int tied = rename("more.yaml", "rung", "knock.once");
  const int still_tied = rename("more.yaml", "knock.twice", "knock.once");
  const int path = rename("more.yaml", "bell", "gong");
  const int state = rename("machines.yaml", "shut", "closed");
  editor_.run();
  EXPECT_THAT(refusal(cut), HasSubstr("which rows take 'knock.twice'"));
  EXPECT_THAT(refusal(tied), HasSubstr("which rows take 'knock.once'"));
  EXPECT_EQ(editor_.edited(editor_.result(still_tied)).size(), 1U);
  EXPECT_THAT(refusal(path), HasSubstr("also change the 'file_path' of the effect 'bell'"));
  EXPECT_THAT(refusal(state), HasSubstr("at two.yaml:1, 'shut' may be the state of several machines"));
}

TEST_F(LspNavigation, ARenameWaitsForDataThatATestReloads) {
  editor_.save("data/tests/.next.yaml", "\ntweens: {bounce: {wait: 2}}");
  editor_.save("data/tests/swap.yaml", "script: [{play: bounce}, {reload: .next.yaml}]");
  const int reloaded = rename("tweens.yaml", "bounce", "hop");
  const int other = rename("machines.yaml", "knock", "rap");
  editor_.run();
  EXPECT_THAT(refusal(reloaded), HasSubstr("also at .next.yaml:2, which swap.yaml reloads"));
  EXPECT_TRUE(editor_.answer(other).contains("result"));
}

TEST(LspRename, AnIdThatWasANumberGetsQuotesInJsonAndEditsHaveVersionsIfTheEditorTakesThem) {
  Conversation editor(nullptr, false);
  editor.request("initialize", {{"rootUri", editor.uri("")},
                                {"capabilities", {{"workspace", {{"workspaceEdit", {{"documentChanges", true}}}}}}}});
  editor.open("a.json", R"({"effects": [{"id": 10, "file_path": "a"}], "tweens": {"a": {"spawn": "10"}}})");
  const int id = editor.request_at("rename", "a.json", "10", 0, {{"newName", "spark"}});
  editor.run();
  const Json& change = editor.result(id).at("documentChanges").at(0);
  EXPECT_EQ(change["textDocument"]["version"], 1);
  EXPECT_EQ(change["edits"].at(0)["newText"], "\"spark\"");
  EXPECT_EQ(change["edits"].at(1)["newText"], "spark");
}

TEST_F(LspNavigation, TwoEventsAreNotMadeOne) {
  editor_.save("data/more.yaml", "tweens: {ring: {emit: rung}}");
  const int id = rename("machines.yaml", "knock", "rung");
  editor_.run();
  EXPECT_THAT(refusal(id), HasSubstr("that name is in use"));
}

TEST_F(LspNavigation, ARenameWaitsUntilTheDataHasNoErrors) {
  editor_.save("data/more.yaml", "tweens: {again: {play: bounce");
  const int id = rename("tweens.yaml", "bounce", "hop");
  editor_.run();
  EXPECT_THAT(refusal(id), HasSubstr("more.yaml:1"));
}

TEST_F(LspNavigation, ANameThatAMappingMakesCannotBeRenamed) {
  editor_.save("data/more.yaml", "tables: [{file: theirs.csv, columns: {id: Key, file_path: Key, tween: 'oth{End}'}}]");
  editor_.save("data/theirs.csv", "Key,End\n1,er\n");
  const int id = rename("tweens.yaml", "other", "another");
  editor_.run();
  EXPECT_THAT(refusal(id), HasSubstr("made by a mapping"));
}

/// "name first-last(children)", with the lines of its range.
std::string tree_of(const Json& symbols) {
  std::string text;
  for (const Json& symbol : symbols) {
    text += (text.empty() ? "" : " ") + symbol["name"].get<std::string>() + symbol.value("detail", "") + ' ' +
            symbol["range"]["start"]["line"].dump() + '-' + symbol["range"]["end"]["line"].dump();
    if (symbol.contains("children")) text += '(' + tree_of(symbol["children"]) + ')';
  }
  return text;
}

TEST_F(LspNavigation, TheOutlineNestsWhatAFileItselfDefines) {
  const auto outline = [&](const std::string& name) {
    return editor_.request("textDocument/documentSymbol", {{"textDocument", {{"uri", editor_.uri(name)}}}});
  };
  const int machines = outline("data/machines.yaml");
  const int rows = outline("data/rows.csv");
  editor_.run();
  EXPECT_EQ(tree_of(editor_.result(machines)),
            "melee 1-4(windup 2-2 winding 3-3 shut 3-3) door 5-11(shut 7-7 heavy 8-8) gate 12-14");
  EXPECT_EQ(tree_of(editor_.result(rows)), "7spark 1-1");
}

TEST_F(LspNavigation, ACompletionReplacesTheWordAtTheCursor) {
  const int id = editor_.request_at("completion", "data/machines.yaml", "shut, event", 2);
  editor_.run();
  const Json& first = editor_.result(id)["items"].at(0);
  EXPECT_EQ(first["textEdit"], (Json{{"range", range(10, 32, 10, 36)}, {"newText", "shut"}}));
  EXPECT_EQ(first["detail"], "state");
}

}  // namespace
}  // namespace kinecue::test
