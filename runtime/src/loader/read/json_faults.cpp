#include "loader/read/syntax_faults.hpp"

#include "core/utf8.hpp"
#include "loader/read/scalars.hpp"
#include "loader/read/text.hpp"

namespace kinecue::detail {
namespace {

constexpr std::string_view word_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.+-$";

/// The parser stopped at `last`, inside the string that opens at `at`.
Fault explain_string(std::string_view text, std::size_t at, std::size_t last, std::string_view complaint) {
  if (complaint.find("missing closing quote") != complaint.npos || char_at(text, last) == '\n') {
    return {at, "this quote is not closed on its line", "add the closing quote; write a line break as \\n"};
  }
  if (complaint.find("control character") != complaint.npos) {
    return {last, "a tab or a control character cannot stand in JSON text", "delete it, or write a tab as \\t"};
  }
  if (complaint.find("surrogate") != complaint.npos) {
    // The parser reads on past a first half, to see whether the second follows.
    const bool is_first_half = complaint.find("must be followed") != complaint.npos;
    std::size_t escape = text.rfind("\\u", last - 1);
    if (is_first_half && escape + 5 >= last) escape = text.rfind("\\u", escape - 1);
    return lone_surrogate(text, escape);
  }
  return {text.rfind('\\', last == 0 ? 0 : last - 1), "this backslash does not start a valid escape",
          "write each backslash as \\\\, or use / in a path"};
}

Fault explain_word(std::string_view word, std::size_t at, bool is_key) {
  if (is_key) return {at, "the key " + quote(word) + " needs quotes", "write \"" + std::string(word) + "\""};
  if (word == "NaN" || word == "Infinity" || word == "-Infinity") {
    return {at, quote(word) + " is not a finite number", "write a finite number", Code::out_of_range};
  }
  if (read_number(word)) {
    return {at, "JSON does not allow a number to be written " + quote(word),
            "write it as 0.5, -2 or 1e3 is written; a name such as 007 needs quotes"};
  }
  return {at, quote(word) + " is not a JSON value", "put text in double quotes; true, false and null are lower case"};
}

/// A comma or a colon should have come before the token at `at`.
Fault explain_missing_separator(std::string_view text, std::size_t at, const ParserStop& stop) {
  if (stop.complaint.find("; expected ':'") != stop.complaint.npos) {
    return {at, "a colon is missing after the key", "write \"key\": value"};
  }
  if (at == stop.parsed_up_to && char_at(text, at - 1) == '"' && text[at] != '"') {
    return {at - 1, "this quote ends the text early", "write a quote inside text as \\\", or close the text before it"};
  }
  return {at, "a comma is missing before this", "separate the items with commas"};
}

std::size_t word_start(std::string_view text, std::size_t at) {
  return text.substr(0, at).find_last_not_of(word_letters) + 1;
}

}  // namespace

Fault explain_json(std::string_view text, const ParserStop& stop) {
  const auto complains_of = [&](std::string_view words) { return stop.complaint.find(words) != stop.complaint.npos; };
  const std::size_t separator = skip_json_space(text, stop.parsed_up_to);
  const bool separated = separator < stop.offset && is_one_of(char_at(text, separator), ",:");
  const std::size_t at = separated ? skip_json_space(text, separator + 1) : separator;
  const std::string_view rest = text.substr(at);
  const bool wants_key = complains_of("parsing object key");
  const bool wants_value = complains_of("parsing value") && !complains_of("expected end of input");

  if (rest.empty()) return unclosed_bracket(text, stop.open.value_or(0));
  if (std::optional<Fault> fault = find_paste_mistake(text, at)) return *fault;
  if (rest.starts_with("/*")) return {at, "this comment is never closed", "end it with */"};
  if (rest.starts_with('#')) return {at, "'#' does not start a comment in JSON", "start it with //"};
  if (rest.starts_with('\'')) return {at, "JSON has no single quotes", "use double quotes"};

  if (wants_key && is_decimal_comma(text, separator)) return decimal_comma_fault(separator);

  const std::size_t word_end = skip(text, at, word_letters);
  const std::size_t word = word_start(text, at);
  // In `007` and `250ms` the parser takes the leading number, and fails on the rest.
  if (word_end > at && (word < at || wants_key || wants_value)) {
    return explain_word(text.substr(word, word_end - word), word, wants_key);
  }
  if (!stop.open && stop.parsed_up_to != 0) {
    return {at, "there is more after the end of the data", "delete it, or look above for a bracket closed too early"};
  }
  if (is_one_of(rest.front(), "]}") && separated && text[separator] == ',') {
    return {separator, "JSON does not allow a trailing comma", "delete this comma"};
  }
  if (is_one_of(rest.front(), "]},") && wants_value)
    return {at, "a value is missing before this", "write one, or null"};
  if (is_one_of(rest.front(), "]}") && stop.open) {
    return {at, "this bracket does not match the " + quote(text.substr(*stop.open, 1)) + " that is open",
            text[*stop.open] == '[' ? "close the list with ']' first" : "close the map with '}' first"};
  }
  if (wants_key || wants_value) {
    if (complains_of("invalid string")) return explain_string(text, at, stop.offset, stop.complaint);
  } else if (word_end > at || is_one_of(rest.front(), "\"[{") || complains_of("; expected ':'")) {
    return explain_missing_separator(text, at, stop);
  }
  return {at, quote(rest.substr(0, first_character(rest).size)) + " cannot stand here",
          wants_key ? "a key in double quotes belongs here" : "look for a missing or stray bracket, comma or quote"};
}

}  // namespace kinecue::detail
