// Finding and watching the files that mappings name.
#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "kinecue/library.hpp"
#include "kinecue/tooling.hpp"
#include "kinecue/watcher.hpp"
#include "loader/read/paths.hpp"
#include "support/scratch.hpp"
#include "support/workbooks.hpp"

namespace kinecue::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class MappedFiles : public testing::Test {
 protected:
  void map(const std::string& file) const {
    folder.write("data/m.yaml", "tables: [{file: '" + file + "', columns: {id: Id, file_path: Res}}]");
  }

  void save(const std::string& name, const std::string& id) const {
    folder.write(name, workbook_bytes({{"Fx", {{"Id", "Res"}, {id, "fx/a"}}}}));
  }

  static std::string ids_of(const std::optional<LoadResult>& loaded) {
    if (!loaded || !loaded->diagnostics.empty()) return loaded ? format(loaded->diagnostics) : "no change";
    std::string ids;
    for (const EffectRow& row : loaded->library->effects()) ids += row.id().text();
    return ids;
  }

  Scratch folder;
};

TEST_F(MappedFiles, AScanDoesNotReadThemASecondTime) {
  folder.write("data/a.csv", "Id,Res\n1,fx/a");
  folder.write("data/b.json", R"([{"Id": 2, "Res": "fx/b"}])");
  folder.write("data/z.csv", "Id,Res\n3,fx/c");
  save("data/unnamed.xlsx", "4");
  folder.write("data/m.yaml",
               "tables: [{file: '../data/*.CSV', columns: &c {id: Id, file_path: Res}}, {file: b.json, columns: *c}]");
  EXPECT_EQ(ids_of(load(folder.path("data"))), "132");
}

TEST_F(MappedFiles, TheyAreListedAfterTheFilesOfThePaths) {
  save("excel/a.xlsx", "1");
  map("..\\excel\\a.xlsx");
  EXPECT_THAT(tooling::files(folder.path("data")),
              ElementsAre(folder.path("data/m.yaml"), folder.path("data/../excel/a.xlsx")));
}

TEST_F(MappedFiles, ANameInTheWrongCaseGetsAHint) {
  save("data/Effects.xlsx", "1");
  map("effects.xls");
  EXPECT_THAT(ids_of(load(folder.path("data"))), HasSubstr("did you mean 'Effects.xlsx'?"));
}

TEST_F(MappedFiles, TheWatcherFollowsAWorkbookThatIsOpenInASpreadsheet) {
  save("excel/a.xlsx", "1");
  map("../excel/*.xlsx");
  Watcher watcher(folder.path("data"), {.interval = std::chrono::milliseconds(0)});
  const auto settled = [&] {
    EXPECT_FALSE(watcher.poll());
    return ids_of(watcher.poll());
  };
  folder.write("excel/~$a.xlsx", "lock");
  folder.write("excel/.~lock.a.xlsx#", "lock");
  EXPECT_EQ(settled(), "no change");

  save("excel/4F2A.tmp", "2");
  std::filesystem::rename(detail::to_path(folder.path("excel/4F2A.tmp")), detail::to_path(folder.path("excel/a.xlsx")));
  EXPECT_EQ(settled(), "2");
  save("excel/b.xlsx", "3");
  EXPECT_EQ(settled(), "23");

  map("../other/c.xlsx");
  EXPECT_THAT(settled(), HasSubstr("error[unreadable]"));
  save("other/c.xlsx", "4");
  EXPECT_EQ(settled(), "4");
  save("excel/a.xlsx", "55");
  EXPECT_EQ(settled(), "no change");
}

TEST_F(MappedFiles, PathsThatDefineNothingNameWhatWasPassedOver) {
  save("data/Effects.xlsx", "1");
  const LoadResult loaded = load(folder.path("data"));
  ASSERT_EQ(loaded.diagnostics.size(), 1U);
  EXPECT_EQ(loaded.diagnostics[0].code, "empty-file");
  EXPECT_THAT(loaded.diagnostics[0].message, HasSubstr("data/Effects.xlsx"));
}

TEST_F(MappedFiles, AnotherToolsTablesAndPatchAreNotOurs) {
  folder.write("data/db.json", R"({"tables": [{"name": "users", "file": "users.db"}]})");
  folder.write("data/release.json", R"({"major": 1, "patch": {"level": 3}, "path": {"to": "x"}})");
  const LoadResult loaded = load(folder.path("data"));
  EXPECT_TRUE(loaded) << format(loaded.diagnostics);
  EXPECT_EQ(loaded.diagnostics.size(), 2U);
}

}  // namespace
}  // namespace kinecue::test
