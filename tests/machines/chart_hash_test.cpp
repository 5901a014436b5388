// The content hash of a machine, which stored snapshots depend on.
#include <cstdint>
#include <string>

#include <gtest/gtest.h>

#include "library/tables.hpp"
#include "rig.hpp"

namespace kinecue::test {
namespace {

std::uint64_t chart_hash_of(const std::string& machine) {
  const auto library = make_library(project_of(machine, R"(host: {actions: [shoot]},
      effects: [{id: 1, name: spark, file_path: fx}],
      tweens: {fade: {params: {level: 0, tint: [0, 0, 0]}, to: {opacity: $level, color: $tint}}})"));
  return detail::Tables::of(*library).charts.find("m")->hash;
}

TEST(ChartHash, OfAMachineWithEveryFieldAndKindNeverChanges) {
  EXPECT_EQ(chart_hash_of(R"(unscaled: true, roles: [foe], variables: {hp: 3, up: true}, initial: b, states: {
      a: {play: fade, spawn: spark, enter: {raise: r}, exit: {emit: e, with: {n: hp}}},
      b: {initial: d, states: {c: {}, d: {type: final}, h: {type: history, default: c}, deep: {type: deep_history}}},
      p: {type: parallel, states: [x, y]}},
    transitions: [
      {from: [a, p], event: [hit, miss], if: hp > 0, to: h, reenter: true, do: [{set: {hp: hp - 1}},
        {send: s, delay: 2, id: late}, {cancel: late}, {play: fade, speed: hp, with: {level: 1, tint: [1, 2, 3]}},
        {stop: fade}, {complete: fade}, {spawn: spark, offset: [1, 2, 3], scale: 2, attach: true},
        {if: up, then: {call: shoot}, else: {emit: no}}]},
      {from: c, after: 250ms, to: [x, y]}, {from: b, after: hp / 2, to: a},
      {from: a, event: back, to: deep}])"),
            0x1af44d4de8808c98U);
}

TEST(ChartHash, DescriptionsAndSpacesDoNotCount) {
  const auto with_row = [](const std::string& row) {
    return chart_hash_of("variables: {hp: 3}, states: [a], transitions: [{from: a, event: hit, to: a, " + row + "}]");
  };
  EXPECT_EQ(with_row("if: hp>0"), with_row("description: Hurt, if: ' hp > 0 '"));
  EXPECT_NE(with_row("if: hp>0"), with_row("if: hp>=0"));
}

}  // namespace
}  // namespace kinecue::test
