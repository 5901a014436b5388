// How each type of field is read: one `read` for each. It returns false if the member was left as it was.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/vectors.hpp"
#include "defs/project_fields.hpp"
#include "loader/decode/decoder.hpp"
#include "loader/decode/record.hpp"

namespace kinecue::detail {

// In decode_tweens.cpp.
bool read(Decoder& decoder, const Node& node, ValueDef& value, type::Value rule);
bool read(Decoder& decoder, const Node& node, EaseDef& ease, type::Ease);
bool read(Decoder& decoder, const Node& node, NamedEaseDef& named, type::NamedEase);
bool read(Decoder& decoder, const Node& node, PropertyDef& property, PropertyFields);
bool read(Decoder& decoder, const Node& node, ParameterDef& parameter, type::Parameter rule);
bool read(Decoder& decoder, const Node& node, TrackDef& track, type::Track rule);
bool read(Decoder& decoder, const Node& node, JumpDef& jump, JumpFields);
bool read(Decoder& decoder, const Node& node, std::int64_t& plays, type::Repeat);
bool read(Decoder& decoder, const Node& node, Word& expression, type::Condition);
bool read(Decoder& decoder, const Node& node, std::vector<RoleDef>& roles, type::Roles);
bool read(Decoder& decoder, const Node& node, RoleDef& role, type::Keyword kinds);
bool read(Decoder& decoder, const Node& node, std::vector<StepDef>& steps, type::Body);
bool read(Decoder& decoder, const Node& node, StepDef& step, StepFields);
bool read(Decoder& decoder, const Node& node, std::vector<StepDef>& steps, const type::List<StepFields>& list);
bool read(Decoder& decoder, const Node& node, TweenDef& tween, TweenFields);

// In decode_stages.cpp.
bool read(Decoder& decoder, const Node& node, MarkDef& mark, MarkFields);
bool read(Decoder& decoder, const Node& node, StageDef& stage, StageFields);

// In decode_columns.cpp.
bool read(Decoder& decoder, const Node& node, CellValue& value, type::Cell rule);
bool read(Decoder& decoder, const Node& node, ColumnDef& column, ColumnFields);

// In decode_effects.cpp.
bool read(Decoder& decoder, const Node& node, ResTypeDef& res_type, type::ResTypeNumber);
bool read(Decoder& decoder, const Node& node, GroupDef& group, GroupFields);
bool read(Decoder& decoder, const Node& node, EffectDef& row, type::ResType);
bool read(Decoder& decoder, const Node& node, EffectDef& row, type::Inherit);

// In decode_machines.cpp.
bool read(Decoder& decoder, const Node& node, Word& expression, type::Expression);
bool read(Decoder& decoder, const Node& node, Word& pattern, type::EventPattern);
bool read(Decoder& decoder, const Node& node, Word& state, type::Source);
bool read(Decoder& decoder, const Node& node, AssignmentDef& assignment, type::Assignment rule);
bool read(Decoder& decoder, const Node& node, DelayDef& delay, type::Delay rule);
bool read(Decoder& decoder, const Node& node, std::vector<EventDef>& events, type::Events);
bool read(Decoder& decoder, const Node& node, VariableDef& variable, type::Variable);
bool read(Decoder& decoder, const Node& node, ActionDef& action, ActionFields);
bool read(Decoder& decoder, const Node& node, ActionDef& action, type::OwnedAction rule);
bool read(Decoder& decoder, const Node& node, StateDef& state, StateFields);
bool read(Decoder& decoder, const Node& node, std::vector<StateDef>& states, type::States);
bool read(Decoder& decoder, const Node& node, MachineDef& machine, MachineFields);

template <class Member, class Found>
bool assign(Member& member, const std::optional<Found>& found) {
  if (found) member = static_cast<Member>(*found);
  return found.has_value();
}

inline bool read(Decoder& decoder, const Node& node, bool& truth, type::Boolean /*type*/) {
  return assign(truth, decoder.boolean(node));
}

template <std::integral Integer>
bool read(Decoder& decoder, const Node& node, Integer& number, type::Integer range) {
  return assign(number, decoder.integer(node, range));
}

template <std::floating_point Number>
bool read(Decoder& decoder, const Node& node, Number& number, type::Number range) {
  return assign(number, decoder.number(node, range));
}

inline bool read(Decoder& decoder, const Node& node, Ticks& ticks, type::Time range) {
  return assign(ticks, decoder.time(node, range));
}

inline bool read(Decoder& decoder, const Node& node, Vec3& vector, type::Vector /*type*/) {
  return assign(vector, decoder.vector(node));
}

template <class Enum>
requires std::is_enum_v<Enum>
bool read(Decoder& decoder, const Node& node, Enum& choice, type::Keyword keyword) {
  return assign(choice, decoder.keyword(node, keyword.words));
}

inline bool read(Decoder& decoder, const Node& node, std::string& text, type::Text /*type*/) {
  return assign(text, decoder.text(node));
}

inline bool read(Decoder& decoder, const Node& node, std::string_view& text, type::Text /*type*/) {
  const std::optional<std::string_view> found = decoder.text(node);
  if (found) text = decoder.keep(*found);
  return found.has_value();
}

inline bool read(Decoder& decoder, const Node& node, WordView& path, type::Path /*type*/) {
  if (node.is_text() && node.text().empty()) {
    decoder.error(Code::missing_key, node, decoder.subject() + " is empty", "write the path of the resource");
    return false;
  }
  const std::optional<std::string_view> found = decoder.path(node);
  if (found) path = {decoder.keep(*found), node.place()};
  return found.has_value();
}

inline bool read(Decoder& decoder, const Node& node, Word& word, type::Name rule) {
  word.place = node.place();
  return assign(word.text, decoder.name(node, rule));
}

inline bool read(Decoder& decoder, const Node& node, WordView& word, type::Name rule) {
  const std::optional<std::string_view> found = decoder.name(node, rule);
  if (found) word = {decoder.keep(*found), node.place()};
  return found.has_value();
}

template <class Constant, class Type>
bool read(Decoder& decoder, const Node& node, Computed<Constant>& option, const type::OrExpression<Type>& rule) {
  const auto is_expression = [&](const Node& item) { return decoder.is_expression(item, rule.is_in_machine); };
  ValueDef formula;
  if (is_expression(node)) {
    formula = expression_value(node.text(), node.place());
  } else if (std::is_same_v<Type, type::Vector> && std::ranges::any_of(node.items(), is_expression)) {
    formula = rule.is_in_machine ? decoder.machine_list(node) : decoder.value(node, {});
    if (formula.form == ValueDef::Form::broken) return false;
  } else {
    return read(decoder, node, option.constant, rule.constant);
  }
  option.formula = std::make_shared<const ValueDef>(std::move(formula));
  return true;
}

template <class Item, class Type>
bool read(Decoder& decoder, const Node& node, std::optional<Item>& member, const Type& rule) {
  Item item{};
  if (!read(decoder, node, item, rule)) return false;
  member = std::move(item);
  return true;
}

/// Items that cannot be read are left out.
template <class Item, class Type>
bool read(Decoder& decoder, const Node& node, std::vector<Item>& items, const type::List<Type>& list) {
  const std::span<const Node> nodes = node.is_list() ? node.items() : std::span(&node, 1);
  if (!node.is_list() && !list.lone) {
    decoder.wrong_type(node, "a list of " + std::string(list.items),
                       "put brackets around them, or in YAML start each with a dash");
    return false;
  }
  if (nodes.size() < list.fewest || nodes.size() > list.most) {
    const std::string count = nodes.empty() ? "one or more " : "at most " + std::to_string(list.most) + " ";
    decoder.out_of_range(node, count + std::string(list.items));
    return false;
  }
  if (items.empty()) items.reserve(nodes.size());
  bool all_read = true;
  for (const Node& item : nodes) {
    if (read(decoder, item, items.emplace_back(), list.item)) continue;
    items.pop_back();
    all_read = false;
  }
  if constexpr (std::is_same_v<Type, type::Name>) {
    if (!all_read && list.item.use == type::Name::Use::defines) decoder.note_lost_names();
  }
  return all_read;
}

/// An entry that cannot be read is left out, unless it defines a name: references to that must still resolve.
template <class Item, class Type>
bool read(Decoder& decoder, const Node& node, std::vector<Item>& items, const type::Named<Type>& map) {
  const bool defines = map.key.use == type::Name::Use::defines;
  if (!node.is_map() || node.members().size() < map.fewest) {
    decoder.wrong_type(node, "a map such as " + std::string(map.example));
    if (defines) decoder.note_lost_names();
    return false;
  }
  if (items.empty()) items.reserve(node.members().size());
  for (const Member& member : node.members()) {
    const std::size_t errors = decoder.errors();
    const std::optional<std::string_view> name = decoder.name(member.key, map.key, true);
    Item& item = items.emplace_back();
    key_of(item) = {std::string(name.value_or("")), member.key.place()};
    const Decoder::Subject subject(decoder, member.key.text());
    const bool was_read = read(decoder, member.value, item, map.item);
    if constexpr (requires { item.broken; }) item.broken = decoder.errors() != errors;
    if (!name || (!was_read && !defines)) items.pop_back();
  }
  return true;
}

/// Reads each field that the record has into its member.
template <class Table>
void read_fields(Decoder& decoder, Record& record, typename Table::Def& def) {
  record.visit<Table>(
      def, [&](const Node& value, auto& member, const auto& rule) { return read(decoder, value, member, rule); });
}

/// Reads a map that has no leading keys. `expected` goes in the message if the node is not a map.
template <class Table>
std::optional<Record> read_record(Decoder& decoder, const Node& node, typename Table::Def& def,
                                  std::string_view expected) {
  if (!node.is_map()) return decoder.wrong_type(node, expected);
  std::optional<Record> record(std::in_place, decoder, node, field_list<Table>());
  record->match_keys();
  record->report_missing();
  read_fields<Table>(decoder, *record, def);
  return record;
}

}  // namespace kinecue::detail
