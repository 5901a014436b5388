#include "loader/tooling/script_mentions.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "defs/machine_fields.hpp"
#include "loader/inspect/mentions.hpp"

namespace kinecue::detail::script {
namespace {

const Node& value_under(const Record& record, std::string_view key) {
  static const Node absent;
  const Member* member = record.find(key);
  return member != nullptr ? member->value : absent;
}

Owner machine_of(const ScriptScope& scope, std::string_view handle) {
  const auto found = scope.handles.find(handle);
  if (found == scope.handles.end() || found->second.kind != HandleKind::machine) return {};
  return {Kind::machine, found->second.definition};
}

Owner tween_of_effect(const Tables& tables, std::string_view effect) {
  const std::uint32_t row = tables.catalog.effects.find(effect);
  return {Kind::tween, row != none ? tables.definitions->effects[row].tween.text : std::string_view()};
}

void mention_event(ScriptScope& scope, const Node& node, Owner machine) {
  const std::string_view event = node.text();
  for (const std::string_view prefix : {tween_done_prefix, tween_stopped_prefix}) {
    if (event.starts_with(prefix)) return scope.mention(Kind::tween, node, event.substr(prefix.size()));
  }
  if (!event.starts_with(state_done_prefix)) return scope.mention(Kind::event, node);
  scope.mention(Kind::state, node, event.substr(state_done_prefix.size()), machine);
}

/// The names that may stand in its place. None if it is one of them, or if they cannot be told.
std::vector<std::string_view> others_than(std::string_view name, Kind kind, Owner owner, const Tables& tables) {
  std::vector<std::string_view> names;
  const auto add_unless_among = [&](const auto& defs) {
    for (const auto& def : defs) names.emplace_back(def.name.text);
    if (std::ranges::count(names, name) != 0) names.clear();
  };
  if (kind == Kind::property && tables.properties.find(name) == nullptr) return tables.properties.scope(false).names();
  if (kind == Kind::tween && tables.catalog.tweens.find(name) == none) return tables.catalog.tweens.names();
  if (owner.kind == Kind::tween) {
    const std::uint32_t index = tables.catalog.tweens.find(owner.name);
    if (index != none && kind == Kind::role) add_unless_among(tables.definitions->tweens[index].roles);
    if (index != none && kind == Kind::parameter) add_unless_among(tables.definitions->tweens[index].params);
  } else if (const machines::Chart* chart = tables.charts.find(owner.name)) {
    if (kind == Kind::role) add_unless_among(chart->def->roles);
    if (kind == Kind::variable && chart->variable_ids.find(Name(name).hash()) == none) {
      for (const Name& variable : chart->variables) names.push_back(variable.text());
    }
    if (kind == Kind::state && chart->find_state(name) == machines::no_state) {
      for (const machines::ChartState& state : std::span(chart->states).subspan(1)) names.push_back(state.name.text());
    }
  }
  return names;
}

}  // namespace

void mention_unchecked(ScriptScope& scope, Kind kind, const Node& node, Owner owner) {
  kind == Kind::property ? scope.mention_property(node, node.text()) : scope.mention(kind, node, owner);
  // Each hint goes through all the names.
  constexpr std::size_t most_near_misses = 100;
  if (scope.has_failed_reload || node.text().empty() || scope.near_misses.size() == most_near_misses) return;
  const std::vector<std::string_view> others = others_than(node.text(), kind, owner, scope.tables());
  const std::optional<std::size_t> nearest = nearest_word(node.text(), others);
  if (!nearest) return;
  const std::string holder = owner.name.empty() ? "the data" : quote(owner.name);
  scope.near_misses.push_back({node, holder + " has no " + std::string(noun_for(kind)) + " named " + quote(node.text()),
                               did_you_mean(others[*nearest])});
}

void mention_line(ScriptScope& scope, const Record& record, Verb verb, const Data& line) {
  const auto mention_keys = [&](std::string_view key, Kind kind, Owner owner) {
    for (const Member& member : value_under(record, key).members()) mention_unchecked(scope, kind, member.key, owner);
  };
  const std::string& subject = line[0].text;
  const Node& to = value_under(record, "to");
  if (verb == Verb::play || verb == Verb::start || verb == Verb::spawn) {
    const Owner owner = verb == Verb::spawn ? tween_of_effect(scope.tables(), subject)
                                            : Owner{verb == Verb::play ? Kind::tween : Kind::machine, subject};
    scope.mention(Kind::effect, value_under(record, "spawn"));
    mention_keys("with", verb == Verb::start ? Kind::variable : Kind::parameter, owner);
    mention_keys("roles", Kind::role, owner);
    const Node& tags = value_under(record, "tags");
    for (const Node& tag : tags.is_list() ? tags.items() : std::span(&tags, 1)) scope.mention(Kind::tag, tag);
  } else if (verb == Verb::send) {
    mention_event(scope, value_under(record, "send"), machine_of(scope, to.text()));
    mention_keys("with", Kind::event_number, {});
  } else if (verb == Verb::set) {
    mention_keys("values", Kind::variable, machine_of(scope, subject));
  } else if (verb == Verb::change_state) {
    mention_unchecked(scope, Kind::state, to, machine_of(scope, subject));
  } else if (verb == Verb::seek && line["to"].type == Data::Type::text) {
    scope.mention(Kind::event, to);
  } else if (verb == Verb::write) {
    mention_keys("values", Kind::property, {});
  }
}

}  // namespace kinecue::detail::script
