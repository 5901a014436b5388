// The values that a tween gives each property over time.
#pragma once

#include "kinecue/inspect.hpp"
#include "preview/server/scene.hpp"
#include "preview/server/timing.hpp"

namespace kinecue::previewer {

/// Plays the scene, in which the tween has just started, through all that is shown. Returns the `times` of the samples,
/// the first few dozen `curves`, and how many are `curves_left_out`.
Json sample_curves(Scene& scene, const inspect::TweenInfo& tween, const Timing& timing);

}  // namespace kinecue::previewer
