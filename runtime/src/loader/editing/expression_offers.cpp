#include "loader/editing/expression_offers.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "expressions/builtins.hpp"
#include "loader/read/scalars.hpp"
#include "loader/read/text.hpp"

namespace kinecue::detail {
namespace {

using inspect::Kind;

struct StateFunction {
  std::string_view name;
  std::string_view usage;
  std::string_view help;
  Kind argument;
};

constexpr std::array<StateFunction, 3> state_functions = {{
    {"in", "in(state)", "Whether that state is active.", Kind::state},
    {"time_in", "time_in(state)", "The seconds since that state was entered; 0 if it is not active.", Kind::state},
    {"alive", "alive(role)", "Whether that role was given, and its target is alive.", Kind::role},
}};

bool starts_with_digit(std::string_view word) { return is_digit(char_at(word, 0)); }

/// Takes the word that ends the text off it.
std::string_view take_last_word(std::string_view& text) {
  std::size_t start = text.size();
  while (start > 0 && is_expression_letter(text[start - 1])) --start;
  const std::string_view word = text.substr(start);
  text.remove_suffix(word.size());
  return word;
}

/// Takes this letter off the end of the text, with the spaces after it.
bool take_last(std::string_view& text, std::string_view letters) {
  const std::size_t last = text.find_last_not_of(' ');
  if (last == text.npos || !is_one_of(text[last], letters)) return false;
  text = text.substr(0, last);
  return true;
}

void offer_function(Offers& offers, std::string_view name, std::string_view usage, std::string_view help = {}) {
  if (inspect::Suggestion* added = offers.add(Offers::Type::function, name, help)) added->summary = usage;
}

/// `before` ends where the dot was.
void offer_members(const Spot& spot, std::string_view before, bool is_in_machine, Offers& offers) {
  const std::string_view object = take_last_word(before);
  if (starts_with_digit(object)) return;
  const bool is_property = take_last(before, ".");
  if (is_property || object.empty() || object.front() == '$') {
    for (const char& letter : is_property ? spot.known().components_of(object) : "xyzwrgba") {
      offers.add(Offers::Type::word, {&letter, 1}, "One component.");
    }
  } else {
    spot.offer_names(is_in_machine && object == "event" ? Kind::event_number : Kind::property, spot.owner(), offers);
  }
}

void offer_terms(const Spot& spot, bool is_in_machine, Offers& offers) {
  const auto word = [&](std::string_view label, std::string_view help) { offers.add(Offers::Type::word, label, help); };
  if (is_in_machine) {
    spot.offer_names(Kind::variable, spot.owner(), offers);
    spot.offer_names(Kind::host_guard, spot.owner(), offers);
    word("event", "event.NAME is a number that came with the event, or else 0.");
  } else {
    spot.offer_names(Kind::parameter, spot.owner(), offers, "$");
  }
  spot.offer_names(Kind::role, spot.owner(), offers);
  word("self", "self.PROPERTY is that property of the main target.");
  if (spot.is_within("each")) word("item", "item.PROPERTY is that property of the member.");
  if (spot.is_within("each") || (spot.is_within("spawn") && spot.is_within("count"))) {
    word("index", "The number of the member or the instance, from 0.");
    word("count", "How many members or instances there are.");
  }
  for (const StateFunction& each : std::span(state_functions).first(is_in_machine ? state_functions.size() : 0)) {
    offer_function(offers, each.name, each.usage, each.help);
  }
  for (const auto& function : expressions::builtin_functions) offer_function(offers, function.name, function.usage);
  for (const std::string_view each : {"true", "false", "not"}) word(each, {});
}

}  // namespace

bool is_expression_letter(char letter) {
  const char lower = lower_case(letter);
  return (lower >= 'a' && lower <= 'z') || is_digit(lower) || is_one_of(lower, "_$") ||
         static_cast<unsigned char>(letter) >= 0x80;
}

void offer_in_expression(const Spot& spot, std::string_view before, bool is_in_machine, Offers& offers) {
  if (starts_with_digit(offers.typed()) || before.starts_with('#')) return;
  if (take_last(before, ".")) return offer_members(spot, before, is_in_machine, offers);
  std::string_view call = before;
  // The name of a state may be in quotes, and the word is then what follows its last slash.
  const std::size_t quote = call.find_last_of("'(");
  const std::string_view stem = quote != call.npos && call[quote] == '\'' ? call.substr(quote + 1) : "";
  call.remove_suffix(stem.size());
  while (take_last(call, "'")) {
  }
  const std::string_view function = is_in_machine && take_last(call, "(") ? take_last_word(call) : "";
  const auto found = std::ranges::find(state_functions, function, &StateFunction::name);
  if (found != state_functions.end() && stem.find(')') == stem.npos) {
    return spot.offer_names(found->argument, spot.owner_after(stem), offers);
  }
  if (is_in_machine && stem.ends_with('/')) return spot.offer_names(Kind::variable, spot.owner_after(stem), offers);
  std::string_view rest = before.substr(0, before.find_last_not_of(' ') + 1);
  const std::string_view last = take_last_word(rest);
  const bool follows_value = last.empty() ? rest.ends_with(')') : last != "and" && last != "or" && last != "not";
  if (!follows_value) return offer_terms(spot, is_in_machine, offers);
  for (const std::string_view each : {"and", "or"}) offers.add(Offers::Type::word, each);
}

}  // namespace kinecue::detail
