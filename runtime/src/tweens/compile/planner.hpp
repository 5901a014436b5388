// From a checked tween to its plan. This is the only code that lays steps out in time.
#pragma once

#include <cstdint>
#include <vector>

#include "tweens/compile/checker.hpp"
#include "tweens/compile/plan.hpp"
#include "tweens/compile/timing.hpp"

namespace kinecue::detail {

/// A step as it was written, and when its first play happens. A plan keeps no groups or waits, so tools draw these.
struct PlacedStep {
  const StepDef* step;
  /// How many steps it lies within.
  std::uint32_t depth;
  /// After its delay.
  Ticks start;
  /// The length of one play, and the end of the last. Either may be `never`.
  Ticks length;
  Ticks end;
};

/// For a broken tween it fills in only the name, options, roles, tags and parameters. It reports the warnings about the
/// tween's own steps. `outline`, if given, gets every step in document order, with each `play` inlined.
void make_plan(const TweenDef& tween, const TweenSummary& summary, const TweenNames& names, Plan& plan, Report& report,
               std::vector<PlacedStep>* outline = nullptr);

}  // namespace kinecue::detail
