// Time. The world counts whole ticks, so that no result depends on how time is cut into frames.
#pragma once

#include <chrono>
#include <compare>
#include <concepts>
#include <cstdint>
#include <limits>

namespace kinecue {

/// A tick divides 1 ms and the frames of 24, 25, 30, 50, 60, 72, 90, 120, 144 and 240 Hz.
inline constexpr std::int64_t ticks_per_second = 720'000;

/// For a number of plays that never runs out, or a time that never ends.
enum Forever : std::int64_t { forever = -1 };

/// A length of time or a moment, made from seconds, a `std::chrono` duration or ticks.
///
///     world.update(1.0 / 60);    world.update(16ms);    world.update(Time::from_ticks(12'000));
class Time {
 public:
  constexpr Time() = default;

  /// Rounds to the nearest tick. NaN, infinity and lengths beyond 100,000 years give a time that is not `is_valid`,
  /// which every call refuses.
  template <class Seconds>
  requires std::floating_point<Seconds> ||
      (std::integral<Seconds> && !std::same_as<Seconds, bool>)constexpr Time(Seconds seconds)
      : ticks_(round(static_cast<double>(seconds) * ticks_per_second)) {}

  template <class Rep, class Period>
  constexpr Time(std::chrono::duration<Rep, Period> length) : Time(std::chrono::duration<double>(length).count()) {}

  constexpr Time(Forever /*forever*/) : ticks_((std::numeric_limits<std::int64_t>::max)()) {}

  static constexpr Time from_ticks(std::int64_t ticks) {
    Time time;
    time.ticks_ = ticks;
    return time;
  }

  /// The duration of what never ends. Greater than every other time.
  static constexpr Time forever() { return kinecue::forever; }

  constexpr std::int64_t ticks() const { return ticks_; }

  /// Infinity for `forever()`.
  constexpr double seconds() const {
    return *this == forever() ? std::numeric_limits<double>::infinity()
                              : static_cast<double>(ticks_) / ticks_per_second;
  }

  constexpr bool is_valid() const { return ticks_ != invalid; }

  /// With `forever()` on the left, these give `forever()`; with any other time that is not finite, an invalid one.
  friend constexpr Time operator+(Time left, Time right) { return left.moved(right, 1); }
  friend constexpr Time operator-(Time left, Time right) { return left.moved(right, -1); }

  friend constexpr bool operator==(Time left, Time right) = default;
  // NOLINTNEXTLINE(modernize-use-nullptr): it finds a 0 in what the compiler writes
  friend constexpr std::strong_ordering operator<=>(Time left, Time right) = default;

 private:
  static constexpr std::int64_t invalid = (std::numeric_limits<std::int64_t>::min)();

  static constexpr double largest = 2.3e18;

  constexpr bool is_finite() const {
    return static_cast<double>(ticks_) > -largest && static_cast<double>(ticks_) < largest;
  }

  constexpr Time moved(Time by, int direction) const {
    if (*this == forever() && by.is_finite()) return forever();
    return from_ticks(is_finite() && by.is_finite() ? ticks_ + direction * by.ticks_ : invalid);
  }

  static constexpr std::int64_t round(double ticks) {
    if (ticks > -largest && ticks < largest) return static_cast<std::int64_t>(ticks + (ticks < 0 ? -0.5 : 0.5));
    return invalid;
  }

  std::int64_t ticks_ = 0;
};

}  // namespace kinecue
