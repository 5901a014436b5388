// Visits the names and expressions of a machine's definition that a copy has to rename.
#pragma once

#include <memory>
#include <type_traits>

#include "defs/machine_fields.hpp"

namespace kinecue::detail::machines {

/// The visitor has `state(word)`, `variable(word)`, `event(word)`, `expression(word, is_in_burst)` and `other(word)`.
/// Definitions that are const give it const words.
template <class Visitor>
class DefinitionWalk {
 public:
  explicit DefinitionWalk(Visitor& visitor) : visitor_(visitor) {}

  void walk_state(auto& state) {
    visitor_.state(state.name);
    for (auto& name : state.initial) visitor_.state(name);
    for (auto& name : state.history_default) visitor_.state(name);
    for (auto& assignment : state.with) {
      visitor_.variable(assignment.name);
      visitor_.expression(assignment.expression, false);
    }
    for (auto* actions : {&state.enter, &state.exit, &state.play, &state.spawn}) walk_actions(*actions);
    for (auto& child : state.states) walk_state(child);
  }

  void walk_row(auto& row) {
    for (auto& name : row.from) name.text == any_state ? visitor_.other(name) : visitor_.state(name);
    for (auto& name : row.to) visitor_.state(name);
    for (auto& event : row.events) visitor_.event(event);
    visitor_.expression(row.guard, false);
    if (row.after) visitor_.expression(row.after->expression, false);
    if (row.cooldown) visitor_.expression(row.cooldown->expression, false);
    walk_actions(row.actions);
  }

 private:
  void walk_actions(auto& actions) {
    for (auto& action : actions) {
      const bool is_burst = action.spawn.count.has_value();
      if (action.kind == ActionKind::if_) {
        visitor_.expression(action.name, false);
      } else if (action.kind == ActionKind::raise || (action.kind == ActionKind::send && action.role.empty())) {
        visitor_.event(action.name);
      } else {
        visitor_.other(action.name);
      }
      for (auto& assignment : action.values) {
        action.kind == ActionKind::set ? visitor_.variable(assignment.name) : visitor_.other(assignment.name);
        visitor_.expression(assignment.expression, is_burst);
        if (assignment.value) walk_value(*assignment.value, is_burst);
      }
      if (action.delay) visitor_.expression(action.delay->expression, false);
      visitor_.expression(action.speed, false);
      walk_formula(action.spawn.offset.formula, is_burst);
      walk_formula(action.spawn.scale.formula, is_burst);
      if (is_burst) walk_formula(action.spawn.count->formula, false);
      walk_actions(action.then);
      walk_actions(action.otherwise);
    }
  }

  void walk_value(auto& value, bool is_in_burst) {
    for (auto& expression : value.expressions) visitor_.expression(expression, is_in_burst);
  }

  // Copies of a definition share their formulas, so one that may be changed is given its own.
  template <class Pointer>
  void walk_formula(Pointer& formula, bool is_in_burst) {
    if (formula == nullptr) return;
    if constexpr (std::is_const_v<Pointer>) {
      walk_value(*formula, is_in_burst);
    } else {
      const auto own = std::make_shared<ValueDef>(*formula);
      walk_value(*own, is_in_burst);
      formula = own;
    }
  }

  Visitor& visitor_;
};

}  // namespace kinecue::detail::machines
