#include <algorithm>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "lsp/conversation.hpp"

namespace kinecue::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::vector<int> error_codes(const Conversation& editor) {
  std::vector<int> codes;
  for (const Json& message : editor.heard()) {
    if (message.contains("error")) codes.push_back(message["error"]["code"]);
  }
  return codes;
}

TEST(LspProtocol, ItExitsWithZeroOnlyAfterShutdown) {
  Conversation polite;
  const int shutdown = polite.request("shutdown", nullptr);
  const int late = polite.request("textDocument/hover", nullptr);
  polite.notify("exit", nullptr);
  EXPECT_EQ(polite.run("--stdio"), 0);
  EXPECT_EQ(polite.result(1)["capabilities"]["positionEncoding"], "utf-16");
  EXPECT_EQ(polite.result(shutdown), nullptr);
  EXPECT_EQ(polite.answer(late)["error"]["code"], -32600);

  Conversation gone;
  gone.say("Content-Length: 100\r\n\r\n{");
  EXPECT_EQ(gone.run(), 1);
}

TEST(LspProtocol, InitializeComesFirstAndOnce) {
  Conversation editor(nullptr, false);
  editor.request("shutdown", nullptr);
  editor.request("initialize", {{"initializationOptions", {{"paths", "data"}}}});
  const int good = editor.request("initialize", {{"rootUri", nullptr}});
  editor.request("initialize", Json::object());
  editor.run();
  EXPECT_THAT(error_codes(editor), ElementsAre(-32002, -32602, -32600));
  EXPECT_TRUE(editor.result(good).contains("capabilities"));
}

TEST(LspProtocol, AMalformedMessageGetsAnErrorAndTheServerLivesOn) {
  const std::string deep = std::string(200'000, '[') + std::string(200'000, ']');
  const auto framed = [](const std::string& body) {
    return "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body;
  };
  const std::vector<std::pair<std::string, int>> cases = {
      {framed("{not json"), -32700},
      {framed(""), -32700},
      {framed("\"\xff\""), -32700},
      {framed("[1e999]"), -32700},
      {"Content-Type: text\r\n\r\n{}", -32700},
      {"Content-Length: -2\r\n\r\n{}", -32700},
      {"Content-Length: 99999999999999\r\n\r\n{}", -32700},
      {"content-length: 3\r\n\r\n{\"id\": 1}", -32700},
      {framed("7"), -32600},
      {framed(deep), -32600},
      {framed(R"({"id": 90})"), -32600},
      {framed(R"({"id": )" + deep + R"(, "method": "shutdown"})"), -32600},
      {framed(R"({"id": "a", "method": "textDocument/nothing"})"), -32601},
      {framed(R"({"id": 90, "method": "textDocument/completion"})"), -32602},
      {framed(R"({"id": 90, "method": "textDocument/rename", "params": )" + deep + "}"), -32602},
      {framed(R"({"id": 90, "method": "textDocument/definition", "params": {"textDocument": {"uri": "file:///a"},
                  "position": {"line": -1, "character": 0}}})"),
       -32602}};
  for (const auto& [bytes, code] : cases) {
    Conversation editor;
    editor.open("data/a.yaml", "tweens: {pop: {wait: 1}}");
    editor.say(bytes);
    const int after = editor.request_at("hover", "data/a.yaml", "pop");
    editor.run();
    EXPECT_THAT(error_codes(editor), ElementsAre(code)) << bytes.substr(0, 80);
    EXPECT_EQ(editor.result(after)["contents"]["value"], "pop: tween, 1 s") << bytes.substr(0, 80);
  }
}

TEST(LspProtocol, AMalformedEditIsLoggedAndChangesNothing) {
  Conversation editor;
  editor.open("data/a.yaml", "tweens: {pop: {wait: 1}}");
  editor.notify("textDocument/didChange",
                {{"textDocument", {{"uri", editor.uri("data/a.yaml")}, {"version", 2}}},
                 {"contentChanges", {{{"text", "["}}, {{"range", range(0, 1, 0, 0)}, {"text", ""}}}}});
  editor.notify("$/unknown", nullptr);
  editor.run();
  EXPECT_EQ(editor.diagnostics("data/a.yaml"), Json::array());
  EXPECT_THAT(Json(editor.heard()).dump(), HasSubstr("didChange is ignored"));
}

TEST(LspProtocol, EditsApplyInTheirOrderAndCountUtf16) {
  Conversation editor;
  editor.open("data/a.yaml", "tweens:\r\n  a: {description: 😀é, wait: 1}\r  b: {play: a}\n");
  const Json changes = {{{"range", range(2, 12, 2, 13)}, {"text", "c"}},
                        {{"range", range(1, 30, 1, 31)}, {"text", "2"}},
                        {{"range", range(1, 2, 1, 3)}, {"text", "c"}},
                        {{"range", range(1, 31, 1, 31)}, {"text", "5"}},
                        {{"range", range(2, 900, 9, 0)}, {"text", "  # the end"}}};
  editor.notify("textDocument/didChange",
                {{"textDocument", {{"uri", editor.uri("data/a.yaml")}, {"version", 2}}}, {"contentChanges", changes}});
  const int hover = editor.request("textDocument/hover", {{"textDocument", {{"uri", editor.uri("data/a.yaml")}}},
                                                          {"position", {{"line", 2}, {"character", 12}}}});
  editor.run();
  EXPECT_EQ(editor.result(hover)["contents"], (Json{{"kind", "plaintext"}, {"value", "c: tween, 25 s\n\n😀é"}}));
  EXPECT_EQ(editor.result(hover)["range"], range(2, 12, 2, 13));
}

TEST(LspProtocol, TheProjectIsTheArgumentsOrTheOptionsOrDataOrTheRoot) {
  const auto checked = [](const Json& options, const std::string& arguments, bool has_data) {
    Conversation editor(options);
    const std::vector<std::string> names = {has_data ? "data/a.yaml" : "a.yaml", "my ü/b.yaml", "other/c.yaml"};
    for (const std::string& name : names) editor.save(name, "tweens: [");
    editor.run(arguments);
    std::vector<std::string> found;
    std::ranges::copy_if(names, std::back_inserter(found),
                         [&](const std::string& name) { return !editor.diagnostics(name).empty(); });
    return found;
  };
  EXPECT_THAT(checked({{"paths", {"my ü"}}}, "other", true), ElementsAre("other/c.yaml"));
  EXPECT_THAT(checked({{"paths", {"my ü"}}}, "", true), ElementsAre("my ü/b.yaml"));
  EXPECT_THAT(checked({{"paths", Json::array()}}, "", true), ElementsAre("data/a.yaml"));
  EXPECT_THAT(checked(nullptr, "", false), ElementsAre("a.yaml", "my ü/b.yaml", "other/c.yaml"));
}

TEST(LspProtocol, AFileOutsideTheProjectGetsEmptyAnswers) {
  Conversation editor;
  editor.save("data/a.yaml", "tweens: {pop: {wait: 1}}");
  editor.open("ci.yaml", "tweens: {a: {play: pop");
  editor.notify("textDocument/didOpen", {{"textDocument", {{"uri", "untitled:1"}, {"version", 1}, {"text", "["}}}});
  std::vector<int> ids;
  for (const char* method : {"completion", "hover", "definition", "references", "documentSymbol", "completion"}) {
    ids.push_back(editor.request_at(method, "ci.yaml", "pop"));
  }
  editor.run();
  for (const int id : ids) EXPECT_TRUE(editor.result(id).empty()) << id;
  EXPECT_EQ(editor.diagnostics("ci.yaml"), nullptr);
}

TEST(LspProtocol, APathThatIsNotThereIsShownAsAMessage) {
  Conversation editor(Json{{"paths", {"dta"}}});
  editor.run();
  EXPECT_EQ(editor.heard().back()["method"], "window/showMessage");
  EXPECT_THAT(editor.heard().back()["params"]["message"].get<std::string>(), HasSubstr("cannot read"));
}

}  // namespace
}  // namespace kinecue::test
