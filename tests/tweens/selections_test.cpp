// Selections go through indices, which must hold what a look at every playback would find.
#include <random>

#include "support/stage.hpp"

namespace kinecue::test {
namespace {

using Selections = StageTest;

struct Started {
  Playback playback;
  Name tween;
  Name tag;
  Target target;
};

TEST_F(Selections, FindWhatEachOfTheirFieldsNames) {
  use("tweens: {a: {wait: 3, tags: [red]}, b: {by: {opacity: 1}, duration: 2, tags: [blue, blue]}}");
  const std::array<Target, 3> all_targets = {hero, targets().create(), targets().create()};
  const std::array<Name, 4> names = {Name(), "a", "b", "moved"};
  const std::array<Name, 4> tags = {Name(), "red", "blue", "green"};
  std::mt19937 random(3);
  std::vector<Started> started;
  for (int round = 0; round < 400; ++round) {
    Started next{{}, names[1 + random() % 3], tags[1 + random() % 3], all_targets[random() % 4 % 3]};
    next.playback = next.tween == Name("moved") ? tweens().move(next.target, 1, 2, Ease::linear,
                                                                {.name = next.tween, .tags = {next.tag, next.tag}})
                                                : tweens().play(next.tween, next.target, {.tags = {next.tag}});
    started.push_back(next);
    world.update(0.05);

    Selection selection{.tween = names[random() % 4], .tag = tags[random() % 4], .everything = true};
    if (random() % 2 == 0) selection.target = all_targets[random() % 3];
    const auto is_selected = [&](const Started& one) {
      const Name own_tag = one.tween == Name("a") ? "red" : (one.tween == Name("b") ? Name("blue") : one.tag);
      return tweens().is_alive(one.playback) && (selection.tween.empty() || selection.tween == one.tween) &&
             (selection.tag.empty() || selection.tag == one.tag || selection.tag == own_tag) &&
             selection.target.value_or(one.target) == one.target;
    };
    const auto wanted = static_cast<std::size_t>(std::ranges::count_if(started, is_selected));
    ASSERT_EQ(round % 16 == 0 ? tweens().stop(selection) : tweens().count(selection), wanted) << round;
    ASSERT_EQ(broken_invariant(world), "");
  }
}

TEST_F(Selections, FollowATweensTagsThroughAReload) {
  use("tweens: {t: {wait: 3, tags: [old]}}");
  tweens().play("t", hero);
  world.reload(make_library("tweens: {t: {wait: 3, tags: [new]}}"));
  EXPECT_EQ(tweens().count({.tag = "old"}), 0U);
  EXPECT_EQ(tweens().count({.tag = "new"}), 1U);
}

}  // namespace
}  // namespace kinecue::test
