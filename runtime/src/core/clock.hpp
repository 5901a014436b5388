// The local time of a thing that runs at its own rate.
#pragma once

#include "core/bytes.hpp"
#include "core/ticks.hpp"

namespace kinecue::detail {

inline constexpr double highest_time_scale = 1000;
inline constexpr double highest_speed = 1000;

/// Local time is worked out from an anchor and never summed, so frames leave no trace in it.
struct Clock {
  Ticks anchor = 0;
  Ticks local_at_anchor = 0;
  double rate = 1;

  KINECUE_INLINE Ticks local(Ticks now) const {
    return rate == 1 ? local_at_anchor + (now - anchor) : scaled_local(now);
  }

  /// The first tick, not before `now`, at which local time has reached `time`; `never` if it stands short of it.
  /// A standing clock counts as heading forward.
  KINECUE_INLINE Ticks due(Ticks time, Ticks now) const {
    if (rate != 1 || time >= never) return scaled_due(time, now);
    return std::max(now, anchor + (time - local_at_anchor));
  }

  /// Anchors anew only if the rate differs.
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
