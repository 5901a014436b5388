// The last stage of compiling a machine: what is worked out ahead, so that an event costs little.
#pragma once

#include "machines/compile/chart.hpp"

namespace kinecue::detail::machines {

/// Chains the rows, and works out domains, entry lists and the dense tables. Each of the last two gets room in
/// proportion to the machine's size; what does not fit is left for the interpreter to find as it runs.
void build_dispatch_tables(Chart& chart);

}  // namespace kinecue::detail::machines
