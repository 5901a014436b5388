#include "machines/compile/machine_vocabulary.hpp"

#include <array>
#include <cstdint>
#include <string>

#include "defs/foreign_names.hpp"
#include "tweens/compile/vocabulary.hpp"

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
  if (is_among(name, "context ctx this")) return "write a variable's name alone";
  if (name == "index" || name == "count") {
    return "it is known only in a 'spawn' that has a 'count'; or list it under 'variables'";
  }
  if (is_among(name, "event evt e payload")) return "for a number that came with the event, write event.NAME";
  if (std::string color = hint_for_foreign_color(name); !color.empty()) return color;
  return "for a number that came with the event, write event." + std::string(name) +
         "; or list it under 'variables' or 'host.guards'";
}

}  // namespace

std::string_view MachineSyntax::describe_member(std::string_view object) const {
  return object == "event" ? "a number's name" : "a property's name";
}

std::span<const HostFunction> MachineSyntax::functions() const {
  static constexpr std::array<HostFunction, 3> all = {{
      {"in", "in(state)", "a state's name", number_of(TermKind::in_state)},
      {"time_in", "time_in(state)", "a state's name", number_of(TermKind::time_in)},
      {"alive", "alive(role)", "a role's name", number_of(TermKind::is_alive)},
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
  if (is_counter(name.text)) {
    return TypedTerm{{number_of(name.text == "index" ? TermKind::burst_index : TermKind::burst_count)}, Type::number};
  }
  if (const std::uint32_t variable = scopes_.variables.find(name.text); variable != none) {
    return TypedTerm{{number_of(TermKind::variable), variable}, type_of(chart_.def->variables[variable])};
  }
  if (scopes_.host_guards.find(name.text) != none) {
    return TypedTerm{add_named_term(TermKind::host_guard, name.text), Type::boolean};
  }

  UnknownName unknown{.noun = "variable or host guard", .is_silent = scopes_.incomplete};
  // Without its quotes, `heavy/windup` is read as a division of two names. One message is enough for that.
  if (end_of_copy_name_ != nullptr && name.text.data() - 1 == end_of_copy_name_) unknown.is_silent = true;
  if (scopes_.states.find(name.text) != none) {
    unknown.hint = "for the state, write in(" + quote(name.text) + ")";
    if (!chart_.states[scopes_.states.find(name.text)].def->use.empty()) {
      unknown.hint +=
          "; a variable of its copy goes in quotes, inside those of YAML: \"'" + std::string(name.text) + "/NAME'\"";
      end_of_copy_name_ = name.text.data() + name.text.size();
    }
  } else if (name.text == "self" || scopes_.roles.find(name.text) != none) {
    unknown.hint = "name one of its properties: " + std::string(name.text) + ".position";
  } else {
    const std::string_view variable = scopes_.variables.nearest(name.text);
    unknown.hint = did_you_mean(variable.empty() ? scopes_.host_guards.nearest(name.text) : variable);
  }
  if (unknown.hint.empty() && scopes_.properties.find(name.text) != nullptr) {
    unknown.hint = "for the target's property, write self." + std::string(name.text);
  }
  if (unknown.hint.empty()) unknown.hint = hint_for_stranger(name.text);
  return unknown;
}

bool MachineVocabulary::defines(std::string_view name) const {
  return is_counter(name) || scopes_.variables.find(name) != none || scopes_.host_guards.find(name) != none;
}

Meaning MachineVocabulary::resolve_member(Excerpt object, Excerpt member) {
  if (object.text == "event") return TypedTerm{add_named_term(TermKind::event_number, member.text), Type::number};
  const std::uint32_t role = scopes_.roles.find(object.text);
  if (role == none && object.text != "self") {
    return UnknownName{"role", hint_for_object(object.text, member.text), Type::unknown, scopes_.incomplete, true};
  }
  if (role != none && chart_.role_kinds[role] == RoleKind::list) {
    return UnknownName{"single target", "it is a list, and an expression reads one target", Type::unknown, false, true};
  }
  const bool is_variable = role == none && scopes_.variables.find(member.text) != none;
  if (auto fault = fault_of_property(member.text, scopes_.properties, scopes_.property_names, scopes_.incomplete)) {
    if (is_variable) fault->hint = "write a variable's name alone";
    return *fault;
  }
  const PropertyRef& field = *scopes_.properties.find(member.text);
  chart_.readings.push_back(
      {role != none ? chart_.roles[role] : Name(), member.text, scopes_.properties[field.property].key, field});
  return TypedTerm{{number_of(TermKind::property), size_of(chart_.readings) - 1}, type_of_property(field.value_type())};
}

std::string MachineVocabulary::hint_for_object(std::string_view object, std::string_view member) const {
  const std::string both = std::string(object) + '.' + std::string(member);
  if (scopes_.variables.find(object) != none) return "a variable is one number or boolean, and has no parts";
  if (scopes_.properties.find(object) != nullptr) return "for the target's property, write self." + both;
  if (scopes_.variables.find(std::string(object) + copy_separator + std::string(member)) != none) {
    return "for the copy's variable, write '" + std::string(object) + copy_separator + std::string(member) + "'";
  }
  if (object == "this" && scopes_.properties.find(member) != nullptr) return did_you_mean("self");
  if (is_among(object, "context ctx this evt e payload")) return hint_for_stranger(object);
  for (const std::string_view built_in : {"event", "self"}) {
    if (is_near_miss(object, built_in)) return did_you_mean(built_in);
  }
  std::string hint = did_you_mean(scopes_.roles.nearest(object));
  if (hint.empty()) hint = hint_for_foreign_color(both);
  return hint.empty() ? "list it under the machine's 'roles'" : hint;
}

Meaning MachineVocabulary::resolve_call(const HostFunction& function, Excerpt argument) {
  if (function.term_kind == number_of(TermKind::is_alive)) {
    const std::uint32_t role = scopes_.roles.find(argument.text);
    if (role != none) return TypedTerm{{function.term_kind, role}, Type::boolean};
    return UnknownName{"role", did_you_mean(scopes_.roles.nearest(argument.text)), Type::boolean, scopes_.incomplete};
  }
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
