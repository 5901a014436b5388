#include "machines/compile/copies.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <string>
#include <utility>
#include <vector>

#include "core/index_range.hpp"
#include "machines/compile/definition_walk.hpp"
#include "machines/compile/expression_references.hpp"

namespace kinecue::detail::machines {
namespace {

std::string as_expression(const VariableDef& variable) {
  if (variable.is_boolean) return variable.initial != 0 ? "true" : "false";
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), variable.initial).ptr};
}

class Copier {
 public:
  Copier(const MachineDef& used, StateDef& state, const CopyingMachine& machine, Report& report)
      : used_(used),
        state_(state),
        machine_(machine),
        report_(report),
        prefix_(state.name.text + copy_separator),
        variables_("variable") {
    Report reported_already;
    for (std::uint32_t index = 0; index < used.variables.size(); ++index) {
      variables_.define(used.variables[index].name, index, reported_already);
    }
  }

  void copy() {
    DefinitionWalk walk(*this);
    state_.type = used_.root.type;
    state_.initial = used_.root.initial;
    state_.states = used_.root.states;
    for (Word& name : state_.initial) state(name);
    for (StateDef& child : state_.states) walk.walk_state(child);
    for (TransitionDef row : used_.transitions) {
      walk.walk_row(row);
      row.copied_into = row.copied_into.empty() ? state_.name.text : prefix_ + row.copied_into;
      machine_.def.transitions.push_back(std::move(row));
    }
    add_variables();
    add_roles();
    if (machine_.def.events && used_.events) {
      machine_.def.events->insert(machine_.def.events->end(), used_.events->begin(), used_.events->end());
    }
    machine_.def.broken = machine_.def.broken || used_.broken;
  }

  // What a `DefinitionWalk` calls.

  void state(Word& name) const {
    if (!name.empty()) name.text.insert(0, prefix_);
  }

  void variable(Word& name) const {
    if (is_own_variable(name.text)) name.text.insert(0, prefix_);
  }

  void event(Word& name) const {
    if (name.text.starts_with(state_done_prefix) && name.text.substr(state_done_prefix.size()) != "*") {
      name.text.insert(state_done_prefix.size(), prefix_);
    }
  }

  void expression(Word& expression, bool is_in_burst) {
    const std::string_view text = expression.text;
    std::string renamed;
    std::size_t done = 0;
    for (const ExpressionReference& found : list_references(text)) {
      const std::string_view name = text.substr(found.offset, found.length);
      if (!is_renamed(found.kind, name, is_in_burst)) continue;
      const bool is_quoted = found.offset > 0 && (text[found.offset - 1] == '\'' || text[found.offset - 1] == '"');
      const char* const mark = is_quoted ? "" : "'";
      renamed.append(text.substr(done, found.offset - done)).append(mark).append(prefix_).append(name).append(mark);
      done = found.offset + found.length;
    }
    expression.text = renamed.append(text.substr(done));
  }

  void other(Word& /*name*/) const {}

 private:
  bool is_outer_variable(std::string_view name) const { return machine_.variables.find(Name(name).hash()) != none; }
  bool is_own_variable(std::string_view name) const {
    return variables_.find(name) != none && !is_outer_variable(name);
  }

  bool is_renamed(ExpressionReference::Kind kind, std::string_view name, bool is_in_burst) {
    if (kind != ExpressionReference::Kind::variable_or_host_guard) return kind == ExpressionReference::Kind::state;
    if (is_in_burst && (name == "index" || name == "count")) return false;
    if (variables_.find(name) == none && machine_.host_guards.find(name) != none && is_outer_variable(name)) {
      report_clash(
          "this machine's variable " + quote(name) + " would hide the host guard that " + used_name() + " asks",
          "rename the variable");
    }
    return is_own_variable(name);
  }

  void add_variables() {
    std::vector<const AssignmentDef*> given(used_.variables.size());
    for (const AssignmentDef& assignment : state_.with) {
      const std::uint32_t index = resolve_given(assignment.name);
      if (index != none) given[index] = &assignment;
    }
    std::vector<AssignmentDef> on_entry;
    for (std::size_t index = 0; index < used_.variables.size(); ++index) {
      VariableDef variable = used_.variables[index];
      if (variable.name.empty()) continue;
      if (is_outer_variable(variable.name.text)) {
        check_shared(variable);
        continue;
      }
      variable.name.text.insert(0, prefix_);
      const Word initial = {variable.broken ? "" : as_expression(variable), variable.name.place};
      on_entry.push_back({variable.name, given[index] != nullptr ? given[index]->expression : initial, {}});
      machine_.def.variables.push_back(std::move(variable));
    }
    state_.with = std::move(on_entry);
  }

  std::uint32_t resolve_given(const Word& name) {
    const std::uint32_t index = variables_.find(name.text);
    if (index == none) {
      report_.add(Code::unknown_name, name.place,
                  "the machine " + used_name() + " has no variable named " + quote(name.text),
                  did_you_mean(variables_.nearest(name.text)));
    } else if (is_outer_variable(name.text)) {
      report_.add(Code::conflict, name.place,
                  "'with' cannot give " + quote(name.text) + ": both machines declare it, so it is shared",
                  "assign it with a 'set' in this state's 'enter'");
    } else if (is_copied(name.text)) {
      report_.add(Code::conflict, name.place,
                  "'with' cannot give " + quote(name.text) + ": it is set anew as its own state is entered",
                  "give " + used_name() + " a variable for it, and pass that on in its own 'with'");
    }
    return index;
  }

  void check_shared(const VariableDef& inner) {
    const VariableDef& outer = machine_.def.variables[machine_.variables.find(Name(inner.name.text).hash())];
    if (outer.is_boolean == inner.is_boolean || outer.broken || inner.broken) return;
    report_clash("the variable " + quote(inner.name.text) + " is shared with " + used_name() +
                     ", but is a number in one machine and a boolean in the other",
                 "give both the same type, or rename one")
        .related.push_back({inner.name.place, "it is declared here too"});
  }

  void add_roles() {
    std::vector<RoleDef>& roles = machine_.def.roles;
    const std::uint32_t first_added = size_of(roles);
    for (const RoleDef& role : used_.roles) {
      const std::uint32_t outer = machine_.roles.find(Name(role.name.text).hash());
      if (outer == none) roles.push_back(role);
      if (machine_.def.broken || used_.broken) continue;
      if (outer == none && role.kind == RoleKind::one) {
        report_.add(Code::unknown_name, state_.use.place,
                    "the machine " + used_name() + " needs the role " + quote(role.name.text) + ", which the machine " +
                        quote(machine_.def.root.name.text) + " does not have",
                    "add it to this machine's 'roles'");
      } else if (outer != none && (roles[outer].kind == RoleKind::list) != (role.kind == RoleKind::list)) {
        report_clash("the role " + quote(role.name.text) + " is a list in only one of this machine and " + used_name(),
                     "give it the same kind in both");
      }
    }
    // Only now, so that a role which the used machine lists twice does not clash with itself.
    for (std::uint32_t index = first_added; index < roles.size(); ++index) {
      machine_.roles.insert(Name(roles[index].name.text).hash(), index);
    }
  }

  std::string used_name() const { return quote(used_.root.name.text); }

  Problem& report_clash(std::string message, std::string hint) {
    return report_.add(Code::conflict, state_.use.place, std::move(message), std::move(hint));
  }

  const MachineDef& used_;
  StateDef& state_;
  const CopyingMachine& machine_;
  Report& report_;
  std::string prefix_;
  /// Those of the machine that is copied.
  Scope variables_;
};

/// Counts a name as if it got the prefix, and an expression as if each other letter of it were a name that did.
struct CopyMeter {
  static constexpr std::size_t letters_in_one = 256;

  void state(const Word& name) { other(name); }
  void variable(const Word& name) { other(name); }
  void event(const Word& name) { other(name); }
  void other(const Word& name) { size += 1 + (name.text.size() + prefix_size) / letters_in_one; }
  void expression(const Word& expression, bool /*is_in_burst*/) {
    size += expression.text.size() * (prefix_size + 16) / 2 / letters_in_one;
  }

  std::size_t prefix_size;
  std::size_t size = 0;
};

}  // namespace

void add_copy(const MachineDef& used, StateDef& state, const CopyingMachine& machine, Report& report) {
  Copier(used, state, machine, report).copy();
}

std::size_t size_of_copy(const MachineDef& used, std::size_t prefix_size) {
  CopyMeter meter{prefix_size};
  DefinitionWalk walk(meter);
  walk.walk_state(used.root);
  for (const TransitionDef& row : used.transitions) walk.walk_row(row);
  for (const VariableDef& variable : used.variables) meter.other(variable.name);
  for (const RoleDef& role : used.roles) meter.other(role.name);
  for (const EventDef& event : used.events ? std::span(*used.events) : std::span<const EventDef>()) {
    meter.other(event.name);
    for (const Word& number : event.numbers) meter.other(number);
  }
  return meter.size;
}

}  // namespace kinecue::detail::machines
