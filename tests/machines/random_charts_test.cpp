// What must hold for every chart.
#include <random>
#include <sstream>
#include <string>

#include <gtest/gtest.h>

#include "random_chart.hpp"
#include "rig.hpp"

namespace kinecue::test {
namespace {

std::string event_named(std::uint32_t number) { return "e" + std::to_string(number % RandomChart::event_count); }

RandomChart::States active_states(const Rig& rig, const RandomChart& chart) {
  RandomChart::States active;
  for (int state = 1; state < std::ssize(chart.states); ++state) {
    if (rig.machines.is_in(rig.machine, "s" + std::to_string(state))) active.insert(state);
  }
  return active;
}

/// Follows a trace. False if it enters a state that is active, or leaves one that is not.
bool follow(const std::string& trace, RandomChart::States& active) {
  std::istringstream words(trace);
  for (std::string word; words >> word;) {
    if (word[0] == '+' && !active.insert(std::stoi(word.substr(2))).second) return false;
    if (word[0] == '-' && active.erase(std::stoi(word.substr(2))) == 0) return false;
  }
  return true;
}

/// One random call of the game's. Time passes in this many frames.
void act(Rig& rig, const RandomChart& chart, std::uint32_t choice, int frames = 1) {
  const std::uint32_t detail = choice / 8;
  if (choice % 8 < 4) {
    rig.send(event_named(detail));
  } else if (choice % 8 < 6) {
    for (int frame = 0; frame < frames; ++frame) rig.advance(Time::from_ticks(6 * (detail % 40'000) / frames));
  } else if (choice % 8 == 6) {
    const std::string state = "s" + std::to_string(1 + detail / 2 % (chart.states.size() - 1));
    rig.machines.change_state(rig.machine, state, {.force = detail % 2 == 0});
  } else {
    rig.world.set_time_scale((detail % 8) * 0.3);
  }
}

TEST(RandomCharts, LeaveAndEnterWhatTheSetAlgorithmOfScxmlDoes) {
  for (std::uint32_t seed = 0; seed < 60; ++seed) {
    const RandomChart chart(seed, {.parallel = seed % 4 != 0});
    Oracle oracle(chart);
    Rig rig(chart.text().c_str());
    rig.machine = rig.machines.start("m", rig.target);
    ASSERT_EQ(rig.trace(), oracle.start()) << chart.text();
    std::mt19937 random(seed);
    for (int step = 0; step < 100; ++step) {
      const std::uint32_t event = random() % RandomChart::event_count;
      rig.send(event_named(event));
      ASSERT_EQ(rig.trace(), oracle.send(static_cast<int>(event))) << "step " << step << " of\n" << chart.text();
    }
  }
}

TEST(RandomCharts, StayLegalAndPairTheirEntriesWithExits) {
  for (std::uint32_t seed = 100; seed < 140; ++seed) {
    const RandomChart chart(seed, {.parallel = seed % 4 != 0, .lively = true});
    Rig rig(chart.text().c_str());
    rig.machine = rig.machines.start("m", rig.target);
    RandomChart::States active;
    std::mt19937 random(seed);
    for (int step = 0; step < 100; ++step) {
      act(rig, chart, static_cast<std::uint32_t>(random()));
      ASSERT_TRUE(follow(rig.trace(), active) && chart.is_legal(active)) << "step " << step << " of\n" << chart.text();
      ASSERT_EQ(active, active_states(rig, chart));
      ASSERT_EQ(rig.get("depth"), active.size());
      ASSERT_EQ(broken_invariant(rig.world), "");
    }
    rig.machines.stop(rig.machine);
    EXPECT_TRUE(follow(rig.trace(), active) && active.empty());
  }
}

TEST(RandomCharts, RunTheSameWhateverTheFramesSnapshotsAndReloads) {
  for (std::uint32_t seed = 200; seed < 225; ++seed) {
    const RandomChart chart(seed, {.parallel = seed % 4 != 0, .lively = true});
    const auto library = make_library(project_of(chart.text()));
    Rig plain(library);
    Rig troubled(library);
    plain.start();
    troubled.start();
    std::mt19937 random(seed);
    for (int step = 0; step < 60; ++step) {
      const auto choice = static_cast<std::uint32_t>(random());
      act(plain, chart, choice);
      act(troubled, chart, choice, 6);
      plain.advance(0);
      const auto snapshot = troubled.save();
      ASSERT_EQ(plain.trace(), troubled.trace()) << "step " << step << " of\n" << chart.text();

      act(troubled, chart, static_cast<std::uint32_t>(random()));
      troubled.trace();
      troubled.restore(snapshot);
      troubled.world.reload(library);
      ASSERT_EQ(broken_invariant(troubled.world), "");
      ASSERT_EQ(plain.world.hash(), troubled.world.hash()) << "step " << step << " of\n" << chart.text();
    }
  }
}

// The charts share their states' names, and little else.
TEST(RandomCharts, AreLegalAfterAReloadIntoAnyOtherChart) {
  Rig rig("states: [s1]");
  rig.start();
  std::mt19937 random(1);
  for (std::uint32_t seed = 400; seed < 460; ++seed) {
    const RandomChart chart(seed, {.lively = true});
    rig.reload(chart.text().c_str());
    for (int step = 0; step < 20; ++step) {
      ASSERT_EQ(broken_invariant(rig.world), "");
      ASSERT_TRUE(chart.is_legal(active_states(rig, chart))) << "step " << step << " of\n" << chart.text();
      act(rig, chart, static_cast<std::uint32_t>(random()));
    }
  }
}

}  // namespace
}  // namespace kinecue::test
