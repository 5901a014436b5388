// Numbers, times, booleans, keywords, names and vectors.
#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

#include "loader/decode/decoder.hpp"
#include "loader/read/scalars.hpp"
#include "loader/read/spelling.hpp"
#include "loader/read/text.hpp"

namespace kinecue::detail {
namespace {

constexpr std::string_view digit_letters = "0123456789";

bool is_digits(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_digit); }

/// Whether it is an integer, of any size, with no plus sign and no leading zero.
bool is_shortest_integer(std::string_view text) {
  if (text == "0") return true;
  if (text.starts_with('-')) text.remove_prefix(1);
  return is_digits(text) && text.front() != '0';
}

/// The spellings of other programs, such as `NaN` and `Infinity`.
bool is_nan_or_infinity(std::string_view text) {
  return is_spelling_of(text, "nan") || is_spelling_of(text, "inf") || is_spelling_of(text, "infinity");
}

std::string range_text(type::Number range) {
  if (range.max == type::any_double.max) return "a finite number";
  if (range.max == type::largest_float && range.above_min)
    return "above " + number_text(range.min) + ", and fit a 32-bit float";
  if (range.max == type::largest_float) return "a finite number that fits a 32-bit float";
  return (range.above_min ? "above " : "at least ") + number_text(range.min) + " and at most " + number_text(range.max);
}

std::string_view without_trailing_spaces(std::string_view text) {
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

struct TimeText {
  std::string_view number;
  std::string_view unit;
};

TimeText split_unit(std::string_view text) {
  if (!text.ends_with('s') && !text.ends_with('S')) return {text, {}};
  const std::size_t size = text.size() >= 2 && is_spelling_of(text.substr(text.size() - 2), "ms") ? 2 : 1;
  return {without_trailing_spaces(text.substr(0, text.size() - size)), text.substr(text.size() - size)};
}

std::string_view without_brackets(std::string_view text) {
  const bool bracketed =
      (text.starts_with('(') && text.ends_with(')')) || (text.starts_with('[') && text.ends_with(']'));
  if (bracketed) text = text.substr(1, text.size() - 2);
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return without_trailing_spaces(text);
}

/// Empty if a number is missing between two commas.
std::vector<std::string_view> split_vector_cell(std::string_view cell, bool decimal_comma) {
  const std::string_view text = without_brackets(cell);
  const auto commas = static_cast<std::size_t>(std::ranges::count(text, ','));
  if (decimal_comma && (commas <= 1 || text.find(' ') != std::string_view::npos)) {
    std::vector<std::string_view> pieces = split(text, " ");
    for (std::string_view& piece : pieces) {
      if (piece.ends_with(',')) piece.remove_suffix(1);
    }
    return pieces;
  }
  std::vector<std::string_view> pieces = split(text, " ,");
  if (commas != 0 && commas + 1 != pieces.size()) pieces.clear();
  return pieces;
}

glm::vec3 to_vector(const Value& value) { return {value.numbers[0], value.numbers[1], value.numbers[2]}; }

}  // namespace

std::string number_hint(const Node& node) {
  const std::string_view text = node.text();
  if (node.is_cell() && text.starts_with('#')) return "the spreadsheet saved a formula's error in this cell";
  if (text.find(',') == std::string_view::npos || !is_digit(text.back())) return {};
  return "write a point for the decimals, and no separator between thousands";
}

std::optional<Value> parse_color(std::string_view text) {
  const std::string_view digits = text.substr(1);
  if (digits.size() != 3 && digits.size() != 6 && digits.size() != 8) return std::nullopt;
  const std::size_t width = digits.size() == 3 ? 1 : 2;
  Value color;
  color.size = static_cast<std::uint8_t>(digits.size() / width);
  for (std::size_t index = 0; index < color.size; ++index) {
    const char* first = digits.data() + index * width;
    unsigned level = 0;
    if (std::from_chars(first, first + width, level, 16).ptr != first + width) return std::nullopt;
    color.numbers[index] = (width == 1 ? level * 17 : level) / 255.0;
  }
  return color;
}

bool is_boolean_word(std::string_view text) {
  constexpr std::array<std::string_view, 4> words = {"true", "false", "yes", "no"};
  return std::ranges::any_of(words, [&](std::string_view word) { return is_spelling_of(text, word); });
}

std::string_view Decoder::with_decimal_point(std::string_view text, std::string& buffer) const {
  const std::size_t comma = tree_.decimal_comma ? text.find(',') : std::string_view::npos;
  if (comma == std::string_view::npos) return text;
  buffer = text;
  buffer[comma] = '.';
  return buffer;
}

std::optional<double> Decoder::number_of(std::string_view text) const {
  std::string buffer;
  // Adding zero turns -0 into 0.
  if (const std::optional<double> found = read_number(with_decimal_point(text, buffer))) return *found + 0.0;
  if (is_nan_or_infinity(text)) return std::numeric_limits<double>::quiet_NaN();
  return std::nullopt;
}

std::optional<double> Decoder::number(const Node& node, type::Number range) {
  const std::optional<double> found = number_of(node.text());
  if (!found) return wrong_type(node, "a number", number_hint(node));
  const bool high_enough = range.above_min ? *found > range.min : *found >= range.min;
  if (!high_enough || *found > range.max) return out_of_range(node, range_text(range));
  note_quotes(node);
  return found;
}

/// Where a comma may be a decimal mark, `2,000` and `2.000` are each two in one country and two thousand in another.
bool Decoder::report_ambiguous_thousands(const Node& node) {
  const std::string_view text = node.text();
  if (!tree_.decimal_comma || text.size() > 7 || !(text.ends_with(",000") || text.ends_with(".000"))) return false;
  const std::string whole(text.substr(0, text.size() - 4));
  if (!is_digits(whole) || whole.front() == '0') return false;
  error(Code::wrong_type, node, quote(text) + " could be " + whole + " or " + whole + "000",
        "format the column with no decimals and no separator between thousands");
  return true;
}

std::optional<std::int64_t> Decoder::integer(const Node& node, type::Integer range) {
  if (report_ambiguous_thousands(node)) return std::nullopt;
  std::string buffer;
  const std::optional<std::int64_t> found = read_integer(with_decimal_point(node.text(), buffer));
  if (found && *found >= range.min && *found <= range.max) {
    note_quotes(node);
    return found;
  }
  if (!found) {
    const std::optional<double> other = number_of(node.text());
    if (!other) return wrong_type(node, "a whole number", number_hint(node));
    if (std::abs(*other) < 9e18) return wrong_type(node, "a whole number");
  }
  const bool is_count = range.min == 0 || range.min == 1;
  if (found && *found < range.min && is_count) return out_of_range(node, "at least " + std::to_string(range.min));
  return out_of_range(node, "from " + std::to_string(range.min) + " to " + std::to_string(range.max));
}

std::optional<double> Decoder::seconds_of(const Node& node) const {
  const TimeText text = split_unit(node.text());
  // `infs` and `nan` are not times. In a field that also takes an expression, they may be variables.
  if (!node.is_number() && text.number.find_first_of(digit_letters) == std::string_view::npos) return std::nullopt;
  if (!text.unit.empty() && text.number.find_first_of("xo") != std::string_view::npos) return std::nullopt;
  const std::optional<double> amount = number_of(text.number);
  return amount && text.unit.size() == 2 ? *amount / 1000 : amount;
}

std::optional<Ticks> Decoder::time(const Node& node, type::Time range) {
  const std::optional<double> seconds = seconds_of(node);
  if (seconds ? !std::isfinite(*seconds) : is_nan_or_infinity(node.text())) return out_of_range(node, "a finite time");
  if (!seconds) {
    const std::string hint = number_hint(node);
    return wrong_type(node, "a time", hint.empty() ? "write seconds, or add a unit: 0.25, 250ms, 1.5s" : hint);
  }
  if (*seconds < 0 && !range.may_be_negative) return out_of_range(node, "0 or more");
  if (std::abs(*seconds) > to_seconds(range.is_run_length ? longest_tween : longest_time)) {
    const char* limit = range.is_run_length ? "100 years" : "24 hours on a time";
    error(Code::limit, node, subject() + " is longer than the limit of " + limit,
          "a bare number is seconds; for milliseconds, write 250ms");
    return std::nullopt;
  }
  const std::string_view unit = split_unit(node.text()).unit;
  if (unit.empty()) {
    note_quotes(node);
  } else {
    note_spelling(Node(Node::Kind::text, unit, node.place()), unit.size() == 2 ? "ms" : "s");
  }
  return Time(*seconds).ticks();
}

std::optional<bool> Decoder::boolean(const Node& node) {
  if (node.is_boolean()) return node.is_true();
  const std::string_view text = node.text();
  for (const bool truth : {true, false}) {
    const std::string_view word = truth ? "true" : "false";
    if (text == word) {
      note_quotes(node);
      return truth;
    }
    if (is_spelling_of(text, word) || is_spelling_of(text, truth ? "yes" : "no") ||
        number_of(text) == (truth ? 1 : 0)) {
      note_spelling(node, word);
      return truth;
    }
  }
  return wrong_type(node, "true or false");
}

std::optional<std::size_t> Decoder::keyword(const Node& node, std::span<const std::string_view> words) {
  if (!node.is_text()) return wrong_type(node, alternatives(words));
  for (std::size_t index = 0; index < words.size(); ++index) {
    if (words[index].empty() || !is_spelling_of(node.text(), words[index])) continue;
    note_spelling(node, words[index]);
    return index;
  }
  error(Code::unknown_name, node, subject() + " cannot be " + quote(node.text()), suggest_word(node.text(), words));
  return std::nullopt;
}

std::optional<std::string_view> Decoder::text(const Node& node) {
  if (node.is_scalar() && !node.is_null()) return node.text();
  return wrong_type(node, "text", node.is_null() ? "" : "put it in quotes");
}

std::optional<std::string_view> Decoder::path(const Node& node) {
  const auto is_control = [](char letter) { return static_cast<unsigned char>(letter) < ' '; };
  if (std::ranges::none_of(node.text(), is_control)) return text(node);
  error(Code::wrong_type, node, subject() + " has a line break, a tab or another control character in it",
        node.is_cell() ? "keep a path on one line"
                       : R"(in double quotes \n and \t are escapes: write / or \\ between folders)");
  return std::nullopt;
}

/// The shortest form of an id that is an integer; the text of one that is a name.
std::optional<std::string_view> Decoder::effect_id(const Node& node) {
  const std::string_view text = node.text();
  if (is_digits(text) && (text.size() <= 18 || text.front() == '0')) return text;
  if (report_ambiguous_thousands(node)) return std::nullopt;

  std::string buffer;
  const std::string_view number = with_decimal_point(text, buffer);
  const std::size_t point = number.find('.');
  const bool only_zeros_follow =
      point == std::string_view::npos || number.find_first_not_of('0', point + 1) == std::string_view::npos;
  const bool is_integer = is_shortest_integer(number.substr(0, point)) && only_zeros_follow;
  if (!is_integer && !node.is_number()) return text;

  if (const std::optional<std::int64_t> id = read_integer(number)) return keep(std::to_string(*id));
  if (is_integer) return node.is_quoted() ? std::optional(text) : out_of_range(node, "an integer that fits 64 bits");
  return wrong_type(node, "an integer or a name", check_letters(text, NameKind::effect) ? "" : "put a name in quotes");
}

std::optional<std::string_view> Decoder::name(const Node& node, type::Name rule, bool is_key) {
  const std::string_view noun = name_rule(rule.kind).noun;
  if (!node.is_scalar() || (node.is_null() && !is_key)) return wrong_type(node, "the name of " + std::string(noun));
  const std::optional<std::string_view> found = rule.kind == NameKind::effect ? effect_id(node) : node.text();
  if (!found || (rule.use == type::Name::Use::refers && !found->empty())) return found;

  std::optional<NameFault> fault = check_new_name(*found, rule.kind);
  if (!fault && rule.kind == NameKind::ease) {
    if (const std::optional<std::string_view> built_in = canonical_ease_name(*found)) {
      fault = {quote(*found) + " cannot name an ease: it is a spelling of the built-in " + quote(*built_in),
               "choose another name"};
    }
  }
  if (!fault) return found;
  if (node.is_cell() && number_of(*found)) fault->hint = "format the column as text, so that ids keep all their digits";
  error(Code::bad_name, node, std::move(fault->message), std::move(fault->hint));
  return found->empty() ? std::nullopt : found;
}

std::optional<Value> Decoder::numbers(const Node& list, std::size_t most, std::vector<Word>* expressions) {
  const std::span<const Node> items = list.items();
  const auto is_cut = [](const Node& item) {
    return !item.is_quoted() && std::ranges::count(item.text(), '(') > std::ranges::count(item.text(), ')');
  };
  if (const auto cut = std::ranges::find_if(items, is_cut);
      expressions != nullptr && cut != items.end() && cut + 1 != items.end()) {
    error(Code::expression, *cut, "YAML cuts this expression at its comma",
          "put it in quotes: [\"random(1, 2)\", 0, 0]");
    return std::nullopt;
  }
  if (items.empty() || items.size() > most) return wrong_type(list, "from 1 to " + std::to_string(most) + " numbers");
  Value found;
  found.size = static_cast<std::uint8_t>(items.size());
  bool all_read = true;
  for (std::size_t index = 0; index < items.size(); ++index) {
    const Node& item = items[index];
    if (expressions != nullptr && is_expression(item)) {
      expressions->resize(items.size());
      (*expressions)[index] = {std::string(item.text()), item.place()};
      continue;
    }
    const std::optional<double> component =
        item.is_null() ? wrong_type(item, "a list of numbers", "a number is missing between two commas") : number(item);
    found.numbers[index] = component.value_or(0);
    all_read = all_read && component;
  }
  return all_read ? std::optional(found) : std::nullopt;
}

std::optional<glm::vec3> Decoder::vector_cell(const Node& node) {
  const std::vector<std::string_view> pieces = split_vector_cell(node.text(), tree_.decimal_comma);
  const auto is_number = [&](std::string_view piece) { return number_of(piece).has_value(); };
  if (pieces.empty() || pieces.size() > 3 || !std::ranges::all_of(pieces, is_number)) {
    return wrong_type(node, "a vector", "write three numbers with spaces between them: 0 1 0");
  }
  Value found;
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    const std::optional<double> component = number(Node(Node::Kind::text, pieces[index], node.place()));
    if (!component) return std::nullopt;
    found.numbers[index] = *component;
  }
  const bool sets_all_three = pieces.size() == 1 && !node.text().starts_with('[');
  return sets_all_three ? glm::vec3(static_cast<float>(found.numbers[0])) : to_vector(found);
}

std::optional<glm::vec3> Decoder::vector(const Node& node) {
  if (node.is_cell()) return vector_cell(node);
  if (node.is_list()) {
    const std::optional<Value> found = numbers(node, 3);
    return found ? std::optional(to_vector(*found)) : std::nullopt;
  }
  if (!number_of(node.text())) return wrong_type(node, "a vector", "write a list of three numbers: [0, 1, 0]");
  const std::optional<double> all = number(node);
  return all ? std::optional(glm::vec3(static_cast<float>(*all))) : std::nullopt;
}

}  // namespace kinecue::detail
