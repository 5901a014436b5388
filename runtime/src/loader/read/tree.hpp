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

/// What a comma between two digits means in a value.
enum class Commas : std::uint8_t {
  /// Nothing: the value is no cell, or is a number that a workbook stores.
  none,
  /// It parts the numbers of a vector or a list, but `0,5` as one number is a half. So in a file with commas between
  /// its cells.
  separate,
  /// It is most likely a decimal mark. So in a file with semicolons or tabs between its cells.
  likely_decimal,
  /// It is the decimal mark, as a mapping says. Points may group thousands.
  decimal,
  /// It groups thousands, as a mapping says.
  thousands,
};

/// A value. It borrows its text from the file and its children from its `Tree`. A YAML alias is a copy of its
/// anchor's node, so one node's children may be reached by several paths, but never in a cycle. After a patch, the
/// children of one map may come from several files.
class Node {
 public:
  enum class Kind : std::uint8_t { null, boolean, number, text, list, map };

  /// How a scalar was written.
  enum class Style : std::uint8_t {
    unquoted,
    /// In quotes or as a YAML block; every JSON string. It is always text.
    quoted,
    /// A cell of a table, trimmed. Its column decides what it means.
    cell,
    /// The `null` with which a patch took a field away.
    removal,
  };

  Node() = default;
  Node(Kind kind, std::string_view text, Place place, Style style = Style::unquoted, Commas commas = Commas::none)
      : data_(text.data()), size_(size_of(text)), place_(place), kind_(kind), style_(style), commas_(commas) {}
  Node(std::span<const Node> items, Place place)
      : data_(items.data()), size_(size_of(items)), place_(place), kind_(Kind::list) {}
  Node(std::span<const Member> members, Place place);

  /// Other text, such as a part of its own, that counts as written here and in the same way.
  Node with_text(std::string_view text) const { return {Kind::text, text, place_, style_, commas_}; }

  Kind kind() const { return kind_; }
  bool is_null() const { return kind() == Kind::null; }
  bool is_boolean() const { return kind() == Kind::boolean; }
  bool is_number() const { return kind() == Kind::number; }
  bool is_text() const { return kind() == Kind::text; }
  bool is_list() const { return kind() == Kind::list; }
  bool is_map() const { return kind() == Kind::map; }
  bool is_scalar() const { return kind() < Kind::list; }

  Style style() const { return style_; }
  bool is_quoted() const { return style_ == Style::quoted; }
  bool is_cell() const { return style_ == Style::cell; }
  Commas commas() const { return commas_; }

  /// Where it starts in the file's UTF-8 text, in bytes. An opening quote or bracket is part of it.
  Place place() const { return place_; }
  std::uint32_t offset() const { return place_.offset; }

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
  static std::uint32_t size_of(const auto& range) { return static_cast<std::uint32_t>(range.size()); }

  const void* data_ = nullptr;
  std::uint32_t size_ = 0;
  Place place_;
  Kind kind_ = Kind::null;
  Style style_ = Style::unquoted;
  Commas commas_ = Commas::none;
};

struct Member {
  /// A scalar. Read its `text()`, whatever its kind.
  Node key;
  Node value;
};

inline Node::Node(std::span<const Member> members, Place place)
    : data_(members.data()), size_(size_of(members)), place_(place), kind_(Kind::map) {}

inline std::span<const Member> Node::members() const {
  return {static_cast<const Member*>(data_), is_map() ? size_ : 0U};
}

inline const Node* Node::find(std::string_view key) const {
  for (const Member& member : members()) {
    if (member.key.text() == key) return &member.value;
  }
  return nullptr;
}

/// A copy that lives as long as the arena.
template <class Item>
std::span<const Item> copy_into(std::pmr::memory_resource& arena, std::span<const Item> items) {
  if (items.empty()) return {};
  auto* copy = static_cast<Item*>(arena.allocate(items.size_bytes(), alignof(Item)));
  std::uninitialized_copy(items.begin(), items.end(), copy);
  return {copy, items.size()};
}

inline std::string_view copy_into(std::pmr::memory_resource& arena, std::string_view text) {
  return {copy_into<char>(arena, text).data(), text.size()};
}

/// The values in it, itself included. Long text counts as several, since each use of it is copied.
inline std::size_t count_values(const Node& node) {
  constexpr std::size_t bytes_per_value = 64;
  std::size_t count = 1 + node.text().size() / bytes_per_value;
  for (const Node& item : node.items()) count += count_values(item);
  for (const Member& member : node.members()) count += count_values(member.key) - 1 + count_values(member.value);
  return count;
}

/// One file's values.
struct Tree {
  /// Null when there is nothing to decode, which the reader has then reported. Null too for a table, whose values are
  /// in a `Sheet`.
  Node root;

  std::uint32_t file = 0;
  Format format = Format::json;
  /// It was found by scanning a folder, and not named itself.
  bool scanned = false;
  /// An error kept all or part of the file out of `root`, so the file may define names that the tree lacks.
  bool incomplete = false;

  /// Holds the children of lists and maps, and any text that cannot be borrowed from the file.
  std::unique_ptr<std::pmr::monotonic_buffer_resource> arena = std::make_unique<std::pmr::monotonic_buffer_resource>();
};

}  // namespace kinecue::detail
