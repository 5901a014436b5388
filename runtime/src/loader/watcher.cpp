#include "kinecue/watcher.hpp"

#include <exception>
#include <string>
#include <utility>

#include "kinecue/name.hpp"
#include "loader/project/project_files.hpp"
#include "loader/read/discovery.hpp"
#include "loader/read/stamp.hpp"

namespace kinecue {

std::uint64_t Watcher::look() {
  try {
    const std::vector<detail::FoundFile> files = detail::discover(paths_.list());
    std::string listing;
    for (const detail::FoundFile& file : files)
      listing += file.path + '\n' + file.error + detail::stamp_of(file.path) + '\n';
    // The mappings can have changed only if one of these files has.
    if (const std::uint64_t listed = Name(listing).hash(); listed != last_listed_) {
      mapped_ = detail::mapped_patterns(files);
      last_listed_ = listed;
    }
    for (const std::string& pattern : mapped_) {
      for (const std::string& path : detail::match_files(pattern))
        listing += path + '\n' + detail::stamp_of(path) + '\n';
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
