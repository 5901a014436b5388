// State diagrams of a machine that has been loaded without errors.
#pragma once

#include <string>

#include "defs/machine.hpp"

namespace kinecue::cli {

/// A Mermaid `stateDiagram-v2`.
std::string to_mermaid(const detail::MachineDef& machine);

/// A Graphviz `digraph`, with a cluster for each state that has children.
std::string to_dot(const detail::MachineDef& machine);

}  // namespace kinecue::cli
