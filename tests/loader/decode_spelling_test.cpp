// Data as people write it means the same as the canonical form.
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "loader/decode_checks.hpp"
#include "support/scratch.hpp"

namespace kinecue::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string> summary(const LoadResult& loaded) {
  std::vector<std::string> lines;
  for (const Diagnostic& found : loaded.diagnostics) {
    lines.push_back(found.code + " " + std::to_string(found.location.line) + ":" +
                    std::to_string(found.location.column));
  }
  return lines;
}

TEST(DecodeSpelling, KeysAndKeywordsAreReadInAnyStyle) {
  expect_same_data({"a.yaml", "TWEENS: {a: {To: {scale: 1}, repeat-mode: YoYo, Repeat: FOREVER, duration: 5MS}}"},
                   "tweens: {a: {to: {scale: 1}, repeat_mode: yoyo, repeat: forever, duration: 0.005}}");
  expect_same_data({"a.yaml", "machines: {m: {states: {a: , h: {Type: deepHistory}}}}"},
                   "machines: {m: {states: {a: {}, h: {type: deep_history}}}}");
}

TEST(DecodeSpelling, EaseNamesOfOtherToolsAreRead) {
  const auto tween = [](const std::string& ease) { return "tweens: {a: {to: {scale: 1}, ease: " + ease + "}}"; };
  for (const auto& [written, canonical] : std::vector<std::pair<std::string, std::string>>{
           {"easeInOutQuad", "quad_in_out"},
           {"InSine", "sine_in"},
           {"BounceOut", "bounce_out"},
           {"ease-in-out", "ease_in_out"},
           {"EaseLinear", "linear"},
           {"{OutBack: 2}", "{back_out: 2}"},
           {"{cubic-bezier: [0, 0, 1, 1]}", "{cubic_bezier: [0, 0, 1, 1]}"}}) {
    expect_same_data({"a.yaml", tween(written)}, tween(canonical));
  }
}

TEST(DecodeSpelling, EachSpellingIsReportedOnceInEachFileAtItsFirstUse) {
  const std::string_view first =
      "effects:\n- {id: 1, file_path: a, Description: x, loop: yes, priority: '1'}\n"
      "- {id: 2, file_path: a, DESCRIPTION: x, loop: yes, priority: '2'}\ntweens: {a: {wait: 1, Description: x}}";
  EXPECT_THAT(summary(load({{"a.yaml", first}, {"b.yaml", "tweens: {b: {wait: 1, Description: x}}"}})),
              ElementsAre("spelling 2:25", "spelling 2:47", "spelling 2:62", "spelling 3:25", "spelling 1:23"));
}

TEST(DecodeSpelling, QuotesAroundATimeWithAUnitAnIdOrAnExpressionAreNoSpelling) {
  EXPECT_THAT(summary(load({{"a.json", R"({"effects": [{"id": "7", "file_path": "a", "duration": "250ms"}],
      "machines": {"m": {"variables": {"v": 1}, "states": {"a": {"enter": {"set": {"v": "2"}}}}}}})"}})),
              IsEmpty());
}

TEST(DecodeSpelling, NamesAreNeverRespelt) {
  const LoadResult loaded = load({{"a.yaml",
                                   "properties: {Position: float}\n"
                                   "machines: {m: {states: [Any, b], transitions: [{from: Any, after: 1, to: b}]}}"}});
  EXPECT_THAT(summary(loaded), IsEmpty());
  EXPECT_THAT(packed(loaded), HasSubstr(R"("from":["Any"])"));
}

TEST(DecodeSpelling, NamesMayBeInAnyScriptWithCombiningMarks) {
  EXPECT_THAT(summary(load({{"a.yaml",
                             "tweens: {e\xcc\x81"
                             "clat: {wait: 1}, झलक/ि: {wait: 1}, フェード: {wait: 1}, 𠮷: {wait: 1}, "
                             "null: {wait: 1}}"}})),
              IsEmpty());
}

TEST(DecodeSpelling, AnIntegerIdIsTheSameHoweverItIsWritten) {
  for (const std::string id : {"'16'", "16.0", "+16", "0x10", "1.6e1"}) {
    expect_same_data({"a.yaml", "effects: [{id: " + id + ", file_path: a}]\ntweens: {t: {spawn: " + id + "}}"},
                     "effects: [{id: 16, file_path: a}]\ntweens: {t: {spawn: 16}}");
  }
  EXPECT_THAT(packed(load({{"a.csv", "id,file_path\n016,a\n1e3,a\n-9223372036854775808,a\n"}})),
              testing::ContainsRegex("-9223372036854775808,.*\n.*\"016\".*\n.*\"1e3\""));
}

TEST(DecodeSpelling, NullIsAsGoodAsLeavingAKeyOut) {
  expect_same_data({"a.yaml", "version:\nhost:\neffects:\ntweens: {a: {wait: 1, to: , ease: , tags: , repeat: }}"},
                   "tweens: {a: {wait: 1}}");
}

TEST(DecodeSpelling, ALoneItemIsAListOfOne) {
  expect_same_data({"a.yaml",
                    "host: {actions: go}\nmachines: {m: {roles: r, states: a, transitions: "
                    "[{from: a, event: e, to: a, do: {call: go}}]}}"},
                   "host: {actions: [go]}\nmachines: {m: {roles: [r], states: {a: {}}, transitions: "
                   "[{from: [a], event: [e], to: [a], do: [{call: go}]}]}}");
}

TEST(DecodeSpelling, ABareTableMayBeKeyedAndHaveTheKeysOfAFile) {
  expect_same_data({"a.yaml", "$schema: s\nversion: 1\nx-base: &b {file_path: a}\n7: *b\nscript: {file_path: b}"},
                   "effects: [{id: 7, file_path: a}, {id: script, file_path: b}]");
}

TEST(DecodeSpelling, CellsTakeTheTypesOfTheirColumns) {
  expect_same_data(
      {"a.tsv", "id\tfile_path\tloop\tinherit\tlinger\tscale\tpriority\n7,0\t5\tNO\tScale rotation\t1,5s\t,5\t3,0\n"},
      "- {id: 7, file_path: '5', inherit: [rotation, scale], linger: 1.5, scale: 0.5, priority: 3}");
}

TEST(DecodeSpelling, ACommaInAVectorCellIsADecimalMarkOnlyWhereItCanBe) {
  for (const auto& [cell, vector] : std::vector<std::pair<std::string, std::string>>{{"0,5 1 2", "[0.5, 1, 2]"},
                                                                                     {"0,5,1", "[0, 5, 1]"},
                                                                                     {"(0, 1,5, 2)", "[0, 1.5, 2]"},
                                                                                     {"0,5", "[0.5, 0.5, 0.5]"},
                                                                                     {"[1 2]", "[1, 2, 0]"}}) {
    expect_same_data({"a.csv", "id;file_path;offset\n1;a;" + cell}, "- {id: 1, file_path: a, offset: " + vector + "}");
  }
}

TEST(DecodeSpelling, AnUndeclaredColumnKeepsTheTypeItWasWrittenIn) {
  const LoadResult loaded = load({{"a.yaml",
                                   "- {id: 1, file_path: a, aaa: 2, bbb: 0.5, ccc: '2', ddd: true, "
                                   "eee: [1, 2, 3], fff: {k: [+1, \"a\\\"\", ~]}}"}});
  EXPECT_THAT(packed(loaded),
              HasSubstr(R"("aaa":2,"bbb":0.5,"ccc":"2","ddd":true,"eee":[1,2,3],"fff":"{\"k\":[1,\"a\\\"\",null]}")"));
}

TEST(DecodeSpelling, AnUndeclaredListIsKeptAsValidJson) {
  const LoadResult loaded = load({{"a.json", R"([{"id": 1, "file_path": "a", "notes": ["\t\u0001\\", 0.0001]}])"}});
  ASSERT_TRUE(loaded);
  EXPECT_EQ(std::get<std::string_view>(detail::definitions_of(*loaded.library).effects.at(0).cells[0].value),
            R"(["\t\u0001\\",1e-04])");
}

TEST(DecodeFiles, AnUndeclaredColumnIsNotReportedWhileAFileThatMayDeclareItIsUnreadable) {
  EXPECT_THAT(summary(load({{"a.csv", "id,file_path,sound\n1,a,boom\n"}, {"b.json", "{"}})),
              ElementsAre(testing::StartsWith("syntax")));
}

TEST(DecodeFiles, AScanPassesOverWhatIsNotDataAndANamedFileIsRefused) {
  const Scratch folder;
  folder.write("a.json", R"({"name": "game", "version": "2.0.0"})");
  folder.write("b.yaml", "version: 3\nservices: {}");
  folder.write("c.json", R"({"$schema": "http://json-schema.org/draft-07/schema#", "properties": {"a": 1}})");
  folder.write("d.yaml", "script: [{advance: 1}]");
  folder.write("e.yaml", "version: 1");
  EXPECT_THAT(summary(load(folder.path())), ElementsAre("foreign-file 1:1", "foreign-file 1:1"));
  for (const char* name : {"a.json", "b.yaml", "c.json", "d.yaml"}) EXPECT_FALSE(load(folder.path(name))) << name;
}

}  // namespace
}  // namespace kinecue::test
