// `kinecue graph`
#include <cstdint>
#include <iostream>
#include <string>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/diagram.hpp"
#include "defs/scope.hpp"
#include "library/link.hpp"

namespace kinecue::cli {

int graph(const GraphOptions& options) {
  const Project project = load_project(options.paths);
  if (!project.library) return project.status;

  const std::vector<detail::MachineDef>& machines = detail::definitions_of(*project.library).machines;
  detail::Report unused;
  detail::Scope names("machine");
  for (std::uint32_t index = 0; index < machines.size(); ++index)
    names.define(machines[index].root.name, index, unused);
  const std::uint32_t index = names.find(options.machine);
  if (index == detail::none) {
    const std::string hint = detail::did_you_mean(names.nearest(options.machine));
    return refuse("there is no machine named " + detail::quote(options.machine) + (hint.empty() ? "" : "; " + hint));
  }
  std::cout << (options.format == "dot" ? to_dot(machines[index]) : to_mermaid(machines[index]));
  return exit_fine;
}

}  // namespace kinecue::cli
