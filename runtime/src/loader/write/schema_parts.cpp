#include "loader/write/schema_parts.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "loader/decode/decoder.hpp"
#include "loader/write/canonical.hpp"

namespace kinecue::detail {
namespace {

constexpr std::string_view time_pattern = R"(^[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)? *m?s$)";
/// As `Decoder::is_expression`. A sign after a digit and an `e` is an exponent's.
constexpr std::string_view expression_pattern =
    R"(^-?(index|count)$|[(\[]|[$.][^\s0-9.]|\S\s*([*/%<>]|[=!]=|&&|\|\|)\s*\S|([^\seE]|[^0-9.][eE])\s*[-+]\s*\S)";

Schema numbers_up_to(std::size_t most) { return {{"minItems", 1}, {"maxItems", most}, {"items", of_type("number")}}; }

Schema arguments_schema(const EaseForm& form) {
  if (form.family == EaseFamily::points) {
    const Schema point = {{"type", "array"}, {"minItems", 2}, {"maxItems", 2}, {"items", of_type("number")}};
    return {{"type", "array"}, {"minItems", form.fewest / 2}, {"maxItems", form.most / 2}, {"items", point}};
  }
  return {{"type", form.fewest == 1 ? Schema::array({"number", "array"}) : Schema("array")},
          {"minItems", form.fewest},
          {"maxItems", form.most},
          {"items", of_type("number")}};
}

/// A key whose value is null counts as absent.
Schema forbid_other_forms(std::span<const Field> fields, Forms forms, const std::string& what) {
  std::string keys;
  for (const Field& field : fields) {
    if ((field.on & forms) == 0) keys += (keys.empty() ? "" : "|") + std::string(field.name);
  }
  if (keys.empty()) return Schema::object();
  const Schema absent = {{"type", "null"}, {"errorMessage", "This key does not go with " + what + "."}};
  return {{"patternProperties", {{"^(" + keys + ")$", absent}}}};
}

Schema has_key(std::string_view key, const Schema& value) {
  return {{"required", Schema::array({key})}, {"properties", {{key, value}}}};
}

}  // namespace

Schema choose(const Schema& condition, const Schema& then, const Schema& otherwise) {
  Schema choice = {{"if", condition}};
  if (!then.empty()) choice["then"] = then;
  if (!otherwise.empty()) choice["else"] = otherwise;
  return choice;
}

Schema of_type(std::string_view name) { return {{"type", name}}; }

Schema or_null(Schema schema) {
  if (schema.empty()) return schema;
  if (schema.contains("enum")) {
    schema["enum"].push_back(nullptr);
  } else if (schema.contains("type")) {
    if (schema["type"].is_string()) schema["type"] = Schema::array({schema["type"]});
    schema["type"].push_back("null");
  } else {
    return choose(of_type("null"), {}, schema);
  }
  return schema;
}

Schema described(std::string_view description, const Schema& schema) {
  Schema result = {{"description", description}};
  result.update(schema.contains("$ref") ? Schema{{"allOf", Schema::array({schema})}} : schema);
  return result;
}

Schema any_scalar() { return {{"type", {"string", "number", "boolean"}}}; }

Schema integer_schema(type::Integer range) {
  return {{"type", "integer"}, {"minimum", range.min}, {"maximum", range.max}};
}

Schema number_schema(type::Number range) {
  Schema number = of_type("number");
  if (range.min > -type::largest_float) {
    number[range.above_min ? "exclusiveMinimum" : "minimum"] = canonical_number(range.min);
  }
  if (range.max < type::largest_float) number["maximum"] = canonical_number(range.max);
  return number;
}

Schema time_schema(type::Time range) {
  constexpr Ticks longest = longest_time / ticks_per_second;
  return {{"type", {"number", "string"}},
          {"minimum", range.may_be_negative ? -longest : 0},
          {"maximum", longest},
          {"pattern", time_pattern},
          {"patternErrorMessage", "Write seconds, or a number with a unit: 250ms, 1.5s."}};
}

Schema keyword_schema(std::span<const std::string_view> words) {
  Schema listed = Schema::array();
  for (const std::string_view word : words) {
    if (!word.empty()) listed.push_back(word);
  }
  return {{"enum", listed}};
}

Schema key_count(std::size_t count) { return {{"minProperties", count}, {"maxProperties", count}}; }

Schema vector_schema() {
  Schema vector = {{"type", {"array", "number"}}};
  vector.update(numbers_up_to(3));
  return vector;
}

Schema expression_schema() { return {{"type", "string"}, {"pattern", expression_pattern}}; }

Schema value_schema(type::Value rule) {
  std::string pattern = "^#([0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$";
  if (rule.takes_time) pattern.append("|").append(time_pattern);
  if (rule.takes_parameter) pattern.append("|").append(expression_pattern);
  Schema value = {{"type", {"number", "array", "string", "boolean"}},
                  {"pattern", pattern},
                  {"patternErrorMessage", std::string("Write a number, a list of numbers or a colour") +
                                              (rule.takes_parameter ? ", or an expression." : ".")}};
  value.update(numbers_up_to(4));
  if (rule.takes_parameter) value["items"] = choose(expression_schema(), {}, value["items"]);
  return value;
}

Schema ease_map_schema(const Schema& size) {
  Schema forms = Schema::object();
  for (const EaseForm& form : ease_forms()) {
    const Schema arguments = arguments_schema(form);
    forms[std::string(form.name)] =
        described(form.help, find_built_in_ease(form.name) ? or_null(arguments) : arguments);
  }
  std::string plain;
  for (const std::string_view name : ease_names) {
    if (find_ease_form(name) == nullptr) plain += (plain.empty() ? "" : "|") + std::string(name);
  }
  // Beside a `maxProperties` of 1, yaml-language-server offers no keys on an empty line.
  return {{"allOf", Schema::array({size})},
          {"properties", forms},
          {"patternProperties", {{"^(" + plain + ")$", of_type("null")}}},
          {"additionalProperties", false}};
}

Schema cell_schema(const ColumnDef& column) {
  const type::Number range = {column.min.value_or(type::any_double.min), column.max.value_or(type::any_double.max)};
  Schema cell = any_scalar();
  if (column.type == ColumnType::int_ || column.type == ColumnType::float_) cell = number_schema(range);
  if (column.type == ColumnType::int_) cell["type"] = "integer";
  if (column.type == ColumnType::bool_) cell = of_type("boolean");
  if (column.type == ColumnType::vec3) cell = vector_schema();
  if (column.type == ColumnType::time) cell = time_schema({.may_be_negative = true});
  if (column.type == ColumnType::color) cell = value_schema({.takes_parameter = false});
  // Not an `enum`: one value can be written in several ways, as 7 and "7" are.
  for (const CellValue& value : column.values) cell["examples"].push_back(canonical_cell(value));
  return cell;
}

std::string name_pattern(NameKind kind) {
  const NameRule rule = name_rule(kind);
  std::string marks(rule.punctuation);
  // In a class, a dash stands for itself only at the end.
  std::stable_partition(marks.begin(), marks.end(), [](char mark) { return mark != '-'; });
  return std::string(rule.may_start_with_digit ? "^" : "^(?![0-9])") + "([A-Za-z0-9_" + marks + R"(]|[^\x00-\x7f])+$)";
}

Schema rules_for_leads(std::span<const Field> fields, Forms together) {
  std::vector<std::string_view> keys;
  std::vector<std::string_view> leads;
  for (const Field& field : fields) {
    keys.push_back(field.name);
    if (field.need == Need::leads) leads.push_back(field.name);
  }
  // A map with an unknown key has its error already.
  Schema rules = choose({{"propertyNames", keyword_schema(keys)}},
                        {{"not", Schema::object()}, {"errorMessage", "Add one of " + alternatives(leads) + "."}}, {});
  for (auto field = fields.rbegin(); field != fields.rend(); ++field) {
    if (field->need != Need::leads) continue;
    const Forms forms = (field->on & together) != 0 ? together : field->on;
    rules = choose(has_key(field->name, {{"not", of_type("null")}}),
                   forbid_other_forms(fields, forms, quote(field->name)), rules);
  }
  return rules;
}

Schema rules_for_types(std::span<const Field> fields, std::span<const std::string_view> words) {
  Schema rules = Schema::array();
  for (std::size_t index = 0; index < words.size(); ++index) {
    const std::string_view word = words[index];
    const Schema then =
        forbid_other_forms(fields, forms_of(index), word.empty() ? "no type" : "the type " + quote(word));
    const Schema condition =
        word.empty() ? Schema{{"properties", {{"type", of_type("null")}}}} : has_key("type", {{"const", word}});
    if (!then.empty()) rules.push_back(choose(condition, then, {}));
  }
  return {{"allOf", rules}};
}

}  // namespace kinecue::detail
