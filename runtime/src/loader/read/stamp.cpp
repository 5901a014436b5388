#include "loader/read/stamp.hpp"

#include <cstdint>
#include <system_error>

#include "loader/read/paths.hpp"

#ifdef __linux__
#include <sys/stat.h>
#elif defined(_WIN32)
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#endif

namespace kinecue::detail {

std::string stamp_of(const std::string& path) {
#ifdef __linux__
  // The inode and the time of its last change also show a file swapped for one of the same size and date.
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return {};
  return std::to_string(status.st_size) + ' ' + std::to_string(status.st_ino) + ' ' +
         std::to_string(status.st_ctim.tv_sec) + ' ' + std::to_string(status.st_ctim.tv_nsec);
#elif defined(_WIN32)
  // MinGW's `last_write_time` counts whole seconds, and would miss a second save that changes one digit.
  WIN32_FILE_ATTRIBUTE_DATA status{};
  if (!GetFileAttributesExW(to_path(path).c_str(), GetFileExInfoStandard, &status)) return {};
  return std::to_string(status.nFileSizeHigh) + ' ' + std::to_string(status.nFileSizeLow) + ' ' +
         std::to_string(status.ftLastWriteTime.dwHighDateTime) + ' ' +
         std::to_string(status.ftLastWriteTime.dwLowDateTime);
#else
  std::error_code missing;
  const auto size = std::filesystem::file_size(to_path(path), missing);
  const auto written = std::filesystem::last_write_time(to_path(path), missing);
  return std::to_string(size) + ' ' + std::to_string(static_cast<std::int64_t>(written.time_since_epoch().count()));
#endif
}

}  // namespace kinecue::detail
