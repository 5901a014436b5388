#include "preview/server/wording.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <iterator>
#include <string_view>
#include <vector>

#include "cli/text.hpp"

namespace kinecue::previewer {
namespace {

using cli::join;
using inspect::Node;

/// Six digits hide the rounding of a time to a tick, and keep a small number from showing as 0.
std::string words_for_number(double number) {
  if (std::abs(number) >= 1e9 || std::abs(number) < 1e-12) return cli::number_text(number);
  const int decimals = std::max(5 - static_cast<int>(std::floor(std::log10(std::abs(number)))), 3);
  std::array<char, 32> digits{};
  std::string text(
      digits.data(),
      std::to_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::fixed, decimals).ptr);
  text.erase(text.find_last_not_of('0') + 1);
  return text.ends_with('.') ? text.substr(0, text.size() - 1) : text;
}

/// A number, or the numbers of a list at any depth.
std::string words_for_numbers(const Node& numbers) {
  return numbers.children.empty() ? words_for_number(numbers.number) : join(numbers.children, words_for_numbers);
}

std::string words_for_map(const Node& map, const char* between);

/// A constant, an expression, or a list of either; a role to follow; or a map of options, such as a `jump`.
std::string words_for_value(const Node& value) {
  const std::string ease = value["ease"] ? " (" + words_for_ease(value["ease"]) + ')' : "";
  if (value["follow"]) {
    return "follow " + value["follow"].text + (value["offset"] ? " + " + words_for_value(value["offset"]) : "") + ease;
  }
  if (value["value"]) return words_for_value(value["value"]) + ease;
  if (value.type == Node::Type::map) return '{' + words_for_map(value, ": ") + '}';
  if (value.type == Node::Type::list) return '[' + join(value.children, words_for_value) + ']';
  if (value.type == Node::Type::number) return words_for_numbers(value);
  return value.text;
}

std::string words_for_map(const Node& map, const char* between) {
  return join(map.children, [&](const Node& value) { return value.key + between + words_for_value(value); });
}

bool has_expression(const Node& value) {
  if (value.type != Node::Type::text) return std::ranges::any_of(value.children, has_expression);
  return value.text != "forever" && !value.text.starts_with('#');
}

/// A constant time can be seen in the bars, so it needs no words.
bool is_worth_words(const Node& option) {
  constexpr auto always = std::to_array<std::string_view>(
      {"if", "velocity", "fps", "face", "count", "bezier", "through", "spline", "even", "jump", "turn"});
  constexpr auto if_worked_out = std::to_array<std::string_view>(
      {"duration", "delay", "repeat", "repeat_delay", "stagger", "cycles", "frequency", "offset", "scale"});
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

std::vector<double> numbers_in(const Node& value) {
  std::vector<double> numbers;
  for (std::size_t at = 1; value.text.starts_with('#') && at < value.text.size(); at += 2) {
    numbers.push_back(std::stoi(value.text.substr(at, 2), nullptr, 16) / 255.0);
  }
  if (value.type != Node::Type::list || has_expression(value)) return numbers;
  for (const Node& item : value.children) numbers.push_back(item.number);
  return numbers;
}

const Node& value_given(const inspect::Step& step, std::string_view verb, const Node& entry) {
  if (const Node& worked_out = step.values[verb][entry.key]) return worked_out;
  return entry["value"] ? entry["value"] : entry;
}

std::string words_for_results(const inspect::Step& step) {
  std::size_t written = 0;
  for (const Node& of_verb : step.values.children) written += step.data[of_verb.key].children.size();
  const bool is_plain = written == 1 && !(step.data["from"] && step.data["to"]);
  return join(
      step.values.children,
      [&](const Node& of_verb) {
        if (is_plain) return "= " + words_for_value(of_verb[0]);
        return '(' + of_verb.key + ' ' + words_for_map(of_verb, " = ") + ')';
      },
      " ");
}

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
