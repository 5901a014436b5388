// A machine's `events`, and the checks of what its rows wait for.
#include <string>

#include <gtest/gtest.h>

#include "diagnosis.hpp"
#include "rig.hpp"

namespace kinecue::test {
namespace {

using testing::HasSubstr;

TEST(DeclaredEvents, AnyOtherNameOrNumberIsRefusedAndChangesNothing) {
  Rig rig(R"(events: {hit: damage, jump: }, variables: {n: 0}, states: [s],
      transitions: [{from: s, event: "*", do: {set: {n: n + 1}}}, {from: any, event: jump, do: {raise: own}}])");
  EXPECT_TRUE(rig.start().send("hit", {{"damage", 1}}));
  EXPECT_FALSE(rig.send("hti"));
  EXPECT_THAT(rig.message(), HasSubstr("did you mean 'hit'?"));
  EXPECT_FALSE(rig.send("jump", {{"damage", 1}}));
  EXPECT_THAT(rig.message(), HasSubstr("'damage' in the event 'jump'"));
  EXPECT_FALSE(rig.send("own"));
  EXPECT_FALSE(rig.send("hit.hard"));
  EXPECT_EQ(rig.get("n"), 1);
}

TEST(DeclaredEvents, ThoseOfAUsedMachineJoinThemAndAPatchAddsToThem) {
  Rig rig(make_library(R"(
machines:
  m: {events: [go], states: {u: {use: inner}}}
  inner: {events: {go: [far], parry: []}, states: [s]}
patch: {machines: {m: {events: {duck: [low]}}}})"));
  EXPECT_TRUE(rig.start().send("parry"));
  EXPECT_TRUE(rig.send("go", {{"far", 1}}));
  EXPECT_TRUE(rig.send("duck", {{"low", 1}}));
  EXPECT_FALSE(rig.send("run"));
}

std::string waiting_for(const std::string& row, const std::string& events = "") {
  return project_of(events + R"( variables: {n: 0}, states: {s: {play: spike, exit: {raise: hit1, with: {own: 1}}}},
      transitions: [{from: s, )" +
                        row + "}]",
                    "tweens: {spike: {delay: 0.1, emit: struck, with: {depth: 2}}, other: {wait: 1}}");
}

TEST(EventChecks, WithEventsARowWaitsOnlyForWhatIsDeclaredOrRaised) {
  const std::string events = "events: {open.wide: [force]},";
  for (const char* row : {"event: [open, open.wide, struck, hit1, done.tween.spike, stopped.tween.spike, '*']",
                          "event: open, do: {set: {n: event.force + event.depth + event.own}}"}) {
    EXPECT_EQ(diagnosis_of(waiting_for(row, events)), "");
  }
  expect_one_diagnostic(waiting_for("event: close", events), "unknown-name", "list it under 'events'");
  expect_one_diagnostic(waiting_for("event: stopped", events), "unknown-name", "'stopped'");
  expect_one_diagnostic(waiting_for("event: done.tween.other", events), "unknown-name", "never plays");
  expect_one_diagnostic(waiting_for("event: open, if: event.froce > 1", events), "unknown-name", "'force'");
  expect_one_diagnostic(waiting_for("event: open", "events: [{name: open, to: s}],"), "wrong-type", "'transitions'");
  expect_one_diagnostic(waiting_for("event: open", "events: {open: {force: 0}},"), "wrong-type", "hit: [damage]");
}

TEST(EventChecks, WithoutEventsOnlyALikelySlipIsWarnedOf) {
  EXPECT_EQ(diagnosis_of(waiting_for("event: [close, hit2, hit], if: event.anything > 1")), "");
  expect_one_diagnostic(waiting_for("event: struk"), "dead-event", "did you mean 'struck'?");
  expect_one_diagnostic(waiting_for("event: stoped.tween.spike"), "dead-event", "'stopped.tween.spike'");
  expect_one_diagnostic(waiting_for("event: tween.stop.spike"), "dead-event", "'stopped.tween.spike'");
  expect_one_diagnostic(waiting_for("event: spike.done"), "dead-event", "'done.tween.spike'");
  expect_one_diagnostic(waiting_for("event: stopped.tween.other"), "dead-event", "never plays");
}

}  // namespace
}  // namespace kinecue::test
