// How instances end: by expiry or otherwise, and then lingering and the return to the pool.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/core.hpp"
#include "effects/run/effect_store.hpp"
#include "tweens/run/tween_system.hpp"

namespace kinecue::detail::effects {

enum class Linger : bool { no, yes };

/// What an instance that has ended leaves for `finish_end` to destroy.
struct PendingEnd {
  Target target;
  Playback playback;
};

/// An end has two halves, because destroying the instance's target can run the game's code, which may spawn or end
/// others. A caller in the middle of a change calls `begin_end`, completes its change, and then calls `finish_end`.
class Endings final : private TurnTaker {
 public:
  Endings(Store& store, TweenSystem& tweens);
  Endings(const Endings&) = delete;
  Endings& operator=(const Endings&) = delete;

  /// The game's `stop` or `kill`, which is the name in `call`.
  bool stop(Effect effect, Name call, Linger linger);
  /// Stops the live instances whose rows the table has lost, in the order of their spawns.
  void stop_those_without_row();

  void end(std::uint32_t index, Reason reason, Linger linger) { finish_end(begin_end(index, reason, linger)); }
  /// Reports the end of a live instance, which then lingers or returns to its pool. Of the game's code, only the
  /// backend runs.
  PendingEnd begin_end(std::uint32_t index, Reason reason, Linger linger);
  void finish_end(const PendingEnd& pending);
  /// For a live or lingering instance. It reports nothing.
  void return_to_pool(std::uint32_t index);

 private:
  void take_turn(std::uint32_t index, bool runaway) override;
  void expire(std::uint32_t index);
  void report_end(std::uint32_t index, Instance& instance, Reason reason);
  void report_runaway(const Instance& instance);
  void begin_linger(std::uint32_t index, Instance& instance);
  /// Takes it off its lists and gives its object back.
  void vacate(std::uint32_t index, Instance& instance);

  void prefetch_turns();
  void prefetch_first_turns(std::span<const Agenda::Turn> turns) const;
  void prefetch_instance(const Agenda::Turn& turn) const;
  void prefetch_records(const Agenda::Turn& turn) const;

  Store& store_;
  TweenSystem& tweens_;
  /// How many turns the agenda last had in sight. It rises when the agenda has sorted more.
  std::size_t upcoming_ = 0;
};

}  // namespace kinecue::detail::effects
