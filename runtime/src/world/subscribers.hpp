// The functions that the game has subscribed to the phases of a frame.
#pragma once

#include <cstdint>
#include <functional>

#include "core/core.hpp"
#include "core/slot_pool.hpp"
#include "kinecue/phase.hpp"

namespace kinecue::detail {

/// A rollback leaves it alone, so it takes nothing from `Core::memory`.
class Subscribers {
 public:
  explicit Subscribers(Core& core);

  Subscription add(Phase phase, std::function<void(Time)> function);
  bool remove(Subscription subscription);
  void run(Phase phase, Time dt);
  /// Ends every subscription. Returns whether there was one.
  bool remove_all();

 private:
  void drop_stale(Phase phase);
  void destroy_function(std::uint32_t index);
  Vector<Subscription>& list_of(Phase phase);

  Core& core_;
  SlotPool<std::function<void(Time)>, Subscription> subscribers_;
  /// In the order subscribed. Stale handles are dropped after the phase has run, or once they outnumber the rest.
  Vector<Subscription> on_update_;
  Vector<Subscription> on_late_update_;
  Vector<Subscription> on_fixed_update_;
  /// The subscription whose function is running. If it unsubscribes, the function is kept until it has returned.
  Subscription running_;
};

}  // namespace kinecue::detail
