#include "preview/server/request.hpp"

#include <algorithm>
#include <cmath>

#include "cli/text.hpp"

namespace kinecue::previewer {
namespace {

[[noreturn]] void refuse_field(std::string_view key, const std::string& wanted) {
  throw Refusal(Refusal::bad_request, cli::quote(key) + " must be " + wanted);
}

}  // namespace

Value value_of(std::string_view key, const Json& json) {
  if (json.is_number()) return json.get<double>();
  if (json.is_boolean()) return json.get<bool>();
  Value value;
  const auto is_number = [](const Json& item) { return item.is_number(); };
  if (!json.is_array() || json.empty() || json.size() > value.numbers.size() ||
      !std::all_of(json.begin(), json.end(), is_number)) {
    refuse_field(key, "a number, a list of up to four, or a boolean");
  }
  value.size = 0;
  for (const Json& item : json) value.numbers[value.size++] = item.get<double>();
  return value;
}

Json json_of(const Variable& variable) {
  return variable.is_boolean ? Json(variable.value != 0) : Json(variable.value);
}

Json json_of(const glm::dvec3& vector) { return {vector.x, vector.y, vector.z}; }

Refusal Refusal::unknown(std::string_view noun, std::string_view name) {
  return {not_found, cli::unknown_name(noun, name, {})};
}

Request::Request(std::string_view body) : fields_(Json::parse(body, nullptr, false)) {
  if (!fields_.is_object()) throw Refusal(Refusal::bad_request, "the body must be a JSON object");
}

const Json& Request::field(const char* key, const Json& absent) const {
  const auto found = fields_.find(key);
  if (found == fields_.end()) return absent;
  if (found->type() != absent.type()) refuse_field(key, std::string("of the type ") + absent.type_name());
  if (found->size() > most_rows) refuse_field(key, "no longer than " + std::to_string(most_rows));
  return *found;
}

Json Request::only(std::initializer_list<const char*> keys) const {
  Json picked = Json::object();
  for (const char* key : keys) {
    if (has(key)) picked[key] = fields_[key];
  }
  return picked;
}

std::string_view Request::text(const char* key) const {
  static const Json absent = "";
  return field(key, absent).get_ref<const std::string&>();
}

double Request::number(const char* key, double least, double most) const {
  const auto found = fields_.find(key);
  if (found == fields_.end()) return least;
  if (!found->is_number() || found->get<double>() < least || found->get<double>() > most) {
    refuse_field(key, "a number from " + cli::number_text(least) + " to " + cli::number_text(most));
  }
  return found->get<double>();
}

std::size_t Request::count(const char* key, std::size_t most) const {
  return static_cast<std::size_t>(number(key, 0, static_cast<double>(most)));
}

std::vector<std::string_view> Request::texts(const char* key) const {
  static const Json absent = Json::array();
  std::vector<std::string_view> items;
  for (const Json& item : field(key, absent)) {
    if (!item.is_string()) refuse_field(key, "a list of names");
    items.emplace_back(item.get_ref<const std::string&>());
  }
  return items;
}

std::pair<std::size_t, std::size_t> Request::stretch(std::size_t total) const {
  const std::size_t first = count("offset", furthest_row);
  return {first, std::min(first + count("limit", most_rows), total)};
}

std::vector<std::size_t> Request::indices(const char* key) const {
  static const Json absent = Json::array();
  std::vector<std::size_t> items;
  for (const Json& item : field(key, absent)) {
    if (!item.is_number_unsigned()) refuse_field(key, "a list of whole numbers");
    items.push_back(item.get<std::size_t>());
  }
  return items;
}

std::vector<std::pair<std::string_view, glm::dvec3>> Request::places(const char* key) const {
  constexpr double furthest = 1e12;
  std::vector<std::pair<std::string_view, glm::dvec3>> items;
  for (const auto& [name, value] : parameters(key)) {
    const auto [x, y, z, unused] = value.numbers;
    if (std::max({std::abs(x), std::abs(y), std::abs(z)}) > furthest) refuse_field(name.text(), "nearer to 0");
    items.emplace_back(name.text(), glm::dvec3(x, y, z));
  }
  return items;
}

std::vector<Variable> Request::variables(const char* key) const {
  static const Json absent = Json::object();
  std::vector<Variable> items;
  for (const auto& [name, value] : field(key, absent).get_ref<const Json::object_t&>()) {
    if (!value.is_number() && !value.is_boolean()) refuse_field(name, "a number or a boolean");
    items.push_back(value.is_boolean() ? Variable(name, value.get<bool>()) : Variable(name, value.get<double>()));
  }
  return items;
}

std::vector<Parameter> Request::parameters(const char* key) const {
  static const Json absent = Json::object();
  std::vector<Parameter> items;
  for (const auto& [name, value] : field(key, absent).get_ref<const Json::object_t&>()) {
    items.push_back({name, value_of(name, value)});
  }
  return items;
}

}  // namespace kinecue::previewer
