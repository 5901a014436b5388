// The warning for a row that ends before a cue of its tween.
#include "effects/fixture.hpp"

namespace kinecue::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

LoadResult load_bolt(const std::string& tween, const std::string& columns) {
  const std::string text = "tweens:\n  fly: " + tween + "\n  late: {emit: impact, delay: 0.3}\neffects:\n" +
                           "  - {id: dust, file_path: a}\n  - {id: bolt, file_path: a, tween: fly, " + columns + "}\n";
  LoadResult result = load({Buffer{"fx.yaml", text}});
  EXPECT_NE(result.library, nullptr) << format(result.diagnostics);
  return result;
}

bool is_cut_short(const std::string& tween, const std::string& columns = "duration: 0.4") {
  const std::vector<Diagnostic> diagnostics = load_bolt(tween, columns).diagnostics;
  return std::ranges::any_of(diagnostics, [](const Diagnostic& each) { return each.code == "cut-short"; });
}

const std::string impact_at_half = "{sequence: [{wait: 0.5}, {emit: impact}]}";

TEST(CutShort, NamesTheRowTheLastStepAndTheDurationThatWouldDo) {
  const LoadResult result = load_bolt("{sequence: [{play: late}, {wait: 1}, {spawn: dust}]}", "duration: 250ms");
  ASSERT_EQ(result.diagnostics.size(), 1U);
  const Diagnostic& warning = result.diagnostics[0];
  EXPECT_EQ(warning.severity, Severity::warning);
  EXPECT_THAT(warning.message, AllOf(HasSubstr("'bolt' ends after 0.25s"), HasSubstr("spawns 'dust' at 1.3s")));
  EXPECT_THAT(warning.hint, HasSubstr("1.3s"));
  EXPECT_EQ(warning.location.line, 6U);
  EXPECT_EQ(warning.related.at(0).location.line, 2U);
}

TEST(CutShort, ComesExactlyWhenTheCueDoesNot) {
  for (const char* tween : {
           "{sequence: [{wait: 0.5}, {emit: impact}]}",
           "{sequence: [{wait: 0.2}, {play: late}]}",
           "{sequence: [{wait: 0.1, repeat: 3, repeat_delay: 0.1}, {emit: impact}]}",
           "{sequence: [{wait: 0.7}, {emit: impact, delay: -0.2}]}",
           "{parallel: [{wait: 2}, {wait: 2}, {emit: impact}], stagger: 0.25}",
           "{sequence: [{wait: 0.5}, {emit: impact}], repeat: forever}",
           "{sequence: [{wait: 0.5}, {emit: impact}], repeat: 3, repeat_mode: refresh}",
           "{sequence: [{wait: 0.25 * 2}, {emit: impact, with: {damage: \"random(1, 6)\"}}, {wait: random()}]}",
           "{parallel: [{wait: random()}, {emit: impact, delay: 0.5}]}",
       }) {
    for (const char* columns : {"duration: 0.499, linger: 1", "duration: 0.5", "duration: 0.499, unscaled: true"}) {
      World world(load_bolt(tween, columns).library);
      world.set_time_scale(0.7);
      world.effects().spawn("bolt");
      const bool is_lost = advance(world, 5, {EventType::emitted}).empty();
      EXPECT_EQ(is_lost, std::string_view(columns) != "duration: 0.5") << tween << columns;
      EXPECT_EQ(is_cut_short(tween, columns), is_lost) << tween << columns;
    }
  }
}

TEST(CutShort, SparesARowThatMayOutliveItsDuration) {
  EXPECT_FALSE(is_cut_short(impact_at_half, "linger: 1"));
  EXPECT_FALSE(is_cut_short(impact_at_half, "duration: 0.4, loop: true"));
  EXPECT_FALSE(is_cut_short(impact_at_half, "duration: 0.4, hold_while_attached: true"));
}

TEST(CutShort, SparesATweenOnAnotherClock) {
  const std::string unscaled = "{emit: impact, delay: 0.5, unscaled: true}";
  EXPECT_FALSE(is_cut_short(unscaled));
  EXPECT_TRUE(is_cut_short(unscaled, "duration: 0.4, unscaled: true"));
}

TEST(CutShort, SparesLaterPlaysAndCuesThatNoDurationWouldReach) {
  for (const char* tween : {
           "{sequence: [{spawn: dust}, {wait: 0.1}], repeat: forever}",
           "{sequence: [{wait: 0.3}, {emit: tick}], repeat: 9}",
           "{sequence: [{emit: go}, {to: {opacity: 0}, duration: 1}]}",
           "{emit: back, delay: 0.5, direction: backward}",
           "{spawn: dust, delay: 0.5, count: 1 - 1}",
       }) {
    EXPECT_FALSE(is_cut_short(tween)) << tween;
  }
}

TEST(CutShort, SparesACueThatSomeSpawnReachesInTime) {
  for (const char* tween : {
           "{params: {time: 0.5}, sequence: [{wait: $time}, {emit: impact}]}",
           "{params: {time: 0.5}, sequence: [{emit: impact}], delay: $time}",
           "{params: {time: 0.5}, parallel: [{wait: 0}, {emit: impact}], stagger: $time}",
           "{params: {time: 0.5}, sequence: [{wait: 0.1, repeat: 2, repeat_delay: $time}, {emit: impact}]}",
           "{params: {slow: true}, sequence: [{wait: 0.5, if: $slow}, {emit: impact}]}",
           "{params: {slow: true}, parallel: [{wait: 0, if: $slow}, {emit: impact}], stagger: 0.5}",
           "{params: {n: 5}, sequence: [{wait: 0.1, repeat: $n}, {emit: impact}]}",
           "{sequence: [{to: {position.x: 9}, velocity: 1}, {emit: impact}]}",
           "{sequence: [{wait: \"random(0.39, 9)\"}, {play: late, delay: -0.3}]}",
           "{roles: {foes: list}, each: foes, do: {emit: impact}, stagger: 0.5}",
           "{roles: {foes: list}, sequence: [{each: foes, do: {wait: 0.5}}, {emit: impact}]}",
       }) {
    EXPECT_FALSE(is_cut_short(tween)) << tween;
  }
}

}  // namespace
}  // namespace kinecue::test
