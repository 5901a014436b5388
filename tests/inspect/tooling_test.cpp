#include "kinecue/tooling.hpp"

#include <array>
#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/scratch.hpp"
#include "support/world.hpp"

namespace kinecue {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr std::string_view starter = "tweens: {pop: {to: {scale: 2}}}\neffects: [{id: 7, file_path: a}]\n";

TEST(Tooling, ListsTheFilesThatALoadReads) {
  const test::Scratch folder;
  for (const char* name : {"data/b.yaml", "data/a.csv", "data/notes.txt", "data/.hidden.json"}) folder.write(name, "");
  EXPECT_THAT(tooling::files(folder.path("data")), ElementsAre(folder.path("data/a.csv"), folder.path("data/b.yaml")));
  EXPECT_THAT(tooling::files(folder.path("gone.yaml")), ::testing::IsEmpty());
}

TEST(Tooling, APackLoadsAndASchemaOffersTheLibrarysNames) {
  const auto library = test::make_library(starter);
  const std::string json = tooling::pack(*library, tooling::PackFormat::json).bytes;
  const LoadResult again = load({{"a.kcpack", tooling::pack(*library, tooling::PackFormat::kcpack).bytes}});
  ASSERT_TRUE(again);
  EXPECT_EQ(tooling::pack(*again.library, tooling::PackFormat::json).bytes, json);
  EXPECT_THAT(tooling::schemas(library.get()).at(0).text, HasSubstr("\"pop\""));
  EXPECT_THAT(tooling::schemas().at(0).text, ::testing::Not(HasSubstr("\"pop\"")));
}

TEST(Tooling, AScriptComesInOneSpellingWithItsVerbsFirst) {
  const test::Scratch folder;
  folder.write("next.yaml", starter);
  folder.write("script.yaml", R"(script:
  - {delay: 250ms, play: pop}
  - {spawn: 7, orientation: [0, 0, 0]}
  - reload: next.yaml
  - reload: next.yaml
)");
  const tooling::Script script = tooling::read_script(folder.path("script.yaml"), *test::make_library(starter));
  ASSERT_TRUE(script.data) << format(script.diagnostics);
  const std::vector<inspect::Node>& lines = script.data["script"].children;
  EXPECT_EQ(lines.at(0).children.at(0).key, "play");
  EXPECT_EQ(lines.at(0)["delay"].number, 0.25);
  EXPECT_EQ(lines.at(0)["target"].text, script.data["targets"].children.at(0).key);
  EXPECT_EQ(lines.at(1)["spawn"].text, "7");
  EXPECT_EQ(lines.at(1)["orientation"].children.at(3).number, 1);
  ASSERT_EQ(script.reloads.size(), 1U);
  EXPECT_EQ(lines.at(3)["reload"].text, script.reloads[0].path);
  EXPECT_TRUE(script.reloads[0].loaded);
}

TEST(Tooling, AScriptWithAnErrorOrAFailedReloadHasNoData) {
  const test::Scratch folder;
  const auto library = test::make_library(starter);
  folder.write("typo.yaml", "script: [{play: pup}]");
  const tooling::Script typo = tooling::read_script(folder.path("typo.yaml"), *library);
  EXPECT_FALSE(typo.data);
  EXPECT_EQ(typo.diagnostics.at(0).hint, "did you mean 'pop'?");

  folder.write("lost.yaml", "script: [{reload: gone.yaml}]");
  const tooling::Script lost = tooling::read_script(folder.path("lost.yaml"), *library);
  EXPECT_FALSE(lost.data);
  EXPECT_EQ(lost.reloads.at(0).loaded.diagnostics.at(0).code, "unreadable");
}

TEST(Tooling, ReadsTimesSuggestsNamesAndMakesTextSafe) {
  EXPECT_EQ(tooling::read_time("250ms", "--for").time, Time(0.25));
  EXPECT_THAT(tooling::read_time("soon", "--for").error, HasSubstr("'--for' must be"));
  constexpr std::array<std::string_view, 2> names = {"pop_in", "fade"};
  EXPECT_EQ(tooling::nearest("PopIm", names), "pop_in");
  EXPECT_FALSE(tooling::nearest("slide", names));
  EXPECT_EQ(tooling::printable("a\x1b[2J\xff"), "a␛[2J�");
}

}  // namespace
}  // namespace kinecue
