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
#include "loader/read/text.hpp"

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
    const auto [first, is_new] = indices.emplace(identity_of(file.path), kept.size());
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

std::string name_once_saved(const std::string& real_path, const std::vector<std::string>& paths) {
  if (!is_data(real_path)) return {};
  for (const std::string& path : paths) {
    const fs::path within = to_path(real_path).lexically_relative(to_path(identity_of(path)));
    // That also leaves out a path with `..`.
    if (!within.empty() &&
        std::ranges::none_of(within, [](const fs::path& part) { return is_hidden(to_text(part)); })) {
      return to_text(to_path(path) / within);
    }
  }
  return {};
}

bool fits_pattern(std::string_view name, std::string_view pattern) {
  const std::string text = lower_case(name);
  const std::string parts = lower_case(pattern);
  const std::size_t first_star = parts.find('*');
  if (first_star == parts.npos) return text == parts;
  const std::string tail = parts.substr(parts.rfind('*') + 1);
  if (!text.starts_with(parts.substr(0, first_star))) return false;
  std::size_t at = 0;
  for (const std::string_view part : split(std::string_view(parts).substr(0, parts.size() - tail.size()), "*")) {
    at = text.find(part, at);
    if (at == text.npos) return false;
    at += part.size();
  }
  return text_from(text, at).ends_with(tail);
}

std::vector<std::string> match_files(const std::string& pattern) {
  const fs::path path = to_path(pattern);
  const std::string last = to_text(path.filename());
  std::vector<std::string> found;
  std::error_code error;
  if (last.find('*') == last.npos) {
    if (fs::is_regular_file(path, error)) found.push_back(pattern);
    return found;
  }
  for (fs::directory_iterator entry(path.has_parent_path() ? path.parent_path() : ".", error);
       !error && entry != fs::directory_iterator(); entry.increment(error)) {
    const std::string name = to_text(entry->path().filename());
    std::error_code gone;
    if (is_hidden(name) || !fits_pattern(name, last) || !entry->is_regular_file(gone)) continue;
    found.push_back(to_text(path.parent_path() / entry->path().filename()));
  }
  std::ranges::sort(found);
  return found;
}

std::string identity_of(const std::string& path) {
  std::error_code error;
  const fs::path real = fs::canonical(to_path(path), error);
  return error ? path : to_text(real);
}

}  // namespace kinecue::detail
