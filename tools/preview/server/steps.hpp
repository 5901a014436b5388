// A tween's steps as the rows of a timeline.
#pragma once

#include "preview/server/cast.hpp"
#include "preview/server/request.hpp"
#include "preview/server/timing.hpp"

namespace kinecue::previewer {

/// In document order, with each `play` opened. A row has the times of its step's first play. Only the first few hundred
/// are listed; `total` counts them all.
Json list_steps(const Timing& timing, const inspect::TweenInfo& tween, const Cast& cast);

/// Null for what never comes.
Json seconds_of(Time time);

}  // namespace kinecue::previewer
