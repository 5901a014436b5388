// Instances and their parents: attaching, detaching, and what becomes of instances when a target is destroyed.
#pragma once

#include <cstdint>

#include "core/core.hpp"
#include "effects/run/effect_store.hpp"
#include "effects/run/endings.hpp"

namespace kinecue::detail::effects {

class Attachments final : private DeferredTask {
 public:
  Attachments(Store& store, Endings& endings);
  Attachments(const Attachments&) = delete;
  Attachments& operator=(const Attachments&) = delete;

  /// The game's `set_parent`.
  bool set_parent(Effect effect, Target parent);
  /// Gives the instance this parent, or `none`, and leaves its properties and its time scale as they are.
  void attach(std::uint32_t index, std::uint32_t parent);
  /// Ends the instance that the target belongs to, if any, and detaches those that are attached to it.
  void on_target_ending(std::uint32_t target);

  bool is_idle() const { return pending_ends_.empty(); }

 private:
  /// Does `on_target_ending` for a target that a backend destroyed, once the backend has returned.
  void run_deferred(std::uint32_t target, std::uint32_t generation, bool cut) override;

  void attach_keeping_pose(std::uint32_t index, std::uint32_t parent);
  void detach_all(const IndexList& attached);
  void lose_parent(std::uint32_t index);

  Store& store_;
  Endings& endings_;
  /// Instances that ended with their parents. The outermost call finishes them in a loop, so that the end of a long
  /// chain does not nest calls.
  Vector<PendingEnd> pending_ends_;
};

}  // namespace kinecue::detail::effects
