#include "tweens/compile/vocabulary.hpp"

#include <algorithm>
#include <string>

#include "defs/foreign_names.hpp"

namespace kinecue::detail {
namespace {

using expressions::Excerpt;
using expressions::Meaning;
using expressions::Type;
using expressions::Typed;
using expressions::TypedTerm;
using expressions::UnknownName;

TypedTerm tween_term(TweenTerm kind, std::uint32_t index, Typed typed) {
  return {{static_cast<std::uint8_t>(kind), index}, typed};
}

template <class Def>
std::uint32_t index_named(const std::vector<Def>& defs, std::string_view name) {
  const auto found = std::ranges::find_if(defs, [&](const Def& def) { return def.name.text == name; });
  return found != defs.end() ? static_cast<std::uint32_t>(found - defs.begin()) : none;
}

template <class Def>
std::string_view nearest_named(const std::vector<Def>& defs, std::string_view name) {
  const auto found = std::ranges::find_if(defs, [&](const Def& def) { return is_near_miss(name, def.name.text); });
  return found != defs.end() ? std::string_view(found->name.text) : std::string_view();
}

std::string hint_for_foreign_object(std::string_view object, std::string_view member) {
  const std::string name(member);
  if (object == "this") return did_you_mean("self");
  if (object == "event") return "a tween cannot read the event: pass the number in 'with', and write $" + name;
  return hint_for_foreign_color(std::string(object) + '.' + name);
}

}  // namespace

std::string_view TweenSyntax::hint_for_symbol(std::string_view symbol) const {
  if (symbol == "?") return "to choose between two steps, give each an 'if'";
  if (symbol == "ms" || symbol == "s") return "write the unit right after its number: 250ms";
  return {};
}

const RoleDef* StepScope::find_role(std::string_view name) const {
  const std::uint32_t role = index_named(tween->roles, name);
  return role != none ? &tween->roles[role] : nullptr;
}

std::uint32_t StepScope::find_actor(std::string_view name) const {
  if (const std::uint32_t role = index_named(tween->roles, name); role != none) return actors[role];
  if (name == "self") return self;
  return name == "item" ? item : none;
}

Typed type_of_parameter(const ValueDef& initial) {
  if (initial.form == ValueDef::Form::broken) return Type::unknown;
  if (initial.form == ValueDef::Form::boolean) return Type::boolean;
  return initial.value.size == 1 ? Typed(Type::number) : Typed(Type::vector, initial.value.size);
}

Typed type_of_property(PropertyType type) {
  if (type == PropertyType::bool_) return Type::boolean;
  return width_of(type) == 1 ? Typed(Type::number) : Typed(Type::vector, static_cast<std::uint8_t>(width_of(type)));
}

std::optional<UnknownName> fault_of_property(std::string_view name, const PropertyTable& properties, const Scope& names,
                                             bool incomplete) {
  const PropertyRef* field = properties.find(name);
  if (field != nullptr && !properties[field->property].broken) return std::nullopt;
  std::string hint = hint_for_foreign_property(name);
  if (hint.empty()) hint = did_you_mean(names.nearest(name));
  return UnknownName{"property", std::move(hint), Type::unknown, incomplete || field != nullptr};
}

bool TweenVocabulary::defines(std::string_view name) const {
  return scope_.index != none && (name == "index" || name == "count");
}

Meaning TweenVocabulary::resolve_name(Excerpt name) {
  if (defines(name.text)) return tween_term(TweenTerm::number, scope_.index + (name.text == "count" ? 1 : 0), {});
  const std::string text(name.text);
  UnknownName unknown{.noun = "value"};
  if (index_named(scope_.tween->params, text) != none) {
    unknown.hint = "for the parameter, write $" + text;
  } else if (text == "index" || text == "count") {
    unknown.hint = "it is known only under the 'do' of an 'each', and in a 'spawn' that has a 'count'";
  } else if (scope_.find_actor(text) != none) {
    unknown.hint = "name one of its properties: " + text + ".position";
  } else if (names_.properties.find(text) != nullptr) {
    unknown.hint = "for the target's property, write self." + text;
  } else if (const std::string property = built_in_property_for(text); !property.empty()) {
    unknown.hint = "for the target's property, write self." + property;
  }
  return unknown;
}

Meaning TweenVocabulary::resolve_parameter(Excerpt name) {
  const std::vector<ParameterDef>& parameters = scope_.tween->params;
  const std::uint32_t index = index_named(parameters, name.text);
  if (index == none) {
    const std::string_view nearest = nearest_named(parameters, name.text);
    std::string hint = nearest.empty() ? "list it under 'params'" : did_you_mean(nearest);
    if (defines(name.text) || scope_.find_actor(name.text) != none)
      hint = "write " + std::string(name.text) + " without the $";
    return UnknownName{"parameter", std::move(hint), Type::unknown, names_.definitions.incomplete};
  }
  const Typed typed = type_of_parameter(parameters[index].value);
  const auto kind = static_cast<TweenTerm>(typed.type == Type::vector ? typed.size - 1 : 0);
  return tween_term(kind, scope_.variables[index], typed);
}

Meaning TweenVocabulary::resolve_member(Excerpt object, Excerpt member) {
  const bool incomplete = names_.definitions.incomplete;
  const std::uint32_t actor = scope_.find_actor(object.text);
  const RoleDef* role = scope_.find_role(object.text);
  if (role != nullptr && role->kind == RoleKind::list) {
    return UnknownName{"single target", "it is a list: inside an 'each', write item." + std::string(member.text),
                       Type::unknown, false, true};
  }
  if (actor == none) {
    std::string hint =
        did_you_mean(is_near_miss(object.text, "self") ? "self" : nearest_named(scope_.tween->roles, object.text));
    if (index_named(scope_.tween->params, object.text) != none)
      hint = "for the parameter, write $" + std::string(object.text);
    if (hint.empty() && names_.properties.find(object.text) != nullptr) {
      hint = "for the target's property, write self." + std::string(object.text) + "." + std::string(member.text);
    }
    if (hint.empty()) hint = hint_for_foreign_object(object.text, member.text);
    if (hint.empty())
      hint = object.text == "item" ? "it is known only under the 'do' of an 'each'" : "list it under 'roles'";
    return UnknownName{"role", std::move(hint), Type::unknown, incomplete, true};
  }

  if (auto fault = fault_of_property(member.text, names_.properties, names_.property_names, incomplete)) return *fault;
  const PropertyRef* field = names_.properties.find(member.text);
  readings_.push_back({actor, *field, names_.properties[field->property].key});
  return tween_term(TweenTerm::property, static_cast<std::uint32_t>(readings_.size() - 1),
                    type_of_property(field->value_type()));
}

}  // namespace kinecue::detail
