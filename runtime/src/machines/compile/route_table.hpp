// Gives a chart a route for each of its leaves and events.
#pragma once

#include "machines/compile/chart.hpp"

namespace kinecue::detail::machines {

/// The chart must have its dispatch tables, and no errors. The routes may take a few hundred operations for each state
/// and row; the leaves that are left then get none, and are interpreted. So is a chart with parallel states.
void build_routes(Chart& chart);

}  // namespace kinecue::detail::machines
