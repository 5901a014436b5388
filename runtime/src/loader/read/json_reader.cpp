#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>

#include <nlohmann/json.hpp>

#include "core/assert.hpp"
#include "loader/read/readers.hpp"
#include "loader/read/syntax_faults.hpp"
#include "loader/read/text.hpp"

namespace kinecue::detail {
namespace {

/// What the parser has yet to read: `prefix`, the text from `offset` on, and one space. The parser always reads one
/// character past a number, and the space makes that count at the end of the text too.
struct JsonInput {
  std::string_view prefix;
  std::string_view text;
  std::size_t offset = 0;
};

/// nlohmann's events have no positions, so its iterator leaves them in a `JsonInput` for the handler to see.
struct JsonIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  char operator*() const {
    if (!input->prefix.empty()) return input->prefix.front();
    return input->offset < input->text.size() ? input->text[input->offset] : ' ';
  }
  JsonIterator& operator++() {
    if (input->prefix.empty()) {
      ++input->offset;
    } else {
      input->prefix.remove_prefix(1);
    }
    return *this;
  }
  bool operator==(const JsonIterator& /*end*/) const { return input->offset > input->text.size(); }

  JsonInput* input;
};

/// Builds the tree from the events of nlohmann's SAX interface.
class JsonHandler {
 public:
  JsonHandler(std::string_view text, TreeBuilder& builder) : text_(text), builder_(builder) {}

  /// False, with the error reported, if the text is not JSON.
  ///
  /// The parser gives up at a number too large for a double, but the tree keeps it, so that the error can name its
  /// field. Parsing then starts again behind the number: once for each list or map around it, with a prefix that
  /// reopens that, and once more for the end of the text.
  bool read() {
    Outcome outcome = parse("", /*to_the_end=*/true);
    if (outcome != Outcome::huge_number) return outcome == Outcome::parsed;
    while (outcome != Outcome::failed && builder_.depth() > 0) {
      outcome = parse(builder_.in_map() ? R"({"":null)" : "[null", /*to_the_end=*/false);
    }
    return outcome != Outcome::failed && parse("null", /*to_the_end=*/true) == Outcome::parsed;
  }

  bool null() { return in_prefix() || add(Node::Kind::null, take_token(input_.offset)); }
  bool boolean(bool /*value*/) { return add(Node::Kind::boolean, take_token(input_.offset)); }
  bool number_integer(std::int64_t /*value*/) { return add_number(); }
  bool number_unsigned(std::uint64_t /*value*/) { return add_number(); }
  bool number_float(double /*value*/, const std::string& /*text*/) { return add_number(); }
  static bool binary(nlohmann::json::binary_t& /*bytes*/) { return false; }

  bool string(std::string& value) {
    const std::string_view token = take_token(input_.offset);
    // An escape is longer than what it stands for, so text of the same length has none and can be borrowed.
    const std::string_view written = token.substr(1, token.size() - 2);
    const std::string_view text = written.size() == value.size() ? written : builder_.keep(value);
    builder_.add(Node(Node::Kind::text, text, builder_.place(offset_of(token)), Node::Style::quoted));
    return true;
  }
  bool key(std::string& value) { return in_prefix() || string(value); }

  bool start_object(std::size_t /*size*/) { return in_prefix() || open(Node::Kind::map); }
  bool start_array(std::size_t /*size*/) { return in_prefix() || open(Node::Kind::list); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool parse_error(std::size_t /*position*/, const std::string& last_read, const nlohmann::json::exception& error) {
    constexpr int number_overflow = 406;
    if (error.id == number_overflow) {
      add_number();
      met_huge_number_ = true;
      return false;
    }
    // The complaint quotes the author's text, which must not be mistaken for the parser's own words.
    std::string complaint = error.what();
    const std::string quoted = "; last read: '" + last_read + "'";
    if (const std::size_t at = complaint.find(quoted); at != std::string::npos) complaint.erase(at, quoted.size());
    const std::size_t last = std::min(input_.offset, text_.size()) - 1;
    fail(builder_, explain_json(text_, {last, token_end_, builder_.innermost(), complaint}));
    return false;
  }

 private:
  enum class Outcome : std::uint8_t { parsed, huge_number, failed };

  /// Parses one value from the end of the last token on. With `to_the_end`, nothing may follow it.
  Outcome parse(std::string_view prefix, bool to_the_end) {
    input_ = {prefix, text_, token_end_};
    met_huge_number_ = false;
    const JsonIterator iterator{&input_};
    if (nlohmann::json::sax_parse(iterator, iterator, this, nlohmann::json::input_format_t::json, to_the_end,
                                  /*ignore_comments=*/true)) {
      return Outcome::parsed;
    }
    return met_huge_number_ ? Outcome::huge_number : Outcome::failed;
  }

  /// Whether the event comes from the prefix, in which case no text has been read since the last token.
  bool in_prefix() const { return input_.offset == token_end_; }

  /// The token that ends at `end`, as it was written. Since the last one there can only have been spaces, comments and
  /// one comma or colon.
  std::string_view take_token(std::size_t end) {
    std::size_t start = skip_json_space(text_, token_end_);
    if (text_[start] == ',' || text_[start] == ':') start = skip_json_space(text_, start + 1);
    KINECUE_ASSERT(start < end && end <= text_.size());
    token_end_ = end;
    return text_.substr(start, end - start);
  }

  std::uint32_t offset_of(std::string_view token) const {
    return static_cast<std::uint32_t>(token.data() - text_.data());
  }

  bool add(Node::Kind kind, std::string_view token) {
    builder_.add(Node(kind, token, builder_.place(offset_of(token))));
    return true;
  }

  bool add_number() { return add(Node::Kind::number, take_token(input_.offset - 1)); }

  bool open(Node::Kind kind) { return builder_.open(kind, offset_of(take_token(input_.offset))); }

  bool close() {
    token_end_ = input_.offset;
    builder_.close();
    return true;
  }

  std::string_view text_;
  TreeBuilder& builder_;
  JsonInput input_;
  /// The end of the last token that gave an event.
  std::size_t token_end_ = 0;
  bool met_huge_number_ = false;
};

}  // namespace

void read_json(std::string_view text, TreeBuilder& builder) {
  if (skip_json_space(text, 0) != text.size() && JsonHandler(text, builder).read()) builder.finish();
}

}  // namespace kinecue::detail
