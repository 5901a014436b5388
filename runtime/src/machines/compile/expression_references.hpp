// The names that an expression of a machine uses, for tools.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace kinecue::detail::machines {

struct ExpressionReference {
  enum class Kind : std::uint8_t {
    /// A name that stands alone. Only the machine's definition tells which of the two it is.
    variable_or_host_guard,
    /// The argument of `in` or `time_in`.
    state,
    /// The `NAME` of `event.NAME`.
    event_number,
    /// The two parts of `ROLE.PROPERTY`. The argument of `alive` is a role too.
    role,
    property,
  };

  Kind kind;
  /// Where the name lies within the expression's text, in bytes and without its quotes.
  std::uint32_t offset;
  std::uint32_t length;

  friend bool operator==(const ExpressionReference& left, const ExpressionReference& right) = default;
};

/// Each use of a name, in the order written. The text may have faults: the names after one are listed too.
std::vector<ExpressionReference> list_references(std::string_view expression);

}  // namespace kinecue::detail::machines
