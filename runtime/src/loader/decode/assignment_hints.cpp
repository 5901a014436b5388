#include "loader/decode/assignment_hints.hpp"

#include <optional>

#include "defs/names.hpp"
#include "loader/read/text.hpp"
#include "loader/wording/phrases.hpp"

namespace kinecue::detail {
namespace {

/// What follows the name in `n -= 1`.
struct Update {
  /// `=` for a plain assignment.
  char sign;
  std::string operand;

  /// In brackets if it has several terms.
  std::string enclosed() const {
    return operand.find_first_of("+-*/%") == operand.npos ? operand : '(' + operand + ')';
  }
};

std::optional<Update> parse_update(std::string_view text) {
  text = text.substr(0, text.find_last_not_of("; ") + 1);
  if (text == "++" || text == "--") return Update{text.front(), "1"};
  const std::size_t equals = is_one_of(char_at(text, 0), "+-*/%") ? 1 : 0;
  const std::string_view operand = text_from(text, skip(text, equals + 1, " "));
  if (char_at(text, equals) != '=' || operand.empty() || operand.front() == '=') return std::nullopt;
  return Update{text.front(), clipped(operand)};
}

/// `{name: expression}`, with quotes where YAML needs them.
std::string map_text(std::string_view name, const std::string& expression) {
  const char* mark = expression.find_first_of(",[!") != expression.npos ? "\"" : "";
  return '{' + clipped(name) + ": " + mark + expression + mark + '}';
}

}  // namespace

std::string hint_for_relative_value(std::string_view property, std::string_view text) {
  const std::optional<Update> update = parse_update(text);
  if (!update || update->sign == '=') return {};
  if (update->sign == '+' || update->sign == '-') {
    return "to add an amount, use a 'by' step: by: " +
           map_text(property, update->sign == '+' ? update->operand : '-' + update->enclosed());
  }
  return "work it out from the present value: " +
         map_text(property, "self." + clipped(property) + ' ' + update->sign + ' ' + update->enclosed());
}

std::string hint_for_statement(std::string_view text) {
  const std::string_view name = text.substr(0, skip_to(text, 0, " +-*/%="));
  const std::optional<Update> update = parse_update(text_from(text, skip(text, name.size(), " ")));
  if (!update || name.empty() || check_letters(name, NameKind::variable)) return {};
  const std::string expression =
      update->sign == '=' ? update->operand : clipped(name) + ' ' + update->sign + ' ' + update->enclosed();
  return "write {set: " + map_text(name, expression) + '}';
}

}  // namespace kinecue::detail
