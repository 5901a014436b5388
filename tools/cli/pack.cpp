// `kinecue pack`
#include <algorithm>
#include <cctype>
#include <filesystem>
#include <iostream>
#include <string>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/text.hpp"
#include "kinecue/tooling.hpp"

namespace kinecue::cli {
namespace {

bool is_a_source(const PackOptions& options) {
  return std::ranges::any_of(tooling::files(options.paths), [&](const std::string& source) {
    std::error_code ignored;
    return std::filesystem::equivalent(to_path(source), to_path(options.output), ignored);
  });
}

bool has_extension(std::string_view path, std::string_view extension) {
  return path.size() >= extension.size() &&
         std::ranges::equal(path.substr(path.size() - extension.size()), extension, {},
                            [](unsigned char letter) { return std::tolower(letter); });
}

}  // namespace

int pack(const PackOptions& options) {
  const bool is_binary = has_extension(options.output, ".kcpack");
  if (!is_binary && !options.output.empty() && !has_extension(options.output, ".json")) {
    return refuse("cannot tell what to write to " + quote(options.output) + ": end it in .json or .kcpack");
  }
  if (!is_binary && is_a_source(options)) {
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
  if (!options.output.empty()) return write_file(options.output, packed.bytes);
  std::cout << packed.bytes << std::flush;
  return std::cout ? exit_fine : refuse("cannot write to standard output");
}

}  // namespace kinecue::cli
