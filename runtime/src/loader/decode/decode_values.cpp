// The values of properties and parameters.
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "defs/foreign_names.hpp"
#include "expressions/compiler.hpp"
#include "loader/decode/assignment_hints.hpp"
#include "loader/decode/decoder.hpp"
#include "loader/read/scalars.hpp"

namespace kinecue::detail {
namespace {

/// Whether it could be the name of a parameter or a role.
bool is_word(const Node& node) { return node.is_text() && !check_letters(node.text(), NameKind::parameter); }

/// Hex digits such as `40e040`, which also spell a number, but one that fits no property.
bool is_hex_with_exponent(std::string_view text) {
  return text.size() == 6 && !hint_for_foreign_color(text).empty() && read_number(text) > type::largest_float;
}

/// For `100px` and `90deg`.
std::string hint_for_unit(std::string_view text) {
  for (const std::string_view unit : {"px", "deg", "\xc2\xb0"}) {
    const std::string_view number = text.ends_with(unit) ? text.substr(0, text.size() - unit.size()) : "";
    if (read_number(number)) return "leave out the unit: write " + clipped(number);
  }
  return {};
}

}  // namespace

bool Decoder::is_expression(const Node& node, bool is_in_machine) const {
  if (!node.is_text() || is_time(node)) return false;
  const std::string_view word = node.text().substr(node.text().starts_with('-') ? 1 : 0);
  const expressions::Token::Kind first = expressions::token_from(word, 0).kind;
  const bool is_name = first == expressions::Token::Kind::word || first == expressions::Token::Kind::quoted;
  if (is_in_machine && is_name && !is_number(node)) return true;
  return word == "index" || word == "count" || expressions::looks_like_expression(node.text());
}

ValueDef Decoder::machine_list(const Node& list) {
  std::vector<Word> expressions;
  const std::optional<Value> found = numbers(list, 4, &expressions, true);
  if (!found) return {ValueDef::Form::broken, {}, {}, list.place()};
  return {ValueDef::Form::list, *found, {}, list.place(), std::move(expressions)};
}

ValueDef Decoder::value(const Node& node, type::Value rule) {
  using Form = ValueDef::Form;
  const auto value_def = [&](Form form, const std::optional<Value>& found) {
    return ValueDef{found ? form : Form::broken, found.value_or(Value()), {}, node.place()};
  };
  const std::string_view text = node.text();
  const auto refuse = [&](const Node& written, std::string hint) {
    return value_def(Form::broken, wrong_type(written, "a number, a list of numbers or a colour", std::move(hint)));
  };
  for (const Node& item : node.is_list() ? node.items() : std::span(&node, 1)) {
    if (!rule.takes_parameter || !item.is_text()) continue;
    std::string hint = hint_for_relative_value(subject_, item.text());
    if (!hint.empty())
      return refuse(item, node.is_list() ? "to add amounts, list them in a 'by' step" : std::move(hint));
  }
  if (node.is_list()) {
    std::vector<Word> expressions;
    ValueDef list = value_def(Form::list, numbers(node, 4, rule.takes_parameter ? &expressions : nullptr));
    if (list.form == Form::list) list.expressions = std::move(expressions);
    return list;
  }
  if (text.starts_with('#')) {
    const std::optional<Value> color = parse_color(text);
    return value_def(Form::color, color ? color : wrong_type(node, "a colour", "write #rgb, #rrggbb or #rrggbbaa"));
  }
  if (is_hex_with_exponent(text)) return refuse(node, hint_for_foreign_color(text));
  if (is_number(node)) return value_def(Form::number, number(node));
  if (is_boolean_word(text)) return value_def(Form::boolean, boolean(node));
  if (rule.takes_time && is_time(node)) {
    const std::optional<Ticks> ticks = time(node, {.may_be_negative = true});
    return value_def(Form::number, ticks ? std::optional<Value>(to_seconds(*ticks)) : std::nullopt);
  }
  if (rule.takes_parameter && text.starts_with('$') && !check_letters(text.substr(1), NameKind::parameter)) {
    return {Form::parameter, {}, std::string(text.substr(1)), node.place()};
  }
  if (rule.takes_parameter && is_expression(node)) return expression_value(text, node.place());

  std::string hint = number_hint(node);
  if (!rule.takes_parameter && is_expression(node)) {
    hint = text.starts_with('$') ? "a parameter cannot stand here" : "an expression cannot stand here";
  }
  if (hint.empty()) hint = hint_for_unit(text);
  if (hint.empty()) {
    hint = hint_for_foreign_color(text);
    if (rule.takes_parameter && is_word(node)) {
      const std::string word(text);
      hint += hint.empty()
                  ? "for a parameter, write $" + word + "; for a role, one of its properties: " + word + ".position"
                  : "; for a parameter, $" + word;
    }
  }
  return refuse(node, std::move(hint));
}

}  // namespace kinecue::detail
