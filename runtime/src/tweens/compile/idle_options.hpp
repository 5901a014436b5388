// Warnings about options that cannot have their effect where they are written.
#pragma once

#include "core/report.hpp"
#include "defs/tween.hpp"

namespace kinecue::detail {

/// For a tween of the data that has no errors.
void warn_of_idle_options(const TweenDef& tween, Report& report);

}  // namespace kinecue::detail
