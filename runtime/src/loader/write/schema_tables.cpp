#include "loader/write/schema_tables.hpp"

#include <array>
#include <string>

#include <nlohmann/json.hpp>

#include "defs/project_fields.hpp"
#include "loader/project/file_content.hpp"
#include "loader/tables/mapping.hpp"

namespace kinecue::detail {
namespace {

/// `types` has a schema for each field that is not any scalar.
Schema record_schema(const FieldList& list, const Schema& types) {
  Schema map = {{"type", "object"}, {"properties", Schema::object()}, {"additionalProperties", false}};
  for (const Field& field : list.fields) {
    const Schema type = types.value(std::string(field.name), any_scalar());
    map["properties"][std::string(field.name)] =
        described(field.help, field.need == Need::required ? type : or_null(type));
    if (field.need == Need::required) map["required"].push_back(field.name);
  }
  return map;
}

Schema changes_by_name(const Schema& changes) {
  return {{"type", "object"}, {"additionalProperties", or_null(changes)}};
}

}  // namespace

Schema mappings_schema() {
  const Schema anything = Schema::object();
  const Schema source_map = record_schema(column_source_fields(), {{"value", anything}, {"values", of_type("object")}});
  Schema columns = {{"type", "object"},
                    {"minProperties", 1},
                    {"additionalProperties", choose(of_type("object"), source_map, {{"not", of_type("null")}})}};
  // An editor completes the keys that are listed.
  for (const FieldList* list : {&field_list<TransitionFields>(), &field_list<EffectFields>()}) {
    for (const Field& field : list->fields) {
      columns["properties"][std::string(field.name)] = described(field.help, columns["additionalProperties"]);
    }
  }
  const Schema row_number = {{"type", "integer"}, {"minimum", 1}};
  const Schema mapping =
      record_schema(mapping_fields(),
                    {{"into", {{"type", "string"}, {"pattern", "^(effects$|machines\\..)"}, {"examples", {"effects"}}}},
                     {"format", keyword_schema(table_format_words)},
                     {"header", row_number},
                     {"first_row", row_number},
                     {"skip", of_type("object")},
                     {"decimal", {{"enum", {".", ","}}}},
                     {"columns", columns},
                     {"patch", of_type("boolean")}});
  return choose(of_type("array"), {{"items", mapping}}, mapping);
}

Schema changes_schema(const FieldList& fields, bool has_columns) {
  Schema map = {{"type", "object"}, {"additionalProperties", has_columns}};
  for (const Field& field : fields.fields) map["properties"][std::string(field.name)] = {{"description", field.help}};
  map["properties"]["extends"] =
      described("Starts as a copy of that one; the keys here change it.", or_null(any_scalar()));
  return map;
}

Schema patch_schema() {
  const Schema row = changes_schema(field_list<EffectFields>(), true);
  Schema group = changes_schema(field_list<GroupFields>(), false);
  group["properties"].erase("extends");
  return record_schema(patch_fields(),
                       {{"tweens", changes_by_name(changes_schema(field_list<TweenFields>(), false))},
                        {"eases", of_type("object")},
                        {"effects", choose(of_type("array"), {{"items", row}}, changes_by_name(row))},
                        {"effect_groups", changes_by_name(group)},
                        {"machines", changes_by_name(changes_schema(field_list<MachineFields>(), false))}});
}

}  // namespace kinecue::detail
