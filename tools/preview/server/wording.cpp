#include "preview/server/wording.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <string_view>
#include <vector>

#include "cli/text.hpp"

namespace kinecue::previewer {
namespace {

using cli::join;
using inspect::Node;

std::string words_for_number(double number) { return cli::rounded_text(number, 1e4); }

/// A number, or the numbers of a list at any depth.
std::string words_for_numbers(const Node& numbers) {
  return numbers.children.empty() ? words_for_number(numbers.number) : join(numbers.children, words_for_numbers);
}

/// "#ff0000" gives "1, 0, 0".
std::string words_for_color(const std::string& hex) {
  std::vector<double> levels;
  for (std::size_t at = 1; at < hex.size(); at += 2)
    levels.push_back(std::stoi(hex.substr(at, 2), nullptr, 16) / 255.0);
  return join(levels, words_for_number);
}

std::string words_for_map(const Node& map, const char* between);

/// A constant, an expression, or a list of either; a role to follow; or a map of options, such as a `jump`.
std::string words_for_value(const Node& value) {
  if (value["follow"]) {
    return "follow " + value["follow"].text + (value["offset"] ? " + " + words_for_value(value["offset"]) : "");
  }
  if (value["value"]) return words_for_value(value["value"]);
  if (value.type == Node::Type::map) return '{' + words_for_map(value, ": ") + '}';
  if (value.type == Node::Type::list) return '[' + join(value.children, words_for_value) + ']';
  if (value.type == Node::Type::number) return words_for_numbers(value);
  return value.text.starts_with('#') ? '[' + words_for_color(value.text) + ']' : value.text;
}

std::string words_for_map(const Node& map, const char* between) {
  return join(map.children, [&](const Node& value) { return value.key + between + words_for_value(value); });
}

bool has_expression(const Node& value) {
  if (value.type != Node::Type::text) return std::ranges::any_of(value.children, has_expression);
  return value.text != "forever" && !value.text.starts_with('#');
}

/// A constant time or curve can be seen in the bars and on the stage, so it needs no words.
bool is_worth_words(const Node& option) {
  constexpr auto always = std::to_array<std::string_view>({"if", "velocity", "fps", "face", "count"});
  constexpr auto if_worked_out =
      std::to_array<std::string_view>({"duration", "delay", "repeat", "repeat_delay", "stagger", "bezier", "through",
                                       "jump", "cycles", "frequency", "offset", "scale"});
  return std::ranges::count(always, option.key) > 0 ||
         (std::ranges::count(if_worked_out, option.key) > 0 && has_expression(option));
}

/// In an action a bare number is an expression, and is shown as it was written.
std::string words_for_assignments(const Node& map) {
  return join(map.children, [](const Node& value) {
    return value.key + " = " + (value.type == Node::Type::number ? value.text : words_for_value(value));
  });
}

std::string words_for_action(const Node& action) {
  const Node& head = action.children.front();
  if (head.key == "set") return words_for_assignments(head);
  std::string words = head.key + ' ' + head.text;
  if (head.key == "if") words += " {" + words_for_actions(action["then"]) + '}';
  if (action["else"]) words += " else {" + words_for_actions(action["else"]) + '}';
  if (action["count"]) words += " x " + words_for_value(action["count"]);
  if (action["target"]) words += " on " + action["target"].text;
  if (action["to"]) words += " to " + action["to"].text;
  if (action["with"]) words += " (" + words_for_assignments(action["with"]) + ')';
  if (action["delay"]) words += " after " + words_for_delay(action["delay"]);
  return words;
}

}  // namespace

std::string words_for_names(const Node& names) { return join(names.children, &Node::text); }

std::string words_for_ease(const Node& ease) {
  if (ease.children.empty()) return ease.text;
  return ease.children.front().key + '(' + words_for_numbers(ease.children.front()) + ')';
}

std::string words_for_delay(const Node& delay) {
  return delay.type == Node::Type::number ? words_for_number(delay.number) + " s" : delay.text;
}

std::string words_for_actions(const Node& actions) { return join(actions.children, words_for_action, "; "); }

std::string words_for_subject(const Node& step) {
  const Node& head = step.children.front();
  if (head.key == "wait") return has_expression(head) ? head.text : std::string();
  std::string words = head.text + words_for_map(head, " ");
  if (head.key == "from" && step["to"]) words += " to " + words_for_map(step["to"], " ");
  if (step["with"]) words += " (" + words_for_map(step["with"], ": ") + ')';
  return words;
}

std::string words_for_options(const Node& step) {
  Node options;
  std::ranges::copy_if(step.children, std::back_inserter(options.children), is_worth_words);
  return words_for_map(options, ": ");
}

}  // namespace kinecue::previewer
