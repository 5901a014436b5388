#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <string>

#include <nlohmann/json.hpp>

#include "loader/read/readers.hpp"
#include "loader/read/syntax_faults.hpp"
#include "loader/read/text.hpp"

namespace kinecue::detail {
namespace {

/// To the next quote, backslash or control character. It tests eight bytes at a time: a byte that is below a bound
/// borrows when the bound is taken from it, and that sets its top bit.
std::size_t skip_plain_text(std::string_view text, std::size_t at) {
  constexpr std::uint64_t each = 0x0101010101010101;
  for (std::uint64_t word = 0; std::endian::native == std::endian::little && at + 8 <= text.size(); at += 8) {
    std::memcpy(&word, text.data() + at, 8);
    const std::uint64_t borrows = ((word ^ each * '"') - each) | ((word ^ each * '\\') - each) | (word - each * ' ');
    const std::uint64_t found = borrows & ~word & each * 0x80;
    if (found != 0) return at + static_cast<std::size_t>(std::countr_zero(found)) / 8;
  }
  while (at < text.size() && static_cast<unsigned char>(text[at]) >= ' ' && text[at] != '"' && text[at] != '\\') ++at;
  return at;
}

/// The parser's way through the text. It gives no positions, so the handler reads them here.
///
/// The tree borrows scalars from the text, which makes the parser's own copying and converting a waste, and that is
/// most of its time. So it is given `""` for a string with no escapes, `null` for a valid number (which also keeps it
/// from stopping at `1e999`), and nothing for a run of spaces. The grammar and the escapes are the parser's.
class Feed {
 public:
  explicit Feed(std::string_view text) : text_(text) {}

  bool at_end() const { return next_ == last_ && end_ == text_.size(); }

  char next() {
    if (next_ == last_) take_token();
    return *next_++;
  }

  /// The token that is being fed, as it was written.
  std::string_view token() const { return {text_.data() + start_, end_ - start_}; }
  std::size_t start() const { return start_; }
  std::size_t end() const { return end_; }
  bool is_verbatim() const { return last_ == text_.data() + end_; }

  /// How far the parser has read.
  std::size_t offset() const { return is_verbatim() ? static_cast<std::size_t>(next_ - text_.data()) - 1 : start_; }

 private:
  /// Stands for a malformed number or comment.
  static constexpr std::string_view refused = "?";

  static bool is_space(char letter) { return letter == ' ' || letter == '\n' || letter == '\t'; }
  static bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

  void take_token() {
    std::size_t start = end_;
    while (is_space(text_[start]) && start + 1 < text_.size()) ++start;
    start_ = start;
    end_ = start + 1;
    const std::string_view fed = pass_token(text_[start]);
    next_ = fed.data();
    last_ = fed.data() + fed.size();
  }

  /// Moves `end_` past the token, and returns what to feed for it.
  std::string_view pass_token(char first) {
    if (first == '"') return pass_string();
    if (first == ':' || first == ',') return token();
    if (is_digit(first) || first == '-') return pass_number() ? "null" : refused;
    if (first == 't' || first == 'f' || first == 'n') end_ = std::min(start_ + (first == 'f' ? 5 : 4), text_.size());
    if (first != '/') return token();
    const std::size_t end = skip_json_space(text_, start_);
    if (end == start_) return refused;
    end_ = end;
    return token();
  }

  std::string_view pass_string() {
    std::size_t close = skip_plain_text(text_, end_);
    if (char_at(text_, close) == '"') {
      end_ = close + 1;
      return "\"\"";
    }
    while (close < text_.size() && text_[close] != '"') close += text_[close] == '\\' ? 2U : 1U;
    end_ = std::min(close + 1, text_.size());
    return token();
  }

  bool pass_digits(std::size_t& at) const {
    const std::size_t first = at;
    while (is_digit(char_at(text_, at))) ++at;
    return at > first;
  }

  /// By the grammar of RFC 8259.
  bool pass_number() {
    std::size_t end = text_[start_] == '-' ? start_ + 1 : start_;
    if (char_at(text_, end) == '0') {
      ++end;
    } else if (!pass_digits(end)) {
      return false;
    }
    if (char_at(text_, end) == '.' && !pass_digits(++end)) return false;
    if (char_at(text_, end) == 'e' || char_at(text_, end) == 'E') {
      end += is_one_of(char_at(text_, end + 1), "+-") ? 2U : 1U;
      if (!pass_digits(end)) return false;
    }
    end_ = end;
    return true;
  }

  std::string_view text_;
  std::size_t start_ = 0;
  std::size_t end_ = 0;
  /// What is left to feed for the token.
  const char* next_ = nullptr;
  const char* last_ = nullptr;
};

/// The parser reads each position once, so reading is what moves it on.
struct FeedIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  char operator*() const { return feed->next(); }
  FeedIterator& operator++() { return *this; }
  bool operator==(const FeedIterator& /*end*/) const { return feed->at_end(); }

  Feed* feed;
};

/// The events of nlohmann's SAX interface.
class JsonHandler {
 public:
  JsonHandler(std::string_view text, const Feed& feed, TreeBuilder& builder)
      : text_(text), feed_(feed), builder_(builder) {}

  bool null() { return feed_.token().front() == 'n' ? add(Node::Kind::null) : add(Node::Kind::number); }
  bool boolean(bool /*value*/) { return add(Node::Kind::boolean); }
  bool number_integer(std::int64_t /*value*/) { return add(Node::Kind::number); }
  bool number_unsigned(std::uint64_t /*value*/) { return add(Node::Kind::number); }
  bool number_float(double /*value*/, const std::string& /*text*/) { return add(Node::Kind::number); }
  static bool binary(nlohmann::json::binary_t& /*bytes*/) { return false; }

  bool string(std::string& value) {
    const std::string_view token = feed_.token();
    const std::string_view text = feed_.is_verbatim() ? builder_.keep(value) : token.substr(1, token.size() - 2);
    builder_.add(Node(Node::Kind::text, text, offset(), Node::Style::quoted));
    return understood();
  }
  bool key(std::string& value) { return string(value); }

  bool start_object(std::size_t /*size*/) { return builder_.open(Node::Kind::map, offset()) && understood(); }
  bool start_array(std::size_t /*size*/) { return builder_.open(Node::Kind::list, offset()) && understood(); }
  bool end_object() { return end_array(); }
  bool end_array() {
    builder_.close();
    return understood();
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const std::exception& error) {
    // The complaint quotes the text last read, which must not be taken for its own words.
    std::string complaint = error.what();
    if (const std::size_t quoted = complaint.find("; last read"); quoted != std::string::npos) {
      const std::size_t expected = complaint.rfind("'; expected");
      complaint.erase(quoted, expected == std::string::npos ? expected : expected - quoted);
    }
    fail(builder_, explain_json(text_, {feed_.offset(), understood_, builder_.innermost(), complaint}));
    return false;
  }

 private:
  std::uint32_t offset() const { return static_cast<std::uint32_t>(feed_.start()); }

  bool add(Node::Kind kind) {
    builder_.add(Node(kind, feed_.token(), offset()));
    return understood();
  }

  bool understood() {
    understood_ = feed_.end();
    return true;
  }

  std::string_view text_;
  const Feed& feed_;
  TreeBuilder& builder_;
  std::size_t understood_ = 0;
};

}  // namespace

void read_json(std::string_view text, TreeBuilder& builder) {
  if (skip_json_space(text, 0) == text.size()) return;
  Feed feed(text);
  JsonHandler handler(text, feed, builder);
  const bool parsed = nlohmann::json::sax_parse(FeedIterator{&feed}, FeedIterator{&feed}, &handler,
                                                nlohmann::json::input_format_t::json, /*strict=*/true,
                                                /*ignore_comments=*/true);
  if (parsed) builder.finish();
}

}  // namespace kinecue::detail
