// Loads a project again whenever its files are saved. It polls, and has no thread.
//
//     kinecue::Watcher watcher("data");
//     ...
//     if (std::optional<kinecue::LoadResult> saved = watcher.poll()) {   // once a frame
//       std::cerr << kinecue::format(saved->diagnostics);
//       if (*saved) world.reload(saved->library);
//     }
//
// It is in `kinecue::loader`.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "kinecue/export.hpp"
#include "kinecue/load.hpp"

namespace kinecue {

struct WatchOptions {
  LoadOptions load;
  /// How often the files are looked at.
  std::chrono::milliseconds interval{200};
};

class KINECUE_LOADER_API Watcher {
 public:
  /// Notes the files as they are now, and loads nothing. Make it before the first `load`, and no save can slip between.
  explicit Watcher(Paths paths, WatchOptions options = {});

  /// The project loaded anew, with its errors if it has any, once for each change: a file saved, added, renamed or
  /// removed. A change counts when two looks in a row agree, so that a save in several steps is seen whole.
  /// The files that mappings name count too. Between looks a call only reads the clock. A look lists the folders, and
  /// reads files only after a change, to find the mappings.
  std::optional<LoadResult> poll();

 private:
  /// A number that changes when a file does.
  std::uint64_t look();

  Paths paths_;
  WatchOptions options_;
  /// The `file` of each mapping, as of the look that gave `last_listed_`.
  std::vector<std::string> mapped_;
  std::uint64_t last_listed_ = 0;
  std::chrono::steady_clock::time_point next_look_;
  std::uint64_t last_seen_;
  std::uint64_t last_loaded_;
};

}  // namespace kinecue
