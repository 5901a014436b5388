#include <cmath>

#include "cli/run/trace.hpp"
#include "loader/decode/decoder.hpp"
#include "loader/write/json_text.hpp"

namespace kinecue::cli {
namespace {

class JsonObject {
 public:
  JsonObject& add(std::string_view key, std::string_view json) {
    if (!members_.empty()) members_ += ',';
    detail::append_json_string(members_, key);
    members_.append(":").append(json);
    return *this;
  }

  std::string text() const { return '{' + members_ + '}'; }

 private:
  std::string members_;
};

std::string json_string(std::string_view text) {
  std::string json;
  detail::append_json_string(json, text);
  return json;
}

std::string json_value(bool truth) { return truth ? "true" : "false"; }
std::string json_value(double number) { return std::isfinite(number) ? detail::number_text(number) : "null"; }
std::string json_value(Name name) { return json_string(name.text()); }

template <class Item>
std::string json_value(const std::vector<Item>& items) {
  std::string json;
  for (const Item& item : items) json += (json.empty() ? "" : ",") + json_value(item);
  return '[' + json + ']';
}

std::string json_value(const std::vector<Variable>& variables) {
  JsonObject object;
  for (const Variable& variable : variables) {
    object.add(variable.name.text(),
               variable.is_boolean ? json_value(variable.value != 0) : json_value(variable.value));
  }
  return object.text();
}

std::string json_value(const std::vector<Observation::Entry>& entries) {
  JsonObject object;
  for (const Observation::Entry& entry : entries) object.add(entry.name, json_of(entry.facts));
  return object.text();
}

JsonObject line_of(Time time, std::string_view type, std::string_view name) {
  return JsonObject()
      .add("t", json_value(time.seconds()))
      .add("type", json_string(type))
      .add("name", json_string(name));
}

}  // namespace

std::string json_of(const Event& event, std::string_view target) {
  JsonObject line = line_of(event.time, to_string(event.type), event.name.to_string());
  if (event.reason != Reason::none) line.add("reason", json_string(to_string(event.reason)));
  if (!target.empty()) line.add("target", json_string(target));
  if (!event.numbers.empty()) {
    JsonObject numbers;
    for (const Number& number : event.numbers) numbers.add(number.name.text(), json_value(number.value));
    line.add("with", numbers.text());
  }
  if (!event.message.empty()) line.add("message", json_string(event.message));
  return line.text();
}

std::string json_of(const Facts& facts) {
  JsonObject object;
  for (const Fact& fact : facts) {
    object.add(fact.key, std::visit([](const auto& content) { return json_value(content); }, fact.content));
  }
  return object.text();
}

std::string json_of(const Observation& observation) {
  return line_of(observation.time, "print", observation.label)
      .add("targets", json_value(observation.targets))
      .add("handles", json_value(observation.handles))
      .add("pools", json_value(observation.pools))
      .text();
}

}  // namespace kinecue::cli
