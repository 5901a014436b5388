#include "defs/scope.hpp"

#include <algorithm>
#include <random>
#include <set>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "defs/near_miss.hpp"

namespace kinecue::detail {
namespace {

TEST(NearMiss, IsOneEditOrSwapAway) {
  for (const char* written : {"fad", "fades", "fide", "afde", "faed", "Fade"}) {
    EXPECT_TRUE(is_near_miss(written, "fade")) << written;
  }
  for (const char* written : {"fade", "fa", "feda", "FAde", ""}) EXPECT_FALSE(is_near_miss(written, "fade")) << written;
}

TEST(NearMiss, IsTwoEditsAwayFromEightLettersUp) {
  EXPECT_FALSE(is_near_miss("opcaiyt", "opacity"));
  EXPECT_TRUE(is_near_miss("druatino", "duration"));
  EXPECT_TRUE(is_near_miss("duratn", "duration"));
  EXPECT_FALSE(is_near_miss("dratn", "duration"));
}

TEST(NearMiss, CountsCodePointsAndNotBytes) {
  EXPECT_TRUE(is_near_miss("出弹", "弹出"));
  EXPECT_TRUE(is_near_miss("offnen", "öffnen"));
  EXPECT_FALSE(is_near_miss("淡入效果", "弹出效果"));
}

TEST(Scope, ShowsBothPlacesOfANameDefinedTwice) {
  Report report;
  Scope scope("tween");
  EXPECT_TRUE(scope.define({"pop", {0, 5}}, 7, report));
  EXPECT_FALSE(scope.define({"pop", {1, 9}}, 8, report));
  EXPECT_EQ(scope.find("pop"), 7U);
  ASSERT_EQ(report.problems().size(), 1U);
  EXPECT_EQ(report.problems()[0].place, (Place{1, 9}));
  EXPECT_EQ(report.problems()[0].related.at(0).place, (Place{0, 5}));
}

TEST(Scope, RefusesTwoNamesWithOneHash) {
  static_assert(Name("8yn0iYCKYHlIj4-BwPqk") == Name("GReLUrM4wMqfg9yzV3KQ"));
  Report report;
  Scope scope("tween");
  scope.define({"8yn0iYCKYHlIj4-BwPqk", {0, 0}}, 0, report);
  EXPECT_FALSE(scope.define({"GReLUrM4wMqfg9yzV3KQ", {0, 30}}, 1, report));
  EXPECT_NE(report.problems().at(0).message.find("same hash"), std::string::npos);
}

TEST(Scope, AnUnknownNameIsASilentErrorWhenItMayBeInAnUnreadFile) {
  Report report;
  EXPECT_EQ(Scope("tween", true).resolve({"pop", {}}, report), none);
  EXPECT_EQ(report.errors(), 1U);
  EXPECT_TRUE(report.problems().empty());
}

TEST(Scope, ALargeScopeSuggestsAsNearANameAsComparingThemAllWould) {
  std::mt19937 random(3);
  const auto random_name = [&] {
    const std::vector<std::string> letters = {"a", "!", "é", "光"};
    std::string name;
    for (auto length = 5 + random() % 5; length > 0; --length) name += letters[random() % letters.size()];
    return name;
  };
  std::set<std::string> names;
  Report report;
  Scope scope("effect");
  int two_edits_away = 0;
  for (std::uint32_t round = 0; round < 500; ++round) {
    scope.define({*names.insert(random_name()).first, {}}, round, report);
    const std::string written = random_name();
    std::set<int> distances;
    for (const std::string& name : names) distances.insert(near_miss_edits(written, name));
    distances.erase(0);
    const std::string_view nearest = scope.nearest(written);
    ASSERT_EQ(nearest.empty(), distances.empty()) << written;
    if (nearest.empty()) continue;
    ASSERT_EQ(near_miss_edits(written, nearest), *distances.begin()) << written;
    two_edits_away += *distances.begin() == 2 ? 1 : 0;
  }
  EXPECT_GT(two_edits_away, 5);
}

}  // namespace
}  // namespace kinecue::detail
