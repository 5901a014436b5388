// Keeps the backends' objects in step with their instances: it starts them, moves them and replaces those that are
// lost.
#pragma once

#include <cstdint>

#include "core/core.hpp"
#include "effects/run/instances.hpp"
#include "effects/run/objects.hpp"
#include "effects/run/pools.hpp"
#include "effects/run/poses.hpp"
#include "values/target_system.hpp"

namespace kinecue::detail::effects {

class Display {
 public:
  Display(Core& core, TargetSystem& targets, Objects& objects, Pools& pools, Instances& instances, Poses& poses);

  /// Starts the instance's object, with its present pose, age and speed.
  void start(std::uint32_t index);
  /// After a restore or a rollback: starts or stops the instance's object, if it is not as the instance needs it. One
  /// that runs on hears of its instance again.
  void resume(std::uint32_t index);

  /// The instance may move from now on. Each `update` looks at it until it has no parent, tween or binding, so that
  /// all other instances cost nothing per frame.
  void watch(std::uint32_t index);
  void unwatch_all();
  /// Replaces lost objects, and tells the backends of every pose that has changed.
  void update();
  /// Tells the backend of one instance's pose, if that has changed.
  void update_pose(std::uint32_t index);

 private:
  void replace_lost();
  std::uint32_t parent_instance(const Instance& instance) const;
  void work_out_pose(std::uint32_t index);

  Core& core_;
  TargetSystem& targets_;
  Objects& objects_;
  Pools& pools_;
  Instances& instances_;
  Poses& poses_;

  Vector<std::uint32_t> watched_;
  /// Counts the calls of `update`.
  std::uint32_t pass_ = 0;
  /// Within an `update`: the instances whose poses have changed, and a chain whose poses are still to be worked out.
  Vector<std::uint32_t> moved_;
  Vector<std::uint32_t> chain_;
};

}  // namespace kinecue::detail::effects
