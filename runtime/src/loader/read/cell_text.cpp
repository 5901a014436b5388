#include "loader/read/cell_text.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "core/look_alikes.hpp"
#include "loader/read/scalars.hpp"
#include "loader/read/sheet.hpp"
#include "loader/read/spelling.hpp"
#include "loader/read/text.hpp"

namespace kinecue::detail {
namespace {

constexpr std::string_view cell_digits = "0123456789";

bool has_any(std::string_view text, std::string_view letters) { return text.find_first_of(letters) != text.npos; }

bool has_decimal_commas(const Node& cell) {
  return cell.commas() == Commas::likely_decimal || cell.commas() == Commas::decimal;
}

/// Where the groups of three digits at its start end, as in `-12,500,000`; 0 if it has none.
std::size_t end_of_groups(std::string_view text, std::string_view mark) {
  const std::size_t start = is_one_of(char_at(text, 0), "+-") ? 1 : 0;
  const std::size_t lead = skip(text, start, cell_digits);
  if (lead == start || lead - start > 3 || text[start] == '0') return 0;
  std::size_t end = lead;
  while (text.substr(end).starts_with(mark) && skip(text, end + mark.size(), cell_digits) == end + mark.size() + 3) {
    end += mark.size() + 3;
  }
  return end == lead ? 0 : end;
}

std::string_view inside_brackets(std::string_view text) {
  const std::size_t pair = std::string_view("([{").find(char_at(text, 0));
  if (pair == text.npos || text.size() < 2 || text.back() != ")]}"[pair]) return text;
  return trim_cell(text.substr(1, text.size() - 2));
}

/// Empty if there is nothing between two of the separators.
std::vector<std::string_view> split_at_each(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  for (std::size_t at = 0; at <= text.size();) {
    const std::size_t end = skip_to(text, at, separators);
    parts.push_back(trim_cell(text.substr(at, end - at)));
    if (parts.back().empty()) return {};
    at = end + 1;
  }
  return parts;
}

/// A comma between two digits stays in its number.
std::vector<std::string_view> split_around_decimals(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts = split(text, separators);
  for (std::string_view& part : parts) {
    if (part.ends_with(',')) part.remove_suffix(1);
    if (part.starts_with(',')) part.remove_prefix(1);
  }
  std::erase(parts, std::string_view());
  return parts;
}

/// Unreal writes `(X=1,Y=2,Z=3)`, and a colour in bytes as `(B=0,G=128,R=255,A=255)`.
void sort_by_axis_names(std::vector<std::string_view>& parts) {
  std::vector<std::string_view> sorted(parts.size());
  for (const std::string_view part : parts) {
    const std::size_t axis = std::string_view("xyzwrgba").find(lower_case(char_at(part, 0))) % 4;
    const bool is_named = char_at(part, 1) == '=' && is_one_of(lower_case(part.front()), "xyzwrgba");
    if (!is_named || axis >= sorted.size()) return;
    sorted[axis] = part.substr(2);
  }
  parts = std::move(sorted);
}

/// `(1 2) (3 4)`, `[[1, 2], [3, 4]]` or `1,2;3,4`.
std::vector<std::string_view> split_vectors(std::string_view text) {
  if (const std::string_view inside = inside_brackets(text);
      inside.size() != text.size() && is_one_of(char_at(inside, 0), "([{#\"")) {
    text = inside;
  }
  if (is_one_of(char_at(text, 0), "#\"")) return split(text, " \t\n,;|\"");
  std::vector<std::string_view> items;
  for (std::size_t at = skip(text, 0, " \t\n,;|"); at < text.size();) {
    const std::size_t end = is_one_of(text[at], "([{") ? skip_to(text, at, ")]}") + 1 : skip_to(text, at, "\n;|");
    items.push_back(trim_cell(text.substr(at, end - at)));
    at = skip(text, end, " \t\n,;|");
  }
  return items;
}

}  // namespace

std::string_view in_plain_notation(std::string_view text, Commas commas, std::string& buffer) {
  if (commas == Commas::none) return text;
  const bool is_declared = commas == Commas::decimal || commas == Commas::thousands;
  if (!is_declared && text.find(',') == text.npos) return text;
  buffer.clear();
  if (is_declared) {
    const std::string_view other = commas == Commas::decimal ? "." : ",";
    // French and Swiss spreadsheets have marks of their own between thousands.
    std::size_t end = 0;
    for (const std::string_view mark :
         {other, std::string_view(" "), no_break_space, narrow_space, std::string_view("'")}) {
      end = std::max(end, end_of_groups(text, mark));
    }
    // The mark in any other place makes it no number: `1.25` may not pass where `1.250` is over a thousand.
    if (text.find(other, end) != text.npos) return {};
    buffer = text.substr(0, end);
    std::erase_if(buffer, [](char letter) { return !is_digit(letter) && letter != '-'; });
    buffer += text.substr(end);
  } else {
    buffer = text;
  }
  if (const std::size_t comma = buffer.find(','); comma != text.npos) buffer[comma] = '.';
  return buffer;
}

bool may_group_thousands(const Node& node) {
  if (node.commas() != Commas::separate && node.commas() != Commas::likely_decimal) return false;
  return node.text().find(',') != std::string_view::npos && end_of_groups(node.text(), ",") != 0;
}

bool is_grouped_integer(std::string_view text, char mark) {
  return !text.empty() && end_of_groups(text, {&mark, 1}) == text.size();
}

VectorParts split_vector(const Node& cell) {
  std::string_view text = inside_brackets(cell.text());
  const bool is_bracketed = text.size() != cell.text().size();
  const bool ends_open = !text.empty() && is_one_of(text.back(), ",;|");
  if (ends_open) text = trim_cell(text.substr(0, text.size() - 1));

  VectorParts vector;
  const auto commas = static_cast<std::size_t>(std::ranges::count(text, ','));
  const bool is_pair = commas == 1 && (is_bracketed || ends_open);
  if (has_any(text, ";|")) {
    vector.parts = split_at_each(text, ";|");
  } else if (has_decimal_commas(cell) && (has_any(text, " ") || (commas <= 1 && !is_pair))) {
    vector.parts = split_around_decimals(text, " ");
  } else {
    vector.parts = split(text, " ,");
    // With more gaps than commas, as in `0,5 1,5`, the commas lie within the numbers.
    if (commas + 1 < vector.parts.size() && commas != 0) vector.parts = split_around_decimals(text, " ");
    if (commas != 0 && split_at_each(text, ",").empty()) vector.parts.clear();
  }
  if (has_any(text, "=")) sort_by_axis_names(vector.parts);
  vector.is_uniform = vector.parts.size() == 1 && !cell.text().starts_with('[') && !ends_open;
  return vector;
}

std::vector<std::string_view> split_list(const Node& cell, ItemKind kind) {
  if (kind == ItemKind::vector) return split_vectors(cell.text());
  constexpr std::string_view gaps = " \t\n;|";
  const std::string_view text = inside_brackets(cell.text());
  const bool is_bracketed = text.size() != cell.text().size();
  const bool lone_comma_is_decimal = cell.commas() == Commas::decimal && !is_bracketed;
  if (kind == ItemKind::fraction && has_decimal_commas(cell) &&
      (has_any(text, gaps) || (lone_comma_is_decimal && std::ranges::count(text, ',') == 1))) {
    return split_around_decimals(text, gaps);
  }
  // A JSON or Lua list has quotes around its texts, in which a separator is a letter like any other.
  std::vector<std::string_view> items;
  for (std::size_t at = skip(text, 0, ", \t\n;|"); at < text.size();) {
    const std::size_t close = is_one_of(text[at], "\"'") ? text.find(text[at], at + 1) : text.npos;
    const std::size_t end = close != text.npos ? close + 1 : skip_to(text, at, ", \t\n;|");
    items.push_back(close != text.npos ? text.substr(at + 1, close - at - 1) : text.substr(at, end - at));
    at = skip(text, end, ", \t\n;|");
  }
  return items;
}

bool is_formula_error(std::string_view text) {
  if (text.starts_with("Err:")) return text.size() == 7 && skip(text, 4, cell_digits) == 7;
  if (!text.starts_with('#')) return false;
  static const std::vector<std::string_view> errors = split(
      "N/A REF! VALUE! DIV/0! NAME? NUM! NULL! SPILL! CALC! FIELD! BLOCKED! CONNECT! BUSY! UNKNOWN! PYTHON! ERROR! "
      "GETTING_DATA NV BEZUG! WERT! ZAHL! ÜBERLAUF! VALEUR! NOM? NOMBRE! NUL! N/D ¡REF! ¡VALOR! ¡DIV/0! ¿NOMBRE? ¡NUM! "
      "¡NULO! VALOR! NOME? NÚM! NULO! RIF! VALORE! N/B VERW! WAARDE! DEEL/0! NAAM? GETAL! LEEG! N/D! ADR! ARG! "
      "DZIEL/0! NAZWA? LICZBA! SAKNAS! REFERENS! VÄRDEFEL! NAMN? Н/Д ССЫЛКА! ЗНАЧ! ДЕЛ/0! ИМЯ? ЧИСЛО! ПУСТО!",
      " ");
  return std::ranges::find(errors, text.substr(1)) != errors.end();
}

bool is_type_name(std::string_view text) {
  static const std::vector<std::string_view> names = split(
      "int uint integer long ulong short ushort byte sbyte float double single decimal number real bool boolean char "
      "string str text path tween effect time datetime color colour vec vector quaternion enum json object table list "
      "array set map dict dictionary fname fstring ftext fvector frotator fcolor flinearcolor fsoftobjectpath tarray "
      "tmap tset tsoftobjectptr tsoftclassptr tsubclassof",
      " ");
  if (text.starts_with('(')) text.remove_prefix(1);
  // What follows says what a collection holds, or gives options: `int[]`, `TArray<FName>`, `int#ref=item`.
  std::string_view name = text.substr(0, skip_to(text, 0, "[<?,#!&(:)"));
  for (const std::string_view suffix : {"_t", "Int", "D", "d"}) {
    const std::string_view stem = name.substr(0, name.size() - std::min(name.size(), suffix.size()));
    if (name.ends_with(suffix) && !stem.empty() && is_digit(stem.back())) name = stem;
  }
  for (const std::string_view size : {"2", "3", "4", "8", "16", "32", "64"}) {
    const std::string_view stem = name.substr(0, name.find_last_not_of(cell_digits) + 1);
    if (name.substr(stem.size()) == size) name = stem;
  }
  return std::ranges::any_of(names, [&](std::string_view known) { return is_spelling_of(name, known); });
}

}  // namespace kinecue::detail
