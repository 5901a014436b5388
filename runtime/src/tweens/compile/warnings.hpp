// Warnings about tweens that are valid, but probably not what their author meant.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "tweens/compile/plan.hpp"

namespace kinecue::detail {

/// What the warnings need to know of a track, and the plan does not keep.
struct TrackSource {
  std::string_view property;
  /// It is active without a break from its first start to this time.
  Ticks busy_until;
};

/// The tracks of child n of the `parallel` run from `bounds[n]` to `bounds[n + 1]`.
void warn_of_overlaps(const Plan& plan, std::span<const TrackSource> sources, const StepDef& parallel,
                      std::span<const std::uint32_t> bounds, Report& report);

void warn_of_static_repeat(const Plan& plan, const Timeline& body, const StepDef& step, Report& report);

}  // namespace kinecue::detail
