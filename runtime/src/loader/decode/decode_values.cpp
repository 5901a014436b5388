// The values of properties and parameters.
#include <string>
#include <utility>
#include <vector>

#include "expressions/compiler.hpp"
#include "loader/decode/decoder.hpp"

namespace kinecue::detail {
namespace {

/// Whether it could be the name of a parameter or a role.
bool is_word(const Node& node) { return node.is_text() && !check_letters(node.text(), NameKind::parameter); }

}  // namespace

bool Decoder::is_expression(const Node& node) const {
  if (!node.is_text() || is_time(node)) return false;
  const std::string_view word = node.text().substr(node.text().starts_with('-') ? 1 : 0);
  return word == "index" || word == "count" || expressions::looks_like_expression(node.text());
}

ValueDef Decoder::value(const Node& node, type::Value rule) {
  using Form = ValueDef::Form;
  const auto value_def = [&](Form form, const std::optional<Value>& found) {
    return ValueDef{found ? form : Form::broken, found.value_or(Value()), {}, node.place()};
  };
  const std::string_view text = node.text();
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
  if (hint.empty() && rule.takes_parameter && is_word(node)) {
    hint = "for a parameter, write $" + std::string(text) +
           "; for a role, one of its properties: " + std::string(text) + ".position";
  }
  return value_def(Form::broken, wrong_type(node, "a number, a list of numbers or a colour", std::move(hint)));
}

}  // namespace kinecue::detail
