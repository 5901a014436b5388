#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>

#include <utf8.h>
#include <msgpack.hpp>

#include "loader/read/pack_header.hpp"
#include "loader/read/readers.hpp"

namespace kinecue::detail {
namespace {

/// Builds the tree from msgpack's events, and returns false at anything that JSON could not hold. Text is borrowed from
/// the pack, and the sizes that lists and maps claim are ignored, so a false size allocates nothing. A pack has no
/// lines to point into, so every value has offset 0.
class PackVisitor : public msgpack::null_visitor {
 public:
  explicit PackVisitor(TreeBuilder& builder) : builder_(builder) {}

  bool visit_nil() { return add(Node::Kind::null, "null"); }
  bool visit_boolean(bool truth) { return add(Node::Kind::boolean, truth ? "true" : "false"); }
  bool visit_positive_integer(std::uint64_t number) { return add_number(number); }
  bool visit_negative_integer(std::int64_t number) { return add_number(number); }
  bool visit_float32(float number) { return visit_float64(number); }
  bool visit_float64(double number) { return std::isfinite(number) && add_number(number); }
  static bool visit_bin(const char* /*bytes*/, std::uint32_t /*size*/) { return false; }
  static bool visit_ext(const char* /*bytes*/, std::uint32_t /*size*/) { return false; }

  bool visit_str(const char* bytes, std::uint32_t size) {
    const std::string_view text(bytes, size);
    builder_.add(Node(Node::Kind::text, text, builder_.place(0), Node::Style::quoted));
    return utf8::is_valid(text);
  }

  bool start_array(std::uint32_t /*size*/) { return builder_.open(Node::Kind::list, 0); }
  bool start_map(std::uint32_t /*size*/) { return builder_.open(Node::Kind::map, 0); }
  bool end_map_key() { return builder_.siblings().back().is_text(); }
  bool end_array() { return close(); }
  bool end_map() { return close(); }

 private:
  bool add(Node::Kind kind, std::string_view text) {
    builder_.add(Node(kind, text, builder_.place(0)));
    return true;
  }

  /// A tree holds numbers as text.
  template <class Number>
  bool add_number(Number number) {
    std::array<char, 32> digits{};
    char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
    return add(Node::Kind::number, builder_.keep(std::string_view(digits.data(), end)));
  }

  bool close() {
    builder_.close();
    return true;
  }

  TreeBuilder& builder_;
};

/// False unless the bytes are exactly one MessagePack map.
bool read_packed_project(std::string_view bytes, TreeBuilder& builder) {
  PackVisitor visitor(builder);
  std::size_t end = 0;
  return msgpack::parse(bytes.data(), bytes.size(), end, visitor) && end == bytes.size() &&
         builder.siblings().back().is_map();
}

}  // namespace

void read_pack(std::string_view bytes, TreeBuilder& builder) {
  const std::string again = "make it again with 'kinecue pack'";
  if (!bytes.starts_with(pack_signature.substr(0, bytes.size()))) {
    builder.fail(Code::syntax, 0, "this file is not a Kinecue pack", "make one with 'kinecue pack'");
    return;
  }
  if (bytes.size() > pack_header_size && bytes[pack_signature.size()] > pack_version) {
    builder.fail(Code::version, 0,
                 "this pack is in version " + std::to_string(bytes[pack_signature.size()]) +
                     " of the pack format, and this Kinecue reads up to version " + std::to_string(pack_version),
                 "use a newer Kinecue, or " + again);
    return;
  }
  const std::string_view project = bytes.substr(std::min(pack_header_size, bytes.size()));
  if (!bytes.starts_with(pack_header(project))) {
    builder.fail(Code::syntax, 0, "this pack is damaged: it has been cut short or altered", again);
  } else if (read_packed_project(project, builder)) {
    builder.finish();
  } else if (!builder.tree().incomplete) {
    builder.fail(Code::syntax, 0, "this pack does not hold a project", again);
  }
}

}  // namespace kinecue::detail
