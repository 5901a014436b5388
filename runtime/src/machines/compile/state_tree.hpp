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
  /// Fills in the chart's name and states, without their actions and rows. With `incomplete`, an unknown name is an
  /// error that gets no message.
  StateTree(const MachineDef& machine, bool incomplete, Chart& chart, Report& report);

  const Scope& names() const { return names_; }
  /// Whether the states and their default entries are free of errors.
  bool is_valid() const { return is_valid_; }

  /// `no_state` for an unknown name, which is reported.
  StateId resolve(const Word& name);
  /// The states of a `to`, `initial` or `default`, which must lie inside `within` and in different regions. Empty if
  /// that is not so, which is reported.
  IndexRange add_targets(std::span<const Word> words, StateId within);

 private:
  void add_state(const StateDef& def, StateId parent);
  void count_slots(StateId id);
  void assign_child_slots(StateId id);
  void add_initial(StateId id);
  void add_history_default(StateId id);
  IndexRange implied_history_default(StateId id);
  IndexRange add_single_target(StateId state);

  Chart& chart_;
  Report& report_;
  Scope names_;
  /// False if a state's name is missing or used twice. A name may then lead to the wrong state, so errors about where
  /// a state lies are not reported.
  bool names_are_unique_ = true;
  bool is_valid_ = true;
};

}  // namespace kinecue::detail::machines
