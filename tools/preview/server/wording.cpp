#include "preview/server/wording.hpp"

#include <array>
#include <cmath>

#include "loader/decode/decoder.hpp"

namespace kinecue::previewer {

std::string words_for(const detail::Word& word) { return word.text; }

std::string words_for(double number) {
  return detail::number_text(std::abs(number) < 1e9 ? std::round(number * 1e4) / 1e4 : number);
}

std::string words_for(const detail::ValueDef& value) {
  if (value.form == detail::ValueDef::Form::parameter) return '$' + value.parameter;
  const std::vector<double> numbers(value.value.numbers.begin(), value.value.numbers.begin() + value.value.size);
  return value.form == detail::ValueDef::Form::number ? words_for(numbers) : '[' + words_for(numbers) + ']';
}

std::string words_for(const detail::EaseDef& ease) {
  return ease.arguments.empty() ? ease.name.text : ease.name.text + '(' + words_for(ease.arguments) + ')';
}

std::string words_for(const detail::TrackDef& track) { return track.property.text + ' ' + words_for(track.value); }

std::string words_for(const detail::ParameterDef& parameter) {
  return parameter.name.text + ": " + words_for(parameter.value);
}

std::string words_for(const detail::DelayDef& delay) {
  return delay.expression.empty() ? words_for(detail::to_seconds(delay.ticks)) + " s" : delay.expression.text;
}

std::string words_for(const detail::AssignmentDef& assignment) {
  return assignment.name.text + " = " + (assignment.value ? words_for(*assignment.value) : assignment.expression.text);
}

std::string words_for(const detail::ActionDef& action) {
  using detail::ActionKind;
  if (action.kind == ActionKind::set) return words_for(action.values);
  if (action.kind == ActionKind::if_) {
    const std::string otherwise = action.otherwise.empty() ? "" : " else {" + words_for(action.otherwise, "; ") + '}';
    return "if " + action.name.text + " {" + words_for(action.then, "; ") + '}' + otherwise;
  }
  // In the order of `ActionKind`.
  constexpr std::array verbs = {"set", "raise", "send", "cancel", "emit", "play", "stop", "complete", "spawn", "call"};
  std::string words = std::string(verbs[static_cast<std::size_t>(action.kind)]) + ' ' + action.name.text;
  if (!action.values.empty()) words += " (" + words_for(action.values) + ')';
  if (action.delay) words += " after " + words_for(*action.delay);
  return words;
}

}  // namespace kinecue::previewer
