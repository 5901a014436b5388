#include "loader/read/discovery.hpp"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string_view>
#include <system_error>
#include <unordered_map>
#include <utility>

#include "loader/read/formats.hpp"
#include "loader/read/paths.hpp"

namespace kinecue::detail {
namespace {

namespace fs = std::filesystem;

/// `~$` starts the names of Office's lock files, which only Windows marks as hidden.
bool is_hidden(std::string_view name) { return name.starts_with('.') || name.starts_with("~$"); }

class FolderWalk {
 public:
  FolderWalk(std::vector<FoundFile>& found, bool (*wanted)(std::string_view name)) : found_(found), wanted_(wanted) {}

  void walk(const fs::path& folder) {
    std::error_code error;
    fs::path real = fs::canonical(folder, error);
    if (!error && std::ranges::find(ancestors_, real) != ancestors_.end()) return;
    ancestors_.push_back(std::move(real));
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
      visit(*entry);
    }
    if (error) found_.push_back({to_text(folder), true, error.message()});
    ancestors_.pop_back();
  }

 private:
  void visit(const fs::directory_entry& entry) {
    const std::string name = to_text(entry.path().filename());
    if (is_hidden(name)) return;
    std::error_code error;
    if (entry.is_directory(error)) return walk(entry.path());
    if (!wanted_(name)) return;
    if (entry.is_regular_file(error) || error) {
      found_.push_back({to_text(entry.path()), true, error ? error.message() : ""});
    }
  }

  std::vector<FoundFile>& found_;
  bool (*wanted_)(std::string_view name);
  /// The real paths of the folders being walked, so that a link to one of them is not followed.
  std::vector<fs::path> ancestors_;
};

bool is_data(std::string_view name) {
  const std::optional<Format> format = format_of(name);
  return format && traits_of(*format).is_scanned;
}

std::vector<FoundFile> without_repeats(std::vector<FoundFile> found) {
  std::vector<FoundFile> kept;
  std::unordered_map<std::string, std::size_t> indices;
  for (FoundFile& file : found) {
    std::error_code error;
    const fs::path real = fs::canonical(to_path(file.path), error);
    const auto [first, is_new] = indices.emplace(error ? file.path : to_text(real), kept.size());
    if (is_new) {
      kept.push_back(std::move(file));
    } else if (!file.scanned) {
      kept[first->second].scanned = false;
    }
  }
  return kept;
}

}  // namespace

std::vector<FoundFile> list_folder(const std::string& folder) {
  std::vector<FoundFile> found;
  FolderWalk(found, [](std::string_view) { return true; }).walk(to_path(folder));
  return found;
}

std::vector<FoundFile> discover(const std::vector<std::string>& paths) {
  std::vector<FoundFile> found;
  for (const std::string& path : paths) {
    std::error_code error;
    if (fs::is_directory(to_path(path), error)) {
      FolderWalk(found, is_data).walk(to_path(path));
    } else {
      found.push_back({path, false, error ? error.message() : ""});
    }
  }
  std::ranges::stable_sort(found, {}, &FoundFile::path);
  return without_repeats(std::move(found));
}

}  // namespace kinecue::detail
