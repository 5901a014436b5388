// The checks of a whole machine. Each needs a state tree without errors, and the dispatch tables.
#pragma once

#include "core/report.hpp"
#include "machines/compile/action_compiler.hpp"
#include "machines/compile/chart.hpp"

namespace kinecue::detail::machines {

/// The error `cycle`: rows with no event, time or guard that lead back to themselves.
void check_instant_cycles(const Chart& chart, Report& report);

/// The warning `suspicious`: a row with no event that nothing could stop from firing again, once its guard holds.
void check_endless_rows(const Chart& chart, Report& report);

/// The warning `unreachable-state`. Every row's `from` and `to` must have been found.
void check_reachability(const Chart& chart, Report& report);

/// The warning `shadowed-row`.
void check_shadowed_rows(const Chart& chart, Report& report);

/// The events that rows wait for in vain: the warning `dead-event`, or `unknown-name` if the machine has `events`.
void check_events(const Chart& chart, const ProjectView& project, Report& report);

/// The warning `piling-up`.
void check_piling_up(const Chart& chart, const ProjectView& project, Report& report);

}  // namespace kinecue::detail::machines
