#include "loader/write/canonical.hpp"

#include <algorithm>
#include <cmath>
#include <concepts>
#include <map>
#include <string>
#include <tuple>
#include <utility>

#include <nlohmann/json.hpp>

#include "defs/project_fields.hpp"
#include "loader/decode/decoder.hpp"
#include "loader/read/scalars.hpp"

namespace kinecue::detail {
namespace {

using Json = nlohmann::ordered_json;
using Entries = std::vector<std::pair<std::string_view, Json>>;

/// Adding keys one at a time searches for each, and copies the values whenever the map grows.
Json to_object(Entries&& entries) {
  Json object = Json::object();
  auto& members = object.get_ref<Json::object_t&>();
  members.reserve(entries.size());
  for (auto& entry : entries) members.emplace_back(entry.first, std::move(entry.second));
  return object;
}

std::optional<std::int64_t> integer_id(std::string_view id) {
  const std::optional<std::int64_t> number = read_integer(id);
  return number && std::to_string(*number) == id ? number : std::nullopt;
}

template <class Item, class Key>
std::vector<const Item*> in_order(std::span<const Item> items, type::Order order, const Key& key) {
  std::vector<std::pair<std::invoke_result_t<Key, const Item&>, const Item*>> keyed;
  keyed.reserve(items.size());
  for (const Item& item : items) keyed.emplace_back(key(item), &item);
  if (order == type::Order::free) std::ranges::sort(keyed);
  std::vector<const Item*> sorted;
  sorted.reserve(items.size());
  for (const auto& entry : keyed) sorted.push_back(entry.second);
  return sorted;
}

std::string color_text(const Value& color) {
  constexpr std::string_view hex_digits = "0123456789abcdef";
  std::string text = "#";
  for (const double component : std::span(color.numbers).first(color.size)) {
    const auto level = static_cast<std::size_t>(std::lround(component * 255));
    text += {hex_digits[level / 16], hex_digits[level % 16]};
  }
  return text;
}

Json number_list(std::span<const double> numbers) {
  Json list = Json::array();
  for (const double number : numbers) list.push_back(canonical_number(number));
  return list;
}

Json list_of(const ValueDef& value) {
  Json list = number_list(std::span(value.value.numbers).first(value.value.size));
  for (std::size_t index = 0; index < value.expressions.size(); ++index) {
    if (!value.expressions[index].empty()) list[index] = value.expressions[index].text;
  }
  return list;
}

/// One `write` for each type of field. Null stands for a field that is left out.
struct Canonical {
  static Json write(bool truth, type::Boolean /*type*/) { return truth; }
  static Json write(std::string_view text, type::Text /*type*/) { return text.empty() ? Json() : Json(text); }
  static Json write(WordView path, type::Path /*type*/) { return write(path.text, type::Text{}); }
  static Json write(double number, type::Number /*type*/) { return canonical_number(number); }
  static Json write(float number, type::Number /*type*/) { return canonical_number(as_written(number)); }
  static Json write(Ticks ticks, type::Time /*type*/) { return canonical_number(to_seconds(ticks)); }
  static Json write(std::int64_t plays, type::Repeat /*type*/) {
    return plays == forever ? Json("forever") : Json(plays);
  }
  static Json write(const Word& word, type::EventPattern /*type*/) { return word.text; }
  static Json write(const Word& word, type::Source /*type*/) { return word.text; }
  static Json write(const Definitions& /*project*/, type::Version /*type*/) { return data_version; }
  static Json write(const ResTypeDef& res_type, type::ResTypeNumber /*type*/) { return res_type.number; }
  static Json write(const ParameterDef& parameter, type::Parameter rule) { return write(parameter.value, rule.value); }
  static Json write(const CellValue& value, type::Cell /*type*/) { return canonical_cell(value); }
  static Json write(const ActionDef& action, type::OwnedAction /*type*/) { return write(action, ActionFields{}); }

  /// A member that is out of range stands for "none".
  static Json write(std::int64_t number, type::Integer range) { return number < range.min ? Json() : Json(number); }

  static Json write(const Vec3& vector, type::Vector /*type*/) {
    return number_list(std::array{as_written(vector.x), as_written(vector.y), as_written(vector.z)});
  }

  template <class Enum>
  requires std::is_enum_v<Enum>
  static Json write(Enum choice, type::Keyword keyword) {
    return write(keyword.words[static_cast<std::size_t>(choice)], type::Text{});
  }

  static Json write(WordView name, type::Name rule) {
    const std::optional<std::int64_t> id = rule.kind == NameKind::effect ? integer_id(name.text) : std::nullopt;
    return id ? Json(*id) : write(name.text, type::Text{});
  }

  static Json write(const ValueDef& value, type::Value /*type*/) {
    switch (value.form) {
      case ValueDef::Form::number:
        return canonical_number(value.value.numbers[0]);
      case ValueDef::Form::list:
        return list_of(value);
      case ValueDef::Form::boolean:
        return value.value.numbers[0] != 0;
      case ValueDef::Form::expression:
        return value.expressions[0].text;
      case ValueDef::Form::color:
        return color_text(value.value);
      case ValueDef::Form::parameter:
        return "$" + value.parameter;
      case ValueDef::Form::broken:
        break;
    }
    return {};
  }

  static Json arguments_of(const EaseDef& ease) {
    const std::span<const double> arguments = ease.arguments;
    if (arguments.empty()) return {};
    if (arguments.size() == 1) return canonical_number(arguments[0]);
    if (find_ease_form(ease.name.text)->family != EaseFamily::points) return number_list(arguments);
    Json points = Json::array();
    for (std::size_t index = 0; index < arguments.size(); index += 2) {
      points.push_back(number_list(arguments.subspan(index, 2)));
    }
    return points;
  }

  static Json write(const EaseDef& ease, type::Ease rule) {
    if (!ease.arguments.empty()) return to_object({{ease.name.text, arguments_of(ease)}});
    return write(ease.name.empty() ? rule.fallback : ease.name.text, type::Text{});
  }

  static Json write(const NamedEaseDef& named, type::NamedEase /*type*/) {
    if (named.description.empty()) return write(named.ease, type::Ease{});
    return to_object({{named.ease.name.text, arguments_of(named.ease)}, {description_field.name, named.description}});
  }

  static Json write(const TrackDef& track, type::Track /*type*/) {
    if (!track.follow.empty()) return write(track, FollowFields{});
    return track.ease.name.empty() ? write(track.value, type::Value{}) : write(track, TrackFields{});
  }

  static Json write(const EffectDef& row, type::ResType /*type*/) {
    return row.res_type_name.empty() ? Json(row.res_type) : Json(row.res_type_name.text);
  }

  static Json write(const EffectDef& row, type::Inherit /*type*/) {
    Json parts;
    if (row.inherit_rotation) parts.push_back("rotation");
    if (row.inherit_scale) parts.push_back("scale");
    return parts;
  }

  static Json write(const Word& expression, type::Expression /*type*/) {
    if (expression.text == "true" || expression.text == "false") return expression.text == "true";
    const std::optional<double> number = read_number(expression.text);
    if (number && number_text(*number) == expression.text) return canonical_number(*number);
    return write(expression.text, type::Text{});
  }

  static Json write(const Word& expression, type::Condition /*type*/) { return write(expression, type::Expression{}); }

  template <class Constant, class Type>
  static Json write(const Computed<Constant>& option, const type::OrExpression<Type>& rule) {
    return option.formula ? write(*option.formula, type::Value{}) : write(option.constant, rule.constant);
  }

  static Json write(const std::vector<RoleDef>& roles, type::Roles /*type*/) {
    Json names = Json::array();
    Entries kinds;
    for (const RoleDef& role : roles) {
      if (role.kind == RoleKind::one) names.push_back(role.name.text);
      kinds.emplace_back(role.name.text, write(role.kind, type::Keyword{role_kind_words}));
    }
    return names.size() == roles.size() ? names : to_object(std::move(kinds));
  }

  static Json write(const std::vector<StepDef>& steps, type::Body /*type*/) {
    return steps.empty() ? Json() : write(steps[0], StepFields{});
  }

  static Json write(const AssignmentDef& assignment, type::Assignment /*type*/) {
    return assignment.value ? write(*assignment.value, type::Value{})
                            : write(assignment.expression, type::Expression{});
  }

  static Json write(const DelayDef& delay, type::Delay /*type*/) {
    return delay.expression.empty() ? write(delay.ticks, type::Time{}) : Json(delay.expression.text);
  }

  static Json write(const std::vector<EventDef>& events, type::Events /*type*/) {
    // A list may name an event twice, and so may a machine and one that it uses.
    std::map<std::string_view, Json::array_t> numbers;
    for (const EventDef& event : events) {
      Json::array_t& listed = numbers[event.name.text];
      for (const Word& number : event.numbers) listed.emplace_back(number.text);
    }
    Entries entries(numbers.begin(), numbers.end());
    return to_object(std::move(entries));
  }

  static Json write(const VariableDef& variable, type::Variable /*type*/) {
    return variable.is_boolean ? Json(variable.initial != 0) : canonical_number(variable.initial);
  }

  static Json write(const std::vector<StateDef>& states, type::States /*type*/) {
    return write(states, type::map_of(type::new_name(NameKind::state), StateFields{}, {}));
  }

  template <class Item, class Type>
  static Json write(const std::optional<Item>& item, const Type& rule) {
    return item ? write(*item, rule) : Json();
  }

  template <class Item, class Type>
  static Json write(const std::vector<Item>& items, const type::List<Type>& list) {
    Json::array_t written;
    for (const Item& item : items) written.push_back(write(item, list.item));
    if (list.order == type::Order::free) {
      std::sort(written.begin(), written.end());
      written.erase(std::unique(written.begin(), written.end()), written.end());
    }
    return written;
  }

  template <class Item, class Type>
  static Json write(const std::vector<Item>& items, const type::Named<Type>& map) {
    const auto name_of = [](const Item& item) { return std::string_view(key_of(item).text); };
    Entries entries;
    for (const Item* item : in_order(std::span(items), map.order, name_of)) {
      entries.emplace_back(name_of(*item), write(*item, map.item));
    }
    return to_object(std::move(entries));
  }

  /// Integer ids come first, by value.
  static Json write(const std::vector<EffectDef>& rows, type::EffectRows /*type*/) {
    const auto id_of = [](const EffectDef& row) {
      const std::optional<std::int64_t> number = integer_id(row.id.text);
      return std::tuple(!number, number.value_or(0), row.id.text);
    };
    Json::array_t written;
    for (const EffectDef* row : in_order(std::span(rows), type::Order::free, id_of)) {
      written.push_back(canonical_definition(*row));
    }
    return written;
  }

  template <class Table>
  static Json write(const typename Table::Def& def, Table /*table*/) {
    return to_object(entries_of<Table>(def));
  }

  template <class Table, bool with_inner_steps = true>
  static Entries entries_of(const typename Table::Def& def) {
    const Forms forms = forms_in<Table>(def);
    Entries entries;
    auto fallback = defaults_of<Table>().begin();
    const auto write_field = [&](const Field& field, const auto& member, const auto& rule) {
      const Json& usual = *fallback++;
      if ((field.on & forms) == 0) return;
      constexpr bool is_left_empty = !with_inner_steps && std::is_same_v<decltype(member), const std::vector<StepDef>&>;
      Json value = is_left_empty ? Json::array() : write(member, rule);
      if (field.need != Need::optional || value != usual) entries.emplace_back(field.name, std::move(value));
    };
    Table::describe(write_field, def);
    return entries;
  }
};

}  // namespace

Json canonical_number(double number) {
  const bool is_whole = number == std::floor(number) && std::abs(number) < 0x1p53;
  return is_whole ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

Json canonical_cell(const CellValue& value) {
  const auto write = []<class Held>(const Held& held) {
    if constexpr (std::is_same_v<Held, std::monostate>) {
      return Json();
    } else if constexpr (std::is_same_v<Held, double>) {
      return canonical_number(held);
    } else if constexpr (std::is_same_v<Held, Vec3>) {
      return Canonical::write(held, type::Vector{});
    } else if constexpr (std::is_same_v<Held, Vec4>) {
      return number_list(std::array{as_written(held.x), as_written(held.y), as_written(held.z), as_written(held.w)});
    } else if constexpr (std::is_same_v<Held, Time>) {
      return Canonical::write(held.ticks(), type::Time{});
    } else if constexpr (std::is_same_v<Held, CellItems>) {
      Json items = Json::array();
      for (const CellItem& item : std::span(held.data, held.size)) items.push_back(canonical_cell(item.value));
      return items;
    } else {
      return Json(held);
    }
  };
  return std::visit(write, value);
}

template <class Table>
const std::vector<Json>& defaults_of() {
  static const std::vector<Json> defaults = [] {
    std::vector<Json> found;
    const auto add = [&](const Field& /*field*/, const auto& member, const auto& rule) {
      found.push_back(Canonical::write(member, rule));
    };
    const typename Table::Def def{};
    Table::describe(add, def);
    return found;
  }();
  return defaults;
}

template const std::vector<Json>& defaults_of<PropertyFields>();
template const std::vector<Json>& defaults_of<TrackFields>();
template const std::vector<Json>& defaults_of<FollowFields>();
template const std::vector<Json>& defaults_of<JumpFields>();
template const std::vector<Json>& defaults_of<MarkFields>();
template const std::vector<Json>& defaults_of<StageFields>();
template const std::vector<Json>& defaults_of<StepFields>();
template const std::vector<Json>& defaults_of<TweenFields>();
template const std::vector<Json>& defaults_of<EffectFields>();
template const std::vector<Json>& defaults_of<GroupFields>();
template const std::vector<Json>& defaults_of<ColumnFields>();
template const std::vector<Json>& defaults_of<ActionFields>();
template const std::vector<Json>& defaults_of<StateFields>();
template const std::vector<Json>& defaults_of<TransitionFields>();
template const std::vector<Json>& defaults_of<MachineFields>();
template const std::vector<Json>& defaults_of<HostFields>();
template const std::vector<Json>& defaults_of<ProjectFields>();

Json canonical_definition(const EffectDef& row) {
  Entries entries = Canonical::entries_of<EffectFields>(row);
  for (const CellDef* cell : in_order(row.cells, type::Order::free, [](const CellDef& each) { return each.column; })) {
    entries.emplace_back(cell->column, canonical_cell(cell->value));
  }
  return to_object(std::move(entries));
}

Json canonical_definition(const TweenDef& tween) { return Canonical::write(tween, TweenFields{}); }
Json canonical_definition(const MachineDef& machine) { return Canonical::write(machine, MachineFields{}); }
Json canonical_definition(const PropertyDef& property) { return Canonical::write(property, PropertyFields{}); }
Json canonical_definition(const NamedEaseDef& ease) { return Canonical::write(ease, type::NamedEase{}); }
Json canonical_definition(const GroupDef& group) { return Canonical::write(group, GroupFields{}); }
Json canonical_definition(const ResTypeDef& res_type) { return Canonical::write(res_type, type::ResTypeNumber{}); }
Json canonical_definition(const ColumnDef& column) { return Canonical::write(column, ColumnFields{}); }

Json canonical_step(const StepDef& step) { return to_object(Canonical::entries_of<StepFields, false>(step)); }

Json canonical_project(const Definitions& definitions) {
  Entries entries = Canonical::entries_of<ProjectFields>(definitions);
  entries.emplace(entries.begin(), "version", data_version);
  return to_object(std::move(entries));
}

}  // namespace kinecue::detail
