// YAML that yaml-cpp alone refuses, or blames on the wrong place.
#include <string>
#include <string_view>

#include <gtest/gtest.h>

#include "loader/decode_checks.hpp"

namespace kinecue::test {
namespace {

/// JSON spells the expected text, so that it does not pass through the code under test.
void expect_description(std::string_view yaml, std::string_view json) {
  const std::string text = "tweens:\t# note\n  t:\n    description: " + std::string(yaml) + "\n    wait: 1\t\n";
  const std::string plain = R"({"tweens": {"t": {"wait": 1, "description": ")" + std::string(json) + "\"}}}";
  EXPECT_EQ(packed(load({{"a.yaml", text}})), packed(load({{"a.json", plain}}))) << yaml;
}

TEST(YamlText, ASurrogatePairIsItsCharacterOnlyInDoubleQuotes) {
  expect_description(R"("a\ud83d\ude00 \uD840\uDC00\n" # note)", "a\U0001f600 \U00020000\\n");
  expect_description(R"(&name "\ud83d\ude00")", "\U0001f600");
  expect_description(R"("\\ud83d")", R"(\\ud83d)");
  expect_description(R"('\ud83d\ude00')", R"(\\ud83d\\ude00)");
  expect_description(R"(a "\ud83d" b)", R"(a \"\\ud83d\" b)");
}

TEST(YamlText, ALoneSurrogateIsNamed) {
  for (const char* file : {"a.yaml", "a.json"}) {
    expect_one_diagnostic_each(file, R"({"x-a": ")", "\"}",
                               {
                                   {"syntax", R"(^\ud83d)", "surrogate"},
                                   {"syntax", R"(^\ud83d\u0041)", "surrogate"},
                                   {"syntax", R"(\ud83d\ude00 ^\ude00)", "surrogate"},
                               });
  }
  expect_one_diagnostic_each("a.yaml", "", "\n", {{"syntax", R"(x-a: "\ud83d\ude00 ^\q")", "escape"}});
}

TEST(YamlText, ATabInAValueStaysATab) {
  expect_description("\"a\t#b\"\t# note", R"(a\t#b)");
  expect_description("'a\t # b'", R"(a\t # b)");
  expect_description("\"a\\\t\n      b\"", R"(a\t b)");
  expect_description("|\t# note\n      a\t\n\t\n      \t# b\n      c\t# d", R"(a\t\n\n\t# b\nc\t# d\n)");
  expect_description("|\n      \t# a\n      \t", R"(\t# a\n\t\n)");
  expect_description("a 'b\t# note", "a 'b");
}

TEST(YamlText, AQuestionMarkBetweenBracketsIsNamed) {
  expect_one_diagnostic_each("a.yaml", "x-z: what? [\n", "\nx-b: 1\n",
                             {
                                 {"syntax", "x-a: {description: why^?, wait: 1}", "'?'"},
                                 {"syntax", "x-a: {if: a ^? b : c}", "'?'"},
                                 {"syntax", "x-a: [\"a?\", b^?c]", "'?'"},
                                 {"syntax", "x-a:\n  - {a: 1,\n     b: {c: ^?}}", "'?'"},
                             });
}

TEST(YamlText, AMissingBracketIsBlamedOnTheOneLeftOpen) {
  expect_one_diagnostic_each("a.yaml", "x-z: |\n  {[\ntweens:\n", "\n",
                             {
                                 {"syntax", "  a: ^{to: {scale: 2}\n  b: {wait: 1}", "never closed"},
                                 {"syntax", "  a: ^{to: {scale: 2}, duration: 1\n\n  # it's\n  b:\n    wait: 1", "'}'"},
                                 {"syntax", "  a:\n    to: ^{scale: 2\n    duration: 1", "'}'"},
                                 {"syntax", "  a:\n    sequence:\n      - to: ^{scale: 2\n        duration: 1", "'}'"},
                                 {"syntax", "  a:\n    sequence:\n    - ^{wait: 1\n    - wait: 2", "'}'"},
                                 {"syntax", "  a:\n    tags: ^[x, y\n    description: why? it's \"so\"", "']'"},
                                 {"syntax", "  a: {to: {position: ^[1, 2}}\n  b: {wait: 1}", "']'"},
                                 {"syntax", "  a: {sequence: [^{wait: 1]}", "'}'"},
                                 {"syntax", "  a: {sequence: [\n    ^{wait: 1,\n    {wait: 2}\n  ]}", "'}'"},
                                 {"syntax", "  {\n    a: ^{wait: 1,\n    b: {wait: 2}\n  }", "'}'"},
                                 {"syntax", "  a: ^{\n    wait: 1\n  b: {\n    wait: 2\n  }", "'}'"},
                                 {"syntax", "  a: &x ^{description: \"}\" # }\neffects: []", "'}'"},
                                 {"syntax", "  a: ^{wait: 1", "'}'"},
                                 {"syntax", "  a: {to: {position: [1, 2^}}}", "does not match"},
                             });
}

}  // namespace
}  // namespace kinecue::test
