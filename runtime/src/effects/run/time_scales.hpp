// Passes changes of time scale on to the clocks of instances and cooldowns, to attached instances and to the backends.
#pragma once

#include <cstdint>

#include "core/core.hpp"
#include "effects/run/effect_store.hpp"

namespace kinecue::detail::effects {

/// How fast the cooldown of a row runs.
inline double cooldown_rate(const Core& core, bool unscaled) { return unscaled ? 1 : core.time_scale(); }

/// A change that a backend makes is deferred until the backend has returned. One that answers a change of speed with
/// another would otherwise be called from inside its own call.
class TimeScales final : private DeferredTask {
 public:
  explicit TimeScales(Store& store);
  TimeScales(const TimeScales&) = delete;
  TimeScales& operator=(const TimeScales&) = delete;

  void on_target_rescaled(std::uint32_t target);
  void on_world_rescaled();
  void update_cooldowns();

  bool is_idle() const { return rescaled_parents_.empty(); }

 private:
  /// A `target` of `none` stands for the world.
  void run_deferred(std::uint32_t target, std::uint32_t generation, bool cut) override;
  void update_rate(std::uint32_t index);

  Store& store_;
  /// Targets whose attached instances have yet to inherit a new scale. The outermost call works through them in a loop,
  /// so that a long chain does not nest calls.
  Vector<std::uint32_t> rescaled_parents_;
  /// False while a runaway chain of changes is being cut: the backends are not told, so they cannot answer.
  bool tells_backends_ = true;
};

}  // namespace kinecue::detail::effects
