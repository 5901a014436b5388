// Works out ahead of time all that an event does, where that is simple enough to need no interpreter.
#pragma once

#include <cstddef>

#include "machines/compile/chart.hpp"

namespace kinecue::detail::machines {

/// Needs the chart's `first_rows`. It stops making shortcuts once their lists have `size_limit` items in all.
void build_shortcut_table(Chart& chart, std::size_t size_limit);

}  // namespace kinecue::detail::machines
