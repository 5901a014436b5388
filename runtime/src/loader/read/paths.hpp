// Converts between the UTF-8 paths of the public interface and the platform's.
#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>

namespace kinecue::detail {

inline std::filesystem::path to_path(std::string_view text) { return std::u8string(text.begin(), text.end()); }

/// With `/` between folders, on every platform.
inline std::string to_text(const std::filesystem::path& path) {
#ifdef _WIN32
  // MinGW's generic form would drop one of the two slashes that start a path on a network share.
  std::u8string text = path.u8string();
  std::ranges::replace(text, u8'\\', u8'/');
#else
  const std::u8string text = path.generic_u8string();
#endif
  return {text.begin(), text.end()};
}

}  // namespace kinecue::detail
