#include "loader/read/message_pack.hpp"

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "core/utf8.hpp"

namespace kinecue::detail {
namespace {

/// The first byte of a value. Those of one family follow each other, each twice as wide as the one before.
enum Marker : std::uint8_t {
  short_map = 0x80,
  short_list = 0x90,
  short_text = 0xa0,
  null_value = 0xc0,
  false_value = 0xc2,
  true_value = 0xc3,
  float32 = 0xca,
  float64 = 0xcb,
  unsigned8 = 0xcc,
  signed8 = 0xd0,
  signed64 = 0xd3,
  text8 = 0xd9,
  list16 = 0xdc,
  map16 = 0xde,
  small_negative = 0xe0,
};

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const Character character = first_character(text);
    if (!character.is_valid()) return false;
    text.remove_prefix(character.size);
  }
  return true;
}

/// Each call returns false if the bytes are not what it reads.
class MessagePackReader {
 public:
  MessagePackReader(std::string_view bytes, TreeBuilder& builder) : rest_(bytes), builder_(builder) {}

  bool read_document() { return read_value() && builder_.siblings().back().is_map() && rest_.empty(); }

 private:
  /// A big-endian number of this many bytes.
  std::optional<std::uint64_t> take(std::size_t width) {
    if (rest_.size() < width) return std::nullopt;
    std::uint64_t bits = 0;
    for (const char byte : rest_.substr(0, width)) bits = bits << 8U | static_cast<std::uint8_t>(byte);
    rest_.remove_prefix(width);
    return bits;
  }

  bool read_value() {
    const std::optional<std::uint64_t> first = take(1);
    if (!first) return false;
    const auto marker = static_cast<std::uint8_t>(*first);
    if (marker < short_map || marker >= small_negative) return add_number(static_cast<std::int8_t>(marker));
    if (marker < short_list) return read_map(marker - short_map);
    if (marker < short_text) return read_list(marker - short_list);
    if (marker < null_value) return read_text(marker - short_text);
    if (marker >= map16) return read_map(take(2U << (marker - map16)));
    if (marker >= list16) return read_list(take(2U << (marker - list16)));
    if (marker >= text8) return read_text(take(1U << (marker - text8)));
    if (marker >= float32 && marker <= signed64) return read_number(marker);
    if (marker == null_value) return add(Node::Kind::null, "null");
    return (marker == true_value || marker == false_value) &&
           add(Node::Kind::boolean, marker == true_value ? "true" : "false");
  }

  bool read_number(std::uint8_t marker) {
    // From float32 on, the marker's low two bits give the width.
    const unsigned width = 1U << (marker & 3U);
    const std::optional<std::uint64_t> bits = take(width);
    if (!bits) return false;
    if (marker >= signed8) {
      const unsigned unused = 64 - 8 * width;
      return add_number(static_cast<std::int64_t>(*bits << unused) >> unused);
    }
    if (marker >= unsigned8) return add_number(*bits);
    const double number =
        marker == float64 ? std::bit_cast<double>(*bits) : std::bit_cast<float>(static_cast<std::uint32_t>(*bits));
    return std::isfinite(number) && add_number(number);
  }

  bool read_text(std::optional<std::uint64_t> size) {
    if (!size || *size > rest_.size()) return false;
    const std::string_view text = rest_.substr(0, static_cast<std::size_t>(*size));
    rest_.remove_prefix(text.size());
    builder_.add(Node(Node::Kind::text, text, 0, Node::Style::quoted));
    return is_utf8(text);
  }

  bool read_list(std::optional<std::uint64_t> size) {
    if (!size || !builder_.open(Node::Kind::list, 0)) return false;
    for (std::uint64_t index = 0; index < *size; ++index) {
      if (!read_value()) return false;
    }
    builder_.close();
    return true;
  }

  bool read_map(std::optional<std::uint64_t> size) {
    if (!size || !builder_.open(Node::Kind::map, 0)) return false;
    for (std::uint64_t index = 0; index < *size; ++index) {
      if (!read_value() || !builder_.siblings().back().is_text() || !read_value()) return false;
    }
    builder_.close();
    return true;
  }

  bool add(Node::Kind kind, std::string_view text) {
    builder_.add(Node(kind, text, 0));
    return true;
  }

  /// A tree holds numbers as text.
  template <class Number>
  bool add_number(Number number) {
    std::array<char, 32> digits{};
    char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
    return add(Node::Kind::number, builder_.keep(std::string_view(digits.data(), end)));
  }

  std::string_view rest_;
  TreeBuilder& builder_;
};

}  // namespace

void read_message_pack(std::string_view bytes, TreeBuilder& builder) {
  if (MessagePackReader(bytes, builder).read_document()) {
    builder.finish();
  } else if (!builder.tree().incomplete) {
    builder.fail(Code::syntax, 0, "this pack does not hold a project", "make it again with 'kinecue pack'");
  }
}

}  // namespace kinecue::detail
