// Controlling playbacks, and callbacks that do so.
#include <cmath>
#include <limits>

#include "support/stage.hpp"

namespace kinecue::test {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::SizeIs;
using Controls = StageTest;
using Callbacks = StageTest;

TEST_F(Controls, ShorthandsMoveTheBuiltInProperties) {
  tweens().move(hero, {4, 8}, 2);
  tweens().scale(hero, 3, 2);
  tweens().rotate(hero, 90, 2);
  tweens().fade(hero, 0, 2);
  world.update(1);
  EXPECT_EQ(targets().get<glm::vec3>(hero, "position"), glm::vec3(2, 4, 0));
  EXPECT_EQ(targets().get<glm::vec3>(hero, "scale"), glm::vec3(2));
  EXPECT_EQ(targets().get<glm::vec3>(hero, "rotation"), glm::vec3(0, 0, 45));
  EXPECT_EQ(get("opacity"), 0.5F);
}

TEST_F(Controls, APauseWithALengthFollowsTheTimeScaleAndNotTheSpeed) {
  const Playback playback = tweens().to(hero, "position.x", 100, 100, Ease::linear, {.speed = 4});
  tweens().pause(playback, 1);
  world.set_time_scale(0.5);
  EXPECT_EQ(x_after(1.9), 0);
  EXPECT_TRUE(tweens().is_paused(playback));
  EXPECT_FLOAT_EQ(x_after(1.1), 2);
}

TEST_F(Controls, AKeptPlaybackReversesAndCompletesAtEitherEnd) {
  const Playback playback = tweens().to(hero, "position.x", 8, 1, Ease::linear, {.name = "door", .keep = true});
  EXPECT_THAT(advance(world, 2), ElementsAre("1 tween_completed door"));
  EXPECT_TRUE(tweens().reverse(playback));
  EXPECT_EQ(x_after(0.25), 6);
  EXPECT_THAT(advance(world, 2), ElementsAre("3 tween_completed door reversed"));
  tweens().reverse(playback);
  EXPECT_EQ(x_after(0.5), 4);
  EXPECT_EQ(tweens().speed(playback), 1);
}

TEST_F(Controls, APlaybackThatIsNoLongerKeptEndsSilently) {
  const Playback playback = tweens().fade(hero, 0, 1);
  tweens().set_keep(playback, true);
  world.update(2);
  tweens().set_keep(playback, false);
  EXPECT_FALSE(tweens().is_alive(playback));
  EXPECT_THAT(advance(world, 1), ElementsAre());
}

TEST_F(Controls, SelectionsNarrowAndNeverWidenByAccident) {
  const Target other = targets().create();
  tweens().to(hero, "opacity", 0, 1, Ease::linear, {.name = "dim", .tags = {"ui"}});
  tweens().to(other, "opacity", 0, 1, Ease::linear, {.name = "dim"});
  tweens().scale(other, 2, 1);
  EXPECT_EQ(tweens().count({.tween = "dim"}), 2U);
  EXPECT_EQ(tweens().count({.tween = "dim", .target = other}), 1U);
  EXPECT_EQ(tweens().stop({.tween = "dim", .target = Target()}), 0U);
  EXPECT_EQ(tweens().stop({.tag = ""}), 0U);
  EXPECT_EQ(tweens().set_speed({.tag = "ui"}, 2), 1U);
  EXPECT_EQ(tweens().seek({.target = other}, 0.5), 2U);
  EXPECT_EQ(targets().get<float>(other, "opacity"), 0.5F);
  EXPECT_EQ(tweens().complete(Selection::all()), 3U);
  EXPECT_EQ(get("opacity"), 0);
}

TEST_F(Controls, SeekingToALabelCountsTheDelayOfPlay) {
  use("tweens: {t: {sequence: [{to: {position.x: 4}, duration: 1}, {emit: top}, {wait: 1}]}}");
  const Playback playback = tweens().play("t", hero, {.delay = 2});
  EXPECT_TRUE(tweens().seek_label(playback, "top"));
  EXPECT_EQ(tweens().elapsed(playback), Time(3));
  EXPECT_FALSE(tweens().seek_label(playback, "bottom"));
  EXPECT_THAT(errors(), ElementsAre(HasSubstr("'bottom'")));
}

TEST_F(Controls, StoppingEverythingStartsNoQueuedPlay) {
  use("tweens: {t: {if_playing: queue, sequence: [{by: {position.x: 1}, duration: 0}, {wait: 1}]}}");
  for (int play = 0; play < 3; ++play) tweens().play("t", hero);
  EXPECT_EQ(tweens().stop(Selection::all()), 3U);
  EXPECT_EQ(x_after(5), 1);
}

TEST_F(Controls, BadArgumentsChangeNothing) {
  use("tweens: {t: {params: {far: 1}, to: {position.x: $far}, duration: 1}}");
  const Playback playback = tweens().play("t", hero);
  const std::uint64_t before = world.hash();
  const double nan = std::nan("");
  EXPECT_FALSE(tweens().play("nope", hero));
  EXPECT_FALSE(tweens().play("t", hero, {.with = {{"near", 1}}}));
  EXPECT_FALSE(tweens().play("t", hero, {.with = {{"far", {1, 2}}}}));
  EXPECT_FALSE(tweens().play("t", hero, {.speed = 1001}));
  EXPECT_FALSE(tweens().play("t", hero, {.delay = -1}));
  EXPECT_FALSE(tweens().to(hero, "postion", 1, 1));
  EXPECT_FALSE(tweens().to(hero, "position", nan, 1));
  EXPECT_FALSE(tweens().to(hero, "position", 1e300, 1));
  EXPECT_FALSE(tweens().by(hero, "position", 1, std::numeric_limits<double>::infinity()));
  EXPECT_FALSE(tweens().by(hero, "position", 1, 1, static_cast<Ease>(200)));
  EXPECT_FALSE(tweens().set_speed(playback, nan));
  EXPECT_FALSE(tweens().seek(playback, nan));
  EXPECT_FALSE(tweens().pause(playback, -1));
  EXPECT_EQ(world.hash(), before);
  EXPECT_THAT(errors(), SizeIs(13));
}

TEST_F(Controls, StaleHandlesAndDeadTargetsAreHarmless) {
  const Playback stale = tweens().move(hero, 1, 0);
  const Playback heir = tweens().fade(hero, 0, 1);
  ASSERT_EQ(stale.index, heir.index);
  for (const Playback playback : {stale, Playback(), Playback{99, 1}}) {
    EXPECT_FALSE(tweens().stop(playback) || tweens().pause(playback) || tweens().complete(playback) ||
                 tweens().restart(playback) || tweens().seek(playback, 1) || tweens().on_complete(playback, [] {}));
  }
  EXPECT_TRUE(tweens().is_alive(heir));
  targets().destroy(hero);
  EXPECT_FALSE(tweens().fade(hero, 0, 1));
  EXPECT_THAT(errors(), ElementsAre());
}

TEST_F(Controls, AMillionStepsInOneUpdateStopThePlayback) {
  use("tweens: {t: {by: {angle: 1}, duration: 1ms, repeat: forever}}");
  world.set_event_mask(EventMask::all().without(EventType::tween_looped));
  const Playback playback = tweens().play("t", hero, {.speed = 1000});
  EXPECT_THAT(advance(world, 3600, {EventType::error}), ElementsAre("1 error t runaway"));
  EXPECT_FALSE(tweens().is_alive(playback));
}

TEST_F(Callbacks, RunInOrderAtTheirTickAndWhatTheyStartGetsTheRestOfTheFrame) {
  Lines calls;
  tweens().to(hero, "opacity", 0, 4);
  const Playback playback = tweens().to(
      hero, "position.x", 2, 1, Ease::linear, {.on_complete = [&] {
        calls.push_back("at " + std::to_string(world.now().ticks()) + ", opacity " + std::to_string(get("opacity")));
      }});
  tweens().on_complete(playback, [&] {
    calls.emplace_back("second");
    tweens().to(hero, "position.x", 10, 2);
  });
  EXPECT_EQ(x_after(1.5), 4);
  EXPECT_THAT(calls, ElementsAre("at 720000, opacity 0.750000", "second"));
}

TEST_F(Callbacks, HearLoopsLabelsAndStops) {
  use("tweens: {t: {repeat: forever, sequence: [{wait: 1}, {emit: a}, {emit: b}]}}");
  std::string heard;
  const Playback playback = tweens().play("t", hero);
  tweens().on_emit(playback, "b", [&] { heard += 'b'; });
  tweens().on_loop(playback, [&] { heard += 'l'; });
  tweens().on_stop(playback, [&] { heard += 's'; });
  world.update(2);
  targets().destroy(hero);
  EXPECT_EQ(heard, "blbls");
}

TEST_F(Callbacks, WhatOneStopsFiresNothingMore) {
  use("tweens: {t: {sequence: [{wait: 1}, {emit: a}, {emit: b}, {wait: 1}]}}");
  const Playback playback = tweens().play("t", hero);
  const Playback later = tweens().fade(hero, 0, 1);
  tweens().on_emit(playback, "a", [&] { targets().destroy(hero); });
  tweens().on_emit(playback, "b", [] { FAIL(); });
  tweens().on_complete(later, [] { FAIL(); });
  EXPECT_THAT(advance(world, 5, {EventType::tween_completed, EventType::tween_stopped}),
              ElementsAre("1 tween_stopped t", "1 tween_stopped "));
}

TEST_F(Callbacks, MayRestartTheirOwnPlayback) {
  const Playback playback = tweens().by(hero, "position.x", 4, 1, Ease::linear, {.keep = true});
  int plays = 0;
  tweens().on_complete(playback, [&] {
    if (++plays < 3) tweens().restart(playback);
  });
  EXPECT_EQ(x_after(2.5), 2);
  EXPECT_EQ(x_after(9), 4);
  EXPECT_EQ(plays, 3);
}

TEST_F(Callbacks, MayPauseAPlaybackWhoseOwnTurnAtThatTickIsStillToCome) {
  use("tweens: {t: {sequence: [{to: {position.x: 0.3}, duration: 1}, {to: {position.x: 9}, duration: 1}]}}");
  tweens().on_complete(tweens().fade(hero, 0, 1), [&] { tweens().pause(Selection::all()); });
  const Playback playback = tweens().play("t", hero);
  EXPECT_EQ(x_after(5), 0.3F);
  tweens().resume(playback);
  EXPECT_EQ(x_after(1), 9);
}

TEST_F(Callbacks, AChainThatBranchesWithoutEndIsCutWithOneError) {
  int calls = 0;
  std::function<void()> again = [&] {
    ++calls;
    for (int branch = 0; branch < 2; ++branch) tweens().to(hero, "opacity", 0, 0, Ease::linear, {.on_complete = again});
  };
  tweens().to(hero, "opacity", 0, 1, Ease::linear, {.on_complete = again});
  EXPECT_THAT(advance(world, 2, {EventType::error}), ElementsAre("1 error chain runaway"));
  EXPECT_EQ(calls, 1000);
}

TEST_F(Callbacks, ResumingAFinishedPlaybackFromItsOwnCompletionIsCut) {
  const Playback playback = tweens().to(hero, "opacity", 0, 1, Ease::linear, {.keep = true});
  tweens().on_complete(playback, [&] { tweens().resume(playback); });
  EXPECT_THAT(advance(world, 2, {EventType::error}), ElementsAre(HasSubstr("runaway")));
}

TEST_F(Callbacks, ManyAtOneTickAreNoChain) {
  int calls = 0;
  for (int count = 0; count < 3000; ++count)
    tweens().on_complete(tweens().fade(targets().create(), 0, 9), [&] { ++calls; });
  tweens().on_complete(tweens().fade(hero, 0, 1), [&] { tweens().complete(Selection::all()); });
  EXPECT_THAT(advance(world, 2, {EventType::error}), ElementsAre());
  EXPECT_EQ(calls, 3000);
}

TEST_F(Callbacks, CannotUpdateSaveOrRestore) {
  const std::vector<std::byte> bytes = world.save();
  tweens().on_complete(tweens().fade(hero, 0, 1), [&] {
    world.update(1);
    EXPECT_TRUE(world.save().empty());
    EXPECT_FALSE(world.restore(bytes));
  });
  EXPECT_THAT(advance(world, 2), Contains(HasSubstr("bad_call")).Times(3));
  EXPECT_EQ(world.now(), Time(2));
}

TEST_F(Controls, APlaybackKnowsItsTargets) {
  const Target shadow = targets().create();
  tweens().define("cast", Tween::to("opacity", 0, 1).target("shadow").role("shadow"));
  const Playback cast = tweens().play("cast", hero, {.roles = {{"shadow", shadow}}});
  EXPECT_EQ(tweens().target(cast), hero);
  EXPECT_EQ(tweens().target(cast, "shadow"), shadow);
  EXPECT_FALSE(tweens().target(cast, "other"));
  EXPECT_FALSE(tweens().target(tweens().move(hero, 1, 1), "shadow"));
  tweens().stop(cast);
  EXPECT_FALSE(tweens().target(cast));
}

TEST_F(Controls, CompleteFiresTheCuesThatAReversedPlaybackHasGoneBackOver) {
  use("tweens: {t: {sequence: [{wait: 0.2}, {emit: ping, direction: both}, {wait: 0.1}]}}");
  const Playback playback = tweens().play("t", hero, {.speed = -1});
  world.update(0.15);
  tweens().complete(playback);
  EXPECT_THAT(advance(world, 0), ElementsAre("0.15 emitted ping", "0.15 tween_completed t"));
}

TEST_F(Controls, AShorthandTakesOptions) {
  const Playback slide = tweens().move(hero, {2, 0, 0}, 1, Ease::linear, {.delay = 1});
  tweens().rotate(hero, 90, 1, Ease::linear, {.speed = 0.5});
  EXPECT_EQ(x_after(1.5), 1);
  EXPECT_EQ(get("angle"), 67.5F);
  EXPECT_TRUE(tweens().pause(slide, forever));
  EXPECT_EQ(x_after(9), 1);
}

}  // namespace
}  // namespace kinecue::test
