#include "machines/compile/action_compiler.hpp"

#include <optional>
#include <string>

#include "defs/started_names.hpp"
#include "expressions/compiler.hpp"
#include "tweens/compile/tween_table.hpp"

namespace kinecue::detail::machines {

using expressions::Op;
using expressions::Type;

namespace {

/// The constant in `x + constant` or `x - constant`, if it is too small to make any finite x overflow.
std::optional<double> constant_added(std::span<const Op> ops, std::uint32_t variable) {
  constexpr double largest = 1e100;
  if (ops.size() != 3 || !ops[0].reads_term()) return std::nullopt;
  if (ops[0].term_kind != number_of(TermKind::variable) || ops[0].index != variable) return std::nullopt;
  if (ops[1].kind != Op::Kind::constant || ops[1].number > largest) return std::nullopt;
  if (ops[2].kind == Op::Kind::add) return ops[1].number;
  if (ops[2].kind == Op::Kind::subtract) return -ops[1].number;
  return std::nullopt;
}

/// The decoder has reported an empty name.
void resolve_if_named(const Scope& scope, const Word& name, Report& report) {
  if (!name.empty()) scope.resolve(name, report);
}

}  // namespace

ActionCompiler::ActionCompiler(const ProjectView& project, const Scope& states, Chart& chart, Report& report)
    : project_(project),
      chart_(chart),
      report_(report),
      variables_("variable", project.incomplete),
      roles_("role"),
      vocabulary_({states, variables_, project.catalog.host_guards, project.incomplete}, chart) {
  for (const VariableDef& variable : chart.def->variables) {
    const auto index = static_cast<std::uint32_t>(chart.variables.size());
    variables_.define(variable.name, index, report);
    chart.variable_ids.insert(chart.variables.emplace_back(variable.name.text).hash(), index);
  }
  for (const Word& role : chart.def->roles) {
    if (roles_.define(role, 0, report)) chart.roles.emplace_back(role.text);
  }
}

IndexRange ActionCompiler::compile(std::span<const ActionDef> actions, std::span<const ActionDef> more) {
  const std::size_t first = chart_.actions.size();
  for (const ActionDef& def : actions) add(def);
  for (const ActionDef& def : more) add(def);
  return added_since(first, chart_.actions);
}

Expression ActionCompiler::compile(const Word& expression, Type wanted) {
  return expressions::compile(expression, wanted, vocabulary_, chart_.code, report_);
}

Delay ActionCompiler::compile(const DelayDef& delay) { return {delay.ticks, compile(delay.expression, Type::number)}; }

void ActionCompiler::add(const ActionDef& def) {
  switch (def.kind) {
    case ActionKind::set:
      for (const AssignmentDef& assignment : def.values) add_assignment(assignment);
      break;
    case ActionKind::raise:
      add_action(Action::Kind::raise, def);
      break;
    case ActionKind::send:
      add_action(Action::Kind::send, def).id = Name(def.id.text).hash();
      if (def.delay) chart_.actions.back().delay = compile(*def.delay);
      break;
    case ActionKind::cancel:
      add_action(Action::Kind::cancel, def).id = Name(def.name.text).hash();
      break;
    case ActionKind::emit:
      add_action(Action::Kind::emit, def);
      break;
    case ActionKind::play:
      add_play(def);
      break;
    case ActionKind::stop:
    case ActionKind::complete:
      resolve_if_named(project_.catalog.tweens, def.name, report_);
      add_action(def.kind == ActionKind::stop ? Action::Kind::stop : Action::Kind::complete, def);
      break;
    case ActionKind::spawn:
      resolve_spawned(def.name, project_.definitions, project_.catalog, report_);
      add_action(Action::Kind::spawn, def);
      break;
    case ActionKind::call:
      resolve_if_named(project_.catalog.host_actions, def.name, report_);
      add_action(Action::Kind::call, def);
      break;
    case ActionKind::if_:
      add_if(def);
      break;
  }
}

Action& ActionCompiler::add_action(Action::Kind kind, const ActionDef& def) {
  const std::size_t first = chart_.arguments.size();
  for (const AssignmentDef& given : def.values) {
    // What a `play` gives is checked against its parameter.
    const Type wanted = kind == Action::Kind::play ? Type::unknown : Type::number;
    chart_.arguments.push_back(
        {given.name.text, compile(given.expression, wanted), given.value ? given.value->value : Value()});
  }
  Action& action = chart_.actions.emplace_back();
  action.kind = kind;
  action.name = def.name.text;
  action.arguments = added_since(first, chart_.arguments);
  action.def = &def;
  return action;
}

void ActionCompiler::add_assignment(const AssignmentDef& assignment) {
  Action action;
  action.index = assignment.name.empty() ? none : variables_.resolve(assignment.name, report_);
  const Type type = action.index == none ? Type::unknown : type_of(chart_.def->variables[action.index]);
  action.expression = compile(assignment.expression, type);
  const std::optional<double> amount = constant_added(action.expression.ops.of(chart_.code), action.index);
  action.kind = amount ? Action::Kind::add_constant : Action::Kind::set;
  action.amount = amount.value_or(0);
  chart_.actions.push_back(action);
}

void ActionCompiler::add_if(const ActionDef& def) {
  const std::size_t test = chart_.actions.size();
  chart_.actions.emplace_back().kind = Action::Kind::skip_unless;
  chart_.actions[test].expression = compile(def.name, Type::boolean);
  const IndexRange then = compile(def.then);
  chart_.actions[test].index = then.size();
  if (def.otherwise.empty()) return;

  const std::size_t skip = chart_.actions.size();
  chart_.actions.emplace_back().kind = Action::Kind::skip;
  const IndexRange otherwise = compile(def.otherwise);
  chart_.actions[skip].index = otherwise.size();
  ++chart_.actions[test].index;
}

void ActionCompiler::add_play(const ActionDef& def) {
  const std::uint32_t tween = resolve_played(def.name, project_.definitions, project_.catalog, report_);
  add_action(Action::Kind::play, def);
  chart_.actions.back().expression = compile(def.speed, Type::number);
  if (tween == none) return;
  chart_.actions.back().index = project_.tweens.instants(tween);

  std::uint32_t argument = chart_.actions.back().arguments.first;
  for (const AssignmentDef& given : def.values) {
    const Expression& compiled = chart_.arguments[argument++].expression;
    const ValueDef result = stand_in_for(compiled.empty() ? Type::unknown : compiled.result, given.expression.place);
    project_.tweens.check_parameter(tween, given.name, given.value.value_or(result), report_);
  }
  check_roles(def, tween);
}

void ActionCompiler::check_roles(const ActionDef& def, std::uint32_t tween) {
  const Plan& plan = project_.tweens[tween];
  if (plan.broken || chart_.def->broken) return;
  for (std::size_t index = 0; index < plan.roles.size(); ++index) {
    const Name role = plan.roles[index];
    if (plan.role_kinds[index] != RoleKind::one || roles_.find(role) != none) continue;
    const std::string_view nearest = roles_.nearest(role.text());
    report_.add(Code::unknown_name, def.name.place,
                "the tween " + quote(def.name.text) + " needs the role " + quote(role.text()) + ", which the machine " +
                    quote(chart_.name.text()) + " does not have",
                nearest.empty() ? "add it to the machine's 'roles'" : "its 'roles' has " + quote(nearest));
  }
}

}  // namespace kinecue::detail::machines
