// Runs the benchmarks, each several times and interleaved, and prints the ratios of their medians.
#include <algorithm>
#include <cstdio>
#include <map>
#include <optional>
#include <utility>

#include "bench/ratios.hpp"
#include "kinecue/world.hpp"

namespace kinecue::bench {
namespace {

constexpr const char* items_counter = "items";

std::vector<Ratio>& ratios() {
  static std::vector<Ratio> rows;
  return rows;
}

class Recorder final : public benchmark::ConsoleReporter {
 public:
  Recorder() : ConsoleReporter(OO_None) {}

  bool has_failed() const { return has_failed_; }

  void ReportRuns(const std::vector<Run>& runs) override {  // NOLINT(readability-identifier-naming)
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration) continue;
      const std::string name = run.run_name.function_name + (run.run_name.args.empty() ? "" : "/" + run.run_name.args);
      const auto items = run.counters.find(items_counter);
      if (items == run.counters.end()) {
        has_failed_ = true;
        ConsoleReporter::ReportRuns({run});
        continue;
      }
      samples_[{name, ""}].push_back(1e9 * run.cpu_accumulated_time / static_cast<double>(run.iterations) /
                                     items->second);
      for (const auto& [counter, value] : run.counters) samples_[{name, counter}].push_back(value);
    }
  }

  std::optional<double> median(const std::string& name, const std::string& counter) const {
    const auto found = samples_.find({name, counter});
    if (found == samples_.end()) return std::nullopt;
    std::vector<double> samples = found->second;
    std::ranges::sort(samples);
    return samples[samples.size() / 2];
  }

 private:
  std::map<std::pair<std::string, std::string>, std::vector<double>> samples_;
  bool has_failed_ = false;
};

void print(const Ratio& row, const Recorder& results) {
  const std::optional<double> ours = results.median(row.ours, row.counter);
  if (!ours) return;
  const char* unit = row.counter.empty() ? "ns" : "B ";
  std::printf("%-46s %12.2f %s", row.workload.c_str(), *ours, unit);

  std::optional<std::pair<double, std::string>> best;
  for (const std::string& peer : row.peers) {
    const std::optional<double> cost = results.median(peer, row.counter);
    if (cost && (!best || *cost < best->first)) best = {*cost, peer};
  }
  if (best) {
    const bool is_speedup = row.goal == Ratio::Goal::times_faster;
    const double ratio = is_speedup ? best->first / *ours : *ours / best->first;
    std::printf(" %12.2f %s  %-42s %8.4g %s", best->first, unit, best->second.c_str(), ratio,
                is_speedup ? "x faster" : "x its cost");
    if (row.bound > 0) {
      const bool is_met = is_speedup ? ratio >= row.bound : ratio <= row.bound;
      std::printf(" (%s %g: %s)", is_speedup ? "at least" : "at most", row.bound, is_met ? "met" : "MISSED");
    }
  }
  std::printf("\n");
}

}  // namespace

void report_items(benchmark::State& state, std::int64_t items_per_iteration) {
  state.counters[items_counter] = static_cast<double>(items_per_iteration);
}

bool add_ratios(std::vector<Ratio> rows) {
  std::ranges::move(rows, std::back_inserter(ratios()));
  return true;
}

}  // namespace kinecue::bench

int main(int argc, char** argv) {
  using namespace kinecue;
  // The command line comes after these, so it can override them.
  std::vector<std::string> words = {argv[0], "--benchmark_repetitions=5", "--benchmark_min_time=0.2",
                                    "--benchmark_enable_random_interleaving=true"};
  words.insert(words.end(), argv + 1, argv + argc);
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  int count = static_cast<int>(arguments.size());
  benchmark::Initialize(&count, arguments.data());
  if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) return 2;

  const std::string path(to_string(World().vector_path()));
  bench::Recorder results;
  benchmark::RunSpecifiedBenchmarks(&results);
  benchmark::Shutdown();

  std::printf("\nVector path: %s. Median CPU time for one item.\n%-46s %15s %15s\n", path.c_str(), "Workload",
              "Kinecue", "Peer");
  std::ranges::stable_sort(bench::ratios(), {}, &bench::Ratio::section);
  for (const bench::Ratio& row : bench::ratios()) bench::print(row, results);
  return results.has_failed() ? 1 : 0;
}
