// Makes the nodes of `Script::data`.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "kinecue/inspect.hpp"
#include "loader/wording/phrases.hpp"

namespace kinecue::detail::script {

/// What is made of the script. A `Node` is what was read from its file.
using Data = inspect::Node;

inline Data data_of(std::string text) { return {.type = Data::Type::text, .text = std::move(text)}; }
inline Data data_of(double number) {
  return {.type = Data::Type::number, .text = number_text(number), .number = number};
}
inline Data data_of(bool truth) {
  return {.type = Data::Type::boolean, .text = truth ? "true" : "false", .number = truth ? 1.0 : 0.0};
}

inline Data data_of(const Value& value) {
  if (value.size == 1) return data_of(value.numbers[0]);
  Data list{.type = Data::Type::list};
  for (const double number : std::span(value.numbers).first(value.size)) list.children.push_back(data_of(number));
  return list;
}

inline void put(Data& map, std::string_view key, Data value) {
  value.key = key;
  map.children.push_back(std::move(value));
}

}  // namespace kinecue::detail::script
