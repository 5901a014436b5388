// kinecue schema
#include "loader/write/schema.hpp"

#include <iostream>
#include <string>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "library/link.hpp"

namespace kinecue::cli {

int schema(const SchemaOptions& options) {
  Project project;
  if (!options.paths.empty()) {
    project = load_project(options.paths);
    if (!project.library) return project.status;
  }
  const detail::Definitions* definitions = project.library ? &detail::definitions_of(*project.library) : nullptr;
  for (const detail::SchemaFile& file : detail::schemas(definitions)) {
    const std::string path = options.output.empty() ? file.name : options.output + "/" + file.name;
    if (const int status = write_file(path, file.text); status != exit_fine) return status;
    std::cout << "wrote " << path << '\n';
  }
  return exit_fine;
}

}  // namespace kinecue::cli
