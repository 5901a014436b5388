// The short cuts of playbacks, each against the plain way and with proof that it is taken. Where that cannot be seen
// from outside, the test changes the data that only the short cut reads, and expects the result to change.
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "support/stage.hpp"
#include "world/systems.hpp"

namespace kinecue::test {
namespace {

using detail::Systems;
using detail::Tape;

class FastPaths : public StageTest {
 protected:
  detail::PlaybackStore& store() const { return Systems::of(world).tweens.store(); }
  const Tape* tape_of(Playback playback) const { return store().records[playback.index].tape; }
  detail::Vector<Tape::Change>& changes_of(Playback playback) const {
    return const_cast<Tape*>(tape_of(playback))->changes;
  }
  float x_of(Target target) const { return world.targets().get<float>(target, "position.x"); }

  /// A target whose position is held by an idle playback, so that any other is interpreted.
  Target shared_target() {
    const Target target = targets().create();
    tweens().by(target, "position", 0, 0, Ease::linear, {.keep = true});
    return target;
  }
};

TEST_F(FastPaths, PlaybacksOfATweenShareOneTapeAndNeedNoDetails) {
  use("tweens: {t: {to: {position: 1}}}");
  const Playback first = tweens().play("t", hero);
  const Playback second = tweens().play("t", targets().create());
  ASSERT_NE(tape_of(first), nullptr);
  EXPECT_EQ(tape_of(first), tape_of(second));
  EXPECT_EQ(tape_of(first), store().tween(first.index)->default_tape);
  EXPECT_EQ(store().all_details.live(), 0U);
  EXPECT_LE(tape_of(first)->size, sizeof(detail::PlaybackRecord::storage));
}

TEST_F(FastPaths, OneCallTweensOfAnyLengthShareATapeAndGiveTheInterpretersBits) {
  const Tape* shared = nullptr;
  for (const double length : {0.3, 1.7, 4000.0}) {
    const Target fast = targets().create();
    const Target plain = shared_target();
    const Playback playback = tweens().move(fast, 3.3, length, Ease::sine_out);
    ASSERT_TRUE(is_on_tape(world, playback));
    ASSERT_FALSE(is_on_tape(world, tweens().move(plain, 3.3, length, Ease::sine_out)));
    if (shared == nullptr) shared = tape_of(playback);
    EXPECT_EQ(tape_of(playback), shared);
    for (int frame = 0; frame < 8; ++frame) {
      world.update(length / 7);
      EXPECT_EQ(x_of(fast), x_of(plain));
    }
  }
}

TEST_F(FastPaths, ATapeAddsAStraightMoveFromItsPreparedChange) {
  use("tweens: {t: {to: {position.x: 8}, duration: 1}}");
  // The first playback takes the general way, as its sampler needs a new block.
  for (Tape::Change& change : changes_of(tweens().play("t", hero))) change.signed_duration *= 2;
  const Target second = targets().create();
  tweens().play("t", second);
  EXPECT_EQ(x_after(0.5), 4);
  EXPECT_EQ(x_of(second), 2);
}

TEST_F(FastPaths, AnEndlessRepeatIsACycleThatOnlyRetimesItsSampler) {
  use("tweens: {t: {to: {position.x: 8}, duration: 1, repeat: forever}}");
  const Target plain = shared_target();
  tweens().play("t", plain);
  const Playback playback = tweens().play("t", hero);
  EXPECT_EQ(x_after(100.5), 4);
  EXPECT_EQ(x_of(plain), 4);
  ASSERT_TRUE(is_on_tape(world, playback));
  EXPECT_LT(tape_of(playback)->steps.size(), 8U);
  for (Tape::Change& change : changes_of(playback)) change.origin += change.retimes ? ticks_per_second / 4 : 0;
  EXPECT_EQ(x_after(1), 2);
}

TEST_F(FastPaths, AMixHasASamplerOnlyWhileOneStepMovesIt) {
  const detail::Values& values = Systems::of(world).values;
  const auto samplers_and_mixes = [&] { return std::pair(values.samplers().count(), values.mixer().moving_count()); };
  hero = shared_target();
  tweens().move(hero, 8, 1);
  EXPECT_THAT(samplers_and_mixes(), ::testing::Pair(1U, 0U));
  EXPECT_EQ(x_after(0.25), 2);
  tweens().by(hero, "position", 0, 0.5);
  EXPECT_THAT(samplers_and_mixes(), ::testing::Pair(0U, 1U));
  EXPECT_EQ(x_after(0.25), 4);
  EXPECT_EQ(x_after(0.375), 7);
  EXPECT_THAT(samplers_and_mixes(), ::testing::Pair(1U, 0U));
}

TEST_F(FastPaths, ManyOffsetsAreNotAddedUpAgainWhenOneComesOrGoes) {
  int samples = 0;
  tweens().set_ease("counted", [&samples](float u) { return ++samples, u * u; });
  std::mt19937 random(6);
  std::vector<Playback> playbacks;
  for (int number = 0; number < 100; ++number) {
    const std::string name = "t" + std::to_string(number);
    tweens().define(name, Tween::by("position.x", static_cast<double>(random() % 2001) / 97 - 10, 2)
                              .ease("counted")
                              .on_stop(OnStop::revert));
    playbacks.push_back(tweens().play(name, hero));
  }
  world.update(0.7);
  for (std::size_t number = 0; number < 40; ++number) {
    samples = 0;
    if (number % 4 == 0) tweens().play("t0", hero);
    tweens().stop(playbacks[number]);
    const float kept_sum = x();
    EXPECT_LT(samples, 10);
    // A sampling pass adds them all up anew.
    world.update(0);
    EXPECT_GT(samples, 50);
    EXPECT_EQ(x(), kept_sum);
  }
}

TEST_F(FastPaths, ASeekSkipsPlaysAndEndsWherePlayingThemDoes) {
  int samples = 0;
  tweens().set_ease("counted", [&samples](float u) { return ++samples, u; });
  tweens().define(
      "t", Tween::by("position.x", 0.5, 0.25).ease("counted").then(Tween::to("position.y", 3, 0.25)).repeat(1000));
  const Target plain = shared_target();
  tweens().play("t", plain);
  for (int frame = 0; frame < 1601; ++frame) world.update(0.125);
  const Playback playback = tweens().play("t", hero);
  samples = 0;
  tweens().seek(playback, 200.125);
  EXPECT_LT(samples, 20);
  EXPECT_EQ(targets().get<glm::vec3>(hero, "position"), targets().get<glm::vec3>(plain, "position"));
  EXPECT_EQ(x(), 200.25);
}

TEST_F(FastPaths, ASelectionLooksOnlyAtTheListThatItNames) {
  use("tweens: {t: {wait: 1}}");
  const Playback playback = tweens().play("t", hero, {.tags = {"red"}});
  const auto expect_uses = [this](detail::IndexList& list, const Selection& selection) {
    const detail::IndexList hidden = std::exchange(list, {});
    EXPECT_EQ(tweens().count(selection), 0U);
    list = hidden;
    EXPECT_EQ(tweens().count(selection), 1U);
  };
  expect_uses(store().targets[hero.index].playbacks, {.target = hero});
  expect_uses(store().tween(playback.index)->playbacks, {.tween = "t"});

  detail::TagIndex::Entry& entry = store().details(playback.index).tags[0];
  store().tagged.remove(entry);
  EXPECT_EQ(tweens().count({.tag = "red"}), 0U);
  entry = store().tagged.add(entry.tag, playback.index);
  EXPECT_EQ(tweens().count({.tag = "red"}), 1U);
}

TEST_F(FastPaths, AWorldLargeEnoughToPrefetchPlaysAsASmallOneDoes) {
  constexpr std::size_t tween_count = 70;
  std::string yaml = "tweens:\n";
  for (std::size_t number = 0; number < tween_count; ++number) {
    yaml += "  t" + std::to_string(number) +
            ": {roles: [other], sequence: [{by: {position.x: 1}, duration: " + std::to_string(20 + number) +
            "ms}, {to: {opacity: 0}, target: other, duration: 0.05}]}\n";
  }
  use(yaml);
  World small(make_library(yaml));
  const auto fill = [](World& filled, std::size_t count) {
    std::vector<Target> moved(count);
    for (std::size_t at = 0; at < count; ++at) {
      moved[at] = filled.targets().create();
      filled.tweens().play("t" + std::to_string(at % tween_count), moved[at],
                           {.roles = {{"other", filled.targets().create()}}, .tags = {"a"}, .on_complete = [] {}});
    }
    return moved;
  };
  const std::vector<Target> many = fill(world, 3000);
  const std::vector<Target> few = fill(small, tween_count);
  EXPECT_TRUE(store().played.has_many_tapes());
  std::size_t noted = 0;
  for (int frame = 0; frame < 8; ++frame) {
    world.update(0.02);
    small.update(0.02);
    noted += store().completion_count;
    EXPECT_EQ(Systems::of(small).tweens.store().completion_count, 0U);
    for (std::size_t at = 0; at < many.size(); ++at) {
      ASSERT_EQ(x_of(many[at]), small.targets().get<float>(few[at % tween_count], "position.x"));
    }
  }
  EXPECT_GT(noted, 0U) << "completions are noted only for prefetching";
  EXPECT_EQ(tweens().count(), 0U);
}

}  // namespace
}  // namespace kinecue::test
