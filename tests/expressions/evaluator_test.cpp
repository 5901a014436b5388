// What expressions give, with a host that has vectors.
#include <string>
#include <utility>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "expressions/evaluator.hpp"
#include "test_host.hpp"

namespace kinecue::test {
namespace {

TEST(Evaluator, ReadsAHostsNamesMembersAndFunctions) {
  EXPECT_EQ(TestHost().number_of("two + 10 * self.two + 100 * read('two')"), 222);
  EXPECT_EQ(TestHost().vector_of("self.v2 + read(v2)"), Value(2, 4));
}

TEST(Evaluator, ReadsTermsFromLeftToRightAndOnlyThoseThatItNeeds) {
  TestHost host;
  EXPECT_EQ(host.number_of("next() * 100 + clamp(next(), 0, next()) * 10 + next()"), 124);
  EXPECT_EQ(host.number_of("yes or next() > 0", TestHost::Type::boolean), 1);
  EXPECT_EQ(host.number_of("not yes and next() > 0", TestHost::Type::boolean), 0);
  EXPECT_EQ(host.number_of("next()"), 5);
}

TEST(Evaluator, AddsAndSubtractsVectorsWithAMissingComponentAsZero) {
  TestHost host;
  EXPECT_EQ(host.vector_of("v2"), Value(1, 2));
  EXPECT_EQ(host.vector_of("v2 + v3"), Value(11, 22, 30));
  EXPECT_EQ(host.vector_of("v2 - v3"), Value(-9, -18, -30));
  EXPECT_EQ(host.vector_of("v4 - v2"), Value(0, -2, 1e300, 4));
  EXPECT_EQ(host.vector_of("v3 - (v2 - (v3 - v2))"), Value(18, 36, 60));
}

TEST(Evaluator, MultipliesAndDividesAVectorByANumber) {
  TestHost host;
  EXPECT_EQ(host.vector_of("v2 * 3"), Value(3, 6));
  EXPECT_EQ(host.vector_of("-two * v2"), Value(-2, -4));
  EXPECT_EQ(host.vector_of("v3 / (two + 3)"), Value(2, 4, 6));
  EXPECT_EQ(host.vector_of("3 * (v2 * 2 + v3 / 10) / two"), Value(4.5, 9, 4.5));
}

TEST(Evaluator, MakesVectorsAndReadsTheirComponents) {
  TestHost host;
  EXPECT_EQ(host.vector_of("[1, two, 1 + two] + -v2"), Value(0, 0, 3));
  EXPECT_EQ(host.number_of("5 + [1, 2, 3, 4].a * 10 + self.v3.y - -v2.x"), 66);
  EXPECT_EQ(host.number_of("1 + length([3, 4]) + distance([1, 1, 12], [4, 5])"), 19);
  EXPECT_EQ(host.vector_of("normalize([0, -3, 4])"), Value(0, -0.6, 0.8));
  EXPECT_EQ(host.vector_of("normalize([0, 0])"), Value(0, 0));
  EXPECT_EQ(host.vector_of("2 * lerp(v2, v3, 0.5)"), Value(11, 22, 30));
}

TEST(Evaluator, HasTimesAndTheUsualFunctions) {
  TestHost host;
  EXPECT_EQ(host.number_of("250ms * 2 + 1.5s"), 2);
  EXPECT_EQ(host.vector_of("[sqrt(9), round(-2.5), ceil(1.1), sign(-7) + sign(0)]"), Value(3, -3, 2, -1));
  // Each is the last number below a half or below 1, which a C library may round up.
  EXPECT_EQ(host.vector_of("[round(0.49999999999999994), sqrt(0.9999999999999999)]"), Value(0, 0.9999999999999999));
  EXPECT_EQ(host.vector_of("[sin(90), cos(-540), cos(450), 1 + lerp(2, 4, 1.5)]"), Value(1, -1, 0, 6));
  EXPECT_EQ(host.number_of("sqrt(-1)"), 0);
  EXPECT_THAT(host.not_finite, testing::ElementsAre("sqrt(-1)"));
}

TEST(Evaluator, ChanceCoversItsRangeButNotItsEnd) {
  TestHost host;
  for (const auto& [draw, expected] : {std::pair(0.0, 1.0), {0.5, 2.0}, {1 - 0x1p-53, 3.0}}) {
    host.draw = draw;
    EXPECT_EQ(host.number_of("10 + pick(1, 2, 3)"), 10 + expected);
    EXPECT_EQ(host.vector_of("v2 + pick([1, 0], [2, 0], [3, 0, 0])"), Value(1 + expected, 2, 0));
    EXPECT_LT(host.number_of("random(100, 101)"), 101);
  }
  host.draw = 0.25;
  EXPECT_EQ(host.number_of("random() + random(4, 8)"), 5.25);
}

TEST(Evaluator, TakesEachComponentThatIsNotFiniteAsZeroAndReportsTheOperationOnce) {
  TestHost host;
  EXPECT_EQ(host.vector_of("v4 * 1e10"), Value(1e10, 0, 0, 4e10));
  EXPECT_EQ(host.vector_of("v3 / zero + v2"), Value(1, 2, 0));
  EXPECT_EQ(host.vector_of("v4 * 1e8 + v4 * 1e8"), Value(2e8, 0, 0, 8e8));
  EXPECT_THAT(host.not_finite, testing::ElementsAre("v4 * 1e10", "v3 / zero + v2", "v4 * 1e8 + v4 * 1e8"));
}

TEST(Evaluator, TakesMemoryOnlyWhenTheSmallStackIsTooShallow) {
  constexpr std::size_t small = detail::expressions::small_stack_size;
  std::string text = "1";
  for (std::size_t depth = 1; depth <= small + 2; ++depth) {
    TestHost host;
    EXPECT_EQ(host.number_of(text), static_cast<double>(2 * depth - 1));
    EXPECT_EQ(host.memory.allocations > 0, depth > small) << depth;
    text.insert(0, "two + (").append(")");
  }
}

}  // namespace
}  // namespace kinecue::test
