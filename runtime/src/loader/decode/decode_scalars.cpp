// Numbers, times, booleans, keywords and names.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "core/look_alikes.hpp"
#include "loader/decode/decoder.hpp"
#include "loader/read/cell_text.hpp"
#include "loader/read/scalars.hpp"
#include "loader/read/sheet.hpp"
#include "loader/read/spelling.hpp"
#include "loader/read/text.hpp"

namespace kinecue::detail {
namespace {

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
  if (range.max == type::largest_float && range.min == 0) return "0 or more, and fit a 32-bit float";
  if (range.max == type::largest_float) return "a finite number that fits a 32-bit float";
  return (range.above_min ? "above " : "at least ") + number_text(range.min) + " and at most " + number_text(range.max);
}

std::string_view without_trailing_spaces(std::string_view text) {
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

bool is_in_full_width_digits(std::string_view text) {
  constexpr std::size_t digit_size = 3;
  while (has_full_width_digits(text.substr(0, digit_size))) text.remove_prefix(digit_size);
  return text.empty();
}

/// A spreadsheet exports its booleans in the language that it is set to.
std::string boolean_hint(const Node& node) {
  static const std::vector<std::string_view> words = split(
      "WAHR FALSCH VRAI FAUX VERDADERO FALSO VERDADEIRO VERO WAAR ONWAAR PRAWDA FAŁSZ PRAVDA NEPRAVDA SANT FALSKT SAND "
      "FALSK SANN USANN TOSI EPÄTOSI IGAZ HAMIS DOĞRU YANLIŞ ИСТИНА ЛОЖЬ 是 否 真 假",
      " ");
  const bool is_foreign =
      std::ranges::any_of(words, [&](std::string_view word) { return is_spelling_of(node.text(), word); });
  if (!is_foreign && !node.is_cell()) return {};
  return std::string(is_foreign ? "this is a spreadsheet's boolean in another language: " : "") + "write 1 or 0" +
         (node.is_cell() ? ", or translate it with 'values' in a mapping" : "");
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

}  // namespace

bool is_boolean_word(std::string_view text) {
  constexpr std::array<std::string_view, 4> words = {"true", "false", "yes", "no"};
  return std::ranges::any_of(words, [&](std::string_view word) { return is_spelling_of(text, word); });
}

std::string number_hint(const Node& node) {
  const std::string_view text = node.text();
  for (std::size_t at = 0; at < text.size(); ++at) {
    const LookAlike* mark = look_alike_at(text.substr(at));
    if (mark != nullptr && mark->written != no_break_space) return mark->message() + ": " + mark->hint();
  }
  static const std::vector<std::string_view> units = split("s ms sec seconds frames % px m cm kg 秒 毫秒", " ");
  if (node.is_cell() &&
      std::ranges::count(units, text_from(text.substr(0, skip_to(text, 0, ")]")), skip(text, 0, "(["))) != 0) {
    return "if this is a row of units, start it with '#', or give 'first_row' in a mapping";
  }
  if (text.starts_with("+=") || text.starts_with("-=")) return "write the amount itself, with no '='";
  if (text.empty() || !is_digit(text.back())) return {};
  if (node.commas() == Commas::decimal || node.commas() == Commas::thousands) {
    if (text.find_first_of(".,") == text.npos) return {};
    return std::string("the mapping's 'decimal' says that the decimal mark is a ") +
           (node.commas() == Commas::decimal ? "comma" : "point");
  }
  const bool has_gap =
      is_digit(text.front()) && (text.find_first_of(" '") != text.npos || text.find(no_break_space) != text.npos ||
                                 text.find(narrow_space) != text.npos);
  if (text.find(',') == text.npos && !has_gap) return {};
  return std::string("write a point for the decimals, and no separator between thousands") +
         (node.is_cell() ? "; or give 'decimal' in a mapping" : "");
}

std::optional<double> Decoder::number_of(std::string_view text, Commas commas) {
  std::string buffer;
  // Adding zero turns -0 into 0.
  if (const std::optional<double> found = read_number(in_plain_notation(text, commas, buffer))) return *found + 0.0;
  if (is_nan_or_infinity(text)) return std::numeric_limits<double>::quiet_NaN();
  return std::nullopt;
}

std::optional<double> Decoder::amount_of(const Node& node) {
  std::string_view text = node.text();
  if (!text.ends_with('%')) return number_of(text, node.commas());
  text = trim_cell(text.substr(0, text.size() - 1));
  if (text.ends_with(narrow_space)) text.remove_suffix(narrow_space.size());
  // Moving the point gives the double that `0.07` gives, which dividing 7 by 100 need not.
  std::string buffer;
  const std::optional<double> found = read_number(std::string(in_plain_notation(text, node.commas(), buffer)) + "e-2");
  return found && !text.starts_with("0x") ? std::optional(*found + 0.0) : std::nullopt;
}

void Decoder::note_thousands(const Node& node) {
  if (!may_group_thousands(node)) return;
  std::string grouped(node.text());
  std::string decimal = grouped;
  std::erase(grouped, ',');
  std::ranges::replace(decimal, ',', '.');
  warn(Code::suspicious, node,
       quote(clipped(node.text())) + " is read as " + clipped(decimal) + ", but could be " + clipped(grouped),
       "write it in one of those two ways, or give 'decimal' in a mapping");
}

std::optional<double> Decoder::number(const Node& node, type::Number range) {
  const std::optional<double> found = amount_of(node);
  if (!found) return wrong_type(node, "a number", number_hint(node));
  const bool high_enough = range.above_min ? *found > range.min : *found >= range.min;
  if (!high_enough || *found > range.max) return out_of_range(node, range_text(range));
  if (!node.text().ends_with('%')) {
    note_quotes(node);
  } else if (!node.is_cell()) {
    note(Habit::Kind::percent, {}, node, {});
  }
  note_thousands(node);
  return found;
}

/// Where a comma may be a decimal mark, `2,000` and `2.000` are each two in one country and two thousand in another.
bool Decoder::report_ambiguous_thousands(const Node& node) {
  const std::string_view text = node.text();
  const bool ends_in_zeros = (node.commas() == Commas::likely_decimal && text.ends_with(".000")) ||
                             (text.ends_with(",000") && may_group_thousands(node));
  if (!ends_in_zeros || text.size() > 7) return false;
  const std::string whole(text.substr(0, text.size() - 4));
  if (!is_digits(whole) || whole.front() == '0') return false;
  error(Code::wrong_type, node, quote(text) + " could be " + whole + " or " + whole + "000",
        "format the column with no decimals and no separator between thousands, or give 'decimal' in a mapping");
  return true;
}

std::optional<std::int64_t> Decoder::integer(const Node& node, type::Integer range) {
  if (report_ambiguous_thousands(node)) return std::nullopt;
  std::string buffer;
  const std::optional<std::int64_t> found = read_integer(in_plain_notation(node.text(), node.commas(), buffer));
  if (found && *found >= range.min && *found <= range.max) {
    note_quotes(node);
    return found;
  }
  if (!found) {
    const std::optional<double> other = number_of(node.text(), node.commas());
    if (!other || may_group_thousands(node)) return wrong_type(node, "a whole number", number_hint(node));
    if (std::abs(*other) < 9e18) return wrong_type(node, "a whole number");
  }
  const bool is_count = range.min == 0 || range.min == 1;
  if (found && *found < range.min && is_count) return out_of_range(node, "at least " + std::to_string(range.min));
  return out_of_range(node, "from " + std::to_string(range.min) + " to " + std::to_string(range.max));
}

std::optional<double> Decoder::seconds_of(const Node& node) {
  const TimeText text = split_unit(node.text());
  // `infs` and `nan` are not times. In a field that also takes an expression, they may be variables.
  if (!node.is_number() && std::ranges::none_of(text.number, is_digit)) return std::nullopt;
  if (!text.unit.empty() && text.number.find_first_of("xo") != std::string_view::npos) return std::nullopt;
  const std::optional<double> amount = number_of(text.number, node.commas());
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
    // A long wait or delay is ordinary, but these are short as a rule. Tables often count milliseconds.
    const bool is_short = subject_ == "duration" || subject_ == "linger" || subject_ == "cooldown";
    if (is_short || node.is_cell()) note_bare_time(node);
  } else {
    note_spelling(node.with_text(unit), unit.size() == 2 ? "ms" : "s");
  }
  note_thousands(node);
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
        number_of(text, node.commas()) == (truth ? 1 : 0)) {
      note_spelling(node, word);
      return truth;
    }
  }
  return wrong_type(node, "true or false", boolean_hint(node));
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
  const std::string_view number = in_plain_notation(text, node.commas(), buffer);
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
  if (!fault && rule.kind == NameKind::effect && is_in_full_width_digits(*found)) {
    warn(Code::suspicious, node,
         "the id " + quote(clipped(*found)) + " is read as a name, since its digits are full-width",
         "type them again as plain ones");
  }
  if (!fault) return found;
  if (node.is_cell() && is_digit(char_at(*found, 0)) &&
      found->find_first_not_of("0123456789,.E+") == std::string_view::npos) {
    fault->hint = "format the column as text, so that ids keep all their digits and get no separators";
  }
  error(Code::bad_name, node, std::move(fault->message), std::move(fault->hint));
  return found->empty() ? std::nullopt : found;
}

}  // namespace kinecue::detail
