#include "loader/write/schema.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <utility>

#include <nlohmann/json.hpp>

#include "defs/project_fields.hpp"
#include "loader/decode/record.hpp"
#include "loader/project/file_content.hpp"
#include "loader/write/canonical.hpp"
#include "loader/write/schema_names.hpp"
#include "loader/write/schema_offers.hpp"
#include "loader/write/schema_parts.hpp"
#include "loader/write/schema_tables.hpp"

namespace kinecue::detail {
namespace {

constexpr std::string_view ignored_keys = "^(x-|\\$schema$)";

/// Builds one schema file: a `write` for each type of field.
class SchemaWriter {
 public:
  explicit SchemaWriter(const Definitions* project) : project_(project) {}

  std::string data_file() {
    Schema sections = record<ProjectFields>();
    sections["patternProperties"] = {{ignored_keys, true}};
    for (const Field& field : std::span(section_fields().fields).last(2)) {
      const Schema section = field.name == "tables" ? mappings_schema(project_) : patch();
      sections["properties"][std::string(field.name)] = described(field.help, or_null(section));
    }

    const Schema row = {{"type", "object"}, {"required", {"file_path"}}};
    const Schema has_no_row = {{"patternProperties", {{ignored_keys, true}}}, {"additionalProperties", {{"not", row}}}};
    const Schema section_keys = keyword_schema(std::span(field_list<ProjectFields>().names).subspan(1));
    const Schema is_keyed_table = {{"propertyNames", {{"not", section_keys}}}, {"not", has_no_row}};
    const Schema is_table = {{"anyOf", Schema::array({of_type("array"), is_keyed_table})}};
    // A script lies among the data, and a folder scan passes over it.
    const Schema is_script = {
        {"type", "object"}, {"required", {"script"}}, {"properties", {{"script", {{"not", row}}}}}};
    return finish("Kinecue data", "Tweens, effects and state machines, or a bare effect table.",
                  choose(is_script, {}, choose(is_table, bare_table(), sections)));
  }

  std::string effect_table() {
    return finish("Kinecue effect table", "A list of effect rows, or a map of id to row.", bare_table());
  }

 private:
  std::string finish(std::string_view title, std::string_view description, Schema body) {
    lift_offers(body, definitions_);
    Schema file = {{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", title}};
    file.update(described(description, body));
    file["definitions"] = definitions_;
    return file.dump(2) + '\n';
  }

  /// A reference to a definition, which is built when it is first needed and may refer to itself.
  template <class Build>
  Schema define(const std::string& name, const Build& build) {
    if (const auto [entry, is_new] = definitions_.try_emplace(name); is_new) entry->second = build();
    return reference_to(name);
  }

  /// The name of a definition that has to do with this kind of name: "host_action_names".
  static std::string title_of(NameKind kind, std::string_view suffix) {
    // Messages call a send's id an event.
    const std::string_view noun = kind == NameKind::send_id ? "a send id" : name_rule(kind).noun;
    std::string title = std::string(noun.substr(noun.find(' ') + 1)).append(suffix);
    std::ranges::replace(title, ' ', '_');
    return title;
  }

  const std::vector<std::string>& known(NameKind kind) {
    const auto [entry, is_new] = known_.try_emplace(kind);
    if (is_new) entry->second = known_names(kind, project_);
    return entry->second;
  }

  /// Known names are examples and not an enum, so that a name defined since the schema was written is no error.
  Schema name_offer(NameKind kind) {
    if (known(kind).empty()) return Schema::object();
    return define(title_of(kind, "_names"), [&] { return Schema{{"examples", known(kind)}}; });
  }

  /// `scalar`, offering the known names. An editor offers `true` and `false` where it sees the type `boolean`, so that
  /// type becomes a condition.
  Schema offering_names(Schema scalar, NameKind kind) {
    if (known(kind).empty()) return scalar;
    Schema& types = scalar["type"];
    types.erase(std::find(types.begin(), types.end(), "boolean"));
    return with_offer(choose(of_type("boolean"), {}, scalar), name_offer(kind));
  }

  template <class Table>
  Schema record(const typename Table::Def& sample = {}) {
    Schema properties = Schema::object();
    Schema required = Schema::array();
    auto fallback = defaults_of<Table>().begin();
    const auto add = [&](const Field& field, const auto& /*member*/, const auto& rule) {
      const Schema& usual = *fallback++;
      Schema schema = described(field.help, field.need == Need::required ? write(rule) : or_null(write(rule)));
      if (field.need == Need::optional && !usual.empty()) schema["default"] = usual;
      if (field.need == Need::required) required.push_back(field.name);
      properties[std::string(field.name)] = std::move(schema);
    };
    Table::describe(add, sample);

    Schema map = {{"type", "object"}, {"properties", properties}, {"additionalProperties", false}};
    if (!required.empty()) map["required"] = required;
    if constexpr (requires { Table::together; }) {
      map.update(choose(of_type("object"), rules_for_leads(field_list<Table>().fields, Table::together), {}));
    }
    return map;
  }

  template <class Table>
  Schema typed_record(std::span<const std::string_view> types) {
    Schema map = record<Table>();
    map.update(rules_for_types(field_list<Table>().fields, types));
    return map;
  }

  /// Some of a definition's fields. What they hold is merged into another's, so only their keys are checked.
  Schema changes_of(const Schema& whole) {
    Schema changes = without_checks(whole, definitions_);
    changes["additionalProperties"] = whole.value("additionalProperties", true);
    return changes;
  }

  /// The type stays out of a definition, or yaml-language-server would ask for the definition by name.
  static Schema map_with(const Schema& keys) { return {{"type", "object"}, {"allOf", Schema::array({keys})}}; }

  /// With `extends`, a definition need not be whole. Also defines its changes, which a patch shares.
  Schema or_extending(Schema whole, NameKind kind) {
    const Schema base = described(extends_field.help, or_null(offering_names(any_scalar(), kind)));
    const Schema changes = define(title_of(kind, "_changes"), [&] {
      Schema map = changes_of(whole);
      map["properties"]["extends"] = base;
      return map;
    });
    if (!whole["properties"].contains("extends")) whole["properties"]["extends"] = base;
    const Schema extends = {{"required", {"extends"}}, {"properties", {{"extends", {{"not", of_type("null")}}}}}};
    return choose(extends, map_with(changes), whole);
  }

  /// The sections must have been written.
  Schema patch() {
    const auto changes = [](NameKind kind) { return map_with(reference_to(title_of(kind, "_changes"))); };
    const auto by_name = [&](NameKind kind, const Schema& item) {
      return with_offer({{"type", "object"}, {"additionalProperties", or_null(item)}}, key_offer(known(kind)));
    };
    const Schema row = changes(NameKind::effect);
    const Schema listed_row = with_offer(row, {{"properties", {{"id", name_offer(NameKind::effect)}}}});
    std::vector<std::string> own_eases;
    if (project_ != nullptr) {
      for (const NamedEaseDef& ease : project_->eases) own_eases.push_back(ease.name.text);
    }
    const Schema eases = {{"type", "object"},
                          {"additionalProperties", without_checks(write(type::NamedEase{}), definitions_)}};
    return patch_schema({{"tweens", by_name(NameKind::tween, changes(NameKind::tween))},
                         {"eases", with_offer(eases, key_offer(own_eases))},
                         {"effects", choose(of_type("array"), {{"items", listed_row}}, by_name(NameKind::effect, row))},
                         {"effect_groups", by_name(NameKind::group, map_with(changes_of(write(GroupFields{}))))},
                         {"machines", by_name(NameKind::machine, changes(NameKind::machine))}});
  }

  static Schema write(type::Text /*type*/) { return any_scalar(); }
  static Schema write(type::Boolean /*type*/) { return of_type("boolean"); }
  static Schema write(type::Integer range) { return integer_schema(range); }
  static Schema write(type::Number range) { return number_schema(range); }
  static Schema write(type::Time range) { return time_schema(range); }
  static Schema write(type::Vector /*type*/) { return vector_schema(); }
  static Schema write(type::Keyword keyword) { return keyword_schema(keyword.words); }
  static Schema write(type::Version /*type*/) { return integer_schema({1, data_version}); }
  static Schema write(type::ResTypeNumber /*type*/) { return integer_schema({}); }
  static Schema write(type::Cell /*type*/) { return {{"type", {"string", "number", "boolean", "array"}}}; }
  static Schema write(type::Variable /*type*/) { return {{"type", {"number", "boolean"}}}; }
  static Schema write(type::Path /*type*/) { return filled_scalar(); }
  static Schema write(type::Expression /*type*/) { return filled_scalar(); }
  static Schema write(type::Condition /*type*/) { return filled_scalar(); }
  Schema write(type::EventPattern /*type*/) { return offering_names(filled_scalar(), NameKind::event); }

  static Schema filled_scalar() {
    Schema scalar = any_scalar();
    scalar["minLength"] = 1;
    return scalar;
  }

  static Schema write(type::Delay rule) {
    Schema delay = {{"type", {"number", "string"}}};
    if (!rule.may_be_negative) delay["minimum"] = 0;
    return delay;
  }

  static Schema write(type::Repeat /*type*/) {
    return choose(of_type("number"), {{"type", "integer"}, {"minimum", 1}}, {{"enum", {"forever"}}});
  }

  Schema write(type::Value rule) {
    const std::string name = rule.takes_parameter ? "value" : "constant";
    return define(rule.takes_time ? name + "_or_time" : name, [&] { return value_schema(rule); });
  }

  template <class Type>
  Schema write(const type::OrExpression<Type>& rule) {
    const Schema expression = rule.is_in_machine ? of_type("string") : define("expression", expression_schema);
    Schema constant = write(rule.constant);
    if (std::is_same_v<Type, type::Vector>) constant["items"] = choose(expression, {}, constant["items"]);
    return choose(expression, {}, constant);
  }

  Schema write(type::Roles /*type*/) {
    constexpr type::Name name = type::new_name(NameKind::role);
    return choose(of_type("object"), write(type::map_of(name, type::Keyword{role_kind_words}, {})),
                  write(type::one_or_more(name, {})));
  }

  Schema write(type::Events /*type*/) {
    constexpr type::Name name = type::free_name(NameKind::event);
    Schema map = write(type::map_of(name, type::one_or_more(type::free_name(NameKind::parameter), {}), {}));
    map["additionalProperties"] =
        choose(of_type("object"), {{"maxProperties", 0}}, or_null(map["additionalProperties"]));
    return choose(of_type("object"), map, write(type::one_or_more(name, {})));
  }

  Schema write(type::Body /*type*/) { return write(StepFields{}); }
  Schema write(type::Parameter rule) { return write(rule.value); }
  Schema write(type::Inherit /*type*/) { return write(type::one_or_more(type::Keyword{inherit_words}, {})); }

  Schema write(type::Source /*type*/) {
    return with_offer(write(type::name_of(NameKind::state)), {{"examples", Schema::array({any_state})}});
  }

  Schema write(type::Name rule) {
    Schema name = filled_scalar();
    if (rule.kind == NameKind::effect) name["type"] = {"string", "integer", "boolean"};
    if (rule.use != type::Name::Use::refers) name["pattern"] = name_pattern(rule.kind);
    // The numbers of an event are parameters in their spelling only.
    const bool is_number = rule.use == type::Name::Use::mentions && rule.kind == NameKind::parameter;
    return rule.use == type::Name::Use::defines || is_number ? name : offering_names(name, rule.kind);
  }

  Schema write(type::ResType /*type*/) {
    return choose(of_type("number"), integer_schema({}), write(type::name_of(NameKind::res_type)));
  }

  Schema write(type::Ease /*type*/) {
    return define("ease", [&] {
      return choose(of_type("object"), ease_map_schema(key_count(1)), write(type::name_of(NameKind::ease)));
    });
  }

  static Schema write(type::NamedEase /*type*/) {
    Schema map = ease_map_schema(choose({{"required", {"description"}}}, key_count(2), key_count(1)));
    map["properties"]["description"] = described(description_field.help, or_null(any_scalar()));
    return choose(of_type("object"), map, keyword_schema(ease_names));
  }

  Schema write(type::Track rule) {
    return define(rule.takes_ease ? "eased_track" : "track", [&] {
      Schema map = record<TrackFields>();
      if (!rule.takes_ease) map["properties"]["ease"] = of_type("null");
      if (rule.takes_ease) {
        const Schema following = record<FollowFields>();
        // So that an editor offers the key. A map that has it takes the other branch.
        map["properties"]["follow"] = following["properties"]["follow"];
        map = choose({{"required", {"follow"}}}, following, map);
      }
      return choose(of_type("object"), map, write(type::Value{}));
    });
  }

  Schema write(type::Assignment rule) {
    if (!rule.takes_value) return filled_scalar();
    const Schema list = {{"items", {{"type", {"number", "string"}}}}, {"minItems", 1}, {"maxItems", 4}};
    return choose(of_type("array"), list, filled_scalar());
  }

  Schema write(type::OwnedAction rule) {
    const Schema leads = {{"required", {rule.kind == ActionKind::play ? "play" : "spawn"}}};
    // An action that is faulty has its error already.
    Schema action = choose(write(ActionFields{}), leads, {});
    action["allOf"].push_back(write(ActionFields{}));
    return choose(of_type("object"), action, write(rule.name));
  }

  Schema write(type::States /*type*/) {
    constexpr type::Name name = type::new_name(NameKind::state);
    return define("states", [&] {
      return choose(of_type("object"), write(type::map_of(name, StateFields{}, {})),
                    write(type::one_or_more(name, {})));
    });
  }

  template <class Item>
  Schema write(const type::List<Item>& list) {
    Schema array = {{"type", "array"}, {"items", write(list.item)}};
    if (list.fewest != 0) array["minItems"] = list.fewest;
    if (list.most != std::numeric_limits<std::size_t>::max()) array["maxItems"] = list.most;
    return list.lone ? choose(of_type("array"), array, write(list.item)) : array;
  }

  template <class Item>
  Schema write(const type::Named<Item>& named) {
    const Schema item = write(named.item);
    Schema map = {{"type", "object"}, {"additionalProperties", item}};
    if (named.fewest != 0) map["minProperties"] = named.fewest;
    if (named.key.use != type::Name::Use::refers) {
      map["propertyNames"] = {{"pattern", name_pattern(named.key.kind)}};
      return map;
    }
    // An editor completes the keys that are listed, and `additionalProperties` does not apply to those.
    const auto list_known = [&] {
      std::map<std::string, Schema> keys;
      for (const std::string& name : known(named.key.kind)) keys.emplace(name, item);
      map["properties"] = keys;
      return map;
    };
    if constexpr (std::is_same_v<Item, type::Track>) {
      return define(named.item.takes_ease ? "eased_tracks" : "tracks", list_known);
    }
    return known(named.key.kind).empty() ? map : list_known();
  }

  Schema write(JumpFields /*table*/) { return record<JumpFields>(); }
  Schema write(GroupFields /*table*/) { return record<GroupFields>(); }
  Schema write(HostFields /*table*/) { return record<HostFields>(); }

  Schema write(MarkFields /*table*/) {
    return define("stage_place", [&] { return record<MarkFields>(); });
  }

  Schema write(StageFields /*table*/) {
    return define("stage", [&] { return record<StageFields>(); });
  }

  Schema write(PropertyFields /*table*/) {
    return choose(of_type("object"), record<PropertyFields>(), write(PropertyFields::shorthand));
  }

  Schema write(ColumnFields /*table*/) {
    Schema map = typed_record<ColumnFields>(column_type_words);
    for (const ColumnType type : {ColumnType::tween, ColumnType::effect}) {
      const Schema names = cell_offer(type);
      if (names.empty()) continue;
      const Schema cells = with_offer({{"items", names}}, names);
      const Schema word = {{"const", column_type_words[static_cast<std::size_t>(type)]}};
      map["allOf"].push_back(choose({{"required", {"type"}}, {"properties", {{"type", word}}}},
                                    {{"properties", {{"default", cells}, {"values", cells}}}}, {}));
    }
    return choose(of_type("object"), map, write(ColumnFields::shorthand));
  }

  Schema write(StepFields /*table*/) {
    return define("step", [&] { return record<StepFields>(); });
  }

  Schema write(TweenFields /*table*/) {
    return define("tween", [&] { return or_extending(record<TweenFields>(), NameKind::tween); });
  }

  Schema write(ActionFields /*table*/) {
    // The `with` of a `play` takes all that the others' does.
    ActionDef sample;
    sample.kind = ActionKind::play;
    return define("action", [&] { return record<ActionFields>(sample); });
  }

  Schema write(StateFields /*table*/) {
    return define("state", [&] { return or_null(typed_record<StateFields>(state_type_words)); });
  }

  Schema write(TransitionFields /*table*/) {
    return define("transition", [&] { return record<TransitionFields>(); });
  }

  Schema write(MachineFields /*table*/) {
    return define("machine", [&] {
      Schema machine = typed_record<MachineFields>(machine_type_words);
      // A transition table may give it its states.
      machine.erase("required");
      machine["properties"]["states"] = or_null(machine["properties"]["states"]);
      return or_extending(machine, NameKind::machine);
    });
  }

  Schema cell_offer(ColumnType type) {
    if (type == ColumnType::tween) return name_offer(NameKind::tween);
    return type == ColumnType::effect ? name_offer(NameKind::effect) : Schema::object();
  }

  Schema column_schema(const ColumnDef& column) {
    Schema cell = cell_schema(column);
    if (column.values.empty()) cell = with_offer(cell, cell_offer(column.type));
    if (!column.is_list) return cell;
    // Text is split into its items, and a lone vector or colour is a list of numbers.
    const Schema list = {{"type", {"array", "string", "number", "boolean"}},
                         {"items", choose(of_type("number"), {}, cell)}};
    return with_offer(list, without_checks(cell, definitions_));
  }

  void add_own_columns(Schema& row) {
    for (const ColumnDef& column : project_->columns) {
      Schema cell = column_schema(column);
      cell = described(column.description.empty() ? "One of the game's own columns." : column.description,
                       column.required ? cell : or_null(cell));
      if (column.default_value.index() != 0) cell["default"] = canonical_cell(column.default_value);
      if (column.required) row["required"].push_back(column.name.text);
      row["properties"][column.name.text] = std::move(cell);
    }
  }

  Schema write(type::EffectRows /*type*/) {
    const Schema keyed_row = define("effect", [&] {
      Schema row = record<EffectFields>();
      row.erase("additionalProperties");
      row["required"] = {"file_path"};
      row["properties"]["id"] = or_null(row["properties"]["id"]);
      if (project_ != nullptr) add_own_columns(row);
      return or_extending(row, NameKind::effect);
    });
    const Schema listed_row = {{"allOf", Schema::array({keyed_row})}, {"required", {"id"}}};
    return {{"type", {"array", "object"}}, {"items", listed_row}, {"additionalProperties", keyed_row}};
  }

  Schema bare_table() {
    Schema table = write(type::EffectRows{});
    table["properties"] = {
        {"version", choose(of_type("object"), table["additionalProperties"], or_null(write(type::Version{})))}};
    table["patternProperties"] = {{ignored_keys, true}};
    return table;
  }

  const Definitions* project_;
  std::map<NameKind, std::vector<std::string>> known_;
  SchemaDefinitions definitions_;
};

}  // namespace

std::vector<tooling::Schema> schemas(const Definitions* project) {
  return {{"kinecue.schema.json", SchemaWriter(project).data_file()},
          {"effects.schema.json", SchemaWriter(project).effect_table()}};
}

}  // namespace kinecue::detail
