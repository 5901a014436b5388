// Tells by its first bytes what a file is that only has a workbook's name.
#pragma once

#include <string_view>

namespace kinecue::detail::xlsx {

/// Throws a `Fault` that says what the file is, unless it starts as a zip archive does.
void require_zip_signature(std::string_view bytes);

}  // namespace kinecue::detail::xlsx
