#include <cstddef>
#include <iterator>
#include <string>

#include <nlohmann/json.hpp>

#include "loader/readers.hpp"
#include "loader/syntax_faults.hpp"
#include "loader/text.hpp"

namespace kinecue::detail {
namespace {

/// The parser's way through the text. It gives no positions, so the handler reads them here.
///
/// The tree borrows scalars from the text, which makes the parser's own copying and converting a waste, and that is
/// most of its time. So it is given `""` for a string with no escapes, `null` for a valid number (which also keeps it
/// from stopping at `1e999`), and nothing for a run of spaces. The grammar and the escapes are the parser's.
class Feed {
 public:
  explicit Feed(std::string_view text) : text_(text) {}

  bool at_end() const { return stand_in_.empty() && at_ == text_.size(); }

  char next() {
    if (!stand_in_.empty()) {
      const char letter = stand_in_.front();
      stand_in_.remove_prefix(1);
      return letter;
    }
    if (at_ < verbatim_end_) return text_[at_++];
    return start_token();
  }

  /// The last token, if it is a scalar or a bracket, lies from `start` to `end`.
  std::size_t start() const { return start_; }
  std::size_t end() const { return at_; }
  std::string_view token() const { return {text_.data() + start_, at_ - start_}; }
  /// The last token is a string that the parser was given in full.
  bool has_escapes() const { return at_ == verbatim_end_; }

 private:
  /// Stands for a malformed number or comment.
  static constexpr char refused = '?';

  static bool is_space(char letter) { return letter == ' ' || letter == '\n' || letter == '\t'; }
  static bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

  char start_token() {
    while (is_space(text_[at_]) && at_ + 1 < text_.size()) ++at_;
    start_ = at_++;
    const char letter = text_[start_];
    if (letter == '"') {
      pass_string();
    } else if (is_digit(letter) || letter == '-') {
      return pass_number() ? 'n' : refused;
    } else if (letter == '/') {
      verbatim_end_ = skip_json_space(text_, start_);
      if (verbatim_end_ == start_) return refused;
    } else if (letter == 't' || letter == 'f' || letter == 'n') {
      verbatim_end_ = start_ + (letter == 'f' ? 5 : 4);
    }
    return letter;
  }

  void pass_string() {
    std::size_t end = at_;
    const auto is_plain = [](unsigned char letter) { return letter >= ' ' && letter != '"' && letter != '\\'; };
    while (end < text_.size() && is_plain(static_cast<unsigned char>(text_[end]))) ++end;
    if (char_at(text_, end) == '"') {
      at_ = end + 1;
      stand_in_ = "\"";
      return;
    }
    while (end < text_.size() && text_[end] != '"') end += text_[end] == '\\' ? 2U : 1U;
    verbatim_end_ = end + 1;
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
    at_ = end;
    stand_in_ = "ull";
    return true;
  }

  std::string_view text_;
  std::string_view stand_in_;
  std::size_t start_ = 0;
  std::size_t at_ = 0;
  std::size_t verbatim_end_ = 0;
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
class Handler {
 public:
  Handler(std::string_view text, const Feed& feed, TreeBuilder& builder)
      : text_(text), feed_(feed), builder_(builder) {}

  bool null() { return feed_.token().front() == 'n' ? add(Node::Kind::null) : add(Node::Kind::number); }
  bool boolean(bool /*value*/) { return add(Node::Kind::boolean); }
  bool number_integer(std::int64_t /*value*/) { return add(Node::Kind::number); }
  bool number_unsigned(std::uint64_t /*value*/) { return add(Node::Kind::number); }
  bool number_float(double /*value*/, const std::string& /*text*/) { return add(Node::Kind::number); }
  static bool binary(nlohmann::json::binary_t& /*bytes*/) { return false; }

  bool string(std::string& value) {
    const std::string_view token = feed_.token();
    const std::string_view text = feed_.has_escapes() ? builder_.keep(value) : token.substr(1, token.size() - 2);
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
    fail(builder_, explain_json(text_, {feed_.end() - 1, understood_, builder_.innermost(), complaint}));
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
  Handler handler(text, feed, builder);
  const bool parsed = nlohmann::json::sax_parse(FeedIterator{&feed}, FeedIterator{&feed}, &handler,
                                                nlohmann::json::input_format_t::json, /*strict=*/true,
                                                /*ignore_comments=*/true);
  if (parsed) builder.finish();
}

}  // namespace kinecue::detail
