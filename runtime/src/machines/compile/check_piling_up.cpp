// Finds the endless tweens that nothing stops.
#include <algorithm>
#include <vector>

#include "machines/compile/action_impact.hpp"
#include "machines/compile/chart_checks.hpp"

namespace kinecue::detail::machines {

void check_piling_up(const Chart& chart, const ProjectView& project, Report& report) {
  if (has_unknown_tween(chart, project, Impact::ends_tween)) return;
  NameMap stopped;
  for (const Action& action : chart.actions) {
    if (impact_of(action) == Impact::ends_tween) stopped.insert(action.name.hash(), 0);
  }

  std::vector<bool> is_owned(chart.actions.size());
  for (const ChartState& state : chart.states)
    std::fill_n(is_owned.begin() + state.owned.first, state.owned.size(), true);
  for (std::size_t index = 0; index < chart.actions.size(); ++index) {
    const Action& action = chart.actions[index];
    if (impact_of(action) != Impact::starts_tween || is_owned[index] || stopped.find(action.name.hash()) != none)
      continue;
    const Plan* plan = project.tweens.find(action.name);
    if (plan == nullptr || !never_ends(*plan) || plan->if_playing != IfPlaying::overlap) continue;
    report.add(
        Code::piling_up, action.def->place,
        "the tween " + quote(action.name.text()) + " never ends and no action stops it, so its playbacks pile up",
        "put it in the state's own 'play', which stops it on exit, or give it 'if_playing: ignore'");
  }
}

}  // namespace kinecue::detail::machines
