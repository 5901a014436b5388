// The local time of a thing that runs at its own rate.
#pragma once

#include "core/bytes.hpp"
#include "core/ticks.hpp"

namespace kinecue::detail {

inline constexpr double highest_time_scale = 1000;
inline constexpr double highest_speed = 1000;

/// Local time is worked out from the last change of rate or position, the anchor. It is never summed frame by frame, so
/// it does not depend on how time is cut into frames.
struct Clock {
  Ticks anchor = 0;
  Ticks local_at_anchor = 0;
  double rate = 1;

  KINECUE_INLINE Ticks local(Ticks now) const {
    return rate == 1 ? local_at_anchor + (now - anchor) : scaled_local(now);
  }

  /// The first tick, not before `now`, at which local time has reached `time`; `never` if it will not get there. A
  /// clock with a rate of 0 has reached the times up to its own.
  KINECUE_INLINE Ticks due(Ticks time, Ticks now) const {
    if (rate != 1 || time >= never) return scaled_due(time, now);
    return std::max(now, anchor + (time - local_at_anchor));
  }

  /// The same rate again keeps the anchor, so that it changes no rounding.
  void set_rate(double new_rate, Ticks now) {
    if (new_rate != rate) *this = {now, local(now), new_rate};
  }

  void seek(Ticks time, Ticks now) { *this = {now, time, rate}; }

  void save(Writer& writer) const;
  /// Requires an anchor that is not after `now`.
  static Clock read(Reader& reader, Ticks now);

 private:
  Ticks scaled_local(Ticks now) const;
  Ticks scaled_due(Ticks time, Ticks now) const;
};

}  // namespace kinecue::detail
