#include "core/clock.hpp"

#include <algorithm>
#include <cmath>

namespace kinecue::detail {
namespace {

// Local time stops here, after 50,000 years, rather than overflow.
constexpr Ticks farthest = never / 2;

Ticks scale(double rate, Ticks ticks) {
  constexpr auto bound = static_cast<double>(farthest);
  return static_cast<Ticks>(std::clamp(rate * static_cast<double>(ticks), -bound, bound));
}

}  // namespace

Ticks Clock::scaled_local(Ticks now) const {
  return std::clamp(local_at_anchor + scale(rate, now - anchor), -farthest, farthest);
}

Ticks Clock::scaled_due(Ticks time, Ticks now) const {
  if (time > farthest) return never;
  const Ticks distance = rate < 0 ? local_at_anchor - time : time - local_at_anchor;
  if (distance <= 0) return now;
  const double pace = std::abs(rate);
  if (static_cast<double>(distance) >= pace * 0x1p52) return never;

  // The quotient may be rounded either way, so adjust it to the first tick at which `local` reaches the time.
  auto wait = static_cast<Ticks>(static_cast<double>(distance) / pace);
  while (scale(pace, wait) < distance) ++wait;
  while (scale(pace, wait - 1) >= distance) --wait;
  return std::max(now, anchor + wait);
}

void Clock::save(Writer& writer) const {
  writer.i64(anchor);
  writer.i64(local_at_anchor);
  writer.f64(rate);
}

Clock Clock::read(Reader& reader, Ticks now) {
  constexpr double fastest = highest_speed * highest_time_scale * highest_time_scale;
  return {reader.ticks(0, now), reader.ticks(-farthest, farthest), reader.f64(-fastest, fastest)};
}

}  // namespace kinecue::detail
