// What every reader makes of a file: one tree of values that know where they were written.
#pragma once

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>

#include "core/report.hpp"
#include "loader/read/formats.hpp"

namespace kinecue::detail {

struct Member;

/// A value. It borrows its text from the file and its children from its `Tree`. A YAML alias is a copy of its
/// anchor's node, so one node's children may be reached by several paths, but never in a cycle.
class Node {
 public:
  enum class Kind : std::uint8_t { null, boolean, number, text, list, map };

  /// How a scalar was written. Only an unquoted one can be other than text.
  enum class Style : std::uint8_t {
    unquoted,
    /// In quotes or as a YAML block; every JSON string.
    quoted,
    /// A cell of a CSV or TSV file, trimmed. Its column decides what it means.
    cell,
  };

  Node() = default;
  Node(Kind kind, std::string_view text, std::uint32_t offset, Style style = Style::unquoted)
      : Node(kind, text.data(), text.size(), offset, style) {}
  Node(std::span<const Node> items, std::uint32_t offset) : Node(Kind::list, items.data(), items.size(), offset, {}) {}
  Node(std::span<const Member> members, std::uint32_t offset);

  Kind kind() const { return static_cast<Kind>(kind_); }
  bool is_null() const { return kind() == Kind::null; }
  bool is_boolean() const { return kind() == Kind::boolean; }
  bool is_number() const { return kind() == Kind::number; }
  bool is_text() const { return kind() == Kind::text; }
  bool is_list() const { return kind() == Kind::list; }
  bool is_map() const { return kind() == Kind::map; }
  bool is_scalar() const { return kind() < Kind::list; }

  bool is_quoted() const { return static_cast<Style>(style_) == Style::quoted; }
  bool is_cell() const { return static_cast<Style>(style_) == Style::cell; }

  /// Where it starts in the file's UTF-8 text, in bytes. An opening quote or bracket is part of it.
  std::uint32_t offset() const { return offset_; }

  /// Any scalar as it was written, less its quotes and escapes: `007`, `True`, `~`. Empty for a list or a map.
  std::string_view text() const {
    return is_scalar() ? std::string_view(static_cast<const char*>(data_), size_) : std::string_view();
  }

  bool is_true() const { return is_boolean() && (text().front() == 't' || text().front() == 'T'); }

  /// Empty unless it is a list.
  std::span<const Node> items() const { return {static_cast<const Node*>(data_), is_list() ? size_ : 0U}; }

  /// In the order written, with `<<` merged. No two have the same key. Empty unless it is a map.
  std::span<const Member> members() const;

  /// The value of the key with exactly this text, or null. The search takes linear time.
  const Node* find(std::string_view key) const;

 private:
  Node(Kind kind, const void* data, std::size_t size, std::uint32_t offset, Style style)
      : data_(data),
        size_(static_cast<std::uint32_t>(size) & field_mask),
        kind_(static_cast<std::uint32_t>(kind) & 7U),
        offset_(offset & field_mask),
        style_(static_cast<std::uint32_t>(style) & 3U) {}

  static constexpr std::uint32_t field_mask = (1U << 29U) - 1;
  static_assert(2 * largest_file < field_mask, "an offset must fit, also in UTF-16 text that grew as it became UTF-8");

  const void* data_ = nullptr;
  std::uint32_t size_ : 29 = 0;
  std::uint32_t kind_ : 3 = 0;
  std::uint32_t offset_ : 29 = 0;
  std::uint32_t style_ : 3 = 0;
};

struct Member {
  /// A scalar. Read its `text()`, whatever its kind.
  Node key;
  Node value;
};

inline Node::Node(std::span<const Member> members, std::uint32_t offset)
    : Node(Kind::map, members.data(), members.size(), offset, {}) {}

inline std::span<const Member> Node::members() const {
  return {static_cast<const Member*>(data_), is_map() ? size_ : 0U};
}

inline const Node* Node::find(std::string_view key) const {
  for (const Member& member : members()) {
    if (member.key.text() == key) return &member.value;
  }
  return nullptr;
}

/// One file's values.
struct Tree {
  /// Null when there is nothing to decode, which the reader has then reported. A CSV or TSV file is a list of maps:
  /// their keys lie at the header's cells, and their empty cells are left out.
  Node root;
  /// The column names of a CSV or TSV file, including those of columns that no row fills.
  std::span<const Node> header;

  std::uint32_t file = 0;
  Format format = Format::json;
  /// It was found by scanning a folder, and not named itself.
  bool scanned = false;
  /// In its cells `0,5` is a half.
  bool decimal_comma = false;
  /// An error kept all or part of the file out of `root`, so the file may define names that the tree lacks.
  bool incomplete = false;

  /// Holds the children of lists and maps, and any text that cannot be borrowed from the file.
  std::unique_ptr<std::pmr::monotonic_buffer_resource> arena = std::make_unique<std::pmr::monotonic_buffer_resource>();

  Place place(const Node& node) const { return {file, node.offset()}; }
};

}  // namespace kinecue::detail
