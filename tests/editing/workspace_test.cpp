#include "kinecue/workspace.hpp"

#include <cstdlib>
#include <filesystem>
#include <map>
#include <random>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "kinecue/library.hpp"
#include "kinecue/tooling.hpp"
#include "loader/read/paths.hpp"
#include "loader/read/yaml_pieces.hpp"
#include "support/mutated.hpp"
#include "support/scratch.hpp"

namespace kinecue {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// All that a load gives, as text.
std::string outcome_of(const inspect::Index& index) {
  std::string text = format(index.loaded.diagnostics, {.limit = 10'000});
  if (index.loaded) text += tooling::pack(*index.loaded.library, tooling::PackFormat::json).bytes;
  for (const inspect::Symbol& symbol : index.symbols) {
    text += index.files[symbol.file] + ':' + std::to_string(symbol.line) + ':' + std::to_string(symbol.column) + ' ' +
            symbol.name + ' ' + std::to_string(symbol.length) + '\n';
  }
  return text;
}

const std::map<std::string, std::string> mixed_files = {
    {"data/a_tweens.yaml", R"(---
# A comment.
eases:
  snappy: {back_out: 2}

tweens:   # another
  pop:
    description: |
      Two lines,
      fade: and no key.
    sequence:
    - {to: {scale: "$size"}, ease: snappy}
    - spawn: spark

    params: {size: 2}
  # Between.
  fade: {to: {opacity: 0},
         duration: 250ms}
  'slow_fade': {extends: fade, duration: 2}
  empty_value:
    wait: 1
    description:
  spin: {by: {angle: 360}, Repeat: forever}
version: 1
)"},
    {"data/b_machines.yaml", R"(machines:
  door:
    variables: {locked: false}
    states: {closed: {}, open: {play: pop}}
    transitions:
      - {from: closed, event: push, if: not locked && true, to: open}
      - from: open
        after: 1
        to: closed
  gate: {extends: door}
effects:
- {id: ember, extends: spark, sound: hiss}
- id: smoke
  file_path: fx/smoke
effect_columns:
  sound: string
)"},
    {"data/c_rows.csv", "id,file_path,tween,sound\nspark,fx/spark,fade,zap\ndust,fx/dust,,\n"},
    {"data/d_rows.yaml",
     "- {id: rain, file_path: fx/rain, loop: true}\n- id: snow\n  file_path: fx/snow\n  Loop: true\n"},
    {"data/e_mod.json", R"({"patch": {"effects": {"dust": {"duration": 2}}, "tweens": {"fade": {"duration": 1}}}})"},
    {"data/f_tables.yaml", "tables:\n  - {file: theirs.csv, columns: {id: Key, file_path: Prefab}}\n"},
    {"data/theirs.csv", "Key,Prefab\n7,fx/seven\n"}};

TEST(Workspace, AfterAnyEditsItHasWhatALoadOfTheSavedFilesGives) {
  const char* asked = std::getenv("KINECUE_SEEDS");
  const int edits = asked != nullptr ? std::atoi(asked) : 400;
  // One folder holds the first text and is edited in memory; the other is saved to.
  const test::Scratch typed_in;
  const test::Scratch saved_to;
  std::map<std::string, std::string> texts = mixed_files;
  for (const auto& [name, text] : texts) {
    typed_in.write(name, text);
    saved_to.write(name, text);
  }
  const auto without = [](std::string text, const std::string& folder) {
    for (std::size_t at = 0; (at = text.find(folder, at)) != text.npos;) text.erase(at, folder.size());
    return text;
  };

  inspect::Workspace workspace(typed_in.path("data"));
  std::mt19937 random(1);
  int loads = 0;
  for (int edit = 0; edit < edits; ++edit) {
    // The first two files are those that are read in pieces.
    auto file = std::next(texts.begin(), static_cast<std::ptrdiff_t>(random() % (edit % 2 == 0 ? 2 : texts.size())));
    for (auto& [name, text] : texts) {
      if (text != mixed_files.at(name) && random() % 4 != 0) saved_to.write(name, text = mixed_files.at(name));
    }
    file->second = test::mutated(file->second, "  \n\n:-,{}[]\"'#&*|<?\tax1", random);
    saved_to.write(file->first, file->second);

    std::vector<std::string> paths;
    std::vector<Buffer> unsaved;
    paths.reserve(texts.size());
    for (const auto& [name, text] : texts) unsaved.push_back({paths.emplace_back(typed_in.path(name)), text});
    workspace.update(unsaved);
    loads += workspace.loaded() ? 1 : 0;
    ASSERT_EQ(without(outcome_of(workspace.index()), typed_in.path()),
              without(outcome_of(inspect::index(saved_to.path("data"))), saved_to.path()))
        << "edit " << edit << " of " << file->first << ":\n"
        << file->second;
  }
  EXPECT_GT(loads, edits / 20);
}

TEST(Workspace, OrdinaryYamlIsReadInPiecesWhetherOrNotItParses) {
  for (const char* name : {"data/a_tweens.yaml", "data/b_machines.yaml", "data/d_rows.yaml"}) {
    detail::YamlPieces pieces;
    detail::Tree tree;
    detail::Report report;
    EXPECT_TRUE(pieces.read(mixed_files.at(name), tree, report)) << name;
  }
  detail::YamlPieces pieces;
  detail::Tree tree;
  detail::Report report;
  EXPECT_TRUE(pieces.read("tweens:\n  a: {wait: 1}\n  b: {wait: 1}\n  c: {wait: [1\n  d: {wait: 1}\n", tree, report));
  EXPECT_EQ(report.errors(), 1U);
}

TEST(Workspace, AnAliasOfAnAnchorInAnotherDefinitionIsRead) {
  const test::Scratch folder;
  folder.write("a.yaml", "");
  const std::string path = folder.path("a.yaml");
  const Buffer typed[] = {{path, "tweens:\n  a: &same {wait: 1}\n  b: {wait: 2}\n  c: {wait: 3}\n  d: *same\n"}};
  inspect::Workspace workspace(folder.path());
  workspace.update(typed);
  ASSERT_TRUE(workspace.loaded()) << format(workspace.loaded().diagnostics);
  EXPECT_EQ(inspect::tween(*workspace.loaded().library, "d")->duration, Time(1));
}

TEST(Workspace, RowsAreKeptWhileAnotherFileIsEdited) {
  const test::Scratch folder;
  folder.write("rows.csv", "id,file_path\nspark,fx/spark\n");
  folder.write("tweens.yaml", "tweens: {pop: {wait: 1}}");
  inspect::Workspace workspace(folder.path());
  workspace.update();
  const LoadResult first = workspace.loaded();
  folder.write("tweens.yaml", "tweens: {pop: {wait: 22}}");
  ASSERT_TRUE(workspace.update());
  EXPECT_NE(workspace.loaded().library, first.library);
  EXPECT_EQ(static_cast<const void*>(workspace.loaded().library->effect("spark")->file_path().data()),
            first.library->effect("spark")->file_path().data());
}

TEST(Workspace, UnsavedTextTakesThePlaceOfItsFileUntilItIsClosed) {
  const test::Scratch folder;
  folder.write("data/a.yaml", "tweens: {saved: {wait: 1}}");
  const std::string path = folder.path("data/../data/a.yaml");
  const Buffer typed[] = {{path, "tweens:\r\n  typed: {wait: 1}"}};
  inspect::Workspace workspace(folder.path("data"));
  EXPECT_TRUE(workspace.update(typed));
  EXPECT_THAT(workspace.loaded().library->tweens(), ElementsAre("typed"));
  EXPECT_EQ(workspace.text_of(workspace.name_of(path)), "tweens:\n  typed: {wait: 1}");

  folder.write("data/a.yaml", "tweens: {saved_again: {wait: 1}}");
  EXPECT_FALSE(workspace.update(typed));
  EXPECT_TRUE(workspace.update());
  EXPECT_THAT(workspace.loaded().library->tweens(), ElementsAre("saved_again"));
  EXPECT_FALSE(workspace.update());
}

TEST(Workspace, AFileThatIsNotSavedYetCountsIfAScanWouldFindIt) {
  const test::Scratch folder;
  folder.write("data/b.yaml", "tweens: {b: {play: a}}");
  const std::vector<std::string> paths = {folder.path("data/new/a.yaml"), folder.path("data/.hidden/c.yaml"),
                                          folder.path("other/d.yaml"), folder.path("data/e.txt")};
  const Buffer typed[] = {{paths[0], "tweens: {a: {wait: 1}}"}, {paths[1], "["}, {paths[2], "["}, {paths[3], "["}};
  inspect::Workspace workspace(folder.path("data"));
  workspace.update(typed);
  EXPECT_EQ(format(workspace.loaded().diagnostics), "");
  EXPECT_THAT(workspace.name_of(paths[0]), HasSubstr("a.yaml"));
  EXPECT_THAT(workspace.name_of(paths[2]), IsEmpty());
  workspace.update();
  EXPECT_THAT(format(workspace.loaded().diagnostics), HasSubstr("no tween named 'a'"));
}

TEST(Workspace, ItFollowsFilesThatComeAndGoAndTheTablesOfMappings) {
  const test::Scratch folder;
  folder.write("data/map.yaml", "tables: [{file: ../theirs/*.csv, columns: {id: Key, file_path: Prefab}}]");
  folder.write("theirs/a.csv", "Key,Prefab\n1,fx/one\n");
  inspect::Workspace workspace(folder.path("data"));
  const auto rows = [&] { return workspace.update() ? workspace.loaded().library->effects().size() : 0; };
  EXPECT_EQ(rows(), 1U);
  EXPECT_EQ(rows(), 0U);
  folder.write("theirs/b.csv", "Key,Prefab\n2,fx/two\n");
  EXPECT_EQ(rows(), 2U);
  folder.write("theirs/a.csv", "Key,Prefab\n1,fx/one\n3,fx/three\n");
  EXPECT_EQ(rows(), 3U);
  std::filesystem::remove(detail::to_path(folder.path("theirs/b.csv")));
  EXPECT_EQ(rows(), 2U);
}

TEST(Workspace, UnsavedTextIsUtf8WhateverItsMappingSays) {
  const test::Scratch folder;
  folder.write("map.yaml", "tables: [{file: a.csv, encoding: gbk, columns: {id: Key, file_path: Prefab}}]");
  folder.write("a.csv", "Key,Prefab\n1,fx/one\n");
  inspect::Workspace workspace(folder.path());
  workspace.update();
  if (!workspace.loaded()) GTEST_SKIP() << "this build has no iconv";
  const std::string path = folder.path("a.csv");
  const Buffer typed[] = {{path, "Key,Prefab\n1,fx/火花\n"}};
  workspace.update(typed);
  EXPECT_EQ(format(workspace.loaded().diagnostics), "");
  EXPECT_EQ(workspace.loaded().library->effect("1")->file_path(), "fx/火花");
}

TEST(Workspace, APathThatIsNotThereIsReportedOnceAndFoundWhenItComes) {
  const test::Scratch folder;
  inspect::Workspace workspace(folder.path("data"));
  EXPECT_TRUE(workspace.update());
  EXPECT_THAT(format(workspace.loaded().diagnostics), HasSubstr("unreadable"));
  EXPECT_FALSE(workspace.update());
  folder.write("data/a.yaml", "tweens: {a: {wait: 1}}");
  folder.write("data/test.yaml", "script: [{play: a}]");
  EXPECT_TRUE(workspace.update());
  EXPECT_TRUE(workspace.loaded());
  EXPECT_THAT(workspace.scripts(), ElementsAre(HasSubstr("test.yaml")));
}

}  // namespace
}  // namespace kinecue
