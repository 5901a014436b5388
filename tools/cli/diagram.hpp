// State diagrams of a machine, from what `inspect::data` gives.
#pragma once

#include <string>

#include "kinecue/inspect.hpp"

namespace kinecue::cli {

/// A Mermaid `stateDiagram-v2`.
std::string to_mermaid(const inspect::Node& machine);

/// A Graphviz `digraph`, with a cluster for each state that has children.
std::string to_dot(const inspect::Node& machine);

}  // namespace kinecue::cli
