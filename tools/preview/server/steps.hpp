// A tween's steps as the rows of a timeline.
#pragma once

#include <span>

#include "kinecue/inspect.hpp"
#include "preview/server/request.hpp"

namespace kinecue::previewer {

/// In document order, with each `play` opened. A row has the times of its step's first play. Only the first few hundred
/// are listed; `total` counts them all.
Json list_steps(std::span<const inspect::Step> steps);

/// Null for what never comes.
Json seconds_of(Time time);

}  // namespace kinecue::previewer
