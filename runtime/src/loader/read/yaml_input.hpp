// Rewrites valid YAML that yaml-cpp refuses: a tab before a comment or a line's end, and a surrogate pair of escapes.
#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "loader/read/syntax_faults.hpp"

namespace kinecue::detail {

/// The text for yaml-cpp to read, in which each value starts at the same offset. The fault is a lone surrogate.
std::variant<std::string, Fault> text_for_parser(std::string_view text);

}  // namespace kinecue::detail
