// Tells the scripts among a project's files from its data.
#include <filesystem>
#include <system_error>
#include <unordered_set>

#include "kinecue/tooling.hpp"
#include "loader/project/file_content.hpp"
#include "loader/project/project_files.hpp"
#include "loader/read/paths.hpp"

namespace kinecue::detail::script {
namespace {

bool is_script(const FoundFile& file) {
  const std::optional<Format> format = format_of(file.path);
  // Reading a pipe would leave nothing for the load.
  std::error_code gone;
  if (format == Format::pack || (format && traits_of(*format).is_table) ||
      !std::filesystem::is_regular_file(to_path(file.path), gone)) {
    return false;
  }
  Sources sources;
  Report unheard;
  Tree tree = sources.add(file.path);
  tree.scanned = true;
  if (!sources.fetch(tree, unheard)) return false;
  sources.read(tree, unheard);
  return classify(tree) == Content::script;
}

}  // namespace
}  // namespace kinecue::detail::script

namespace kinecue::tooling {

std::vector<std::string> scripts(const Paths& paths) {
  const std::vector<detail::FoundFile> files = detail::discover(paths.list());
  std::unordered_set<std::string> tables;
  for (const std::string& pattern : detail::mapped_patterns(files)) {
    for (const std::string& path : detail::match_files(pattern)) tables.insert(detail::identity_of(path));
  }
  std::vector<std::string> found;
  for (const detail::FoundFile& file : files) {
    if (!tables.contains(detail::identity_of(file.path)) && detail::script::is_script(file)) found.push_back(file.path);
  }
  return found;
}

}  // namespace kinecue::tooling
