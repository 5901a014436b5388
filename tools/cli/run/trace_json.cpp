#include <cmath>
#include <cstdint>
#include <utility>

#include <nlohmann/json.hpp>

#include "cli/run/trace.hpp"

namespace kinecue::cli {
namespace {

using TraceJson = nlohmann::ordered_json;

/// Unlike `object[key]`, it does not search the keys before it, of which a project's pools make thousands.
void append(TraceJson& object, std::string_view key, TraceJson value) {
  object.get_ref<TraceJson::object_t&>().emplace_back(key, std::move(value));
}

TraceJson json_value(bool truth) { return truth; }
TraceJson json_value(Name name) { return name.text(); }

/// A whole number is written without ".0".
TraceJson json_value(double number) {
  const bool is_whole = number == std::floor(number) && std::abs(number) < 1e15;
  return is_whole ? TraceJson(static_cast<std::int64_t>(number)) : TraceJson(number);
}

template <class Item>
TraceJson json_value(const std::vector<Item>& items) {
  TraceJson list = TraceJson::array();
  for (const Item& item : items) list.push_back(json_value(item));
  return list;
}

TraceJson json_value(const std::vector<Variable>& variables) {
  TraceJson object = TraceJson::object();
  for (const Variable& variable : variables) {
    append(object, variable.name.text(),
           variable.is_boolean ? json_value(variable.value != 0) : json_value(variable.value));
  }
  return object;
}

TraceJson json_value(const Facts& facts) {
  TraceJson object = TraceJson::object();
  for (const Fact& fact : facts) {
    append(object, fact.key, std::visit([](const auto& content) { return json_value(content); }, fact.content));
  }
  return object;
}

TraceJson json_value(const std::vector<Observation::Entry>& entries) {
  TraceJson object = TraceJson::object();
  for (const Observation::Entry& entry : entries) append(object, entry.name, json_value(entry.facts));
  return object;
}

TraceJson line_of(Time time, std::string_view type, std::string_view name) {
  return {{"t", json_value(time.seconds())}, {"type", type}, {"name", name}};
}

std::string written(const TraceJson& json) { return json.dump(-1, ' ', false, TraceJson::error_handler_t::replace); }

}  // namespace

std::string json_of(const Event& event, std::string_view target) {
  TraceJson line = line_of(event.time, to_string(event.type), event.name.to_string());
  if (event.reason != Reason::none) line["reason"] = to_string(event.reason);
  if (!target.empty()) line["target"] = target;
  if (!event.numbers.empty()) line["with"] = json_value(numbers_of(event));
  if (!event.message.empty()) line["message"] = event.message;
  return written(line);
}

std::string json_of(const Facts& facts) { return written(json_value(facts)); }

std::string json_of(const Observation& observation) {
  TraceJson line = line_of(observation.time, "print", observation.label);
  line["targets"] = json_value(observation.targets);
  line["handles"] = json_value(observation.handles);
  line["pools"] = json_value(observation.pools);
  return written(line);
}

}  // namespace kinecue::cli
