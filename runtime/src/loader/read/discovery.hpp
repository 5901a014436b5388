// Which files make up a project.
#pragma once

#include <string>
#include <string_view>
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

/// The name that `discover` would give a file that is not there yet, once it is. Empty if it would not find it.
/// `real_path` is absolute, with no links.
std::string name_once_saved(const std::string& real_path, const std::vector<std::string>& paths);

/// Whether the name fits the pattern, in which `*` stands for any text. The case of ASCII letters does not count.
bool fits_pattern(std::string_view name, std::string_view pattern);

/// The regular files that a mapping's `file` names, in path order. A `*` in its last part matches no hidden file.
std::vector<std::string> match_files(const std::string& pattern);

/// The same text for every path that leads to one file.
std::string identity_of(const std::string& path);

}  // namespace kinecue::detail
