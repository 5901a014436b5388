#include "loader/editing/shapes.hpp"

#include <algorithm>
#include <concepts>
#include <deque>
#include <map>
#include <utility>

#include "defs/project_fields.hpp"
#include "loader/decode/record.hpp"
#include "loader/decode/script_fields.hpp"
#include "loader/project/file_content.hpp"
#include "loader/read/spelling.hpp"
#include "loader/tables/mapping.hpp"

namespace kinecue::detail {
namespace {

template <class Type, class... Types>
concept IsAnyOf = (std::same_as<Type, Types> || ...);

/// The types of field for which there is nothing to offer.
template <class Type>
concept FreeForm = IsAnyOf<Type, type::Text, type::Path, type::Integer, type::Number, type::Time, type::Vector,
                           type::Version, type::ResTypeNumber, type::Cell>;

/// Has an `of` for each type of field.
class ShapeMaker {
 public:
  FileShapes make() {
    Shape* sections = record<ProjectFields>();
    for (const Field& field : std::span(section_fields().fields).last(2)) {
      sections->keys.push_back({field, field.name == "tables" ? mappings() : patch(*sections)});
    }
    const Shape* of_script = script();
    Shape* new_file = add(*sections);
    new_file->keys.insert(new_file->keys.end(), of_script->keys.begin(), of_script->keys.end());
    return {sections, of(type::EffectRows{}), of_script, new_file};
  }

 private:
  Shape* add(Shape shape) { return &shapes_.emplace_back(std::move(shape)); }

  /// Made once, since it may hold itself.
  template <class Table>
  Shape* record() {
    const auto [made, is_new] = records_.try_emplace(&field_list<Table>());
    if (!is_new) return made->second;
    Shape* shape = made->second = add({});
    const auto add_key = [&](const Field& field, const auto& /*member*/, const auto& rule) {
      const Shape* value = of(rule);
      shape->keys.push_back({field, value});
      if (field.name == "type" && value != nullptr) shape->types = value->words;
    };
    const typename Table::Def sample{};
    Table::describe(add_key, sample);
    if constexpr (requires { Table::together; }) shape->together = Table::together;
    if constexpr (requires { Table::shorthand; }) shape->otherwise = of(Table::shorthand);
    if constexpr (std::same_as<Table, TweenFields>) add_extends(*shape, NameKind::tween);
    if constexpr (std::same_as<Table, MachineFields>) add_extends(*shape, NameKind::machine);
    if constexpr (std::same_as<Table, EffectFields>) add_extends(*shape, NameKind::effect);
    shape->is_effect_row = std::same_as<Table, EffectFields>;
    return shape;
  }

  void add_extends(Shape& shape, NameKind kind) { shape.keys.push_back({extends_field, of(type::name_of(kind))}); }

  Shape* record(const FieldList& list, const std::map<std::string_view, const Shape*>& values) {
    Shape* shape = add({});
    for (const Field& field : list.fields) {
      shape->keys.push_back({field, values.contains(field.name) ? values.at(field.name) : nullptr});
    }
    return shape;
  }

  const Shape* one_or_more(const Shape* item) { return add({.item = item, .otherwise = item}); }
  /// A map of names, or just the names.
  const Shape* names_or_map(type::Name name, const Shape* entry) {
    return add({.key_name = name, .entry = entry, .otherwise = one_or_more(of(name))});
  }

  const Shape* mappings() {
    Shape* columns = add({.is_effect_row = true});
    const Shape* source = record(column_source_fields(), {});
    for (const FieldList* list : {&field_list<EffectFields>(), &field_list<TransitionFields>()}) {
      for (const Field& field : list->fields) columns->keys.push_back({{field.name, field.help}, source});
    }
    return one_or_more(record(mapping_fields(), {{"into", add({.words = {"effects", into_machine_prefix}})},
                                                 {"format", of(type::Keyword{table_format_words})},
                                                 {"columns", columns},
                                                 {"patch", of(type::Boolean{})}}));
  }

  /// Each section as it is, but its keys name what is there already.
  const Shape* patch(const Shape& sections) {
    std::map<std::string_view, const Shape*> values;
    for (const std::string_view name : patch_fields().names) {
      Shape* section = add(*sections.find(name)->value);
      section->key_name->use = type::Name::Use::refers;
      values[name] = section;
    }
    return record(patch_fields(), values);
  }

  const Shape* script() {
    const auto name = [&](NameKind kind) { return of(type::name_of(kind)); };
    const auto keyed_by = [&](NameKind kind) { return add({.key_name = type::name_of(kind)}); };
    const Shape* tween = name(NameKind::tween);
    const Shape* effect = name(NameKind::effect);
    const Shape* playbacks = record(script::selection_fields(), {{"tween", tween}, {"tag", name(NameKind::tag)}});
    std::map<std::string_view, const Shape*> values = {{"emitted", name(NameKind::event)},
                                                       {"machine_finished", name(NameKind::machine)},
                                                       {"called", name(NameKind::host_action)},
                                                       {"with", keyed_by(NameKind::parameter)}};
    for (const Field& field : script::event_fields().fields) {
      if (field.name.starts_with("tween_")) values[field.name] = tween;
      if (field.name.starts_with("effect_")) values[field.name] = effect;
      if (field.name.starts_with("state_")) values[field.name] = name(NameKind::state);
    }
    const Shape* events = one_or_more(record(script::event_fields(), values));
    values = {{"play", tween},
              {"start", name(NameKind::machine)},
              {"spawn", effect},
              {"send", name(NameKind::event)},
              {"guard", name(NameKind::host_guard)},
              {"with", keyed_by(NameKind::parameter)},
              {"roles", keyed_by(NameKind::role)},
              {"tags", one_or_more(name(NameKind::tag))},
              {"expect_events", events},
              {"expect_no_events", events}};
    for (const char* verb : {"pause", "resume", "stop", "complete", "finish", "restart", "seek", "speed"}) {
      values[verb] = playbacks;
    }
    const Shape* targets = add({.entry = keyed_by(NameKind::property)});
    return record(script::script_fields(),
                  {{"targets", targets}, {"script", add({.item = record(script::line_fields(false), values)})}});
  }

  static const Shape* of(FreeForm auto /*type*/) { return nullptr; }
  template <class Table>
  const Shape* of(Table /*table*/) requires requires {
    typename Table::Def;
  }
  { return record<Table>(); }

  const Shape* of(type::Name name) { return add({.name = name}); }
  const Shape* of(type::Keyword keyword) { return add({.words = {keyword.words.begin(), keyword.words.end()}}); }
  const Shape* of(type::Boolean /*type*/) { return add({.words = {"true", "false"}}); }
  const Shape* of(type::Variable /*type*/) { return of(type::Boolean{}); }
  const Shape* of(type::Repeat /*type*/) { return add({.words = {"forever"}}); }
  const Shape* of(type::Inherit /*type*/) { return one_or_more(of(type::Keyword{inherit_words})); }
  const Shape* of(type::ResType /*type*/) { return of(type::name_of(NameKind::res_type)); }
  const Shape* of(type::Source /*type*/) { return add({.words = {any_state}, .name = type::name_of(NameKind::state)}); }
  const Shape* of(type::EventPattern /*type*/) {
    return add({.name = type::free_name(NameKind::event), .is_event_pattern = true});
  }

  const Shape* of(type::Condition /*type*/) { return add({.expression = Shape::Expression::of_tween}); }
  const Shape* of(type::Expression /*type*/) { return add({.expression = Shape::Expression::of_machine}); }
  const Shape* of(type::Delay /*type*/) { return of(type::Expression{}); }
  const Shape* of(type::Assignment /*type*/) { return one_or_more(of(type::Expression{})); }
  const Shape* of(type::Value rule) { return rule.takes_parameter ? one_or_more(of(type::Condition{})) : nullptr; }
  const Shape* of(type::Parameter rule) { return of(rule.value); }

  template <class Type>
  const Shape* of(const type::OrExpression<Type>& rule) {
    const Shape* expression = rule.is_in_machine ? of(type::Expression{}) : of(type::Condition{});
    Shape* constant = add(of(rule.constant) != nullptr ? *of(rule.constant) : Shape());
    constant->otherwise = one_or_more(expression);
    return constant;
  }

  Shape* ease_with_arguments() {
    Shape* shape = add({});
    for (const EaseForm& form : ease_forms()) {
      shape->keys.push_back({leading_field(form.name, form.help, shape->keys.size())});
    }
    return shape;
  }

  const Shape* of(type::Ease /*type*/) {
    return add({.name = type::name_of(NameKind::ease), .otherwise = ease_with_arguments()});
  }

  const Shape* of(type::NamedEase /*type*/) {
    Shape* shape = ease_with_arguments();
    shape->keys.push_back({description_field});
    shape->otherwise = of(type::Keyword{ease_names});
    return shape;
  }

  const Shape* of(type::Track rule) {
    if (!rule.takes_ease) return of(type::Value{});
    Shape* shape = add(*record<TrackFields>());
    for (const Shape::Key& key : record<FollowFields>()->keys) {
      if (shape->find(key.field.name) == nullptr) shape->keys.push_back(key);
    }
    shape->otherwise = of(type::Value{});
    return shape;
  }

  const Shape* of(type::Body /*type*/) { return record<StepFields>(); }
  const Shape* of(type::Roles /*type*/) {
    return names_or_map(type::new_name(NameKind::role), of(type::Keyword{role_kind_words}));
  }
  const Shape* of(type::States /*type*/) {
    return names_or_map(type::new_name(NameKind::state), record<StateFields>());
  }
  const Shape* of(type::Events /*type*/) {
    return names_or_map(type::free_name(NameKind::event), one_or_more(of(type::free_name(NameKind::parameter))));
  }

  const Shape* of(type::OwnedAction rule) {
    Shape* action = add({.name = rule.name});
    for (const Shape::Key& key : record<ActionFields>()->keys) {
      if ((key.field.on & forms_of(rule.kind)) != 0) action->keys.push_back(key);
    }
    return action;
  }

  const Shape* of(type::EffectRows /*type*/) {
    const Shape* row = record<EffectFields>();
    return add({.key_name = type::new_name(NameKind::effect), .entry = row, .item = row});
  }

  template <class Item>
  const Shape* of(const type::List<Item>& list) {
    return list.lone ? one_or_more(of(list.item)) : add({.item = of(list.item)});
  }

  template <class Item>
  const Shape* of(const type::Named<Item>& map) {
    return add({.key_name = map.key, .entry = of(map.item)});
  }

  std::deque<Shape> shapes_;
  std::map<const FieldList*, Shape*> records_;
};

}  // namespace

const Shape* Shape::as_map() const {
  return !keys.empty() || key_name || entry != nullptr ? this : otherwise != nullptr ? otherwise->as_map() : nullptr;
}

const Shape* Shape::as_list() const {
  return item != nullptr ? this : otherwise != nullptr ? otherwise->as_list() : nullptr;
}

const Shape::Key* Shape::find(std::string_view key) const {
  const auto found = std::ranges::find_if(keys, [&](const Key& each) { return is_spelling_of(key, each.field.name); });
  return found != keys.end() ? &*found : nullptr;
}

const FileShapes& file_shapes() {
  static ShapeMaker maker;
  static const FileShapes shapes = maker.make();
  return shapes;
}

}  // namespace kinecue::detail
