// kinecue pack
#include "loader/write/pack.hpp"

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <optional>
#include <string>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "library/link.hpp"
#include "loader/read/discovery.hpp"
#include "loader/read/paths.hpp"

namespace kinecue::cli {
namespace {

bool is_a_source(const PackOptions& options) {
  return std::ranges::any_of(detail::discover(options.paths), [&](const detail::FoundFile& source) {
    std::error_code ignored;
    return std::filesystem::equivalent(detail::to_path(source.path), detail::to_path(options.output), ignored);
  });
}

}  // namespace

int pack(const PackOptions& options) {
  const std::optional<detail::Format> format =
      options.output.empty() ? detail::Format::json : detail::format_of(options.output);
  const bool is_binary = format == detail::Format::pack;
  if (!is_binary && format != detail::Format::json) {
    return refuse("cannot tell what to write to " + detail::quote(options.output) + ": end it in .json or .kcpack");
  }
  if (!is_binary && is_a_source(options)) {
    return refuse(detail::quote(options.output) + " is one of the files to be packed: write the pack somewhere else");
  }
  const Project project = load_project(options.paths);
  if (!project.library) return project.status;

  const detail::Packed packed = detail::pack(detail::definitions_of(*project.library),
                                             is_binary ? detail::PackFormat::binary : detail::PackFormat::json);
  if (!packed.error.empty()) {
    refuse(packed.error);
    return exit_bad_data;
  }
  if (!options.output.empty()) return write_file(options.output, packed.bytes);
  std::cout << packed.bytes << std::flush;
  return std::cout ? exit_fine : refuse("cannot write to standard output");
}

}  // namespace kinecue::cli
