// Ticks, and the limits on them.
#pragma once

#include <cstdint>

#include "kinecue/time.hpp"

namespace kinecue::detail {

using Ticks = std::int64_t;

/// Later than any moment and longer than any length; two of them can still be added.
inline constexpr Ticks never = Ticks{1} << 61;

inline constexpr Ticks one_millisecond = ticks_per_second / 1000;
inline constexpr Ticks one_hour = 3600 * ticks_per_second;
/// The limit on any one time value.
inline constexpr Ticks longest_time = 24 * one_hour;
/// The limit on a finite tween, repeats included: 100 years.
inline constexpr Ticks longest_tween = 36'525 * longest_time;

constexpr Time to_time(Ticks ticks) { return ticks < never ? Time::from_ticks(ticks) : Time::forever(); }
constexpr double to_seconds(Ticks ticks) { return static_cast<double>(ticks) / ticks_per_second; }

}  // namespace kinecue::detail
