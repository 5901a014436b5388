// The column types `time` and `color`, and lists, from the cell to the game.
#include <memory>
#include <optional>
#include <string>

#include "kinecue/library.hpp"
#include "table_checks.hpp"

namespace kinecue::test {
namespace {

/// Row 1, whose column `c` is of this type and has this cell. It is read back from a pack.
class OneCell {
 public:
  OneCell(const std::string& type, const std::string& cell) {
    const LoadResult loaded =
        load({{"a.yaml", "{tweens: {a: {wait: 1}, b: {wait: 1}}, effect_columns: {c: " + type + "}}"},
              {"a.tsv", "id\tfile_path\tc\t\t\t\n1\ta\t" + cell}});
    EXPECT_EQ(format(loaded.diagnostics), "");
    library_ = load({{"a.kcpack", packed(loaded, detail::PackFormat::binary)}}).library;
  }

  EffectRow row() const { return library_->effect("1").value(); }
  CellList list() const { return row().list("c"); }

 private:
  std::shared_ptr<const Library> library_;
};

TEST(ColumnTypes, ATimeIsSecondsOrHasAUnit) {
  EXPECT_EQ(OneCell("time", "250ms").row().time("c"), Time(0.25));
  EXPECT_EQ(OneCell("time", "-0,5").row().time("c"), Time(-0.5));
  EXPECT_EQ(OneCell("{type: time, default: 2s}", "").row().time("c"), Time(2));
  EXPECT_EQ(OneCell("time", "").row().time("c"), std::nullopt);
  EXPECT_EQ(OneCell("float", "2").row().time("c"), std::nullopt);
}

TEST(ColumnTypes, AColourIsHexOrNumbersWithAnAlphaOfOne) {
  for (const char* cell : {"#ff0033", "#F03", "ff0033ff", "0xFF0033", "1 0 0,2", "(1,0,0.2,1)", "1\t0\t0.2"}) {
    EXPECT_EQ(OneCell("color", cell).row().color("c"), glm::vec4(1, 0, 0.2F, 1)) << cell;
  }
}

TEST(ColumnTypes, AListIsSplitAtAnySeparator) {
  for (const char* cell : {"1 2 3", "1,2,3", "1; 2; 3;", "1|2|3", "[1, 2, 3]", "{1,2,3}", "1\t2\t\t3"}) {
    const OneCell table("{type: int, list: true}", cell);
    const CellList list = table.list();
    EXPECT_EQ(list.size(), 3U) << cell;
    EXPECT_EQ(list.integer(2), 3) << cell;
    EXPECT_EQ(list.number(0), 1) << cell;
    EXPECT_EQ(list.integer(3), std::nullopt);
    EXPECT_EQ(list.text(0), std::nullopt);
    EXPECT_EQ(table.row().integer("c"), std::nullopt);
  }
}

TEST(ColumnTypes, AListHoldsItemsOfEveryType) {
  const auto list_of = [](const std::string& type, const std::string& cell) {
    return OneCell("{list: true, type: " + type + "}", cell);
  };
  EXPECT_EQ(list_of("float", "0,5 1,5").list().number(1), 1.5);
  EXPECT_EQ(list_of("bool", "TRUE,no").list().boolean(1), false);
  EXPECT_EQ(list_of("string", R"(["a b", "c,d"])").list().text(1), "c,d");
  EXPECT_EQ(list_of("string", "fire ice\task about it").list().size(), 2U);
  EXPECT_EQ(list_of("tween", "a b").list().text(1), "b");
  EXPECT_EQ(list_of("time", "1s|250 ms").list().time(1), Time(0.25));
  EXPECT_EQ(list_of("color", "#fff #000").list().color(1), glm::vec4(0, 0, 0, 1));
  for (const char* cell : {"1 2 3;4 5 6", "(1,2,3),(4,5,6)", "[[1, 2, 3], [4, 5, 6]]"}) {
    EXPECT_EQ(list_of("vec3", cell).list().vector(1), glm::vec3(4, 5, 6)) << cell;
  }
  EXPECT_EQ(list_of("vec3", "(1,2,3)").list().vector(0), glm::vec3(1, 2, 3));
  EXPECT_EQ(list_of("int, default: [4, 5]", "").list().integer(1), 5);
  EXPECT_TRUE(list_of("int, default: [4, 5]", "[]").list().empty());
  EXPECT_TRUE(OneCell("int", "1").list().empty());
}

TEST(ColumnTypes, EachItemIsChecked) {
  expect_one_diagnostic_each(
      "a.yaml",
      "effect_columns: {n: {type: int, list: true, max: 9}, w: {type: string, list: true, values: [wood]},\n"
      "  t: {type: tween, list: true}, s: {type: time, max: 500}, c: color}\neffects: [{id: 1, file_path: a, ",
      "}]",
      {
          {"out-of-range", "n: [1, ^10]", "at most 9"},
          {"wrong-type", "n: [1, ^[2]]", "a whole number"},
          {"unknown-name", "w: [wood, ^wod]", "'wood'?"},
          {"unknown-name", "t: [^gone]", "no tween"},
          {"out-of-range", "s: ^501s", "at most 500"},
          {"suspicious", "s: ^300", "milliseconds"},
          {"wrong-type", "c: ^[1, 0]", "a colour"},
          {"wrong-type", "c: ^0.5", "a colour"},
          {"suspicious", "c: ^[255, 64, 64]", "1/255"},
          {"suspicious", "c: ^404040", "#404040"},
      });
}

}  // namespace
}  // namespace kinecue::test
