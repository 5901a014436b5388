// Compiles a machine's actions and expressions, and resolves the names in them.
#pragma once

#include <span>

#include "core/report.hpp"
#include "defs/catalog.hpp"
#include "defs/definitions.hpp"
#include "defs/scope.hpp"
#include "machines/compile/chart.hpp"
#include "machines/compile/machine_vocabulary.hpp"

namespace kinecue::detail {
class TweenTable;
}

namespace kinecue::detail::machines {

/// The rest of the project, as a machine sees it.
struct ProjectView {
  const Definitions& definitions;
  const Catalog& catalog;
  const PropertyTable& properties;
  const Scope& property_names;
  const TweenTable& tweens;
  /// Some file could not be read, and an unknown name may be defined there.
  bool incomplete;
};

class ActionCompiler {
 public:
  /// Adds the variables and roles to a chart that has its states.
  ActionCompiler(const ProjectView& project, const Scope& states, Chart& chart, Report& report);

  /// Compiles the two lists into one range. `more` is for a state's `spawn`, which follows its `play`.
  IndexRange compile(std::span<const ActionDef> actions, std::span<const ActionDef> more = {});
  /// What entering the state performs: the `with` of its `use`, and then its `enter`.
  IndexRange compile_entry(const StateDef& state);
  Expression compile(const Word& expression, expressions::Type wanted);
  Delay compile(const DelayDef& delay);

 private:
  void add(const ActionDef& def);
  void add_assignment(const AssignmentDef& assignment);
  void add_if(const ActionDef& def);
  void add_play(const ActionDef& def);
  void add_spawn(const ActionDef& def);
  Action& add_action(Action::Kind kind, const ActionDef& def);
  Name resolve_role(const Word& role);
  void add_argument(Name name, const ValueDef& value, expressions::Type wanted);
  template <class Constant>
  void add_option(const Computed<Constant>& option, expressions::Type wanted);
  /// What the argument stands for when it is checked against the property or parameter that takes it.
  ValueDef stand_in(const Argument& argument, const ValueDef* written, Place place) const;
  void check_parameters(const ActionDef& def, std::uint32_t tween);
  void check_roles(const ActionDef& def, std::uint32_t tween);

  const ProjectView& project_;
  Chart& chart_;
  Report& report_;
  Scope variables_;
  Scope roles_;
  MachineVocabulary vocabulary_;
};

}  // namespace kinecue::detail::machines
