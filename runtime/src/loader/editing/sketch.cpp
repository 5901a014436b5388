#include "loader/editing/sketch.hpp"

#include <algorithm>

#include "loader/read/spelling.hpp"
#include "loader/read/text.hpp"
#include "loader/read/tree_builder.hpp"

namespace kinecue::detail {
namespace {

class Sketcher {
 public:
  using Part = Sketch::Part;
  /// The column of what a block lies under. The top lies under -1.
  using Indent = std::ptrdiff_t;

  Sketcher(std::string_view text, std::size_t cursor, bool is_json, std::vector<Part>& parts)
      : text_(text), cursor_(cursor), is_json_(is_json), parts_(parts) {}

  void read() {
    if (text_.starts_with("\xef\xbb\xbf")) at_ = line_start_ = 3;
    skip_blanks();
    first_on_line_ = at_;
    if (text_from(text_, at_).starts_with("---")) skip_line();
    add_part([&](std::size_t root) { is_json_ ? read_flow_value(root, -1) : read_block_value(root, -1, false); });
  }

 private:
  char letter(std::size_t ahead = 0) const { return char_at(text_, at_ + ahead); }
  bool is_at_end() const { return at_ >= text_.size(); }
  static bool is_blank(char each) { return each == ' ' || each == '\t' || each == '\r' || each == '\n' || each == 0; }
  static bool is_flow_mark(char each) {
    return each == ',' || each == '[' || each == ']' || each == '{' || each == '}';
  }
  Indent column() const { return static_cast<Indent>(at_ - line_start_); }
  bool starts_line() const { return at_ == first_on_line_; }
  bool is_at_dash() const { return letter() == '-' && is_blank(letter(1)); }

  /// Passes over spaces, line ends and comments.
  void skip_blanks() {
    for (bool is_new_line = starts_line(); !is_at_end();) {
      if (is_json_ ? letter() == '/' && letter(1) == '/' : letter() == '#') {
        at_ = line_end(text_, at_);
      } else if (is_json_ && letter() == '/' && letter(1) == '*') {
        at_ = std::min(text_.find("*/", at_ + 2), text_.size() - 2) + 2;
      } else if (!is_blank(letter())) {
        if (is_new_line) first_on_line_ = at_;
        return;
      } else if (text_[at_++] == '\n') {
        line_start_ = at_;
        is_new_line = true;
      }
    }
  }

  void skip_line() {
    at_ = line_end(text_, at_);
    skip_blanks();
  }

  void go_to_a_line_start() {
    skip_blanks();
    if (!starts_line()) skip_line();
  }

  bool is_at_colon(bool is_in_flow) const {
    return letter() == ':' &&
           (is_json_ || is_blank(letter(1)) || at_ + 1 == cursor_ || (is_in_flow && is_flow_mark(letter(1))));
  }

  Sketch::Scalar read_quoted() {
    const char quote = text_[at_++];
    const std::size_t start = at_;
    for (; !is_at_end() && letter() != '\n' && letter() != '\r'; ++at_) {
      const bool is_escape = quote == '"' ? letter() == '\\' : letter() == quote && letter(1) == quote;
      if (letter() == quote && !is_escape) return {text_.substr(start, at_++ - start), quote};
      if (is_escape && !is_blank(letter(1))) ++at_;
    }
    return {text_.substr(start, at_ - start), quote, true};
  }

  /// It stays on one line.
  Sketch::Scalar read_scalar(bool is_in_flow) {
    if (letter() == '"' || letter() == '\'') return read_quoted();
    const std::size_t start = at_;
    std::size_t end = at_;
    for (int brackets = 0; !is_at_end() && letter() != '\n' && !is_at_colon(is_in_flow); ++at_) {
      if (is_in_flow && is_flow_mark(letter()) && (letter() != ',' || brackets <= 0)) break;
      if (is_json_ ? letter() == '"' : letter() == '#' && end != at_) break;
      brackets += letter() == '(' ? 1 : letter() == ')' ? -1 : 0;
      if (!is_blank(letter())) end = at_ + 1;
    }
    return {text_.substr(start, end - start)};
  }

  bool take_colon() {
    while (letter() == ' ' || letter() == '\t') ++at_;
    if (letter() != ':') return false;
    ++at_;
    return true;
  }

  void skip_anchor() {
    skip_blanks();
    if (is_json_ || letter() != '&') return;
    while (!is_blank(letter()) && !is_flow_mark(letter())) ++at_;
    skip_blanks();
  }

  /// `fill` is given the index of the new part.
  void add_part(const auto& fill) {
    const std::size_t index = parts_.size();
    const std::size_t start = at_;
    parts_.emplace_back();
    // No file that nests deeper loads, so the rest of one is given up.
    if (depth_ > TreeBuilder::most_levels) at_ = text_.size();
    ++depth_;
    fill(index);
    --depth_;
    const bool is_definition = depth_ == (parts_.front().type == Part::Type::list ? 1 : 2);
    parts_[index].size = static_cast<std::uint32_t>(parts_.size() - index);
    if (is_definition && parts_[index].type == Part::Type::map && (cursor_ < start || cursor_ >= at_)) {
      keep_only_names(index);
    }
  }

  void keep_only_names(std::size_t index) {
    std::size_t kept = index + 1;
    for (std::size_t child = kept; child < parts_.size();) {
      const Part part = parts_[child];
      child += part.size;
      if (part.size == 1 && (part.key.text == "id" || part.key.text == "name" || part.key.text == "start"))
        parts_[kept++] = part;
    }
    parts_.resize(kept);
    parts_[index].size = static_cast<std::uint32_t>(kept - index);
  }

  void set_scalar(std::size_t part, Sketch::Scalar value) {
    parts_[part].type = Part::Type::scalar;
    parts_[part].value = value;
  }

  /// In YAML, a line that is not indented ends a bracket that was left open.
  bool has_left_flow(Indent indent) const {
    return is_at_end() || (!is_json_ && starts_line() && column() <= indent && letter() != '}' && letter() != ']');
  }

  void read_flow_value(std::size_t part, Indent indent) {
    skip_anchor();
    if (has_left_flow(indent) || is_one_of(letter(), ",]}")) return;
    if (letter() != '{' && letter() != '[') return set_scalar(part, read_scalar(true));
    const bool is_map = text_[at_++] == '{';
    parts_[part].type = is_map ? Part::Type::map : Part::Type::list;
    for (skip_blanks(); !has_left_flow(indent); skip_blanks()) {
      if (!is_one_of(letter(), ",:]}")) {
        add_part([&](std::size_t child) { read_flow_child(child, indent, is_map); });
      } else if (is_one_of(text_[at_++], "]}")) {
        return;
      }
    }
  }

  void read_flow_child(std::size_t child, Indent indent, bool is_in_map) {
    read_flow_value(child, indent);
    if (parts_[child].type != Part::Type::scalar) return;
    const bool has_colon = take_colon();
    if (!is_in_map && !has_colon) return;
    const Part entry{.key = parts_[child].value, .has_colon = has_colon};
    const auto read_entry = [&](std::size_t part) {
      parts_[part] = entry;
      if (has_colon) read_flow_value(part, indent);
    };
    if (is_in_map) return read_entry(child);
    // In a list, `a: 1` is a map.
    parts_[child] = {.type = Part::Type::map};
    add_part(read_entry);
  }

  /// Text that goes on over the lines that are indented further.
  void read_long_scalar(std::size_t part, Indent indent) {
    const std::size_t start = at_;
    Sketch::Scalar value = read_scalar(false);
    if (value.quote == 0) {
      for (go_to_a_line_start(); !is_at_end() && column() > indent; skip_line()) {
        value.text = text_.substr(start, line_end(text_, at_) - start);
      }
    }
    set_scalar(part, value);
  }

  void read_block_value(std::size_t part, Indent indent, bool follows_key) {
    skip_anchor();
    const bool is_too_far_left = column() < indent || (column() == indent && !(follows_key && is_at_dash()));
    if (is_at_end() || (starts_line() && is_too_far_left)) return;
    if (letter() == '{' || letter() == '[') return read_flow_value(part, indent);
    if (letter() == '|' || letter() == '>' || (follows_key && !starts_line())) return read_long_scalar(part, indent);
    is_at_dash() ? read_block_list(part) : read_block_map(part);
  }

  void read_block_list(std::size_t part) {
    parts_[part].type = Part::Type::list;
    for (const Indent own = column(); !is_at_end() && column() >= own && is_at_dash(); go_to_a_line_start()) {
      ++at_;
      add_part([&](std::size_t item) { read_block_value(item, own, false); });
    }
  }

  void read_block_map(std::size_t part) {
    parts_[part].type = Part::Type::map;
    for (const Indent own = column(); !is_at_end() && column() >= own; go_to_a_line_start()) {
      add_part([&](std::size_t entry) {
        parts_[entry].key = read_scalar(false);
        parts_[entry].has_colon = take_colon();
        if (parts_[entry].has_colon) read_block_value(entry, own, true);
      });
    }
    if (parts_.size() != part + 2 || parts_.back().has_colon) return;
    set_scalar(part, parts_.back().key);
    parts_[part].may_be_key = true;
    parts_.pop_back();
  }

  std::string_view text_;
  std::size_t cursor_;
  bool is_json_;
  std::vector<Part>& parts_;
  std::size_t at_ = 0;
  std::size_t line_start_ = 0;
  /// The first letter of the line that was last come to.
  std::size_t first_on_line_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace

const Sketch::Part* Sketch::Part::find(std::string_view field) const {
  const Part* found = nullptr;
  for_each_child([&](const Part& child) {
    if (found == nullptr && is_spelling_of(child.key.text, field)) found = &child;
  });
  return found;
}

Sketch::Sketch(std::string_view text, std::size_t cursor, bool is_json) : cursor_(std::min(cursor, text.size())) {
  text_.reserve(text.size() + 1);
  text_.append(text.substr(0, cursor_)).append(1, '\x01').append(text.substr(cursor_));
  for (std::size_t at = text_.find('\r'); at != text_.npos; at = text_.find('\r', at + 1)) {
    if (char_at(text_, at + 1) != '\n') text_[at] = '\n';
  }
  Sketcher(text_, cursor_, is_json, parts_).read();
}

bool Sketch::has_cursor(std::string_view part) const {
  return !part.empty() && part.data() <= cursor() && cursor() < part.data() + part.size();
}

std::vector<const Sketch::Part*> Sketch::path_to_cursor() const {
  const auto found = std::ranges::find_if(
      parts_, [&](const Part& part) { return has_cursor(part.key.text) || has_cursor(part.value.text); });
  std::vector<const Part*> path;
  if (found == parts_.end()) return path;
  for (const Part* part = parts_.data(); part <= &*found;) {
    const bool holds_it = &*found < part + part->size;
    if (holds_it) path.push_back(part);
    part += holds_it ? 1 : part->size;
  }
  return path;
}

}  // namespace kinecue::detail
