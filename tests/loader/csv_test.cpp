// Tables with our own column names, as spreadsheets save them and people type them.
#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "support/mutated.hpp"
#include "table_checks.hpp"

namespace kinecue::test {
namespace {

constexpr std::string_view two_rows = "[{id: 1, file_path: fx/a}, {id: 2, file_path: fx/b}]";

TEST(Csv, TablesAsSpreadsheetsSaveThemReadAsTheCleanOne) {
  for (const char* text : {
           "id,file_path\n1,fx/a\n2,fx/b\n",
           "sep=;\nid;file_path\n1;fx/a\n2;fx/b",
           "Effects; 5\" screens,\"draft\n\nid\tfile_path\n1\tfx/a\n\t\n2\tfx/b\t\t\n",
           "\"id\" , \"file_path\"\n 1 , \" fx/a \"\n\u00a02\u3000,fx/b",
           "#,id,,file_path\n#,Int,,TEXT\n,1,note,fx/a\n#,9,,fx/old\n,,note,\n,2,,fx/b",
           "# id,file_path\n1,fx/a\n2,fx/b",
           "# id,file_path,old\nid,file_path\n\nlong,string\n1,fx/a\nid,file_path\n2,fx/b",
           "\ufeffid,file_path\nint,text\n1,fx/a\n\ufeff\"id\",\"file_path\"\nint,text\n2,fx/b",
           ",id,file_path\n#REF!,1,fx/a\n,2,fx/b",
       }) {
    SCOPED_TRACE(text);
    expect_read_as({{"a.csv", text}}, two_rows);
  }
}

TEST(Csv, CellsAreQuotedAsInRfc4180AndEmptyOnesAreLeftOut) {
  expect_read_as({{"a.csv", "id,file_path,note\r\n1,a,\"a, \"\"b\"\"\r\nc\"\r\n2,5\" wide,\r\n"}},
                 R"([{id: 1, file_path: a, note: "a, \"b\"\nc"}, {id: 2, file_path: 5" wide}])");
  expect_read_as({{"A.TSV", "Id,File Path"}}, "effects: []");
}

TEST(Csv, TheRowUnderTheHeaderMayNameTheTypesOfAnyTool) {
  for (const char* types : {"FName,FString,int32", "int,string,int[]", "uint32_t,TSoftObjectPtr<UObject>,MyEnum",
                            "int#ref=item,string?,\"(list#sep=,),int\"", "Int64,Text,Vector3Int"}) {
    SCOPED_TRACE(types);
    expect_read_as({{"a.csv", "id,file_path,priority\n" + std::string(types) + "\n1,fx/a\n2,fx/b"}}, two_rows);
  }
  expect_read_as({{"a.csv", "id,file_path,description\ntime,fx/a,text"}},
                 "[{id: time, file_path: fx/a, description: text}]");
  expect_read_as({{"a.csv", "id,file_path\ntext,fx\nint,path"}},
                 "[{id: text, file_path: fx}, {id: int, file_path: path}]");
}

TEST(Csv, AVectorIsReadInEveryUsualSpelling) {
  const auto expect_offset = [](const std::string& table, const std::string& offset) {
    SCOPED_TRACE(table);
    expect_read_as({{"a.csv", table}}, "[{id: 1, file_path: a, offset: " + offset + "}]");
  };
  for (const char* cell :
       {"(15,100)", "(15,100,)", "[15,100]", "{15, 100}", "15;100", "15|100|0", "(Y=100,X=15,Z=0)"}) {
    expect_offset("id\tfile_path\toffset\n1\ta\t" + std::string(cell), "[15, 100]");
    expect_offset("id,file_path,offset\n1,a,\"" + std::string(cell) + "\"", "[15, 100]");
  }
  expect_offset("id;file_path;offset\n1;a;(0,5 1,5)", "[0.5, 1.5]");
  expect_offset("id,file_path,offset\n1,a,\"0,5 1,5\"", "[0.5, 1.5]");
  expect_offset("id,file_path,offset\n1,a,\"0,5\"", "[0, 5]");
  expect_offset("id,file_path,offset,,\n1,a,1,2,3", "[1, 2, 3]");
  expect_read_as({{"a.csv", "id,file_path,offset,,\n1,a,5,,\n2,a,5,1,"}},
                 "[{id: 1, file_path: a, offset: [5]}, {id: 2, file_path: a, offset: [5, 1]}]");
  expect_offset("id,file_path,offset,,\n1,a,,,3", "[0, 0, 3]");
  expect_offset("id,file_path,offset,,\n1,a,2,a note,3", "2");
  expect_offset("id,file_path,offset,,\n1,a,1 2 3,4,5", "[1, 2, 3]");
}

TEST(Csv, ANumberMayHaveADecimalCommaOrAPercentSign) {
  expect_read_as(
      {{"a.csv", "id,file_path,duration,scale\n1,a,\"0,5\",7%\n2,b,\"0,250s\",\"12,5\u00a0%\""}},
      "[{id: 1, file_path: a, duration: 0.5, scale: 0.07}, {id: 2, file_path: b, duration: 0.25, scale: 0.125}]");
  expect_only({{"a.yaml", "[{id: 1, file_path: a, scale: 50%}]"}}, "spelling a.yaml:1:31", "read as 0.5");
}

TEST(Csv, MistakesAreNamed) {
  expect_one_diagnostic_each("a.csv", "", "",
                             {
                                 {"syntax", "id,file_path,scale\n1,a,0,^5\n", "beyond the header"},
                                 {"syntax", "id,file_path\n1,^\"a\n2,b\n", "never closed"},
                                 {"syntax", "id,file_path\n1,^\"a\n2,\"b\"\n", "never closed"},
                                 {"syntax", "id,file_path\n1,^\"a\" b\n", "after its closing quote"},
                                 {"syntax", "```csv\nid,file_path\n1,a\n^```", "code fence"},
                                 {"syntax", "id,file_path\n1,a\n^file_path,id\nb,2", "second header"},
                                 {"duplicate-key", "id,file_path,^id\n1,a,2\n3,b,4", "twice"},
                                 {"unknown-key", "Title\nid;^file_pth\n1;a", "'file_path'?"},
                                 {"unknown-key", "^idd,file_path\n1,a", "'id'?"},
                                 {"unknown-key", "^key,file_path\n1,a", "no 'id'"},
                                 {"unknown-key", "id,file_path,^ofset\n1,a,1", "'offset'?"},
                                 {"empty-file", "^# a\n,,\n"},
                                 {"wrong-type", "id,file_path,duration\nkey,where,^(ms)", "row of units"},
                                 {"foreign-file", "^id,title\n1,Harbour", "kinecue map"},
                                 {"wrong-type", "id,file_path\n^#REF!,a", "formula's error"},
                                 {"wrong-type", "id,file_path\n1,^#N/A", "formula's error"},
                                 {"wrong-type", "id;file_path;description\n1;a;^#BEZUG!", "formula's error"},
                                 {"wrong-type", "id,file_path,offset,,\n1,a,1,^Err:502,3", "formula's error"},
                                 {"wrong-type", "id;file_path;loop\n1;a;^WAHR", "another language"},
                                 {"wrong-type", "id,file_path,repeat_count\n1,a,^\uff13", "full-width"},
                                 {"wrong-type", "id,file_path,duration\n1,a,^\uff10.\uff15", "full-width"},
                                 {"wrong-type", "id,file_path,repeat_count\n1,a,^\"1,500\"", "'decimal'"},
                                 {"wrong-type", "id,file_path,offset\n1,a,^\"1,,2\"", "a vector"},
                             });
}

TEST(Csv, ACellThatCannotBeReadHidesNoOtherMistake) {
  const LoadResult loaded = load({{"a.csv", "id,file_path,tween,scale\n1,#REF!,,big\n2,b,gone"}});
  std::vector<std::string> found;
  for (const Diagnostic& each : loaded.diagnostics) found.push_back(each.code + std::to_string(each.location.line));
  EXPECT_THAT(found, testing::ElementsAre("wrong-type2", "wrong-type2", "unknown-name3"));
}

TEST(Csv, WhatIsLikelyMisreadLoadsWithAWarning) {
  expect_one_diagnostic_each("a.csv", "", "",
                             {
                                 {"suspicious", "description,id,file_path\n^#1 boss,a,a\n# a note\nb,b,b", "comment"},
                                 {"suspicious", "id;file_path;scale\n1;a;^1,500", "1500"},
                                 {"suspicious", "id,file_path,duration\n1,a,^\"1,500ms\"", "1500ms"},
                                 {"suspicious", "id;file_path;offset\n1;a;^15,20", "two numbers"},
                                 {"suspicious", "id,file_path\n^Number,Resource\n1,a\n2,b", "caption"},
                                 {"suspicious", "id,file_path\n^Number,Resource\nKey,Where\n1,a\n2,b", "caption"},
                                 {"suspicious", "id,file_path\n^\uff11\uff12,a", "full-width"},
                                 {"suspicious", "id,file_path,duration\n1,a,99\n2,b,^100\n3,c,500", "milliseconds"},
                                 {"suspicious", "id,file_path,linger\n1,a,300s\n2,b,^300", "milliseconds"},
                                 {"suspicious", "id,file_path\n1,a\n2,b\n^Total,2", "a total"},
                                 {"suspicious", "id;file_path;scale\n1;a;^1.500\n2;b;0,5", "'0,5'"},
                                 {"unknown-column", "id,file_path,^Xoffset\n1,a,1", "'offset'?"},
                                 {"unknown-column", "id,file_path,^uid\n1,a,1", "'id'?"},
                             });
}

TEST(Csv, APackIsNotSuspectedOfMilliseconds) {
  const std::string pack = packed(load({{"a.csv", "id,file_path,duration\n1,a,300s"}}), detail::PackFormat::binary);
  const LoadResult loaded = load({{"a.kcpack", pack}});
  EXPECT_TRUE(loaded && loaded.diagnostics.empty()) << format(loaded.diagnostics);
}

TEST(Csv, MangledTextLoadsOrGetsAnError) {
  const std::string csv = "title\n#,id,file_path,offset,,\n,int,text\n,1,\"a, \"\"b\"\"\",1,2,3\n,2,c,\"(1,2)\"\n";
  std::mt19937 random(2);
  for (int round = 0; round < 1000; ++round) {
    const std::string text = mutated(csv, "[]:,;\"'#|%-. \n\t(\xc3", random);
    const LoadResult loaded = load({{"a.csv", text}});
    const bool has_error = std::ranges::count(loaded.diagnostics, Severity::error, &Diagnostic::severity) != 0;
    ASSERT_NE(static_cast<bool>(loaded), has_error) << text;
  }
}

}  // namespace
}  // namespace kinecue::test
