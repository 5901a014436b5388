// The table of ratios that ends a run. Each benchmark reports its cost per item; each row compares two of them.
#pragma once

#include <benchmark/benchmark.h>

#include <cstdint>
#include <string>
#include <vector>

namespace kinecue::bench {

/// Call it after the timed loop: one pass of that loop handled this many tweens, events or rows.
void report_items(benchmark::State& state, std::int64_t items_per_iteration);

struct Ratio {
  enum class Goal : std::uint8_t {
    /// The peer's cost over ours is at least `bound`.
    times_faster,
    /// Our cost over the peer's is at most `bound`.
    within,
  };

  /// Rows are printed in order of this, then as added.
  int section;
  std::string workload;
  /// Benchmarks, by the name they were registered under, with their arguments: "uniform/kinecue/1000".
  std::string ours;
  /// The fastest of these counts. With none, the row shows our cost alone.
  std::vector<std::string> peers;
  Goal goal = Goal::times_faster;
  /// 0 for a row that is only reported.
  double bound = 0;
  /// One of the benchmarks' counters, in bytes, to compare in place of their time.
  std::string counter = {};
};

/// A row is printed if its benchmarks ran. Returns true, to initialise a constant with.
bool add_ratios(std::vector<Ratio> rows);

}  // namespace kinecue::bench
