// The mistakes inside `{}` and `[]` that yaml-cpp notices only further on, or takes for others.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "loader/read/syntax_faults.hpp"

namespace kinecue::detail {

/// For text whose reading failed at `stop`: a bracket left open before that, or a `?` between the brackets around it.
std::optional<Fault> find_bracket_fault(std::string_view text, std::size_t stop);

}  // namespace kinecue::detail
