#include "loader/read/yaml_brackets.hpp"

#include <algorithm>
#include <iterator>
#include <vector>

#include "loader/read/text.hpp"
#include "loader/read/yaml_text.hpp"

namespace kinecue::detail {
namespace {

/// The line on which the reading failed.
struct StopLine {
  std::size_t start;
  std::size_t end;
};

/// Follows one outermost `{` or `[` to its end. Counting brackets shows that one is left open, and the indents which.
class BracketWalk {
 public:
  BracketWalk(std::string_view text, std::size_t start, StopLine stop) : text_(text), at_(start), stop_(stop) {
    const std::size_t line = line_start(text, start);
    indent_ = skip(text, line, " \t") - line;
  }

  /// Where the search for the next outermost bracket goes on.
  std::size_t end() const { return at_; }

  std::optional<Fault> run() {
    for (; at_ < text_.size(); ++at_) {
      const char letter = text_[at_];
      if (letter == '\n') {
        enter_line();
      } else if (letter == '[' || letter == '{') {
        open_.push_back({at_, indent_, is_one_of(char_at(text_, skip(text_, at_ + 1, " \t")), "#\n")});
      } else if (letter == ']' || letter == '}') {
        if (text_[open_.back().offset] != (letter == ']' ? '[' : '{')) return explain_mismatch();
        open_.pop_back();
        if (open_.empty()) return ++at_ > stop_.start ? explain_question_mark() : std::nullopt;
      } else if (!pass_text()) {
        return outdented_ ? blame() : give_up();
      }
    }
    return blame();
  }

 private:
  struct Bracket {
    std::size_t offset;
    /// Of its line.
    std::size_t indent;
    /// Its items start on the next line, and none has been seen further in than the bracket's own line.
    bool may_be_flat;
  };

  /// Notes the first bracket that is still open at a line which, by its indent, lies outside it.
  void enter_line() {
    const std::size_t first = skip(text_, at_ + 1, " \t");
    if (first == text_.size() || is_one_of(text_[first], "#\n")) return;
    indent_ = first - at_ - 1;
    Bracket& inner = open_.back();
    if (indent_ > inner.indent) inner.may_be_flat = false;
    const bool may_be_level = inner.may_be_flat || is_one_of(text_[first], "]}");
    if (!outdented_ && indent_ < inner.indent + (may_be_level ? 0 : 1)) outdented_ = inner.offset;
  }

  /// Passes over a comment or a quoted value. False at a mistake that may be what hides the closing bracket.
  bool pass_text() {
    if (starts_comment(text_, at_)) {
      const bool is_color = !unquoted_color_at(text_, at_).empty() && at_ > line_start(text_, at_) + indent_;
      if (is_color && starts_value(text_, at_)) return false;
      at_ = line_end(text_, at_) - 1;
    } else if (is_one_of(text_[at_], "\"'") && (starts_value(text_, at_) || text_[at_ - 1] == ':')) {
      const std::size_t close = closing_quote(text_, at_);
      const std::size_t next = skip(text_, close + 1, " \t");
      if (close == text_.size() || find_quote_left_open(text_, at_)) return false;
      if (next < text_.size() && !is_one_of(text_[next], ",]}:#\n")) return false;
      at_ = close;
    } else if (text_[at_] == '?' && !question_mark_ && !outdented_ && !starts_explicit_key()) {
      question_mark_ = at_;
    }
    return true;
  }

  bool starts_explicit_key() const {
    return char_at(text_, at_ + 1) == ' ' && is_one_of(text_[text_.find_last_not_of(" \t\n", at_ - 1)], ",[{");
  }

  std::optional<Fault> explain_question_mark() const {
    if (!question_mark_ || *question_mark_ > stop_.end) return std::nullopt;
    return Fault{*question_mark_, "between {} or [], a '?' cannot stand in a value that has no quotes",
                 "put the value in quotes"};
  }

  /// The closing bracket here is of the wrong kind. If no bracket of its kind is open, it may itself be the mistake.
  std::optional<Fault> explain_mismatch() {
    const char inner = text_[open_.back().offset];
    const auto is_other_kind = [&](const Bracket& bracket) { return text_[bracket.offset] != inner; };
    if (outdented_) return blame();
    if (std::ranges::none_of(open_, is_other_kind)) return give_up();
    // In `{a: [1}, b: 2}` nothing is missing: the line has a closing bracket for each one that is open.
    const std::string_view rest = text_.substr(at_, line_end(text_, at_) - at_);
    const auto count = [&](char bracket) { return std::ranges::count(rest, bracket); };
    const bool is_even = count('}') + count(']') - count('{') - count('[') == std::ssize(open_);
    return is_even ? give_up() : blame();
  }

  /// A bracket that is left open takes the closing bracket of the one around it, which is then the one left over.
  std::optional<Fault> blame() const {
    const std::size_t left_over = open_.back().offset;
    const bool is_cause = outdented_ && (text_[*outdented_] == text_[left_over] || *outdented_ < left_over);
    return unclosed_bracket(text_, is_cause ? *outdented_ : left_over);
  }

  std::optional<Fault> give_up() {
    at_ = text_.size();
    return std::nullopt;
  }

  std::string_view text_;
  std::size_t at_;
  StopLine stop_;
  /// Of the line that `at_` is on.
  std::size_t indent_;
  std::vector<Bracket> open_;
  std::optional<std::size_t> outdented_;
  std::optional<std::size_t> question_mark_;
};

/// Past the lines after `at` that are empty, or indented further than `indent`.
std::size_t skip_deeper_lines(std::string_view text, std::size_t at, std::size_t indent) {
  for (at = line_end(text, at); at < text.size(); at = line_end(text, at + 1)) {
    const std::size_t first = skip(text, at + 1, " \t");
    if (char_at(text, first) != '\n' && first - at - 1 <= indent) break;
  }
  return at;
}

/// The next bracket that opens a list or a map, or the end. `at` is outside all brackets and values.
std::size_t next_outermost_bracket(std::string_view text, std::size_t at) {
  const auto ends_token = [&](std::size_t next) { return next >= text.size() || is_one_of(text[next], " \t\n"); };
  // The column of the last key or dash, which the further lines of its value lie beyond.
  std::size_t owner = 0;
  std::size_t line = at;
  std::size_t searched = at;
  const auto column_of = [&](std::size_t offset) {
    const std::size_t line_break = text.substr(searched, offset - searched).rfind('\n');
    if (line_break != text.npos) line = searched + line_break + 1;
    searched = offset;
    return offset - line;
  };
  while ((at = skip(text, at, " \t\n")) < text.size() && !is_one_of(text[at], "[{")) {
    if (text[at] == '#') {
      at = line_end(text, at);
    } else if (text[at] == '&' || text[at] == ':' || text.substr(at).starts_with("---")) {
      at = skip_to(text, at, " \t\n");
    } else if (text[at] == '-' && ends_token(at + 1)) {
      owner = column_of(at);
      ++at;
    } else {
      const std::size_t start = at;
      if (is_one_of(text[at], "\"'")) at = closing_quote(text, at);
      while (at < text.size() && text[at] != '\n' && !starts_comment(text, at) &&
             !(text[at] == ':' && ends_token(at + 1))) {
        ++at;
      }
      if (char_at(text, at) == ':') {
        owner = column_of(start);
      } else {
        at = skip_deeper_lines(text, at, owner);
      }
    }
  }
  return at;
}

}  // namespace

std::optional<Fault> find_bracket_fault(std::string_view text, std::size_t stop) {
  const StopLine line = {line_start(text, stop), line_end(text, stop)};
  for (std::size_t at = next_outermost_bracket(text, 0); at < line.end;) {
    BracketWalk walk(text, at, line);
    if (std::optional<Fault> fault = walk.run()) return fault;
    at = next_outermost_bracket(text, line_end(text, walk.end()));
  }
  return std::nullopt;
}

}  // namespace kinecue::detail
