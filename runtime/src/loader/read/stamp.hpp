// Tells whether a file has changed, without reading it.
#pragma once

#include <string>

namespace kinecue::detail {

/// Text that changes when the file does.
std::string stamp_of(const std::string& path);

}  // namespace kinecue::detail
