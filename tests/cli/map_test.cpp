// kinecue map
#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/encodings.hpp"
#include "support/scratch.hpp"
#include "support/workbooks.hpp"

namespace kinecue::test {
namespace {

using testing::HasSubstr;

/// The pack of the file's draft, which must load with no diagnostics.
std::string pack_of_draft(const std::string& name, const std::string& bytes, const std::string& options = {}) {
  const Scratch folder;
  folder.write(name, bytes);
  const Outcome draft = folder.run("map " + name + " " + options);
  EXPECT_EQ(draft.status, 0) << draft.err;
  folder.write("draft.yaml", draft.out);
  const Outcome pack = folder.run("pack .");
  EXPECT_EQ(pack.err, "") << draft.out;
  return pack.out;
}

TEST(MapCommand, DraftsEverySheetAndColumnOfAWorkbook) {
  const std::string pack = pack_of_draft(
      "fx.xlsx", workbook_bytes({{"Skills",
                                  {{"The effects"},
                                   {"ID", "PrefabPath", "LifeTime", "Name", "Sound Volume"},
                                   {"Number", "Where", "How long", "What", "How loud"},
                                   {"1", "fx/a", "3000", "Ice cone", "0.5"}}},
                                 {"Notes", {{"Who", "Said"}, {"a", "b"}}},
                                 {"Empty", {}},
                                 {"door", {{"State", "Event", "Next State"}, {"shut", "push", "open"}}}}));
  EXPECT_THAT(pack, HasSubstr(R"({"id":1,"file_path":"fx/a","duration":3,"own_name":"Ice cone","sound_volume":0.5})"));
  EXPECT_THAT(pack, HasSubstr(R"({"from":["shut"],"event":["push"],"to":["open"]})"));
}

TEST(MapCommand, DraftsTextTablesAndNestedJson) {
  constexpr const char* row = R"({"id":1,"file_path":"fx/a"})";
  EXPECT_THAT(pack_of_draft("Effect.txt", "#\tTable\t\t\n#\tId\t\tAssetName\n#\tint\t\tstring\n\t1\tnote\tfx/a\n"),
              HasSubstr(row));
  EXPECT_THAT(pack_of_draft("fx.json", R"({"v": 1, "dict": [[1, {"_id": 1, "Res": "fx/a"}]]})"), HasSubstr(row));
  EXPECT_THAT(pack_of_draft("fx.json", R"({"1": {"Res": "fx/a"}, "2": {"Res": "fx/b"}})"), HasSubstr(row));
}

TEST(MapCommand, DraftsATableInTheEncodingThatIsNamed) {
  if (lacks_iconv()) GTEST_SKIP() << no_iconv;
  EXPECT_THAT(pack_of_draft("fx.csv", "\xb1\xe0\xba\xc5;Res\n1;fx/a\n", "--encoding gbk"),
              HasSubstr(R"({"id":1,"file_path":"fx/a"})"));
}

TEST(MapCommand, TakesAUnitFromAHeadingAndPassesOverLookAlikes) {
  const auto with_time = [](const std::string& heading, const std::string& cell) {
    return pack_of_draft("fx.csv", "---,IconPath,VfxPrefab,StartTime," + heading + "\nhit,ui/a,fx/a,5," + cell);
  };
  constexpr const char* row = R"({"id":"hit","file_path":"fx/a","duration":)";
  EXPECT_THAT(with_time("DurationSec", "120"), HasSubstr(row + std::string("120,")));
  EXPECT_THAT(with_time("Life (ms)", "50"), HasSubstr(row + std::string("0.05,")));
  EXPECT_THAT(with_time("DurationFrames", "30"), HasSubstr(row + std::string("0.5,")));
}

TEST(MapCommand, AColumnsNameAndItsCellsStayText) {
  const std::string table = "Id,Res,\"a: {b}\n- c\",\x1b[2J,true\n1,fx/a,\"x\ny: z\",\x1b[2J,q\n";
  EXPECT_THAT(pack_of_draft("fx.csv", table), HasSubstr(R"("a_b_c":"x\ny: z")"));
  const Scratch folder;
  folder.write("fx.csv", table);
  EXPECT_THAT(folder.run("map fx.csv").out, testing::Not(HasSubstr("\x1b")));
}

TEST(MapCommand, PrintsNoDraftOfAFileThatItCannotRead) {
  const Scratch folder;
  folder.write("fx.xlsx", "Id,Res");
  const Outcome damaged = folder.run("map fx.xlsx");
  EXPECT_EQ(damaged.status, 1);
  EXPECT_EQ(damaged.out, "");
  EXPECT_EQ(folder.run("map gone.csv").status, 2);
}

}  // namespace
}  // namespace kinecue::test
