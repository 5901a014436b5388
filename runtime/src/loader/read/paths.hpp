// Converts between the UTF-8 paths of the public interface and the platform's.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace kinecue::detail {

inline std::filesystem::path to_path(std::string_view text) { return std::u8string(text.begin(), text.end()); }

/// With `/` between folders, on every platform.
inline std::string to_text(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

}  // namespace kinecue::detail
