// Seeded random charts, and a plain reading of SCXML's Appendix D, with sets, to compare the interpreter with.
#pragma once

#include <cstdint>
#include <map>
#include <random>
#include <set>
#include <string>
#include <vector>

namespace kinecue::test {

class RandomChart {
 public:
  using States = std::set<int>;

  struct Options {
    bool parallel = true;
    /// Adds timers, `any` rows, guards, raised and sent events and final states, which `Oracle` does not know.
    bool lively = false;
  };
  struct State {
    int parent = -1;
    /// Empty, or as the data writes it.
    std::string type;
    /// But for history states.
    std::vector<int> children;
    std::vector<int> histories;
    /// Its `initial`, or its `default`; or 0.
    int initial = 0;
  };
  struct Row {
    int from;
    int event;
    std::vector<int> to;
    bool reenter;
  };

  static constexpr int event_count = 4;

  /// States are numbered in document order from the machine, 0, and are named `s1` and so on.
  RandomChart(std::uint32_t seed, Options options);

  /// The keys of the machine. Its variable `depth` counts entries less exits, and each row's `do` adds to `fired`.
  const std::string& text() const { return text_; }
  bool is_history(int state) const { return states[state].type.ends_with("history"); }
  bool is_parallel(int state) const { return states[state].type == "parallel"; }
  bool is_inside(int state, int outer) const;
  bool is_legal(const States& active) const;

  std::vector<State> states;
  std::vector<Row> rows;

 private:
  int pick(int count) { return static_cast<int>(random_() % static_cast<std::uint32_t>(count)); }
  int pick_inside(int outer, bool may_be_history);
  void grow(int parent, int depth);
  void add_row();
  std::string write_state(int state);
  std::string write_lively_row();

  std::mt19937 random_;
  Options options_;
  std::string text_;
};

class Oracle {
 public:
  explicit Oracle(const RandomChart& chart) : chart_(chart) {}

  /// Each returns the entries and exits, as `Rig::trace` does.
  std::string start();
  std::string send(int event);

 private:
  using Row = RandomChart::Row;
  using States = RandomChart::States;

  std::vector<const Row*> select(int event) const;
  States effective_targets(const std::vector<int>& targets) const;
  int domain_of(const Row& row) const;
  States exit_set(const Row& row) const;
  void add_with_descendants(int state, States& entries) const;
  void add_targets(const std::vector<int>& targets, int domain, States& entries) const;
  void fill_regions(int state, States& entries) const;
  std::string enter(const States& entries);

  const RandomChart& chart_;
  States active_;
  std::map<int, States> history_;
};

}  // namespace kinecue::test
