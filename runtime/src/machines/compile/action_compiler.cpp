#include "machines/compile/action_compiler.hpp"

#include <string>

#include "defs/started_names.hpp"
#include "expressions/compiler.hpp"
#include "tweens/compile/tween_table.hpp"

namespace kinecue::detail::machines {

using expressions::Type;

namespace {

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
      roles_("role", project.incomplete),
      vocabulary_({states, variables_, roles_, project.catalog.host_guards, project.properties, project.property_names,
                   project.incomplete},
                  chart) {
  for (const VariableDef& variable : chart.def->variables) {
    const auto index = static_cast<std::uint32_t>(chart.variables.size());
    variables_.define(variable.name, index, report);
    chart.variable_ids.insert(chart.variables.emplace_back(variable.name.text).hash(), index);
  }
  for (const RoleDef& role : chart.def->roles) {
    if (!roles_.define(role.name, size_of(chart.roles), report)) continue;
    chart.roles.emplace_back(role.name.text);
    chart.role_kinds.push_back(role.kind);
  }
}

IndexRange ActionCompiler::compile(std::span<const ActionDef> actions, std::span<const ActionDef> more) {
  const std::size_t first = chart_.actions.size();
  for (const ActionDef& def : actions) add(def);
  for (const ActionDef& def : more) add(def);
  return added_since(first, chart_.actions);
}

IndexRange ActionCompiler::compile_entry(const StateDef& state) {
  const std::size_t first = chart_.actions.size();
  for (const AssignmentDef& assignment : state.with) add_assignment(assignment);
  compile(state.enter);
  return added_since(first, chart_.actions);
}

Expression ActionCompiler::compile(const Word& expression, Type wanted) {
  const Expression compiled = expressions::compile(expression, wanted, vocabulary_, chart_.code, report_);
  chart_.term_sources.resize(chart_.term_names.size(), &expression);
  return compiled;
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
      add_action(def.role.empty() ? Action::Kind::send : Action::Kind::send_to_role, def).id = Name(def.id.text).hash();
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
      add_spawn(def);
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
    // What goes to a tween is checked against its parameter.
    const Type wanted = kind == Action::Kind::play || kind == Action::Kind::spawn ? Type::unknown : Type::number;
    if (given.value) {
      add_argument(given.name.text, *given.value, wanted);
    } else {
      chart_.arguments.push_back({given.name.text, compile(given.expression, wanted), {}});
    }
  }
  Action& action = chart_.actions.emplace_back();
  action.kind = kind;
  action.name = def.name.text;
  action.arguments = added_since(first, chart_.arguments);
  action.role = resolve_role(def.role);
  action.def = &def;
  return action;
}

Name ActionCompiler::resolve_role(const Word& role) {
  if (role.empty() || (role.text == "self" && roles_.find(role.text) == none)) return {};
  if (roles_.find(role.text) != none) return role.text;
  if (project_.incomplete || !roles_.nearest(role.text).empty()) {
    roles_.resolve(role, report_);
  } else {
    report_.add(Code::unknown_name, role.place, "there is no role named " + quote(role.text),
                "list it under the machine's 'roles'");
  }
  return role.text;
}

void ActionCompiler::add_argument(Name name, const ValueDef& value, Type wanted) {
  if (value.form == ValueDef::Form::expression) {
    return chart_.arguments.push_back({name, compile(value.expressions[0], wanted), {}});
  }
  const std::size_t first = chart_.items.size();
  for (const Word& item : value.expressions) chart_.items.push_back(compile(item, Type::number));
  chart_.arguments.push_back({name, {}, value.value, added_since(first, chart_.items)});
}

template <class Constant>
void ActionCompiler::add_option(const Computed<Constant>& option, Type wanted) {
  if (option.formula) return add_argument({}, *option.formula, wanted);
  chart_.arguments.push_back({{}, {}, option.constant});
}

ValueDef ActionCompiler::stand_in(const Argument& argument, const ValueDef* written, Place place) const {
  if (written != nullptr && written->expressions.empty()) return *written;
  if (!argument.items.empty()) return stand_in_for({Type::vector, argument.value.size}, place);
  return stand_in_for(argument.expression.empty() ? Type::unknown : argument.expression.result, place);
}

void ActionCompiler::add_assignment(const AssignmentDef& assignment) {
  Action action;
  action.index = assignment.name.empty() ? none : variables_.resolve(assignment.name, report_);
  const Type type = action.index == none ? Type::unknown : type_of(chart_.def->variables[action.index]);
  action.expression = compile(assignment.expression, type);
  action.kind = Action::Kind::set;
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
  check_parameters(def, tween);
  check_roles(def, tween);
}

void ActionCompiler::add_spawn(const ActionDef& def) {
  const std::uint32_t row = resolve_spawned(def.name, project_.definitions, project_.catalog, report_);
  vocabulary_.is_in_burst = def.spawn.count.has_value();
  add_action(Action::Kind::spawn, def);
  const std::size_t first = chart_.arguments.size();
  add_option(def.spawn.offset, Type::unknown);
  add_option(def.spawn.scale, Type::number);
  vocabulary_.is_in_burst = false;
  add_option(def.spawn.count.value_or(Computed<std::int64_t>{1}), Type::number);
  chart_.actions.back().options = added_since(first, chart_.arguments);

  if (const ValueDef* offset = def.spawn.offset.formula.get()) {
    const TweenSummary::Use use{{0, PropertyType::vec3}, "offset"};
    check_uses({&use, 1}, stand_in(chart_.arguments[first], offset, offset->place), report_);
    // As in a constant, a list leaves the other components at 0, where one number would fill them.
    if (offset->is_list()) chart_.arguments[first].value.size = 3;
  }
  if (row == none || def.values.empty()) return;
  const WordView tween = project_.definitions.effects[row].tween;
  if (tween.empty()) {
    report_.add(Code::conflict, def.values.front().name.place,
                "the effect " + quote(def.name.text) + " has no tween, so it takes no parameters");
  } else if (const std::uint32_t index = project_.catalog.tweens.find(tween.text); index != none) {
    check_parameters(def, index);
  }
}

// For the action that was added last.
void ActionCompiler::check_parameters(const ActionDef& def, std::uint32_t tween) {
  const Argument* argument = chart_.actions.back().arguments.of(chart_.arguments).data();
  for (const AssignmentDef& given : def.values) {
    const ValueDef value = given.value ? stand_in(*argument++, &*given.value, given.value->place)
                                       : stand_in(*argument++, nullptr, given.expression.place);
    project_.tweens.check_parameter(tween, given.name, value, report_);
  }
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
