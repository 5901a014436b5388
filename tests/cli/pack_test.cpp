// kinecue pack and kinecue schema
#include <filesystem>
#include <sstream>
#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "loader/read/paths.hpp"
#include "support/scratch.hpp"

namespace kinecue::test {
namespace {

using testing::HasSubstr;

TEST(PackCommand, WritesFilesThatLoadLikeAnyOther) {
  const Scratch folder;
  folder.write("data/ui.yaml", "Tweens: {pop: {to: {scale: 2}, duration: 250ms}}");
  const Outcome printed = folder.run("pack data");
  EXPECT_EQ(printed.out,
            "{\n  \"version\": 1,\n  \"tweens\": {\n    \"pop\": {\"to\":{\"scale\":2},\"duration\":0.25}\n  }\n}\n");
  EXPECT_THAT(printed.err, HasSubstr("warning[spelling]"));

  for (const std::string name : {"out/game.json", "out/game.KCPACK"}) {
    EXPECT_EQ(folder.run("pack data -o " + name).status, 0);
    const Outcome again = folder.run("pack " + name);
    EXPECT_EQ(again.out, printed.out);
    EXPECT_EQ(again.err, "");
  }
}

TEST(PackCommand, LeavesTheOldFileWhenItFails) {
  const Scratch folder;
  folder.write("bad.yaml", "tweens: {pop: {}}");
  folder.write("good.yaml", "tweens: {}");
  folder.write("game.kcpack", "old");
  EXPECT_EQ(folder.run("pack bad.yaml -o game.kcpack").status, 1);
  EXPECT_EQ(folder.run("pack absent.yaml -o game.kcpack").status, 2);
  EXPECT_EQ(folder.run("pack good.yaml -o game.kcpack/inside.json").status, 2);
  EXPECT_EQ(folder.read("game.kcpack"), "old");
}

TEST(PackCommand, DoesNotWriteOverItsOwnSourcesOrInAFormatItLacks) {
  const Scratch folder;
  folder.write("data/ui.json", R"({"tweens": {}} // mine)");
  EXPECT_EQ(folder.run("pack data -o data/ui.json").status, 2);
  EXPECT_EQ(folder.run("pack data/ui.json -o ./data/../data/ui.json").status, 2);
  EXPECT_THAT(folder.read("data/ui.json"), HasSubstr("mine"));
  EXPECT_EQ(folder.run("pack data -o game.csv").status, 2);
  EXPECT_FALSE(folder.has("game.csv"));
}

#ifdef _WIN32
TEST(PackCommand, ReadsAndReplacesFilesAtAPathThatStartsAsANetworkSharesDoes) {
  const Scratch folder;
  folder.write("data/ui/pop.yaml", "tweens: {pop: {wait: 1}}");
  folder.write("game.json", "old");
  const std::string root = R"(\\.\)" + folder.path();
  const Outcome packed = folder.run("pack \"" + root + "\\data\" -o \"" + root + "\\game.json\" --depfile game.d");
  EXPECT_EQ(packed.err, "");
  EXPECT_THAT(folder.read("game.d"), HasSubstr(" //./" + folder.path("data/ui/pop.yaml")));
  EXPECT_THAT(folder.read("game.json"), HasSubstr("pop"));
}
#endif

/// The depfile, with `~` for the folder's own path.
std::string rule_in(const Scratch& folder, const std::string& depfile) {
  const std::string root = detail::to_text(std::filesystem::canonical(detail::to_path(folder.path())));
  std::string rule = folder.read(depfile);
  for (std::size_t at = rule.find(root); at != rule.npos; at = rule.find(root)) rule.replace(at, root.size(), "~");
  return rule;
}

TEST(PackCommand, TakesAndWritesNamesInAnyScript) {
  const Scratch folder;
  folder.write("données/動き/ход.yaml", "tweens: {跳: {wait: 1}}");
  ASSERT_EQ(folder.run("pack données -o 出力/игра.json --depfile 出力/игра.d").err, "");
  EXPECT_THAT(folder.read("出力/игра.json"), HasSubstr("跳"));
  EXPECT_EQ(folder.run("pack données").out, folder.read("出力/игра.json"));
  EXPECT_EQ(rule_in(folder, "出力/игра.d"), "出力/игра.json: \\\n  ~/données/動き/ход.yaml\n");
}

TEST(PackCommand, ListsItsSourcesInADepfile) {
  const Scratch folder;
  folder.write("data/ui/my #1 $.yaml", "tweens: {pop: {wait: 1}}");
  folder.write("data/notes.txt", "");
  folder.write("more/extra.json", R"({"tweens": {"rest": {"wait": 1}}})");
  ASSERT_EQ(folder.run("pack data/ more/extra.json -o \"my game.kcpack\" --depfile out/game.d").status, 0);
  EXPECT_EQ(rule_in(folder, "out/game.d"),
            "my\\ game.kcpack: \\\n  ~/data/ui/my\\ \\#1\\ $$.yaml \\\n  ~/more/extra.json\n");
}

TEST(PackCommand, ListsMappedFilesAndTheirOutsideFoldersInADepfile) {
  const Scratch folder;
  folder.write("data/tables.yaml", "tables: [{file: ../excel/*.txt, format: csv}, {file: own.txt, format: csv}]");
  folder.write("data/own.txt", "id,file_path\ndust,fx/dust\n");
  folder.write("excel/skills.txt", "id,file_path\nspark,fx/spark\n");
  const Outcome packed = folder.run("pack data -o game.kcpack --depfile game.d");
  ASSERT_EQ(packed.status, 0) << packed.err;
  EXPECT_EQ(rule_in(folder, "game.d"),
            "game.kcpack: \\\n  ~/data/own.txt \\\n  ~/data/tables.yaml \\\n  ~/excel \\\n  ~/excel/skills.txt\n");
}

TEST(PackCommand, WritesADepfileOnlyWithAPackAndOverNoSource) {
  const Scratch folder;
  folder.write("ui.yaml", "tweens: {} # mine");
  folder.write("bad.yaml", "tweens: 1");
  EXPECT_THAT(folder.run("pack ui.yaml --depfile game.d").err, HasSubstr("needs an output"));
  EXPECT_EQ(folder.run("pack bad.yaml -o game.kcpack --depfile game.d").status, 1);
  EXPECT_EQ(folder.run("pack ui.yaml -o game.kcpack --depfile ./ui.yaml").status, 2);
  EXPECT_EQ(folder.run("pack ui.yaml -o game.kcpack --depfile ./game.kcpack").status, 2);
  EXPECT_EQ(folder.run("pack ui.yaml -o game.kcpack --depfile ui.yaml/game.d").status, 2);
  EXPECT_THAT(folder.read("ui.yaml"), HasSubstr("mine"));
  EXPECT_FALSE(folder.has("game.d") || folder.has("game.kcpack"));
}

TEST(PackCommand, GivesTheSameRunAsTheSources) {
  const Scratch folder;
  const std::string data = "\"" KINECUE_SOURCE_DIR "/tests/loader/fixtures/packs/every_field.yaml\"";
  folder.write("script.yaml",
               "targets: {a: {}, b: {}}\nscript:\n- {start: enemy, target: a, roles: {counter: b}}\n"
               "- advance: 1.07\n- print: shaking\n- advance: 3\n- print: done\n");
  ASSERT_EQ(folder.run("pack " + data + " -o game.kcpack").status, 0);
  const Outcome source = folder.run("run " + data + " --script script.yaml --format json");
  EXPECT_THAT(source.out, HasSubstr("loot.collected")) << source.err;
  // A pack has its definitions in another order, and so has the keys of a line.
  const auto parsed = [](const std::string& out) {
    std::vector<nlohmann::json> lines;
    std::istringstream stream(out);
    for (std::string line; std::getline(stream, line);) lines.push_back(nlohmann::json::parse(line));
    return lines;
  };
  EXPECT_EQ(parsed(folder.run("run game.kcpack --script script.yaml --format json").out), parsed(source.out));
}

TEST(SchemaCommand, WritesTheSchemasWithOrWithoutAProject) {
  const Scratch folder;
  EXPECT_EQ(folder.run("schema").status, 0);
  EXPECT_TRUE(folder.read("schemas/effects.schema.json") ==
              read_file(KINECUE_SOURCE_DIR "/schemas/effects.schema.json"));

  folder.write("data/ui.yaml", "tweens: {my_own_pop: {wait: 1}}");
  EXPECT_EQ(folder.run("schema data -o data/editor").status, 0);
  EXPECT_NE(folder.read("data/editor/kinecue.schema.json").find("my_own_pop"), std::string::npos);
  EXPECT_EQ(folder.run("validate --strict data").status, 0);

  folder.write("data/bad.yaml", "tweens: 1");
  EXPECT_EQ(folder.run("schema data -o other").status, 1);
  EXPECT_FALSE(folder.has("other"));
}

}  // namespace
}  // namespace kinecue::test
