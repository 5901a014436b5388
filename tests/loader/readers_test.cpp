// Bytes and syntax. These tests look at the tree, where a misread shows most directly.
#include <algorithm>
#include <cmath>
#include <limits>
#include <random>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "loader/read/scalars.hpp"
#include "loader/sources.hpp"
#include "support/mutated.hpp"

namespace kinecue::detail {
namespace {

using namespace std::string_literals;
using test::mutated;
using testing::HasSubstr;

/// Text is in single quotes, and other scalars are as written.
std::string outline(const Node& node) {
  if (node.is_text()) return quote(node.text());
  if (node.is_scalar()) return node.is_null() ? "null" : std::string(node.text());
  std::string inside;
  for (const Node& item : node.items()) inside += ' ' + outline(item);
  for (const Member& member : node.members())
    inside += ' ' + std::string(member.key.text()) + ':' + outline(member.value);
  inside.erase(0, 1);
  return node.is_list() ? '[' + inside + ']' : '{' + inside + '}';
}

struct Reading {
  Reading(std::string name, std::string text) : bytes(std::move(text)), tree(sources.add(std::move(name))) {
    if (sources.borrow(tree, bytes, report)) sources.read(tree, report);
    diagnostics = sources.diagnostics(report);
  }

  std::string bytes;
  Sources sources;
  Report report;
  Tree tree;
  std::vector<Diagnostic> diagnostics;
};

/// The outline of a file that has no diagnostics, or else those.
std::string read(const char* name, std::string bytes) {
  const Reading reading(name, std::move(bytes));
  return reading.diagnostics.empty() ? outline(reading.tree.root) : format(reading.diagnostics);
}

struct Mistake {
  std::string text;
  /// Such as "syntax 2:7".
  std::string verdict;
  std::string words;
};

void expect_one_diagnostic_each(const char* name, const std::vector<Mistake>& mistakes) {
  for (const Mistake& mistake : mistakes) {
    SCOPED_TRACE(mistake.text.substr(0, 200));
    const Reading reading(name, mistake.text);
    EXPECT_EQ(reading.diagnostics.size(), 1U) << format(reading.diagnostics);
    for (const Diagnostic& found : reading.diagnostics) {
      EXPECT_EQ(found.code + ' ' + std::to_string(found.location.line) + ':' + std::to_string(found.location.column),
                mistake.verdict);
      EXPECT_THAT(found.message + "; " + found.hint, HasSubstr(mistake.words));
    }
  }
}

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8U : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8U);
  }
  return bytes;
}

std::string times(std::string_view piece, int count) {
  std::string text;
  while (count-- > 0) text += piece;
  return text;
}

TEST(Encoding, EveryUnicodeFormAndLineEndReadsTheSame) {
  for (const std::string& bytes : {"a: é\nb: 光🎆\n"s, "\uFEFFa: é\r\nb: 光🎆\r\n"s, "a: é\rb: 光🎆"s,
                                   utf16(u"\uFEFFa: é\r\nb: 光🎆", false), utf16(u"\uFEFFa: é\nb: 光🎆\n", true)}) {
    EXPECT_EQ(read("a.yaml", bytes), "{a:'é' b:'光🎆'}");
  }
}

TEST(Encoding, AnythingElseIsRefusedWhereItGoesWrong) {
  expect_one_diagnostic_each("a.yaml", {{"a: 1\r\nb: caf\xe9\r\n", "encoding 2:7", "UTF-8"},
                                        {"a: \xc0\xaf", "encoding 1:4", "UTF-8"},
                                        {"a: \xed\xa0\x80", "encoding 1:4", "UTF-8"},
                                        {"a: \xe5\x85", "encoding 1:4", "UTF-8"},
                                        {"a: 1\0b"s, "encoding 1:5", "NUL"},
                                        {utf16(u"a: 1", false), "encoding 1:2", "byte order mark"},
                                        {utf16(u"\uFEFFa: \xd800 ", false), "encoding 1:4", "damaged"},
                                        {utf16(u"\uFEFFa: 1", true) + "x", "encoding 1:5", "damaged"},
                                        {"\xff\xfe\0\0a\0\0\0"s, "encoding 1:1", "UTF-32"},
                                        {"PK\x03\x04", "encoding 1:1", "workbook"}});
}

TEST(Reading, AFileOfSpacesOrCommentsIsEmpty) {
  expect_one_diagnostic_each("a.json", {{"", "empty-file 1:1", ""}, {"\uFEFF // a\n/* b */ ", "empty-file 1:1", ""}});
  expect_one_diagnostic_each("a.yaml", {{"# a\n\n", "empty-file 1:1", ""}, {"---\n...\n", "empty-file 1:1", ""}});
}

TEST(Reading, TheExtensionPicksTheReaderInAnyCaseAndElseTheContentDoes) {
  EXPECT_EQ(read("piped", "// note\n[1]"), "[1]");
  EXPECT_EQ(read("piped", "a: 1"), "{a:1}");
}

TEST(Reading, AMergeConflictIsNamedInEveryFormat) {
  const std::string conflict = "\n<<<<<<< ours\n1\n=======\n2\n>>>>>>> theirs\n";
  expect_one_diagnostic_each("a.json", {{"[" + conflict + "]", "syntax 2:1", "merge conflict"}});
  expect_one_diagnostic_each("a.yaml", {{"a:" + conflict, "syntax 2:1", "merge conflict"}});
  expect_one_diagnostic_each("a.csv", {{"id,file_path" + conflict, "syntax 2:1", "merge conflict"}});
}

TEST(Reading, ARepeatedKeyShowsBothPlacesInSmallMapsAndLarge) {
  for (const int keys : {1, 200}) {
    std::string text;
    for (int key = 0; key < keys; ++key) text += "k" + std::to_string(key) + ": 1\n";
    const Reading reading("a.yaml", text + "'k0': 2\n");
    ASSERT_EQ(reading.diagnostics.size(), 1U);
    EXPECT_EQ(reading.diagnostics[0].code, "duplicate-key");
    EXPECT_EQ(reading.diagnostics[0].location.line, keys + 1U);
    EXPECT_EQ(reading.diagnostics[0].related.at(0).location.line, 1U);
  }
}

TEST(Limits, NestingStopsPast128Levels) {
  for (const char* name : {"a.json", "a.yaml"}) {
    const std::string deepest = times("[", 128) + times("]", 128);
    EXPECT_EQ(read(name, deepest), deepest);
    expect_one_diagnostic_each(
        name, {{'[' + deepest + ']', "limit 1:129", "128"}, {times("[", 60'000), "limit 1:129", "128"}});
  }
  const std::string anchored = "- &a " + times("[", 127) + times("]", 127);
  EXPECT_TRUE(Reading("a.yaml", anchored + "\n- *a").diagnostics.empty());
  expect_one_diagnostic_each("a.yaml", {{anchored + "\n- [*a]", "limit 2:4", "128"}});
}

TEST(Limits, AliasesMayAddAMillionValuesAndNoMore) {
  const std::string million = "- &one 1\n- &thousand [" + times("1, ", 999) + "]\n" + times("- *thousand\n", 1000);
  EXPECT_TRUE(Reading("a.yaml", million).diagnostics.empty());
  expect_one_diagnostic_each("a.yaml", {{million + "- *one\n", "limit 1003:3", "1,000,000"}});
}

TEST(Limits, AFileMayHave64MiB) {
  expect_one_diagnostic_each("a.json", {{std::string((64U << 20U) + 1, ' '), "limit 1:1", "64 MiB"}});
}

TEST(Scalars, FollowTheCoreRules) {
  EXPECT_EQ(read("a.yaml", "[on, no, True, ~, NULL, 007, +2, .5, 1e3, 0x1F, 1_000, 1:30, .inf, '5', nan]"),
            "['on' 'no' True null null 007 +2 .5 1e3 0x1F '1_000' '1:30' .inf '5' 'nan']");
  EXPECT_EQ(read_number("010"), 10);
  EXPECT_EQ(read_number("0o17"), 15);
  EXPECT_EQ(read_number("-1.250"), -1.25);
  EXPECT_EQ(read_number("1e-999"), 0);
  EXPECT_EQ(read_number("-1e99999999999999999999"), -std::numeric_limits<double>::infinity());
  EXPECT_TRUE(std::isnan(read_number(".NaN").value()));
  for (const char* text : {"", "-", ".", "1e", "--1", "1,5", "0x", "0x-1", "0o8", "inf", "1 "}) {
    EXPECT_EQ(read_number(text), std::nullopt) << text;
  }
}

TEST(Scalars, IntegersAreExactOrRefused) {
  EXPECT_EQ(read_integer("9007199254740993.0"), 9007199254740993);
  EXPECT_EQ(read_integer("-9223372036854775808.0"), std::numeric_limits<std::int64_t>::min());
  EXPECT_EQ(read_integer("+1.25e2"), 125);
  EXPECT_EQ(read_integer("1200e-2"), 12);
  EXPECT_EQ(read_integer("-0.0"), 0);
  EXPECT_EQ(read_integer("0xff"), 255);
  for (const char* text : {"9223372036854775808", "1e19", "1.0000000000000000001", "5e-1", ".inf", "1e999999999999"}) {
    EXPECT_EQ(read_integer(text), std::nullopt) << text;
  }
}

TEST(Json, KeepsTheTextOfNumbersAndReadsEscapesAndComments) {
  EXPECT_EQ(read("a.json", R"(/* " */ {"a": [1.50, -0, 1e999, 18446744073709551616], // ]
                              "b\u00e9": "\"\ud83c\udf86\\", "": "// text", "c": [true, null, {}]})"),
            R"({a:[1.50 -0 1e999 18446744073709551616] bé:'"🎆\' :'// text' c:[true null {}]})");
}

TEST(Json, ReadsOnPastNumbersTooLargeForADouble) {
  EXPECT_EQ(read("a.json", "-1e999"), "-1e999");
  EXPECT_EQ(read("a.json", R"({"a": [[1e999], {"b": 2e999 /* c */, "": [3e999, null]}, 4e999], "d": 5e999} // e)"),
            "{a:[[1e999] {b:2e999 :[3e999 null]} 4e999] d:5e999}");
  expect_one_diagnostic_each("a.json", {{"[1e999,]", "syntax 1:7", "trailing comma"},
                                        {"[[1e999] 2]", "syntax 1:10", "comma is missing"},
                                        {R"({"a": 1e999])", "syntax 1:12", "does not match"},
                                        {"[[1e999]", "syntax 1:1", "never closed"},
                                        {"[1e999] 2", "syntax 1:9", "after the end"},
                                        {R"({"a": 1e999, "a": 1})", "duplicate-key 1:14", "twice"}});
}

TEST(Json, ValuesAreMarkedWhereTheyStand) {
  const std::string text = R"(/* , */ {"a" /* : */ : // "
                              [ 12,"b\"" , true,1e999 ,-3]})";
  const Reading reading("a.json", text);
  EXPECT_EQ(reading.tree.root.offset(), text.find('{'));
  std::vector<std::size_t> offsets;
  for (const Node& item : reading.tree.root.find("a")->items()) offsets.push_back(item.offset());
  EXPECT_THAT(offsets, testing::ElementsAre(text.find("12"), text.find("\"b"), text.find("true"), text.find("1e999"),
                                            text.find("-3")));
}

TEST(Json, MistakesAreNamed) {
  expect_one_diagnostic_each("a.json", {
                                           {"[1, /* 2 */\n]", "syntax 1:3", "trailing comma"},
                                           {R"({"a": 1,})", "syntax 1:8", "trailing comma"},
                                           {"{\"a\": 1\n \"b\": 2}", "syntax 2:2", "comma is missing"},
                                           {R"({"a" 1})", "syntax 1:6", "colon is missing"},
                                           {"{'a': 1}", "syntax 1:2", "single quotes"},
                                           {"{a: 1}", "syntax 1:2", "needs quotes"},
                                           {"[007]", "syntax 1:2", "'007'"},
                                           {"[250ms]", "syntax 1:2", "'250ms'"},
                                           {"[True]", "syntax 1:2", "lower case"},
                                           {"[-Infinity]", "out-of-range 1:2", "finite"},
                                           {R"({"a": 0,5})", "syntax 1:8", "0.5"},
                                           {R"(["Fx\Hit"])", "syntax 1:5", "backslash"},
                                           {"[\"a\n]", "syntax 1:2", "not closed"},
                                           {"[\"a\tb\"]", "syntax 1:4", "tab"},
                                           {R"(["a "b" c"])", "syntax 1:5", "ends the text early"},
                                           {"[“a”]", "syntax 1:2", "straight quote"},
                                           {"[1,,2]", "syntax 1:4", "value is missing"},
                                           {"[{\"a\": [1]\n", "syntax 1:2", "never closed"},
                                           {"[1}", "syntax 1:3", "does not match"},
                                           {"{} {}", "syntax 1:4", "after the end"},
                                           {"{} / / note", "syntax 1:4", "after the end"},
                                           {"[1] /* note", "syntax 1:5", "never closed"},
                                           {"# note\n[]", "syntax 1:1", "//"},
                                           {"```json\n[]\n```", "syntax 1:1", "code fence"},
                                       });
}

nlohmann::json as_json(const Node& node) {
  if (node.is_scalar()) return node.is_text() ? nlohmann::json(node.text()) : nlohmann::json::parse(node.text());
  nlohmann::json json = node.is_list() ? nlohmann::json::array() : nlohmann::json::object();
  for (const Node& item : node.items()) json.push_back(as_json(item));
  for (const Member& member : node.members()) json[std::string(member.key.text())] = as_json(member.value);
  return json;
}

TEST(Json, AcceptsAndReadsWhatThePlainParserDoes) {
  const std::string sample =
      R"({"one": [0, -1.5E+2, true, null], /* c */ "two\n": {"x\"": "y z"}, "three": false} // d)";
  std::mt19937 random(1);
  for (int round = 0; round < 4000; ++round) {
    const std::string text = mutated(sample, "{}[]:,\"\\/* \n\t-+.0e1nul", random);
    const auto expected = nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/false, /*ignore_comments=*/true);
    const Reading reading("a.json", text);
    ASSERT_EQ(reading.diagnostics.size(), expected.is_discarded() ? 1U : 0U) << text;
    if (expected.is_discarded()) continue;
    ASSERT_EQ(as_json(reading.tree.root), expected) << text;
  }
}

TEST(Yaml, MergesYieldToOwnKeysAndToEarlierSources) {
  EXPECT_EQ(read("a.yaml", "- &a {x: 1, y: 1}\n- &b {<<: *a, y: 2, z: 2}\n- {z: 3, <<: [*b, *a]}"),
            "[{x:1 y:1} {x:1 y:2 z:2} {z:3 x:1 y:2}]");
}

TEST(Yaml, ReadsWhatYamlCppLeavesOutOrRefuses) {
  EXPECT_EQ(read("a.yaml", "---\n---\na: 1\n---\n"), "{a:1}");
  EXPECT_EQ(read("a.yaml", "a:\nnull: 1\n~: &n\nb: *n"), "{a:null null:1 ~:null b:null}");
  EXPECT_EQ(read("a.yaml", "a: x\t\n\t\n\t# note\nb: {c, d: 1}"), "{a:'x' b:{c:null d:1}}");
  EXPECT_EQ(read("a.yaml", "a: \"1\\_s\"\nb: 'it''s'\nc: >-\n  \"x\n  !y\n"), "{a:'1\u00a0s' b:'it's' c:'\"x !y'}");
  EXPECT_EQ(read("a.yaml", "a: #add later\nb: \"one\n  two: three\""), "{a:null b:'one two: three'}");
}

TEST(Yaml, ValuesAreMarkedWhereTheyStand) {
  const std::string text = "a: &x   5\nb:\n\n\nc:\n  - 1\n  -\n\nd: *x";
  const Reading reading("a.yaml", text);
  EXPECT_EQ(reading.tree.root.find("a")->offset(), text.find('5'));
  EXPECT_EQ(reading.tree.root.find("b")->offset(), text.find("b:") + 2);
  EXPECT_EQ(reading.tree.root.find("c")->items()[1].offset(), text.rfind('-') + 1);
  EXPECT_EQ(reading.tree.root.find("d")->offset(), text.find('5'));
}

TEST(Yaml, MistakesAreNamed) {
  expect_one_diagnostic_each("a.yaml",
                             {
                                 {"a: 1\n  b: 2\n", "syntax 2:3", "indent"},
                                 {"a:\n  b: 1\n c: 2\n", "syntax 3:2", "indent"},
                                 {"  a: 1\nb: 2\n", "syntax 2:1", "indent"},
                                 {"a:\n\tb: 1\n", "syntax 2:1", "tab"},
                                 {"a:\n\u00a0\u00a0b: 1\n", "syntax 2:1", "plain space"},
                                 {"a：1\nb: 2\n", "syntax 1:2", "plain colon"},
                                 {"a: 1\nb:2\nc: 3\n", "syntax 2:2", "space is missing"},
                                 {"a:\u00a01\nb: 2", "syntax 1:3", "plain space"},
                                 {"a: {b:2}", "syntax 1:6", "space is missing"},
                                 {"a: 1\nb", "syntax 2:1", "no colon"},
                                 {"a: Hit: hard\n", "syntax 1:7", "quotes"},
                                 {"a: {b: 0,5}", "syntax 1:9", "0.5"},
                                 {"a: [1,,2]", "syntax 1:7", "item is missing"},
                                 {"a: {b: 1\nc: 2\n", "syntax 1:4", "never closed"},
                                 {"- {a: 1\n- {a: 2}\n", "syntax 1:3", "never closed"},
                                 {"a: {b: 1]", "syntax 1:9", "does not match"},
                                 {"a: {{b}}", "syntax 1:5", "cannot be a key"},
                                 {"a: \"x\nb: 1\n", "syntax 1:4", "never closed"},
                                 {"a: \"x\nb: y\"\n", "syntax 1:4", "never closed"},
                                 {"a: 'it's'\n", "syntax 1:7", "other kind of quotes"},
                                 {"a: \"Fx\\Hit\"", "syntax 1:7", "backslash"},
                                 {"a: #ff8800\nb: 1", "syntax 1:4", "\"#ff8800\""},
                                 {"a: {b: #f80}\nc: 1", "syntax 1:8", "\"#f80\""},
                                 {"a: !b\nc: 1", "syntax 1:4", "tag"},
                                 {"a: ! b", "syntax 1:4", "tag"},
                                 {"a: !(b or c)", "syntax 1:4", "tag"},
                                 {"a: !!set {b}", "syntax 1:4", "tag"},
                                 {"a: *b", "syntax 1:4", "no anchor"},
                                 {"a: &a [1, *a]", "syntax 1:11", "itself"},
                                 {"<<: 3", "syntax 1:1", "only maps"},
                                 {"a: 1\n---\nb: 2", "syntax 2:1", "second YAML document"},
                                 {",", "syntax 1:1", "comma"},
                                 {"{a: 1},", "syntax 1:7", "comma"},
                                 {"// note\na: 1", "syntax 1:1", "#"},
                                 {"a: 1\x04\nb: 2", "syntax 1:5", "control character"},
                                 {"{a: clamp(b, 0, 0) > 1, c: 2}", "expression 1:5", "\"clamp(b, 0, 0) > 1\""},
                             });
}

TEST(Reading, MangledTextGivesATreeOrADiagnosticWithinTheFile) {
  const std::string yaml = "a: &a {b: [1, \"c\"], d: max(e, 2)} # f\ng:\n  - <<: *a\n    h: |\n      i\n  - 'j'\n  -\n";
  std::mt19937 random(2);
  for (int round = 0; round < 2000; ++round) {
    const std::string text = mutated(yaml, "{}[]:,;\"'\\#&*!|>?-. \n\t(\xc3", random);
    const Reading reading("a.yaml", text);
    ASSERT_TRUE(!reading.tree.root.is_null() || !reading.diagnostics.empty()) << text;
    for (const Problem& problem : reading.report.problems()) ASSERT_LE(problem.place.offset, text.size()) << text;
  }
}

}  // namespace
}  // namespace kinecue::detail
