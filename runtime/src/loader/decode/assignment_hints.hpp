// Hints for `+=` and its kin, which other tools take as values and as actions.
#pragma once

#include <string>
#include <string_view>

namespace kinecue::detail {

// Each gives nothing for any other text.

/// For `+=1` as the value of a property.
std::string hint_for_relative_value(std::string_view property, std::string_view text);

/// For `n -= 1`, `n++` or `n = 0` as an action.
std::string hint_for_statement(std::string_view text);

}  // namespace kinecue::detail
