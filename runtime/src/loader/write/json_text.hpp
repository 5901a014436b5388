// Writing JSON's scalars.
#pragma once

#include <string>
#include <string_view>

namespace kinecue::detail {

/// Appends the UTF-8 text in quotes, with escapes.
void append_json_string(std::string& json, std::string_view text);

/// The double with the float's shortest digits: 0.1 for 0.1f, not 0.100000001490116.
double as_written(float number);

}  // namespace kinecue::detail
