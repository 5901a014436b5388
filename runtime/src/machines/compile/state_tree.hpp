// The first stage of compiling a machine: its states, their slots and their default entries.
#pragma once

#include <span>

#include "core/report.hpp"
#include "defs/scope.hpp"
#include "machines/compile/chart.hpp"

namespace kinecue::detail::machines {

/// Reports a machine with more than `most_states`, which must not be compiled.
bool fits_state_limit(const MachineDef& machine, Report& report);

class StateTree {
 public:
  /// Fills in the chart's name and states, but for their actions and rows. With `incomplete`, unknown names are silent.
  StateTree(const MachineDef& machine, bool incomplete, Chart& chart, Report& report);

  const Scope& names() const { return names_; }
  /// Whether the states and their default entries are free of errors.
  bool is_sound() const { return sound_; }

  /// The states of a `to`, `initial` or `default`, which must lie inside `within` and in different regions. Empty if
  /// that is not so, which is reported.
  IndexRange add_targets(std::span<const Word> words, StateId within);

 private:
  void add_state(const StateDef& def, StateId parent);
  void measure(StateId id);
  void place_children(StateId id);
  void add_initial(StateId id);
  void add_history_default(StateId id);
  IndexRange implied_history_default(StateId id);
  IndexRange only(StateId state);

  Chart& chart_;
  Report& report_;
  Scope names_;
  /// With a name missing or used twice, where a state lies says nothing about what was meant.
  bool unambiguous_ = true;
  bool sound_ = true;
};

}  // namespace kinecue::detail::machines
