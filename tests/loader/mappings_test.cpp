// Tables with column names of their own, read through `tables`.
#include <algorithm>
#include <random>
#include <string>
#include <tuple>
#include <vector>

#include "kinecue/inspect.hpp"
#include "support/encodings.hpp"
#include "support/workbooks.hpp"
#include "table_checks.hpp"

namespace kinecue::test {
namespace {

/// A data file with one mapping of these keys.
std::string mapping_of(std::string_view keys) { return "tables:\n- {" + std::string(keys) + "}"; }

/// The mapping of `t.csv`, with these columns after the id and the path.
std::string csv_mapping(std::string_view columns, std::string_view keys = {}) {
  return mapping_of("file: t.csv, columns: {id: Id, file_path: Res, " + std::string(columns) + "}, " +
                    std::string(keys));
}

std::string one_row(std::string_view fields) { return "[{id: 1, file_path: a, " + std::string(fields) + "}]"; }

TEST(Mappings, OnlyTheListedColumnsAreRead) {
  expect_read_as(
      {{"m.yaml", csv_mapping("description: live time")}, {"t.csv", "Title\nX,Id,Res,LiveTime,X\n#N/A,1,a,b,"}},
      one_row("description: b"));
}

TEST(Mappings, TheExactNameWinsOverAnotherSpelling) {
  expect_read_as({{"m.yaml", csv_mapping("description: res")}, {"t.csv", "Id,res,Res\n1,b,a"}},
                 one_row("description: b"));
}

TEST(Mappings, ConstantsFillEveryRowButMakeNone) {
  expect_read_as({{"m.yaml", csv_mapping("repeat_count: 4, loop: true, offset: [0, 1], description: {value: Id}")},
                  {"t.csv", "Id,Res,Other\n1,a,\n,,a note"}},
                 one_row("repeat_count: 4, loop: true, offset: [0, 1], description: Id"));
}

TEST(Mappings, ATemplateIsFilledFromItsCells) {
  const std::string mapping = csv_mapping(R"(offset: "{X},{Y},0", description: "{{{X}}}", duration: "{Y}ms")");
  expect_read_as({{"m.yaml", mapping}, {"t.csv", "Id;Res;X;Y\n1;a;1,5;2,5"}},
                 one_row(R"(offset: [1.5, 2.5], description: "{1,5}", duration: 2.5ms)"));
  expect_read_as({{"m.yaml", mapping}, {"t.csv", "Id;Res;X;Y\n1;a;;2"}}, one_row("offset: [0, 2], duration: 2ms"));
  expect_read_as({{"m.yaml", mapping}, {"t.csv", "Id;Res;X;Y\n1;a;;"}}, one_row(""));
}

TEST(Mappings, AnEmptyCellInATemplateLeavesAlphaAtOneAndIsDoubtedInAPath) {
  const std::string columns = "effect_columns: {c: color}\n";
  expect_read_as({{"m.yaml", columns + csv_mapping("c: '{R} {G} 0 {A}'")}, {"t.csv", "Id,Res,R,G,A\n1,a,1,,"}},
                 columns + "effects: " + one_row("c: [1, 0, 0, 1]"));
  expect_only({{"m.yaml", mapping_of("file: t.csv, columns: {id: Id, file_path: '{Dir}/{Res}.prefab'}")},
               {"t.csv", "Id,Dir,Res\n1,ui,"}},
              "suspicious t.csv:2:3", "'ui/.prefab'");
}

TEST(Mappings, ATemplateKeepsTheZerosOfHexDigits) {
  const std::string columns = "effect_columns: {c: color}\n";
  expect_read_as({{"m.yaml", columns + csv_mapping("c: '#{Hex}'")}, {"t.csv", "Id,Res,Hex\n1,a,000123"}},
                 columns + "effects: " + one_row("c: '#000123'"));
}

TEST(Mappings, ValuesBesideAFactorAreItsExceptions) {
  expect_read_as({{"m.yaml", csv_mapping("duration: {from: Life (ms), factor: 0.001, values: {-1: null}}")},
                  {"t.csv", "Id,Res,\"Life\n\uff08ms\uff09\"\n1,a,-1\n2,a,500"}},
                 "[{id: 1, file_path: a}, {id: 2, file_path: a, duration: 0.5}]");
}

TEST(Mappings, AFactorMultipliesEveryNumberOfACell) {
  const auto scaled = [](const std::string& ours, const std::string& factor, const std::string& cell,
                         const std::string& value) {
    const std::string columns = "effect_columns: {tint: color, hits: {type: time, list: true}}\n";
    expect_read_as({{"m.yaml", columns + csv_mapping(ours + ": {from: V, factor: " + factor + "}")},
                    {"t.csv", "Id\tRes\tV\n1\ta\t" + cell}},
                   columns + "effects: " + one_row(ours + ": " + value));
  };
  scaled("duration", "0.001", "300000", "300s");
  scaled("duration", "0.001", "1.5s", "1.5");
  scaled("duration", "1/30", "15", "0.5");
  scaled("repeat_count", "0.1", "30", "3");
  scaled("offset", "0.01", "(15,100)", "[0.15, 1]");
  scaled("offset", "0.01", "50", "0.5");
  scaled("tint", "1/255", "255 0 51", "[1, 0, 0.2]");
  scaled("hits", "0.001", "100|250", "[0.1, 0.25]");
}

TEST(Mappings, ValuesMatchHoweverANumberOrABooleanIsWritten) {
  const std::string mapping =
      csv_mapping(R"(priority: {from: K, values: {1: 10, true: 20, "007": 30, "": 40, none: null}})");
  expect_read_as({{"m.yaml", mapping}, {"t.csv", "Id;Res;K\n1;a;1,0\n2;a;TRUE\n3;a;007\n4;a;\n5;a;none"}},
                 "{1: {file_path: a, priority: 10}, 2: {file_path: a, priority: 20}, 3: {file_path: a, priority: 30},"
                 " 4: {file_path: a, priority: 40}, 5: {file_path: a}}");
}

TEST(Mappings, ASkippedRowIsNotChecked) {
  expect_read_as({{"m.yaml", csv_mapping("", R"(skip: {On: [0, ""], Tag: cut})")},
                  {"t.csv", "Id,Res,On,Tag\n1,a,1,\n2,#N/A,0,\n3,c,,\n4,d,1,cut"}},
                 one_row(""));
  expect_read_as(
      {{"m.yaml", mapping_of("file: t.csv, skip: {Tag: cut}")}, {"t.csv", "id,file_path,Tag\n1,a,x\n2,b,cut"}},
      one_row(""));
}

TEST(Mappings, RowsAreNumberedAsASpreadsheetShowsThem) {
  expect_read_as({{"m.yaml", csv_mapping("", "header: 4, first_row: 6")},
                  {"t.csv", "sep=,\nRes,Id\n\"two\nlines\"\n\nId,Res\ncaption,caption\n1,a"}},
                 one_row(""));
}

TEST(Mappings, ADecimalMarkLetsTheOtherGroupThousands) {
  const std::string clean = one_row("priority: 1500, scale: 1234.5");
  const std::string columns = "priority: P, scale: S";
  expect_read_as({{"m.yaml", csv_mapping(columns, R"(decimal: ",")")}, {"t.csv", "Id;Res;P;S\n1;a;1.500;1.234,5"}},
                 clean);
  expect_read_as({{"m.yaml", csv_mapping(columns, R"(decimal: ".")")}, {"t.csv", "Id;Res;P;S\n1;a;1,500;1,234.5"}},
                 clean);
  expect_read_as({{"m.yaml", csv_mapping(columns, R"(decimal: ",")")}, {"t.csv", "Id;Res;P;S\n1;a;1 500;1\u202f234,5"}},
                 clean);
  expect_only({{"m.yaml", csv_mapping(columns, R"(decimal: ",")")}, {"t.csv", "Id;Res;P;S\n1;a;1;1.25"}},
              "wrong-type t.csv:2:7", "is a comma");
}

TEST(Mappings, TextIsReadInTheEncodingThatIsNamed) {
  if (lacks_iconv()) GTEST_SKIP() << no_iconv;
  const auto read_in = [](const std::string& encoding, const std::string& bytes, const std::string& text) {
    expect_read_as({{"m.yaml", csv_mapping("description: D", "encoding: " + encoding)}, {"t.csv", bytes}},
                   one_row("description: '" + text + "'"));
  };
  read_in("gbk", "Id,Res,D\r\n1,a,\xb1\xf9", "\u51b0");
  read_in("shift_jis", "Id,Res,D\n1,a,\x95\x5c\\x", "\u8868\\x");
  read_in("windows-1252", "Id,Res,D\n1,a,\x80\xe9", "\u20ac\u00e9");
  read_in("gbk", "\ufeffId,Res,D\n1,a,\u51b0", "\u51b0");
  expect_only({{"m.yaml", csv_mapping("", "encoding: gbk")}, {"t.csv", "Id,Res\n1,a\xff\xff"}}, "encoding t.csv:2:4",
              "'gbk'");
  expect_only({{"m.yaml", csv_mapping("", "encoding: gbk")}, {"t.csv", "Id,Res\n1,\u7279\u6548"}},
              "suspicious t.csv:1:1", "UTF-8");
  expect_only({{"m.yaml", csv_mapping("")}, {"t.csv", "Id,Res\n1,\xb1\xf9"}}, "encoding t.csv:2:3", "'encoding'");
}

TEST(Mappings, RowsAreFoundInJsonOfManyShapes) {
  const auto read_by = [](const std::string& keys, std::string_view json) {
    SCOPED_TRACE(json);
    expect_read_as({{"m.yaml", mapping_of("file: t.json, " + keys)}, {"t.json", json}}, one_row("offset: [1, 2]"));
  };
  const std::string columns = "columns: {id: Id, file_path: Res, offset: At}";
  read_by(columns, R"([null, {"Id": "1", "Res": "a", "At": [1, 2]}])");
  read_by(columns, R"([["Id", "Res", "At"], [1, "a", "1,2"]])");
  read_by("rows: a.list, " + columns, R"({"a": {"list": [{"Id": 1, "Res": "a", "At": "1 2"}]}, "effects": 3})");
  read_by("rows: '*.fx', " + columns, R"({"x": {"fx": [{"Id": 1, "Res": "a", "At": [1, 2]}]}, "y": {}})");
  read_by(R"(columns: {file_path: Res, offset: "{At.x} {At.y}"})",
          R"({"v": 2, "1": {"Res": "a", "At": {"x": 1, "y": 2}}})");
  read_by("rows: fx", R"({"fx": {"1": {"FilePath": "a", "offset": [1, 2]}}})");
}

TEST(Mappings, AStarMatchesBuffersBesideTheMapping) {
  expect_read_as({{"fx/t_1.csv", "Id,Res\n1,a"},
                  {"fx/m.yaml", mapping_of("file: 't_*', format: csv, columns: {id: Id, file_path: Res}")},
                  {"fx/T_2.txt", "Res,Id\nb,2"}},
                 "[{id: 1, file_path: a}, {id: 2, file_path: b}]");
}

TEST(Mappings, AMistakeInTheTableNamesItsCellAndTheirColumn) {
  const std::string mapping = csv_mapping("tween: Motion, res_type: {from: Kind, values: {SPARK: 1}}, scale: Size");
  const auto in_row = [&](const std::string& row, std::string_view verdict, const std::string& words) {
    expect_only({{"m.yaml", mapping}, {"t.csv", "\nId,Res,Motion,Kind,Size\n" + row}}, verdict, words);
  };
  in_row("1,a,,,big", "wrong-type t.csv:3:7", "(cell E3, column 'Size')");
  in_row("1,a,pop", "unknown-name t.csv:3:5", "(cell C3, column 'Motion')");
  in_row("1,a,,SPARC", "unknown-name t.csv:3:6", "(cell D3, column 'Kind') did you mean 'SPARK'?");
  in_row("1,,,,2", "missing-key t.csv:3:1", "(cell B3, column 'Res')");
  expect_only({{"m.yaml", mapping_of("file: t.json, columns: {id: Id, file_path: Res}")},
               {"t.json", R"([{"Id": 1.5, "Res": "a"}])"}},
              "wrong-type t.json:1:9", "(column 'Id')");
}

TEST(Mappings, AMistakeInTheMappingIsReportedThereAlone) {
  const auto in_mapping = [](std::string_view code, std::string keys, const std::string& words) {
    const std::size_t mark = keys.find('^');
    expect_only({{"m.yaml", mapping_of(keys.erase(mark, 1))}, {"t.csv", "Id,Res\n1,a"}},
                std::string(code) + " m.yaml:2:" + std::to_string(mark + 4), words);
  };
  const std::string columns = ", file: t.csv, columns: {id: Id, file_path: Res}";
  in_mapping("unknown-key", "^shet: A" + columns, "'sheet'?");
  in_mapping("conflict", "sheet: ^A" + columns, "only with a workbook");
  in_mapping("conflict", "rows: ^a" + columns, "only with JSON");
  in_mapping("conflict", "header: 2, first_row: ^2" + columns, "below 'header'");
  in_mapping("out-of-range", "header: ^9" + columns, "nothing in this row");
  in_mapping("unknown-name", "encoding: ^klingon" + columns, lacks_iconv() ? "no iconv" : "no encoding");
  in_mapping("unknown-name", "encoding: ^gbk//IGNORE" + columns, lacks_iconv() ? "no iconv" : "no encoding");
  in_mapping("wrong-type", "into: ^door" + columns, "machines.door");
  in_mapping("unknown-name", "file: t.csv, columns: {id: Id, file_path: ^Ress}", "'Res'?");
  in_mapping("unknown-name", "file: t.csv, columns: {id: Id, file_path: ^fx/a}", "{value: fx/a}");
  in_mapping("wrong-type", "file: t.csv, columns: {id: Id, file_path: ^{Res}}", "\"{Res}\"");
  in_mapping("syntax", "file: t.csv, columns: {id: Id, file_path: ^'{Res'}", "braces");
  in_mapping("wrong-type", "file: t.csv, columns: {id: Id, file_path: Res, scale: {value: ^big}}", "a number");
  in_mapping("unknown-key", "file: t.csv, columns: {id: Id, file_path: Res, ^scal: 2}", "'scale'?");
  expect_only({{"m.yaml", mapping_of("file: gone.csv")}}, "unreadable m.yaml:2:10", "gone.csv");
  expect_only({{"m.yaml", mapping_of("file: t.txt")}, {"t.txt", "a"}}, "missing-key m.yaml:2:10", "'format'");
}

TEST(Mappings, FilesOfOtherToolsAndRowsKeepTheNamesTablesAndPatch) {
  expect_read_as({{"a.yaml", "{patch: {file_path: a}, tables: {file_path: b}}"}},
                 "[{id: patch, file_path: a}, {id: tables, file_path: b}]");
}

TEST(Mappings, AShortTableCannotStandForBoundlessData) {
  std::string table = "Id,Res\n";
  for (int row = 0; row < 2000; ++row) table += std::to_string(row) + ",a\n";
  const LoadResult loaded =
      load({{"m.json", R"({"tables": [{"file": "t.csv", "columns": {"id": "Id", "file_path": "Res", "x": [)" +
                           [] {
                             std::string zeros = "0";
                             for (int item = 0; item < 30'000; ++item) zeros += ",0";
                             return zeros;
                           }() +
                           "]}}]}"},
            {"t.csv", table}});
  EXPECT_THAT(format(loaded.diagnostics), testing::HasSubstr("error[limit]"));
}

// Workbooks

std::string workbook_mapping(std::string_view columns, std::string_view keys = {}) {
  return mapping_of("file: t.xlsx, columns: {id: Id, file_path: Res, " + std::string(columns) + "}, " +
                    std::string(keys));
}

TEST(MappedWorkbooks, ASheetIsChosenByNameOrElseIsTheFirstShown) {
  const std::string bytes = workbook_bytes({{"Old", {{"Id", "Res"}, {"9", "z"}}, {}, true},
                                            {"Fx", {{"Id", "Res"}, {"1", "a"}}},
                                            {"More", {{"id", "file_path"}, {"2", "b"}}}});
  expect_read_as({{"m.yaml", workbook_mapping("") + "\n- {file: t.xlsx, sheet: More}"}, {"t.xlsx", bytes}},
                 "[{id: 1, file_path: a}, {id: 2, file_path: b}]");
  expect_only({{"m.yaml", mapping_of("file: t.xlsx, sheet: Mor")}, {"t.xlsx", bytes}}, "unknown-name m.yaml:2:25",
              "'More'?");
  expect_read_as({{"t.xlsx", workbook_bytes({{"Fx", {{"id", "file_path"}, {"1", "a"}}}})}}, one_row(""));
}

TEST(MappedWorkbooks, MergedHeadersAndCellsReadAsTheyLook) {
  const std::string bytes =
      workbook_bytes({{"Fx",
                       {{"Id", "Res", "At"}, {"", "", "X", "Y", "Z"}, {"1", "a", "1", "2", "3"}, {"2", "", "4"}},
                       {"A1:A2", "B1:B2", "C1:E1", "B3:B4"}}});
  expect_read_as({{"m.yaml", workbook_mapping("offset: At")}, {"t.xlsx", bytes}},
                 "[{id: 1, file_path: a, offset: [1, 2, 3]}, {id: 2, file_path: a, offset: [4]}]");
  expect_read_as({{"m.yaml", workbook_mapping(R"(offset: "{Z} {Y} {X}")")}, {"t.xlsx", bytes}},
                 "[{id: 1, file_path: a, offset: [3, 2, 1]}, {id: 2, file_path: a, offset: [0, 0, 4]}]");
}

TEST(MappedWorkbooks, TextUnderAMergedVectorIsNoNote) {
  const std::string bytes = workbook_bytes({{"Fx", {{"Id", "Res", "At"}, {"1", "a", "1", "up", "3"}}, {"C1:E1"}}});
  expect_only({{"m.yaml", workbook_mapping("offset: At")}, {"t.xlsx", bytes}}, "wrong-type t.xlsx:2:4", "column 'At'");
}

TEST(MappedWorkbooks, AStoredNumberIsNotReadByTheDecimalMark) {
  expect_read_as({{"m.yaml", workbook_mapping("scale: S, priority: P", R"(decimal: ",")")},
                  {"t.xlsx", workbook_bytes({{"Fx", {{"Id", "Res", "S", "P"}, {"1", "a", "1.125", "'1.125"}}}})}},
                 one_row("scale: 1.125, priority: 1125"));
}

TEST(MappedWorkbooks, AMistakeNamesTheSheetTheCellAndTheirColumn) {
  const auto in_cell = [](const std::string& cell, const std::string& words) {
    const std::string bytes =
        workbook_bytes({{"Skills", {{}, {"Id", "Res", "Life", "Other"}, {"1", "a", cell, "=1/0"}}}});
    expect_only({{"m.yaml", workbook_mapping("duration: Life")}, {"t.xlsx", bytes}}, "wrong-type t.xlsx:3:3",
                words + " (sheet 'Skills', cell C3, column 'Life')");
  };
  in_cell("soon", "'soon'");
  in_cell("#DIV/0!", "#DIV/0!");
  in_cell("=A3*2", "not its result");
}

TEST(MappedWorkbooks, ACellThatIsShownAsADateIsDoubted) {
  const auto with_format = [](const std::string& id, const std::string& code) {
    ZipParts parts = workbook_parts_from_xml(
        R"(<sheetData><row><c t="str"><v>id</v></c><c t="str"><v>file_path</v></c><c t="str"><v>scale</v></c></row>)"
        R"(<row><c><v>1</v></c><c t="str"><v>a</v></c><c s="1"><v>2</v></c></row></sheetData>)");
    std::string& links = parts.at("xl/_rels/workbook.xml.rels");
    links.insert(links.rfind("</"), R"(<Relationship Id="s" Type="a/styles" Target="styles.xml"/>)");
    parts["xl/styles.xml"] = "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='" + code +
                             "'/></numFmts><cellXfs><xf numFmtId='0'/><xf numFmtId='" + id +
                             "'/></cellXfs></styleSheet>";
    return zip_bytes(parts);
  };
  expect_only({{"t.xlsx", with_format("14", "")}}, "suspicious t.xlsx:2:3", "a count of days");
  for (const char* code : {"dd.mm", "[h]", "[$-407]mm:ss.0"})
    expect_only({{"t.xlsx", with_format("164", code)}}, "suspicious t.xlsx:2:3");
  for (const char* code : {"General", "0.0 \"ms\"", "[Red]\"days \"0", "\\s0%"})
    expect_read_as({{"t.xlsx", with_format("164", code)}}, one_row("scale: 2"));
}

TEST(MappedWorkbooks, ADamagedOneIsReportedOnce) {
  const std::string bytes = workbook_bytes({{"Fx", {{"Id", "Res"}}}}).substr(0, 200);
  expect_only({{"m.yaml", workbook_mapping("") + "\n- {file: t.xlsx, sheet: More}"}, {"t.xlsx", bytes}},
              "syntax t.xlsx:1:1");
}

TEST(MappedWorkbooks, TheIndexHasItsCells) {
  const inspect::Index index = inspect::index(
      {{"m.yaml", workbook_mapping("")}, {"t.xlsx", workbook_bytes({{"Fx", {{"Res", "Id"}, {}, {"a", "hit"}}}})}});
  EXPECT_THAT(index.files, testing::ElementsAre("m.yaml", "t.xlsx"));
  ASSERT_EQ(index.symbols.size(), 1U);
  const inspect::Symbol& hit = index.symbols.front();
  EXPECT_EQ(std::tuple(hit.name, hit.file, hit.line, hit.column), std::tuple("hit", 1U, 3U, 2U));
}

TEST(Mappings, ARandomTableReadsAlikeInEveryLayoutAndFormat) {
  std::mt19937 random(16);
  for (int round = 0; round < 40; ++round) {
    std::vector<std::vector<std::string>> rows = {{"Id", "Res", "Ms", "Note", "Size"}};
    std::string clean = "effects:";
    for (unsigned id = 1; id <= 1 + random() % 5; ++id) {
      const std::string life = std::to_string(random() % 5000);
      const std::string size = random() % 2 == 0 ? "" : std::to_string(random() % 9) + ".25";
      rows.push_back({std::to_string(id), "fx, \"big\"", life, "a;b", size});
      clean += "\n- {id: " + std::to_string(id) + ", file_path: 'fx, \"big\"', duration: " + life +
               "ms, scale: " + size + "}";
    }
    const auto seed = random();
    for (std::vector<std::string>& row : rows) std::shuffle(row.begin(), row.end(), std::mt19937(seed));
    rows.insert(rows.begin(), random() % 3, {"A title"});

    std::string text;
    const char separator = ",;\t"[random() % 3];
    for (const std::vector<std::string>& row : rows) {
      for (const std::string& cell : row) {
        text += '"';
        for (const char letter : cell)
          text.append(letter == '"' ? 2 : 1, letter == '.' && separator == ';' ? ',' : letter);
        text += {'"', separator};
      }
      text.back() = '\n';
    }
    const std::string columns = "duration: {from: Ms, factor: 0.001}, scale: Size";
    expect_read_as({{"m.yaml", csv_mapping(columns)}, {"t.csv", text}}, clean);
    expect_read_as({{"m.yaml", workbook_mapping(columns)}, {"t.xlsx", workbook_bytes({{"Fx", rows}})}}, clean);
  }
}

// Transition tables

constexpr std::string_view door_mapping =
    "tables: [{file: t.csv, into: machines.door, columns: {from: S, event: E, to: T, emit: Sound, do: Do}}]\n";

TEST(TransitionTables, TheRowsNameTheStatesAndAddTheirActionsInOrder) {
  expect_read_as(
      {{"m.yaml", door_mapping},
       {"t.csv", "S,E,T,Do,Sound\nshut,push|kick,open,\"[{emit: a}, {emit: b}]\",c d\nany,reset,shut,emit: e,"}},
      "machines: {door: {states: [shut, open], transitions: ["
      "{from: shut, event: [push, kick], to: open, do: [emit: c, emit: d, emit: a, emit: b]},"
      "{from: any, event: reset, to: shut, do: {emit: e}}]}}");
}

TEST(TransitionTables, TheRowsFollowTheMachinesOwnOrAsAPatchGoBefore) {
  constexpr std::string_view own = "machines: {door: {states: [b, a], transitions: [{from: b, event: x, to: a}]}}";
  constexpr std::string_view table = "From,After,To\na,250ms,b";
  expect_read_as(
      {{"m.yaml", mapping_of("file: t.csv, into: machines.door")}, {"t.csv", table}, {"z.yaml", own}},
      "machines: {door: {states: [b, a], transitions: [{from: b, event: x, to: a}, {from: a, after: 0.25, to: b}]}}");
  expect_read_as(
      {{"m.yaml", mapping_of("file: t.csv, into: machines.door, patch: true")}, {"t.csv", table}, {"z.yaml", own}},
      "machines: {door: {states: [b, a], transitions: [{from: a, after: 0.25, to: b}, {from: b, event: x, to: a}]}}");
}

TEST(TransitionTables, AMistakeInAnActionIsPlacedWithinItsCell) {
  expect_only({{"m.yaml", door_mapping}, {"t.csv", "S,E,T,Sound,Do\na,go,b,,play: pop"}}, "unknown-name t.csv:2:15",
              "(cell E2, column 'Do')");
  expect_only({{"m.yaml", door_mapping}, {"t.csv", "S,E,T,Sound,Do\na,go,b,,{emit: x"}}, "syntax t.csv:2:9",
              "never closed");
}

TEST(TransitionTables, ASlipThatMakesAStateOrAnEventIsDoubted) {
  const auto in_rows = [](const std::string& rows, const std::string& place, const std::string& words) {
    expect_only({{"m.yaml", door_mapping}, {"t.csv", "S,E,T,Sound,Do\n" + rows}}, "suspicious t.csv:" + place, words);
  };
  in_rows("any,die,Dead\nIdle,go,Run\nRun,go,Idle\nDead,go,Idle", "2:9", "starts in 'Dead'");
  in_rows("Idle,See Player,Run", "2:6", "2 names");
  in_rows("Idle,hit,-", "2:10", "name of a state");
  in_rows("Idle,go,Run\nRun,go,idle", "3:8", "two states");
  expect_only({{"m.yaml", mapping_of("file: t.csv, into: machines.m")}, {"t.csv", "from,after,to\na,1500,b"}},
              "suspicious t.csv:2:3", "milliseconds");
}

TEST(TransitionTables, RowsThatAnErrorKeptOutCauseNoFurtherOnes) {
  expect_only({{"m.yaml", door_mapping}, {"z.yaml", "machines: {door: {unscaled: true}}"}}, "unreadable m.yaml:1:17");
  expect_only({{"m.yaml", door_mapping}, {"t.csv", "S,E,T,Sound,Do\na,x,b\nb,x,#REF!\nc,x,a"}}, "wrong-type t.csv:3:5");
  expect_only({{"m.yaml", door_mapping}, {"t.csv", "S,E,T,Sound,Do"}}, "missing-key m.yaml:1:30", "no states");
}

}  // namespace
}  // namespace kinecue::test
