// The stable names of the diagnostic codes.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "core/report.hpp"

namespace kinecue::detail {

/// Empty for a number that is no code.
constexpr std::string_view name_of(Code code) {
  // clang-format off
  switch (code) {
    case Code::unreadable: return "unreadable";
    case Code::encoding: return "encoding";
    case Code::syntax: return "syntax";
    case Code::duplicate_key: return "duplicate-key";
    case Code::limit: return "limit";
    case Code::version: return "version";
    case Code::unknown_key: return "unknown-key";
    case Code::missing_key: return "missing-key";
    case Code::wrong_type: return "wrong-type";
    case Code::out_of_range: return "out-of-range";
    case Code::bad_name: return "bad-name";
    case Code::conflict: return "conflict";
    case Code::unknown_name: return "unknown-name";
    case Code::duplicate_name: return "duplicate-name";
    case Code::cycle: return "cycle";
    case Code::endless: return "endless";
    case Code::expression: return "expression";
    case Code::missing_asset: return "missing-asset";
    case Code::spelling: return "spelling";
    case Code::empty_file: return "empty-file";
    case Code::foreign_file: return "foreign-file";
    case Code::unknown_column: return "unknown-column";
    case Code::unreachable_state: return "unreachable-state";
    case Code::shadowed_row: return "shadowed-row";
    case Code::dead_event: return "dead-event";
    case Code::overlap: return "overlap";
    case Code::static_repeat: return "static-repeat";
    case Code::piling_up: return "piling-up";
    case Code::cut_short: return "cut-short";
    case Code::suspicious: return "suspicious";
  }
  // clang-format on
  return {};
}

inline constexpr std::size_t code_count = [] {
  std::size_t count = 0;
  while (!name_of(static_cast<Code>(count)).empty()) ++count;
  return count;
}();

/// The name of every `Code`, in its order.
inline constexpr std::array<std::string_view, code_count> code_names = [] {
  std::array<std::string_view, code_count> names;
  for (std::size_t index = 0; index < code_count; ++index) names[index] = name_of(static_cast<Code>(index));
  return names;
}();

}  // namespace kinecue::detail
