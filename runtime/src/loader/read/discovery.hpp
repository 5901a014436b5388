// Which files make up a project.
#pragma once

#include <string>
#include <vector>

namespace kinecue::detail {

struct FoundFile {
  std::string path;
  /// It lies in a folder that was named, and was not named itself.
  bool scanned = false;
  /// Why this path, which may be a folder's, cannot be read. Empty if it can.
  std::string error;
};

/// Every file under the folder, except hidden ones and those in hidden folders. Links are followed unless they loop.
std::vector<FoundFile> list_folder(const std::string& folder);

/// The files named and the data files under the folders named, each once, in path order.
std::vector<FoundFile> discover(const std::vector<std::string>& paths);

}  // namespace kinecue::detail
