#include "machines/compile/machine_vocabulary.hpp"

#include <array>
#include <cstdint>
#include <string>

#include "defs/foreign_names.hpp"

namespace kinecue::detail::machines {

using expressions::Excerpt;
using expressions::HostFunction;
using expressions::Meaning;
using expressions::Term;
using expressions::Type;
using expressions::TypedTerm;
using expressions::UnknownName;

namespace {

/// For a name that is like none of the machine's own.
std::string hint_for_stranger(std::string_view name) {
  // The compiler has a hint of its own for these.
  if (is_near_miss(name, "true") || is_near_miss(name, "false")) return {};
  if (is_among(name, "context ctx this self")) return "write a variable's name alone";
  if (is_among(name, "event evt e payload")) return "for a number that came with the event, write event.NAME";
  if (std::string color = hint_for_foreign_color(name); !color.empty()) return color;
  return "for a number that came with the event, write event." + std::string(name) +
         "; or list it under 'variables' or 'host.guards'";
}

}  // namespace

std::string_view MachineSyntax::describe_member(std::string_view object) const {
  return object == "event" ? "a number's name" : "";
}

std::span<const HostFunction> MachineSyntax::functions() const {
  static constexpr std::array<HostFunction, 2> all = {{
      {"in", "in(state)", "a state's name", number_of(TermKind::in_state)},
      {"time_in", "time_in(state)", "a state's name", number_of(TermKind::time_in)},
  }};
  return all;
}

std::string_view MachineSyntax::hint_for_symbol(std::string_view symbol) const {
  if (symbol == "=") return "write '==' to compare; a 'set' action assigns";
  if (symbol == "?") return "an 'if' action chooses between two lists of actions";
  if (symbol == "$") return "a variable is written without '$'";
  return {};
}

Meaning MachineVocabulary::resolve_name(Excerpt name) {
  if (const std::uint32_t variable = scopes_.variables.find(name.text); variable != none) {
    return TypedTerm{{number_of(TermKind::variable), variable}, type_of(chart_.def->variables[variable])};
  }
  if (scopes_.host_guards.find(name.text) != none) {
    return TypedTerm{add_named_term(TermKind::host_guard, name.text), Type::boolean};
  }

  UnknownName unknown{.noun = "variable or host guard", .is_silent = scopes_.incomplete};
  if (scopes_.states.find(name.text) != none) {
    unknown.hint = "for the state, write in(" + quote(name.text) + ")";
  } else {
    const std::string_view variable = scopes_.variables.nearest(name.text);
    unknown.hint = did_you_mean(variable.empty() ? scopes_.host_guards.nearest(name.text) : variable);
  }
  if (unknown.hint.empty()) unknown.hint = hint_for_stranger(name.text);
  return unknown;
}

bool MachineVocabulary::defines(std::string_view name) const {
  return scopes_.variables.find(name) != none || scopes_.host_guards.find(name) != none;
}

Meaning MachineVocabulary::resolve_member(Excerpt /*object*/, Excerpt member) {
  return TypedTerm{add_named_term(TermKind::event_number, member.text), Type::number};
}

Meaning MachineVocabulary::resolve_call(const HostFunction& function, Excerpt argument) {
  const Type type = function.term_kind == number_of(TermKind::in_state) ? Type::boolean : Type::number;
  const std::uint32_t state = scopes_.states.find(argument.text);
  if (state != none) return TypedTerm{{function.term_kind, state}, type};
  return UnknownName{"state", did_you_mean(scopes_.states.nearest(argument.text)), type, scopes_.incomplete};
}

Term MachineVocabulary::add_named_term(TermKind kind, std::string_view name) {
  chart_.term_names.emplace_back(name);
  return {number_of(kind), static_cast<std::uint32_t>(chart_.term_names.size() - 1)};
}

Type type_of(const VariableDef& variable) {
  if (variable.broken) return Type::unknown;
  return variable.is_boolean ? Type::boolean : Type::number;
}

}  // namespace kinecue::detail::machines
