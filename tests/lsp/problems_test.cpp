#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "lsp/conversation.hpp"

namespace kinecue::test {
namespace {

void retype(Conversation& editor, const std::string& name, const std::string& text) {
  editor.notify("textDocument/didChange", {{"textDocument", {{"uri", editor.uri(name)}, {"version", 2}}},
                                           {"contentChanges", {{{"text", text}}}}});
}

/// A request makes the server load the documents as they are at this point.
void wait_for_a_load(Conversation& editor, const std::string& name) {
  editor.request("textDocument/documentSymbol", {{"textDocument", {{"uri", editor.uri(name)}}}});
}

TEST(LspProblems, UnsavedTextIsCheckedAndItsPlacesCountUtf16) {
  Conversation editor;
  editor.open("data/a.yaml", "tweens: {pop: {wait: 1}}");
  editor.save("data/b.json", R"({"tweens": {"b": {"description": "😀", "play": "pop"}}})");
  retype(editor, "data/a.yaml", "tweens: {pop_: {description: 😀😀, to: {scale: 2}, ease: bak_out}}");
  editor.run();
  const Json expected = {{"range", range(0, 57, 0, 64)},
                         {"severity", 1},
                         {"code", "unknown-name"},
                         {"source", "kinecue"},
                         {"message", "there is no ease named 'bak_out'\ndid you mean 'back_out'?"}};
  EXPECT_EQ(editor.diagnostics("data/a.yaml"), Json::array({expected}));
  EXPECT_EQ(editor.diagnostics("data/b.json").at(0)["range"], range(0, 47, 0, 52));
}

TEST(LspProblems, TheyGoWhenTheTextIsMendedOrItsChangesAreThrownAway) {
  for (const bool closes : {false, true}) {
    Conversation editor;
    editor.open("data/a.yaml", "tweens: {pop: {wait: 1}}");
    editor.save("data/b.yaml", "tweens: {b: {wait: 1}}");
    retype(editor, "data/a.yaml", "tweens: {b: {wait: 1}}");
    wait_for_a_load(editor, "data/a.yaml");
    if (closes) editor.notify("textDocument/didClose", {{"textDocument", {{"uri", editor.uri("data/a.yaml")}}}});
    if (!closes) retype(editor, "data/a.yaml", "tweens: {c: {wait: 1}}");
    editor.run();
    EXPECT_THAT(Json(editor.heard()).dump(), ::testing::HasSubstr("relatedInformation"));
    EXPECT_EQ(editor.diagnostics("data/b.yaml"), Json::array());
  }
}

TEST(LspProblems, AnOpenScriptIsCheckedAgainstTheData) {
  Conversation editor;
  editor.save("data/a.yaml", "tweens: {bounce: {wait: 1}}");
  editor.open("data/tests/a.yaml", "script: [{play: bounce}]");
  retype(editor, "data/tests/a.yaml", "script: [{play: bonce}]");
  editor.run();
  EXPECT_EQ(editor.diagnostics("data/tests/a.yaml").at(0)["range"], range(0, 16, 0, 21));
}

TEST(LspProblems, AScriptUnderAMisspeltKeyIsStillAScript) {
  Conversation editor;
  editor.open("data/a.yaml", "scirpt: [{advance: 1}]");
  editor.run();
  EXPECT_THAT(editor.diagnostics("data/a.yaml").dump(), ::testing::HasSubstr("did you mean 'script'"));
}

TEST(LspProblems, AFloodIsCutAndCounted) {
  std::string rows = "id,file_path,repeat_count\n";
  for (int row = 0; row < 700; ++row) rows += std::to_string(row) + ",fx,many\n";
  Conversation editor;
  editor.save("data/rows.csv", rows);
  editor.run();
  const Json shown = editor.diagnostics("data/rows.csv");
  EXPECT_EQ(shown.size(), 501U);
  EXPECT_THAT(shown.back()["message"].get<std::string>(), ::testing::StartsWith("this file has 200 more problems"));
}

TEST(LspProblems, AQuickFixChangesOnlyTheMisspeltName) {
  const std::string good = R"(host: {guards: [sees_player]}
tweens:
  bounce: {description: 😀, to: {position.x: $height, opacity: 1}, duration: 2 * $height, ease: "back_out", params: {height: 1}}
  twice: {play: bounce, with: {height: "clamp(self.scale.x, 1, 2) "}, repeat_mode: restart, repeat: 2}
machines:
  melee: {states: [winding, striking], transitions: [{from: winding, after: 1, to: striking}]}
  knight:
    variables: {health: 3}
    states: {waiting: {play: bounce}, heavy: {use: melee}}
    transitions:
      - {from: waiting, event: done.tween.bounce, if: sees_player and health > 0, to: heavy/winding}
      - {from: heavy, event: reset, if: in(heavy), to: waiting}
)";
  const std::vector<std::pair<std::string, std::string>> typos = {{"\"back_out\"", "\"bak_out\""},
                                                                  {"\"back_out\"", "\"easeOutBack\""},
                                                                  {"position.x", "postion.x"},
                                                                  {"opacity", "alpha"},
                                                                  {"x: $height", "x: $heigt"},
                                                                  {"* $height", "* $heigt"},
                                                                  {"duration", "durtion"},
                                                                  {"duration", "Duration"},
                                                                  {"play: bounce,", "play: bonce,"},
                                                                  {"{height: \"", "{heigth: \""},
                                                                  {"clamp", "clmp"},
                                                                  {"self.", "this."},
                                                                  {".scale.", ".scal."},
                                                                  {"restart", "restar"},
                                                                  {"use: melee", "use: mele"},
                                                                  {"tween.bounce", "tween.bonce"},
                                                                  {"sees_player and", "see_player and"},
                                                                  {"health >", "helth >"},
                                                                  {"/winding", "/windng"},
                                                                  {"in(heavy)", "in(hevy)"},
                                                                  {"transitions:\n", "transitons:\n"}};
  for (const auto& [right, wrong] : typos) {
    Conversation editor;
    editor.open("data/a.yaml", std::string(good).replace(good.find(right), right.size(), wrong));
    const int id = editor.request("textDocument/codeAction", {{"textDocument", {{"uri", editor.uri("data/a.yaml")}}},
                                                              {"range", range(0, 0, 99, 0)}});
    editor.run();
    ASSERT_EQ(editor.result(id).size(), 1U) << wrong << ' ' << editor.diagnostics("data/a.yaml");
    EXPECT_EQ(editor.edited(editor.result(id)[0]["edit"]).at("data/a.yaml"), good) << wrong;
  }
}

}  // namespace
}  // namespace kinecue::test
