#include "loader/read/syntax_faults.hpp"

#include <algorithm>

#include "loader/read/text.hpp"
#include "loader/read/yaml_text.hpp"

namespace kinecue::detail {
namespace {

constexpr std::string_view key_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-/";

Fault unclosed_quote(std::size_t at) { return {at, "this quote is never closed", "add the closing quote"}; }

Fault missing_space(std::string_view text, std::size_t colon) {
  return find_paste_mistake(text, colon + 1)
      .value_or(Fault{colon, "a space is missing after this colon", "write 'key: value'"});
}

std::optional<Fault> check_quote(std::string_view text, std::size_t at, std::size_t close) {
  if (close == text.size()) return unclosed_quote(at);
  const std::size_t next = skip(text, close + 1, " \t");
  if (next == text.size() || is_one_of(text[next], ",]}:#\n")) return find_quote_left_open(text, at);
  if (close > line_end(text, at)) return unclosed_quote(at);
  return Fault{close, "this quote ends the text, but more follows it",
               "put the whole value in the other kind of quotes, or add a missing comma"};
}

/// The parser often fails some way past the mistake. This looks for the usual causes in the text that it had not yet
/// accepted: an unquoted colour, a bad quote or a tag.
std::optional<Fault> find_earlier_cause(std::string_view text, const ParserStop& stop) {
  const bool in_flow = stop.open && is_one_of(char_at(text, *stop.open), "[{");
  for (std::size_t at = in_flow ? *stop.open : stop.parsed_up_to; at <= stop.offset && at < text.size(); ++at) {
    if (starts_comment(text, at)) {
      const bool is_value = at > line_start(text, at) && starts_value(text, at);
      if (is_value && !unquoted_color_at(text, at).empty()) return unquoted_color(text, at);
      at = line_end(text, at);
    } else if (is_one_of(text[at], "\"'") && starts_value(text, at)) {
      const std::size_t close = closing_quote(text, at);
      if (std::optional<Fault> fault = check_quote(text, at, close)) return fault;
      at = close;
    } else if (text[at] == '!' && starts_value(text, at)) {
      return yaml_tag(at);
    }
  }
  return std::nullopt;
}

/// What is wrong with the way that the line at `start` begins.
std::optional<Fault> check_line_start(std::string_view text, std::size_t start) {
  const std::size_t indented = skip(text, start, " ");
  if (char_at(text, indented) == '\t') {
    return Fault{indented, "this line is indented with a tab", "YAML allows no tabs there: indent with spaces"};
  }
  if (std::optional<Fault> fault = find_paste_mistake(text, indented)) return fault;
  if (text.substr(indented).starts_with("//")) {
    return Fault{indented, "'//' does not start a comment in YAML", "start it with #"};
  }
  const std::size_t key = skip(text, indented, "- ");
  const std::size_t colon = skip(text, key, key_letters);
  if (colon == key) return std::nullopt;
  if (char_at(text, colon) == ':' && !is_one_of(char_at(text, colon + 1), {" \t\n/\0", 5})) {
    return missing_space(text, colon);
  }
  if (is_one_of(char_at(text, skip(text, colon, " ")), "=")) {
    return Fault{skip(text, colon, " "), "'=' does not give a key its value", "write 'key: value'"};
  }
  return find_paste_mistake(text, colon);
}

/// The parser often notices a mistake at the start of a line only on the next line.
std::optional<Fault> check_line_starts(std::string_view text, const ParserStop& stop) {
  const std::size_t start = line_start(text, stop.offset);
  if (start > stop.parsed_up_to) {
    if (std::optional<Fault> fault = check_line_start(text, line_start(text, start - 1))) return fault;
  }
  return check_line_start(text, start);
}

Fault explain_colon(std::string_view text, std::size_t at) {
  const std::size_t start = line_start(text, at);
  if (text.substr(start, at - start).find(": ") != text.npos) {
    return {at, "a colon and a space cannot stand in a value that has no quotes",
            "put the value in quotes, or start the next key on a new line"};
  }
  return {skip(text, start, " "), "this key does not fit under the line above it",
          "indent it as far as the keys beside it, and check that the line above has its colon"};
}

Fault explain_open_flow(std::string_view text, const ParserStop& stop) {
  if (!stop.open) return {stop.offset, "a bracket is not closed", "close each [ with ] and each { with }"};
  if (line_start(text, stop.offset) > *stop.open && !is_one_of(char_at(text, stop.offset), "{[\"'")) {
    return unclosed_bracket(text, *stop.open);
  }
  return {stop.offset, "a comma or a closing bracket is missing before this",
          "separate the items with commas, and quote text that has ':' or brackets"};
}

}  // namespace

Fault yaml_tag(std::size_t at) {
  return {at, "YAML takes a leading '!' for a tag, and tags are not supported",
          "put the value in quotes, or write 'not' for '!'"};
}

std::optional<Fault> check_key_without_colon(std::string_view text, std::size_t at, bool in_flow) {
  if (const std::size_t end = skip(text, at, key_letters); char_at(text, end) == ':') return missing_space(text, end);
  if (in_flow) return is_decimal_comma(text, at - 1) ? std::optional(decimal_comma_fault(at - 1)) : std::nullopt;
  const std::size_t start = line_start(text, at);
  if (char_at(text, skip(text, start, "- ")) == '?') return std::nullopt;
  return check_line_start(text, start).value_or(Fault{at, "this key has no colon", "write 'key: value'"});
}

Fault collection_as_key(std::string_view text, std::size_t at) {
  // yaml-cpp also takes a bracket that is never closed for the start of a key.
  const std::string_view rest = text.substr(at, line_end(text, at) - at);
  const auto count = [&](char bracket) { return std::ranges::count(rest, bracket); };
  if (!is_one_of(char_at(rest, 0), "[{") || count('{') + count('[') <= count('}') + count(']')) {
    return {at, "a list or a map cannot be a key", "write a key before it, or put it in quotes"};
  }
  return find_earlier_cause(text, {at + rest.size(), at}).value_or(unclosed_bracket(text, at));
}

std::string_view unquoted_color_at(std::string_view text, std::size_t at) {
  if (char_at(text, at) != '#') return {};
  const std::size_t end = skip(text, at + 1, "0123456789abcdefABCDEF");
  const std::size_t digits = end - at - 1;
  const std::size_t next = skip(text, end, " \t");
  const bool stands_alone = next == text.size() || is_one_of(text[next], ",]}#\n");
  return stands_alone && (digits == 3 || digits == 6 || digits == 8) ? text.substr(at, end - at) : std::string_view();
}

Fault unquoted_color(std::string_view text, std::size_t at) {
  return {at, "YAML takes a colour with no quotes for a comment",
          "write \"" + std::string(unquoted_color_at(text, at)) + "\""};
}

std::optional<Fault> find_quote_left_open(std::string_view text, std::size_t at) {
  const std::string_view inside = text.substr(at, closing_quote(text, at) - at);
  if (inside.find('\n') == inside.npos) return std::nullopt;
  const std::size_t start = line_start(text, at);
  const std::size_t own_indent = skip(text, start, "- ") - start;
  for (std::size_t line = line_end(inside, 0) + 1; line < inside.size(); line = line_end(inside, line) + 1) {
    const std::size_t key = skip(inside, line, "- ");
    const std::size_t colon = skip(inside, key, key_letters);
    const bool is_key = colon > key && char_at(inside, colon) == ':' && is_one_of(char_at(inside, colon + 1), " \n");
    if (is_key && key - line <= own_indent && start + own_indent < at) return unclosed_quote(at);
  }
  return std::nullopt;
}

std::optional<Fault> precheck_yaml(std::string_view text) {
  // yaml-cpp stores every token inside a bracket before it gives the first event, so the limit on nesting would come
  // too late. This count also takes in brackets within quotes, so it refuses only a depth far beyond that limit.
  constexpr std::size_t refused_depth = 50'000;
  std::size_t depth = 0;
  std::size_t too_deep_at = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto letter = static_cast<unsigned char>(text[at]);
    if (letter < ' ' && letter != '\n' && letter != '\t') {
      return Fault{at, "a control character cannot stand in YAML", "delete it"};
    }
    if ((letter == ']' || letter == '}') && depth > 0) --depth;
    if ((letter != '[' && letter != '{') || !starts_value(text, at)) continue;
    if (depth == TreeBuilder::most_levels) too_deep_at = at;
    if (++depth == refused_depth) return Fault{too_deep_at, TreeBuilder::too_deep_message(), {}, Code::limit};
  }
  return std::nullopt;
}

Fault explain_yaml(std::string_view text, const ParserStop& stop) {
  const auto complains_of = [&](std::string_view words) { return stop.complaint.find(words) != stop.complaint.npos; };
  const std::size_t at = stop.offset;
  if (complains_of("escape") || complains_of("hex number") || complains_of("unicode")) {
    return {std::min(at, text.rfind('\\', at == 0 ? 0 : at - 1)), "this backslash does not start a valid escape",
            "use single quotes, or / in a path"};
  }
  if (std::optional<Fault> fault = find_earlier_cause(text, stop)) return *fault;
  if (std::optional<Fault> fault = check_line_starts(text, stop)) return *fault;
  if (complains_of("anchor is not defined")) {
    return {at, "no anchor of this name is defined above", "define it first with &name, or put the text in quotes"};
  }
  if (complains_of("anchor") || complains_of("alias")) {
    const bool is_source = text.substr(0, at).ends_with("from: *");
    return {at, "YAML takes a leading '*' or '&' for an alias or an anchor",
            is_source ? "for every state, write 'from: any'" : "put the value in quotes, such as \"*\""};
  }
  if (complains_of("flow not found")) return explain_open_flow(text, stop);
  if (complains_of("flow end")) {
    return {at, "this bracket does not match one that is open", "close each [ with ] and each { with }, in order"};
  }
  if (complains_of("map value")) return explain_colon(text, at);
  if (complains_of("unknown token") || complains_of("block scalar")) {
    return {at, "a value cannot start with this character", "put the value in quotes"};
  }
  if (char_at(text, at) == ',') return {at, "this comma is outside any brackets", "delete it"};
  if (at > skip(text, line_start(text, at), " ")) {
    return {at, "this cannot follow what is before it on the line", "start a new line, or put the value in quotes"};
  }
  return {at, "this line does not fit with those above it",
          "indent it as far as the lines beside it; each key needs a colon, and each list item a dash"};
}

}  // namespace kinecue::detail
