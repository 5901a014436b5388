// `kinecue pack`
#include <algorithm>
#include <cctype>
#include <filesystem>
#include <iostream>
#include <set>
#include <string>
#include <vector>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/text.hpp"
#include "kinecue/tooling.hpp"

namespace kinecue::cli {
namespace {

bool has_extension(std::string_view path, std::string_view extension) {
  return path.size() >= extension.size() &&
         std::ranges::equal(path.substr(path.size() - extension.size()), extension, {},
                            [](unsigned char letter) { return std::tolower(letter); });
}

/// An absolute path with no links and no `..` in it.
std::filesystem::path real_path(const std::filesystem::path& path) {
#ifdef __MINGW32__
  // MinGW would take a network share for a folder of the current drive.
  if (to_text(path).starts_with("//")) return path;
#endif
  std::error_code error;
  const std::filesystem::path whole = std::filesystem::absolute(path.empty() ? "." : path, error);
  const std::filesystem::path real = std::filesystem::weakly_canonical(whole, error);
  return error ? whole : real;
}

std::filesystem::path folder_of(const std::string& file) { return real_path(to_path(file).parent_path()); }

bool lies_within(const std::filesystem::path& path, const std::filesystem::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

std::string escaped_for_make(std::string_view path) {
  std::string escaped;
  for (const char letter : path) {
    if (letter == ' ' || letter == '#') escaped += '\\';
    if (letter == '$') escaped += '$';
    escaped += letter;
  }
  return escaped;
}

/// The output depends on its sources, and on the folders that only a mapping leads to: a new file changes its folder's
/// time, and may match a `*`.
std::string make_rule(const PackOptions& options, const std::vector<std::string>& sources) {
  std::set<std::string> needs;
  for (const std::string& source : sources) {
    const std::filesystem::path folder = folder_of(source);
    needs.insert(to_text(folder / to_path(source).filename()));
    const bool is_given = std::ranges::any_of(options.paths, [&](const std::string& path) {
      return path == source || lies_within(folder, real_path(to_path(path)));
    });
    // Writing to a folder changes its time too, so the output would never be up to date with it.
    const bool is_written = folder == folder_of(options.output) || folder == folder_of(options.depfile);
    if (!is_given && !is_written) needs.insert(to_text(folder));
  }
  std::string rule = escaped_for_make(options.output) + ':';
  for (const std::string& need : needs) rule += " \\\n  " + escaped_for_make(need);
  return rule + '\n';
}

}  // namespace

int pack(const PackOptions& options) {
  const bool is_binary = has_extension(options.output, ".kcpack");
  if (!is_binary && !options.output.empty() && !has_extension(options.output, ".json")) {
    return refuse("cannot tell what to write to " + quote(options.output) + ": end it in .json or .kcpack");
  }
  const bool has_depfile = !options.depfile.empty();
  if (has_depfile && options.output.empty()) return refuse("--depfile needs an output file: name one with -o");
  const std::vector<std::string> sources =
      has_depfile || !is_binary ? tooling::files(options.paths) : std::vector<std::string>();
  if (has_depfile && (is_among(options.depfile, sources) ||
                      real_path(to_path(options.depfile)) == real_path(to_path(options.output)))) {
    return refuse(quote(options.depfile) + " is the output or one of its sources: write the depfile somewhere else");
  }
  if (!is_binary && is_among(options.output, sources)) {
    return refuse(quote(options.output) + " is one of the files to be packed: write the pack somewhere else");
  }
  const Project project = load_project(options.paths);
  if (!project.library) return project.status;

  const tooling::Pack packed =
      tooling::pack(*project.library, is_binary ? tooling::PackFormat::kcpack : tooling::PackFormat::json);
  if (!packed.error.empty()) {
    refuse(packed.error);
    return exit_bad_data;
  }
  // The rule comes first, so that a new output never stands beside an old rule.
  if (has_depfile && write_file(options.depfile, make_rule(options, sources)) != exit_fine) return exit_bad_call;
  if (!options.output.empty()) return write_file(options.output, packed.bytes);
  std::cout << packed.bytes << std::flush;
  return std::cout ? exit_fine : refuse("cannot write to standard output");
}

}  // namespace kinecue::cli
