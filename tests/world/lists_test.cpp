// What a `List` owns, and what it borrows.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <memory>
#include <utility>
#include <vector>

#include "support/world.hpp"

namespace kinecue::test {
namespace {

using testing::ElementsAre;

std::vector<int> items_of(std::span<const int> list) { return {list.begin(), list.end()}; }

TEST(Lists, OptionsKeepTheirBracesThroughCopiesAndMoves) {
  World world = make_world("tweens: {slide: {params: {goal: 0}, to: {position.x: $goal}, duration: 1}}");
  std::vector<PlayOptions> kept;
  for (int goal = 1; goal <= 20; ++goal) {
    PlayOptions options{.tags = {"kept"}};
    options.with = {{"goal", goal}};
    kept.push_back(options);
  }
  const Target target = world.targets().create();
  world.tweens().play("slide", target, kept[2]);
  EXPECT_EQ(world.tweens().complete({.tag = "kept"}), 1U);
  EXPECT_EQ(world.targets().get<float>(target, "position.x"), 3);
}

TEST(Lists, EightItemsLieInTheListItself) {
  const List<int> list = {1, 2, 3, 4, 5, 6, 7, 8};
  const std::span<const std::byte> own = std::as_bytes(std::span(&list, 1));
  const std::span<const std::byte> items = std::as_bytes(std::span<const int>(list));
  EXPECT_GE(items.data(), own.data());
  EXPECT_LE(items.data() + items.size(), own.data() + own.size());
}

TEST(Lists, EveryItemIsDestroyedOnceWhateverTheLength) {
  const auto item = std::make_shared<int>();
  {
    List<std::shared_ptr<int>> few = {item, item};
    List<std::shared_ptr<int>> many = {item, item, item, item, item, item, item, item, item};
    EXPECT_EQ(item.use_count(), 12);
    std::swap(few, many);
    EXPECT_EQ(few.size(), 9U);
    EXPECT_EQ(many.size(), 2U);
    many = few;
    EXPECT_EQ(item.use_count(), 19);
    few = {};
    EXPECT_EQ(item.use_count(), 10);
  }
  EXPECT_EQ(item.use_count(), 1);
}

TEST(Lists, OneMadeFromAContainerBorrowsIt) {
  std::vector<int> numbers = {1, 2};
  List<int> list = {7};
  list = numbers;
  const List<int> copy = list;
  numbers[0] = 5;
  EXPECT_EQ(list.data(), numbers.data());
  EXPECT_THAT(items_of(copy), ElementsAre(5, 2));
}

TEST(Lists, OneCanBeNarrowedToPartOfItself) {
  List<int> list = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
  list = list.last(2);
  const List<int> moved = std::move(list);
  EXPECT_THAT(items_of(moved), ElementsAre(9, 10));
}

}  // namespace
}  // namespace kinecue::test
