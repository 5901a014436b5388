#include "loader/write/schema_tables.hpp"

#include <array>
#include <string>

#include <nlohmann/json.hpp>

#include "defs/project_fields.hpp"
#include "loader/decode/record.hpp"
#include "loader/project/file_content.hpp"
#include "loader/tables/mapping.hpp"
#include "loader/write/schema_names.hpp"
#include "loader/write/schema_offers.hpp"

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

}  // namespace

Schema mappings_schema(const Definitions* project) {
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
  columns = with_offer(columns, key_offer(known_names(NameKind::column, project)));
  Schema into = {{"type", "string"}, {"pattern", "^(effects$|machines\\..)"}, {"examples", {"effects"}}};
  for (const std::string& name : known_names(NameKind::machine, project))
    into["examples"].push_back(std::string(into_machine_prefix) + name);
  const Schema row_number = {{"type", "integer"}, {"minimum", 1}};
  const Schema mapping = record_schema(mapping_fields(), {{"into", into},
                                                          {"format", keyword_schema(table_format_words)},
                                                          {"header", row_number},
                                                          {"first_row", row_number},
                                                          {"skip", of_type("object")},
                                                          {"decimal", {{"enum", {".", ","}}}},
                                                          {"columns", columns},
                                                          {"patch", of_type("boolean")}});
  return choose(of_type("array"), {{"items", mapping}}, mapping);
}

Schema patch_schema(const Schema& sections) { return record_schema(patch_fields(), sections); }

}  // namespace kinecue::detail
