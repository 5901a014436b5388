// `kinecue graph`
#include <iostream>
#include <string>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/diagram.hpp"
#include "cli/text.hpp"
#include "kinecue/inspect.hpp"
#include "kinecue/library.hpp"

namespace kinecue::cli {

int graph(const GraphOptions& options) {
  const Project project = load_project(options.paths);
  if (!project.library) return project.status;

  const inspect::Node machine = inspect::expanded_machine(*project.library, options.machine);
  if (!machine) return refuse(unknown_name("machine", options.machine, project.library->machines()));
  std::cout << (options.format == "dot" ? to_dot(machine) : to_mermaid(machine));
  return exit_fine;
}

}  // namespace kinecue::cli
