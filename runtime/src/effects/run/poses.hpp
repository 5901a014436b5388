// Where instances are: working out poses, keeping them across a change of parent, and telling the backends of moves.
#pragma once

#include <cstdint>

#include "effects/run/frame_cache.hpp"
#include "effects/run/instance.hpp"
#include "effects/run/objects.hpp"
#include "values/target_system.hpp"
#include "values/values.hpp"

namespace kinecue::detail {

class Poses {
 public:
  Poses(Memory& memory, TargetSystem& targets, Values& values, Instances& instances, Objects& objects);

  /// Gives a new instance's target the position and orientation of its spawn, which have been checked.
  void place_new(std::uint32_t target, glm::vec3 position, glm::quat orientation);
  void prefetch_position(std::uint32_t target) const;

  /// The instance must still have its target.
  Pose of(std::uint32_t index) const;
  /// Where a value of the target's `position` lies in the world. For an instance, that depends on its parents.
  glm::vec3 in_world(Target target, glm::vec3 position) const;

  /// Called before the instance gets this parent, or `none`, so that it will have the pose it has now.
  void keep_under(std::uint32_t index, std::uint32_t parent);

  /// The instance is new, or has a new parent: what is known of its place no longer holds.
  void forget(std::uint32_t index) { frames_.forget(index); }
  void forget_all() { frames_.clear(); }
  /// Its values have changed, or may from now on.
  void note_change(std::uint32_t index) {
    forget(index);
    watch(index);
  }
  /// While no time passes and no playback is controlled, instances with tweens and bindings count as still too.
  void set_frozen(bool is_frozen) {
    is_frozen_ = is_frozen;
    if (!is_frozen) forget_all();
  }

  /// The instance may move from now on. It is looked at in each `follow` until it no longer can.
  void watch(std::uint32_t index);
  void unwatch_all();
  /// Tells the backends of every pose that has changed.
  void follow();
  /// The same for one instance.
  void send(std::uint32_t index);

 private:
  std::uint32_t parent_instance(const Instance& instance) const;
  /// The target's place in the world.
  Frame frame_of(std::uint32_t target) const;
  /// Where the descent of a chain starts, for a target that is no instance or for `none`.
  FrameCache::Entry top_at(std::uint32_t root) const;
  Frame own_frame(std::uint32_t target) const;
  Pose own_pose(std::uint32_t target) const;
  Pose read_pose(std::uint32_t target) const;
  Pose compose(const Instance& instance, const Frame* parent) const;
  void refresh(std::uint32_t index);

  TargetSystem& targets_;
  Values& values_;
  Instances& instances_;
  Objects& objects_;

  Vector<std::uint32_t> watched_;
  Vector<std::uint32_t> moved_;
  /// A chain of instances, each attached to the next. It takes the place of recursion, as chains have no limit.
  mutable Vector<std::uint32_t> chain_;
  mutable FrameCache frames_;
  bool is_frozen_ = false;
  std::uint32_t pass_ = 0;
};

}  // namespace kinecue::detail
