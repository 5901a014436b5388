// Tweens and transitions built in code.
#include <cmath>

#include "support/random_tweens.hpp"
#include "support/stage.hpp"

namespace kinecue::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Builder = StageTest;
using Transitions = StageTest;

TEST_F(Builder, MakesWhatTheDataMakes) {
  use(R"(
eases: {snappy: {cubic_bezier: [0.2, 0, 0, 1]}}
effects: [{id: dust, file_path: fx/dust}]
tweens:
  grow: {params: {size: 2}, to: {scale: $size}}
  written:
    params: {goal: [4, 0, 0]}
    repeat: 2
    repeat_mode: yoyo
    repeat_delay: 0.1
    sequence:
      - {from: {scale: 0, opacity: {value: 0, ease: snappy}}, duration: 0.3, ease: {back_out: 2.5}}
      - stagger: 0.1
        parallel:
          - {to: {position: $goal}, bezier: [[0, 3, 0]], jump: {height: 1, count: 2}, duration: 0.5}
          - {punch: {scale.y: 0.5}, duration: 0.4, cycles: 2}
      - {by: {position: [1, 0, 0]}, through: [[0, 1, 0]], delay: -0.1}
      - {spawn: dust}
      - {play: grow, with: {size: 3}}
      - {from: {opacity: 0.2}, to: {opacity: 0.7}}
)");
  ASSERT_TRUE(tweens().define(
      "built", Tween::from("scale", 0, 0.3)
                   .also("opacity", 0)
                   .ease({"back_out", {2.5}})
                   .ease("opacity", "snappy")
                   .then(Tween::parallel(
                       {Tween::to("position", "$goal", 0.5).bezier({{0, 3, 0}}).jump(1, 2).param("goal", {4, 0, 0}),
                        Tween::punch("scale.y", 0.5, 0.4, 2)},
                       0.1))
                   .then(Tween::by("position", glm::vec3(1, 0, 0)).through({{0, 1, 0}}).delay(-0.1))
                   .then(Tween::spawn("dust"))
                   .then(Tween::play("grow").with("size", 3))
                   .then(Tween::to("opacity", 0.7).starting_at("opacity", 0.2))
                   .repeat(2, RepeatMode::yoyo)
                   .repeat_delay(0.1)));
  const Target twin = targets().create();
  tweens().play("written", hero, {.with = {{"goal", {5, 1}}}});
  tweens().play("built", twin, {.with = {{"goal", {5, 1}}}});
  for (int frame = 0; frame < 60; ++frame) {
    world.update(0.05);
    ASSERT_EQ(values_of(world, twin), values_of(world, hero)) << frame;
  }
  EXPECT_EQ(world.effects().counters("dust")->created, 2U);
}

TEST_F(Builder, ChainingLeavesTheTweenAsItWas) {
  const Tween hop = Tween::by("position.x", 1, 1);
  tweens().define("twice", hop.then(hop).together(Tween::wait(5)));
  tweens().define("once", hop);
  EXPECT_EQ(tweens().duration(tweens().play("once", hero)), Time(1));
  EXPECT_EQ(tweens().duration(tweens().play("twice", hero)), Time(5));
  EXPECT_EQ(x_after(9), 3);
}

TEST_F(Builder, ACallSeesSettledValuesAndMayStopItsPlayback) {
  float seen = 0;
  const auto look_and_stop = [&](Playback playback) {
    seen = x();
    tweens().stop(playback);
  };
  tweens().define("t", Tween::to("position.x", 3, 1).then(Tween::call(look_and_stop)).then(Tween::emit("late")));
  tweens().play("t", hero);
  EXPECT_THAT(advance(world, 2), ElementsAre("1 tween_stopped t"));
  EXPECT_EQ(seen, 3);
}

TEST_F(Builder, ACallThatRestartsItsPlaybackAtOnceIsCut) {
  tweens().define("t", Tween::call([&](Playback playback) { tweens().restart(playback); }).then(Tween::wait(1)));
  tweens().play("t", hero);
  EXPECT_THAT(errors(), ElementsAre(HasSubstr("chain")));
}

TEST_F(Builder, ACallMayRedefineTheTweenThatItIsPartOf) {
  const auto redefine = [&](Playback /*playback*/) { tweens().define("t", Tween::to("position.x", 8, 4)); };
  tweens().define("t", Tween::wait(1).then(Tween::call(redefine)).then(Tween::emit("old")).then(Tween::wait(1)));
  tweens().play("t", hero);
  EXPECT_THAT(advance(world, 2), ElementsAre());
  EXPECT_EQ(x(), 4);
}

TEST_F(Builder, ACustomProgressShapesAStepOrOneProperty) {
  const auto snapped = [](double start, double end, double /*current*/, double ratio) {
    return std::floor(start + (end - start) * ratio);
  };
  tweens().define("t", Tween::to("position.x", 10, 1).also("position.y", 10).progress("position.x", snapped));
  tweens().play("t", hero);
  EXPECT_EQ(x_after(0.25), 2);
  EXPECT_EQ(get("position.y"), 2.5F);
}

TEST_F(Builder, MayUseWhatTheGameDeclaresInCode) {
  targets().declare("health", PropertyType::float_, 100);
  tweens().set_ease("half", [](float /*u*/) { return 0.5F; });
  ASSERT_TRUE(tweens().define("drain", Tween::to("health", 0, 1).ease("half").tag("status")));
  tweens().play("drain", hero);
  world.update(0.1);
  EXPECT_EQ(get("health"), 50);
  EXPECT_EQ(tweens().count({.tag = "status"}), 1U);
}

TEST_F(Builder, ReportsTheFirstMistakeAndDefinesNothing) {
  use("tweens: {taken: {wait: 1}}");
  const std::vector<std::pair<Tween, const char*>> mistakes = {
      {Tween::to("postion", 1), "did you mean 'position'"},
      {Tween::to("opacity", std::nan("")), "does not fit"},
      {Tween::wait(-1), "from 0 to 24 hours"},
      {Tween::wait(1).ease(Ease::quad_in), "'ease' does not go with"},
      {Tween::sequence({Tween::to("scale", 1).ease("angle", Ease::quad_in)}), "does not move 'angle'"},
      {Tween::to("scale", 1).ease({"spring", {7}}), "bounce"},
      {Tween::to("scale", "$size"), "no parameter named 'size'"},
      {Tween::emit("e").repeat(forever), "forever"},
      {Tween::wait(1).repeat(0), "at least 1"},
      {Tween::play("nope"), "no tween named 'nope'"},
  };
  for (const auto& [tween, words] : mistakes) {
    EXPECT_FALSE(tweens().define("t", tween));
    EXPECT_THAT(errors(), ElementsAre(HasSubstr(words)));
  }
  EXPECT_FALSE(tweens().define("taken", Tween::wait(2)));
  EXPECT_FALSE(tweens().play("t", hero));
}

std::string typed(const std::string& /*from*/, const std::string& to, float ratio) {
  return to.substr(0, static_cast<std::size_t>(ratio * static_cast<float>(to.size())));
}

TEST_F(Transitions, MoveAnyTypeAndEndOnTheirLastValue) {
  std::string shown = "?";
  Transition<std::string> typing(world, typed, [&](const std::string& text) { shown = text; });
  EXPECT_FALSE(typing.resume());
  EXPECT_TRUE(typing.start("", "abcd"));
  EXPECT_EQ(shown, "");
  world.update(0.1);
  EXPECT_FALSE(typing.start("", "wxyz"));
  EXPECT_EQ(shown, "ab");
  world.update(5);
  EXPECT_EQ(shown, "abcd");
  EXPECT_FALSE(typing.is_working());
  EXPECT_FALSE(typing.resume());
}

TEST_F(Transitions, StopResumeLoopAndFollowTheTimeScale) {
  std::string shown;
  Transition<std::string> typing(world, typed, [&](const std::string& text) { shown = text; },
                                 {.duration = 4, .looping = Looping::yoyo});
  typing.start("", "abcd");
  world.update(3);
  typing.stop();
  world.update(10);
  EXPECT_EQ(shown, "abc");
  EXPECT_TRUE(typing.resume());
  world.set_time_scale(0.5);
  world.update(8);
  EXPECT_EQ(shown, "a");
  EXPECT_EQ(typing.elapsed(), Time(7));
  typing.seek(10);
  EXPECT_EQ(shown, "ab");
}

}  // namespace
}  // namespace kinecue::test
