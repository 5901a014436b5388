// A tween's steps as the rows of a timeline.
#pragma once

#include "library/tables.hpp"
#include "preview/server/request.hpp"

namespace kinecue::previewer {

/// In document order, with each `play` opened. A row has the times of its step's first play. Only the first few hundred
/// are listed; `total` counts them all.
Json list_steps(const detail::Tables& tables, const detail::TweenDef& tween);

}  // namespace kinecue::previewer
