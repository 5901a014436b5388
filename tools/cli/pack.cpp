// kinecue pack
#include "loader/pack.hpp"

#include <iostream>
#include <string>
#include <string_view>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "library/link.hpp"
#include "loader/spelling.hpp"

namespace kinecue::cli {
namespace {

bool has_extension(std::string_view path, std::string_view extension) {
  return path.size() >= extension.size() &&
         detail::fold_spelling(path.substr(path.size() - extension.size())) == extension;
}

}  // namespace

int pack(const PackOptions& options) {
  const bool is_binary = has_extension(options.output, ".kcpack");
  if (!options.output.empty() && !is_binary && !has_extension(options.output, ".json")) {
    return refuse("cannot tell what to write to " + detail::quote(options.output) + ": end it in .json or .kcpack");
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
