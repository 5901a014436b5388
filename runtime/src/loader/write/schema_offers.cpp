#include "loader/write/schema_offers.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include <nlohmann/json.hpp>

namespace kinecue::detail {
namespace {

constexpr std::string_view definitions_path = "#/definitions/";

std::string referred_name(const Schema& reference) {
  return reference["$ref"].get<std::string>().substr(definitions_path.size());
}

/// A project's names may be many, so their list is referred to and never copied.
bool is_name_list(const Schema& definition) { return definition.size() == 1 && definition.contains("examples"); }

void add_once(Schema& list, const Schema& item) {
  if (std::find(list.begin(), list.end(), item) == list.end()) list.push_back(item);
}

/// Visits the parts of a schema that describe the same value as it does.
template <class Whole, class Visit>
void each_branch(Whole& schema, const Visit& visit) {
  for (const char* key : {"then", "else"}) {
    if (schema.contains(key)) visit(schema[key]);
  }
  for (const char* key : {"allOf", "anyOf"}) {
    if (!schema.contains(key)) continue;
    for (auto& branch : schema[key]) visit(branch);
  }
}

/// Adds the values that `schema` itself lists to the `examples` of `offers`.
void add_own_values(const Schema& schema, Schema& offers) {
  Schema values = schema.value("enum", schema.value("examples", Schema::array()));
  const Schema types = schema.value("type", Schema());
  if (types == "boolean" || types == Schema::array({"boolean", "null"})) values = Schema::array({true, false});
  for (const Schema& value : values) {
    if (!value.is_null()) add_once(offers["examples"], value);
  }
}

void add_values(const Schema& schema, const SchemaDefinitions& definitions, Schema& offers) {
  if (schema.contains("$ref")) {
    const Schema& target = definitions.at(referred_name(schema));
    is_name_list(target) ? add_once(offers["anyOf"], schema) : add_values(target, definitions, offers);
  } else if (schema.is_object()) {
    add_own_values(schema, offers);
    each_branch(schema, [&](const Schema& branch) { add_values(branch, definitions, offers); });
  }
}

void add_offers(const Schema& schema, SchemaDefinitions& definitions, Schema& offers);

void add_referred_offers(const Schema& reference, SchemaDefinitions& definitions, Schema& offers) {
  const Schema& target = definitions.at(referred_name(reference));
  if (is_name_list(target)) return add_once(offers["anyOf"], reference);
  const std::string name = referred_name(reference) + "_offers";
  if (const auto [entry, is_new] = definitions.try_emplace(name); is_new) {
    entry->second = without_checks(target, definitions);
    if (entry->second.empty()) {
      definitions.erase(entry);
      return;
    }
  }
  add_once(offers["anyOf"], reference_to(name));
}

void add_key_offers(const Schema& properties, SchemaDefinitions& definitions, Schema& offers) {
  if (offers.contains("properties")) {
    for (const auto& [key, value] : properties.items()) {
      add_offers(value, definitions, *offers["properties"].emplace(key, Schema::object()).first);
    }
    return;
  }
  // These may be a project's names, and an ordered map searches all its keys to add one.
  Schema::object_t keys;
  keys.reserve(properties.size());
  for (const auto& [key, value] : properties.items()) keys.emplace_back(key, without_checks(value, definitions));
  offers["properties"] = std::move(keys);
}

void add_offers(const Schema& schema, SchemaDefinitions& definitions, Schema& offers) {
  if (!schema.is_object()) return;
  if (schema.contains("$ref")) return add_referred_offers(schema, definitions, offers);
  if (schema.contains("description")) offers["description"] = schema["description"];
  add_own_values(schema, offers);
  if (schema.contains("properties")) add_key_offers(schema["properties"], definitions, offers);
  const auto add_under = [&](const char* key) {
    Schema inner = offers.value(key, Schema::object());
    if (schema.contains(key)) add_offers(schema[key], definitions, inner);
    if (!inner.empty()) offers[key] = std::move(inner);
  };
  add_under("items");
  add_under("additionalProperties");
  each_branch(schema, [&](const Schema& branch) {
    // yaml-language-server offers nothing for a word in brackets whose schema lists keys, so those keep this condition.
    const bool is_for_maps = schema.contains("then") && &branch == &schema["then"] && schema["if"] == of_type("object");
    is_for_maps ? add_under("then") : add_offers(branch, definitions, offers);
  });
  if (offers.contains("then")) offers["if"] = of_type("object");
}

void lift_at(Schema& value, const SchemaDefinitions& definitions);

void lift_inside(Schema& schema, const SchemaDefinitions& definitions) {
  if (schema.contains("properties")) {
    for (Schema& value : schema["properties"]) lift_at(value, definitions);
  }
  for (const char* key : {"items", "additionalProperties"}) {
    if (schema.contains(key)) lift_at(schema[key], definitions);
  }
  each_branch(schema, [&](Schema& branch) { lift_inside(branch, definitions); });
}

/// `value` is the whole schema of a key's value or of a list's item.
void lift_at(Schema& value, const SchemaDefinitions& definitions) {
  lift_inside(value, definitions);
  Schema hidden = Schema::object();
  for (const char* key : {"then", "else"}) {
    if (value.contains(key)) add_values(value[key], definitions, hidden);
  }
  if (hidden.contains("examples")) add_once(value["anyOf"], {{"examples", hidden["examples"]}});
  for (const Schema& names : hidden.value("anyOf", Schema::array())) add_once(value["anyOf"], names);
}

}  // namespace

Schema reference_to(const std::string& definition) { return {{"$ref", std::string(definitions_path) + definition}}; }

Schema with_offer(Schema schema, const Schema& offer) {
  if (offer.empty()) return schema;
  // What stands beside a `$ref` is ignored.
  if (schema.contains("$ref")) schema = {{"allOf", Schema::array({schema})}};
  add_once(schema["anyOf"], offer);
  return schema;
}

Schema key_offer(const std::vector<std::string>& keys) {
  if (keys.empty()) return Schema::object();
  Schema::object_t properties;
  properties.reserve(keys.size());
  for (const std::string& key : keys) properties.emplace_back(key, Schema::object());
  return {{"properties", std::move(properties)}};
}

Schema without_checks(const Schema& schema, SchemaDefinitions& definitions) {
  Schema offers = Schema::object();
  add_offers(schema, definitions, offers);
  return offers;
}

void lift_offers(Schema& body, SchemaDefinitions& definitions) {
  lift_inside(body, definitions);
  for (auto& [name, definition] : definitions) lift_at(definition, definitions);
}

}  // namespace kinecue::detail
