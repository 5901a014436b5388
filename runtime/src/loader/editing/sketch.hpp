// The structure of JSON or YAML that is being typed, as far as it can be made out. It has no errors, only guesses.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace kinecue::detail {

/// A copy of a file's text with one byte put in at the cursor, so that there is always a key or a value there.
class Sketch {
 public:
  /// A scalar as it is written, without its quotes.
  struct Scalar {
    std::string_view text;
    /// 0 if it has none.
    char quote = 0;
    bool is_left_open = false;
  };

  /// A value, with its key if it is in a map. Its descendants follow it directly.
  struct Part {
    enum class Type : std::uint8_t { none, scalar, list, map };

    Type type = Type::none;
    Scalar key;
    Scalar value;
    bool has_colon = false;
    /// It is a scalar on a line of its own in YAML, so it may be the first key of a map.
    bool may_be_key = false;
    /// How many parts it is, with its descendants.
    std::uint32_t size = 1;

    void for_each_child(const auto& visit) const {
      for (const Part* child = this + 1; child != this + size; child += child->size) visit(*child);
    }
    /// The child whose key spells this field, or null.
    const Part* find(std::string_view field) const;
  };

  /// Of the definitions and rows that the cursor is not in, it keeps only the names.
  Sketch(std::string_view text, std::size_t cursor, bool is_json);
  Sketch(const Sketch&) = delete;
  Sketch& operator=(const Sketch&) = delete;

  const Part& root() const { return parts_.front(); }
  /// From the root to the part whose key or scalar has the cursor. Empty in a comment.
  std::vector<const Part*> path_to_cursor() const;

  std::string_view text() const { return text_; }
  /// The byte that was put in.
  const char* cursor() const { return &text_[cursor_]; }
  bool has_cursor(std::string_view part) const;

 private:
  std::string text_;
  std::size_t cursor_;
  std::vector<Part> parts_;
};

}  // namespace kinecue::detail
