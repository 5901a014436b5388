// The last stage of compiling a machine: what is worked out ahead, so that an event costs little.
#pragma once

#include "machines/compile/chart.hpp"

namespace kinecue::detail::machines {

/// Chains the rows, and works out their domains, their lists of entries, and the tables by state and event. The lists
/// and the tables are limited in proportion to the machine's size. The interpreter works out what does not fit.
void build_dispatch_tables(Chart& chart);

}  // namespace kinecue::detail::machines
