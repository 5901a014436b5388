#include "kinecue/watcher.hpp"

#include <exception>
#include <string>
#include <system_error>
#include <utility>

#include "kinecue/name.hpp"
#include "loader/project/project_files.hpp"
#include "loader/read/discovery.hpp"
#include "loader/read/paths.hpp"

#ifdef __linux__
#include <sys/stat.h>
#elif defined(_WIN32)
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#endif

namespace kinecue {
namespace {

/// Text that changes when the file does.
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
  if (!GetFileAttributesExW(detail::to_path(path).c_str(), GetFileExInfoStandard, &status)) return {};
  return std::to_string(status.nFileSizeHigh) + ' ' + std::to_string(status.nFileSizeLow) + ' ' +
         std::to_string(status.ftLastWriteTime.dwHighDateTime) + ' ' +
         std::to_string(status.ftLastWriteTime.dwLowDateTime);
#else
  std::error_code missing;
  const auto size = std::filesystem::file_size(detail::to_path(path), missing);
  const auto written = std::filesystem::last_write_time(detail::to_path(path), missing);
  return std::to_string(size) + ' ' + std::to_string(static_cast<std::int64_t>(written.time_since_epoch().count()));
#endif
}

}  // namespace

std::uint64_t Watcher::look() {
  try {
    const std::vector<detail::FoundFile> files = detail::discover(paths_.list());
    std::string listing;
    for (const detail::FoundFile& file : files) listing += file.path + '\n' + file.error + stamp_of(file.path) + '\n';
    // The mappings can have changed only if one of these files has.
    if (const std::uint64_t listed = Name(listing).hash(); listed != last_listed_) {
      mapped_ = detail::mapped_patterns(files);
      last_listed_ = listed;
    }
    for (const std::string& pattern : mapped_) {
      for (const std::string& path : detail::match_files(pattern)) listing += path + '\n' + stamp_of(path) + '\n';
    }
    return Name(listing).hash();
  } catch (const std::exception&) {
    // It differs from the last good one, so `load` is called, and reports what is wrong.
    return 0;
  }
}

Watcher::Watcher(Paths paths, WatchOptions options)
    : paths_(std::move(paths)),
      options_(std::move(options)),
      next_look_(std::chrono::steady_clock::now() + options_.interval),
      last_seen_(look()),
      last_loaded_(last_seen_) {}

std::optional<LoadResult> Watcher::poll() {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_look_) return std::nullopt;
  next_look_ = now + options_.interval;

  const std::uint64_t seen_before = std::exchange(last_seen_, look());
  if (last_seen_ != seen_before || last_seen_ == last_loaded_) return std::nullopt;
  last_loaded_ = last_seen_;
  return load(paths_, options_.load);
}

}  // namespace kinecue
