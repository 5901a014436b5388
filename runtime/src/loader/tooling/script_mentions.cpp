#include "loader/tooling/script_mentions.hpp"

#include "defs/machine_fields.hpp"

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

}  // namespace

void mention_line(ScriptScope& scope, const Record& record, Verb verb, const Data& line) {
  const auto mention_keys = [&](std::string_view key, Kind kind, Owner owner) {
    for (const Member& member : value_under(record, key).members()) scope.mention(kind, member.key, owner);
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
    scope.mention(Kind::state, to, machine_of(scope, subject));
  } else if (verb == Verb::seek && line["to"].type == Data::Type::text) {
    scope.mention(Kind::event, to);
  } else if (verb == Verb::write) {
    for (const Member& member : value_under(record, "values").members()) {
      scope.mention_property(member.key, member.key.text());
    }
  }
}

}  // namespace kinecue::detail::script
