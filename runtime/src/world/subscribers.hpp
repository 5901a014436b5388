// The plain functions that run in the phases of a frame.
#pragma once

#include <array>
#include <functional>

#include "core/core.hpp"
#include "core/slot_pool.hpp"
#include "kinecue/phase.hpp"

namespace kinecue::detail {

class Subscribers {
 public:
  explicit Subscribers(Core& core);

  Subscription add(Phase phase, std::function<void(Time)> function);
  bool remove(Subscription subscription);
  void run(Phase phase, Time dt);
  /// Ends every subscription. Returns whether there was one.
  bool let_go();

 private:
  void sweep(Phase phase);
  void recycle(std::uint32_t index);
  Vector<Subscription>& list_of(Phase phase) { return lists_[static_cast<std::size_t>(phase)]; }

  Core& core_;
  SlotPool<std::function<void(Time)>, Subscription> subscribers_;
  /// In the order subscribed. Stale handles are swept out after a pass, or once they outnumber the rest.
  std::array<Vector<Subscription>, 3> lists_;
  /// The function that is running outlasts its subscription.
  Subscription running_;
};

}  // namespace kinecue::detail
