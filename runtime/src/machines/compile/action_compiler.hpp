// Compiles a machine's actions and expressions, and resolves the names in them.
#pragma once

#include <span>

#include "core/report.hpp"
#include "defs/catalog.hpp"
#include "defs/scope.hpp"
#include "machines/compile/chart.hpp"
#include "machines/compile/machine_vocabulary.hpp"

namespace kinecue::detail {
class TweenTable;
}

namespace kinecue::detail::machines {

/// The rest of the project, as a machine sees it.
struct ProjectView {
  const Catalog& catalog;
  const TweenTable& tweens;
  /// An unknown name may be defined in what could not be read.
  bool incomplete;
};

class ActionCompiler {
 public:
  /// Gives the chart, which has its states, its variables and roles.
  ActionCompiler(const ProjectView& project, const Scope& states, Chart& chart, Report& report);

  /// Two lists make one run, for a state's `play` and `spawn`.
  IndexRange compile(std::span<const ActionDef> actions, std::span<const ActionDef> more = {});
  Expression compile(const Word& expression, expressions::Type wanted);
  Delay compile(const DelayDef& delay);

 private:
  void add(const ActionDef& def);
  void add_assignment(const AssignmentDef& assignment);
  void add_choice(const ActionDef& def);
  void add_play(const ActionDef& def);
  Action& add_named(Action::Kind kind, const ActionDef& def);
  void check_roles(const ActionDef& def, std::uint32_t tween);

  const ProjectView& project_;
  Chart& chart_;
  Report& report_;
  Scope variables_;
  Scope roles_;
  MachineVocabulary vocabulary_;
};

}  // namespace kinecue::detail::machines
