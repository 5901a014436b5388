// Each of the machines' fast paths gives what the plain path gives, and is really taken.
#include <algorithm>
#include <cstdint>
#include <map>
#include <ostream>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include "library/tables.hpp"
#include "random_chart.hpp"
#include "rig.hpp"
#include "world/systems.hpp"

namespace kinecue::test {
namespace {

using detail::IndexRange;
using detail::none;
using detail::machines::Chart;
using detail::machines::LiveMachine;
using detail::machines::TransitionRow;

/// The charts are not const objects, and no other test shares the library.
Chart& chart_to_edit(const Library& library) {
  return const_cast<Chart&>(*detail::Tables::of(library).charts.find("m"));
}

LiveMachine& live_machine_of(const Rig& rig) { return *detail::Systems::of(rig.world).machines.find(rig.machine); }

/// Something that the compiler works out ahead, so that the interpreter need not.
struct Precomputed {
  const char* name;
  RandomChart::Options charts;
  /// Takes it out of the chart, which leaves the interpreter its plain path.
  void (*remove)(Chart&);
  /// Makes it wrong, which can show only if it is used.
  void (*spoil)(Chart&);
};

void PrintTo(const Precomputed& precomputed, std::ostream* out) { *out << precomputed.name; }

void visit_every_slot(Chart& chart) {
  const std::vector<IndexRange> all = {{0, chart.slot_count}};
  chart.event_slots.assign(chart.events.size(), all);
  chart.eventless_slots = all;
}

void remove_entries(Chart& chart) {
  for (TransitionRow& row : chart.rows) row.entries = {};
}

const Precomputed all_precomputed[] = {
    {"FirstRows",
     {.lively = true},
     [](Chart& chart) { chart.first_rows.clear(); },
     [](Chart& chart) { std::ranges::fill(chart.first_rows, none); }},
    {"Entries",
     {},
     remove_entries,
     [](Chart& chart) {
       for (TransitionRow& row : chart.rows) row.entries.last -= row.entries.size() > 1 ? 1 : 0;
     }},
    {"Domains",
     {},
     [](Chart& chart) {
       remove_entries(chart);
       for (TransitionRow& row : chart.rows) row.domain = detail::machines::no_state;
     },
     [](Chart& chart) {
       remove_entries(chart);
       for (TransitionRow& row : chart.rows) {
         if (row.domain != detail::machines::no_state) row.domain = detail::machines::root;
       }
     }},
    {"EventSlots",
     {.lively = true},
     visit_every_slot,
     [](Chart& chart) {
       for (std::vector<IndexRange>& ranges : chart.event_slots) ranges.clear();
     }},
    {"EventlessSlots", {.lively = true}, visit_every_slot, [](Chart& chart) { chart.eventless_slots.clear(); }},
    // Without parallel states a step asks the one leaf, and does not go through the slots.
    {"HasNoParallel",
     {.parallel = false, .lively = true},
     [](Chart& chart) {
       chart.has_parallel = true;
       visit_every_slot(chart);
     },
     [](Chart& chart) {
       chart.has_parallel = true;
       chart.event_slots.assign(chart.events.size(), {});
     }},
    {"HasEventless",
     {.lively = true},
     [](Chart& chart) { chart.has_eventless = true; },
     [](Chart& chart) { chart.has_eventless = false; }},
};

/// Whether a machine of the edited chart keeps the events and the hash of one whose chart is as compiled.
bool runs_the_same_after(void (*edit)(Chart&), const Precomputed& precomputed, std::uint32_t seed) {
  const std::string project = project_of(RandomChart(seed, precomputed.charts).text());
  const auto compiled_library = make_library(project);
  const auto edited_library = make_library(project);
  // Routes would bypass the others. They have tests of their own.
  chart_to_edit(*compiled_library).routes.table.clear();
  chart_to_edit(*edited_library).routes.table.clear();
  edit(chart_to_edit(*edited_library));

  Rig compiled(compiled_library);
  Rig edited(edited_library);
  compiled.start();
  edited.start();
  std::mt19937 random(seed);
  for (int step = 0; step < 60; ++step) {
    const std::string event = "e" + std::to_string(random() % RandomChart::event_count);
    for (Rig* rig : {&compiled, &edited}) {
      rig->send(event);
      rig->advance(0.03);
    }
    if (compiled.trace() != edited.trace() || compiled.world.hash() != edited.world.hash()) return false;
  }
  return true;
}

class PrecomputedPaths : public testing::TestWithParam<Precomputed> {};

TEST_P(PrecomputedPaths, AreUsedAndAgreeWithThePlainPath) {
  bool is_used = false;
  for (std::uint32_t seed = 500; seed < 512; ++seed) {
    EXPECT_TRUE(runs_the_same_after(GetParam().remove, GetParam(), seed)) << seed;
    is_used = is_used || !runs_the_same_after(GetParam().spoil, GetParam(), seed);
  }
  EXPECT_TRUE(is_used);
}

INSTANTIATE_TEST_SUITE_P(Machines, PrecomputedPaths, testing::ValuesIn(all_precomputed),
                         testing::PrintToStringParamName());

TEST(FirstRows, AgreeWithTheChainsOfRowsForNamesWithDotsAndWildcards) {
  const auto library = make_library(project_of(R"(variables: {up: true}, states: {a: {states: [b, c]}}, transitions: [
      {from: b, event: hit.hard.twice, to: c}, {from: b, event: hit.*, if: up, to: c}, {from: a, event: hit.hard, to: b},
      {from: c, event: "*", if: up, to: b}, {from: c, event: [miss, hit], to: b}, {from: any, event: miss.far, to: c}])"));
  const Chart& chart = chart_to_edit(*library);
  ASSERT_FALSE(chart.first_rows.empty());
  for (detail::machines::StateId state = 0; state < chart.state_count(); ++state) {
    for (std::uint32_t event = 0; event < chart.events.size(); ++event) {
      EXPECT_EQ(chart.first_match(state, event), chart.match_from(chart.states[state].first_event_row, event));
    }
  }
}

constexpr const char* counting_machine = R"(variables: {x: 1e15, y: -0.0}, states: {
      a: {exit: {set: {x: x + 0.1}}, states: {a1: {exit: {set: {x: x - 0.07}}}}}, b: {enter: {set: {x: x + 0.3}}}},
    transitions: [{from: a, event: go, to: b, do: [{set: {x: x + 0.06}}, {set: {x: x + 0.06}}]},
                  {from: b, event: go, to: a}, {from: b, event: stay, do: {set: {y: y + 1}}}])";

TEST(SmallBlock, HoldsASmallMachineWhichRunsAsALargeOneDoes) {
  std::string large_machine = counting_machine;
  for (int unused = 0; unused < 20; ++unused) {
    large_machine.insert(large_machine.find('{') + 1, "unused" + std::to_string(unused) + ": 0, ");
  }
  Rig small(counting_machine);
  Rig large(large_machine.c_str());
  const auto is_in_small_block = [](const Rig& rig) {
    return static_cast<void*>(live_machine_of(rig).block) == live_machine_of(rig).small_block.data();
  };
  EXPECT_TRUE(is_in_small_block(small.start()));
  EXPECT_FALSE(is_in_small_block(large.start()));
  for (const char* event : {"go", "stay", "go", "go"}) {
    small.send(event);
    large.send(event);
    EXPECT_EQ(small.trace(), large.trace());
    EXPECT_EQ(small.get("x"), large.get("x"));
    EXPECT_EQ(small.get("y"), large.get("y"));
  }
}

TEST(PhaseLists, SkipAMachineOnlyWhileNoActiveStatePolls) {
  const auto run = [](void (*edit)(Chart&)) {
    const auto library = make_library(project_of(R"(states: [idle, alert], transitions: [
        {from: idle, after: 0.35, to: alert}, {from: alert, if: sees, to: idle}])",
                                                 "host: {guards: [sees]}"));
    edit(chart_to_edit(*library));
    Rig rig(library);
    int calls = 0;
    rig.machines.set_guard("sees", [&](const HostCall& /*call*/) { return ++calls % 3 == 0; });
    rig.start();
    for (int frame = 0; frame < 20; ++frame) rig.advance(0.1);
    return std::pair(rig.trace(), calls);
  };
  const auto compiled = run([](Chart& /*chart*/) {});
  const auto always_listed = run([](Chart& chart) { chart.states[detail::machines::root].polls = true; });
  const auto never_listed = run([](Chart& chart) { chart.states[chart.find_state("alert")].polls = false; });
  EXPECT_EQ(compiled, always_listed);
  EXPECT_NE(compiled, never_listed);
}

TEST(TimerIndex, CancelsWhatASearchOfAllTimersWould) {
  detail::Memory memory(std::pmr::new_delete_resource());
  detail::machines::Timers timers(&memory);
  // By deadline: the row, or `none` for a send, and the id.
  using Pending = std::pair<std::uint32_t, std::uint64_t>;
  std::multimap<detail::Ticks, Pending> expected;
  std::map<bool, int> cancels_by_is_indexed;
  std::mt19937 random(1);
  for (int step = 0; step < 2000; ++step) {
    const std::uint32_t row = random() % 2 == 0 ? none : 0;
    const auto id = static_cast<detail::machines::StateId>(random() % 4);
    if (random() % 2 == 0) {
      const auto deadline = static_cast<detail::Ticks>(random() % 5);
      timers.add(deadline, {row, id, {}, detail::Vector<Number>(&memory)});
      expected.emplace(deadline, Pending(row, id));
    } else if (random() % 4 == 0 && !timers.empty()) {
      timers.take_first();
      expected.erase(expected.begin());
    } else {
      ++cancels_by_is_indexed[timers.is_indexed()];
      row == none ? timers.cancel_sends(id) : timers.cancel_rows_of(id);
      std::erase_if(expected, [&](const auto& entry) { return entry.second == Pending(row, id); });
    }
    std::multimap<detail::Ticks, Pending> found;
    for (const auto& [key, timer] : timers) found.emplace(key.deadline, Pending(timer.row, timer.id));
    ASSERT_EQ(found, expected) << step;
    if (step % 100 == 99) {
      timers.clear();
      expected.clear();
    }
  }
  EXPECT_GT(cancels_by_is_indexed[true], 50);
  EXPECT_GT(cancels_by_is_indexed[false], 50);
}

}  // namespace
}  // namespace kinecue::test
