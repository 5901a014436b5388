// The names that tools are told an expression uses.
#include <string>

#include <gtest/gtest.h>

#include "machines/compile/expression_references.hpp"

namespace kinecue::test {
namespace {

/// Each as "kind:name@offset".
std::string references_in(const std::string& text) {
  using Kind = detail::machines::ExpressionReference::Kind;
  std::string line;
  for (const auto& [kind, offset, length] : detail::machines::list_references(text)) {
    line += line.empty() ? "" : " ";
    line += kind == Kind::state ? "state:" : kind == Kind::event_number ? "number:" : "name:";
    line += text.substr(offset, length) + "@" + std::to_string(offset);
  }
  return line;
}

TEST(ExpressionReferences, EachUseOfANameIsListedWithoutItsQuotes) {
  EXPECT_EQ(references_in("hp > event.damage and in('a-1') or time_in(idle) > hp and not 'is-near'"),
            "name:hp@0 number:damage@11 state:a-1@26 state:idle@43 name:hp@51 name:is-near@63");
  EXPECT_EQ(references_in("event + min"), "name:event@0 name:min@8");
}

TEST(ExpressionReferences, KeywordsFunctionsAndNumbersAreNotNames) {
  EXPECT_EQ(references_in("not true or false and min(1e3, random()) > 2"), "");
  EXPECT_EQ(references_in(""), "");
}

TEST(ExpressionReferences, TheNamesAfterAFaultAreListedToo) {
  EXPECT_EQ(references_in("a = b ) c"), "name:a@0 name:b@4 name:c@8");
  EXPECT_EQ(references_in("flor(a) + min(b) + 2ms * c"), "name:a@5 name:b@14 name:c@25");
  EXPECT_EQ(references_in("event. > a and in() or in(idle"), "name:a@9 state:idle@26");
  EXPECT_EQ(references_in("a + 'b"), "name:a@0");
  EXPECT_EQ(references_in(std::string(50'000, '(') + "a"), "name:a@50000");
}

}  // namespace
}  // namespace kinecue::test
