// `kinecue schema`
#include <iostream>
#include <string>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "kinecue/tooling.hpp"

namespace kinecue::cli {

int schema(const SchemaOptions& options) {
  Project project;
  if (!options.paths.empty()) {
    project = load_project(options.paths);
    if (!project.library) return project.status;
  }
  for (const tooling::Schema& file : tooling::schemas(project.library.get())) {
    const std::string path = options.output.empty() ? file.name : options.output + "/" + file.name;
    if (const int status = write_file(path, file.text); status != exit_fine) return status;
    std::cout << "wrote " << path << '\n';
  }
  return exit_fine;
}

}  // namespace kinecue::cli
