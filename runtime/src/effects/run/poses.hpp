// Where instances are: working out their poses, and keeping those across a change of parent.
#pragma once

#include <cstdint>

#include "core/vectors.hpp"
#include "effects/run/instances.hpp"
#include "effects/run/transform_cache.hpp"
#include "values/target_system.hpp"
#include "values/values.hpp"

namespace kinecue::detail::effects {

inline Transform transform_from(const Pose& pose) { return {pose.position, pose.orientation, pose.scale}; }

class Poses {
 public:
  /// Which of a target's properties have to be read for its pose.
  enum class Reading : std::uint8_t { nothing, position, everything };

  Poses(Memory& memory, TargetSystem& targets, Values& values, Instances& instances);

  /// Give a new instance's target the position and the orientation of its spawn, which have been checked.
  void place_new(Instance& instance, const Vec3& position);
  void turn_new(const Instance& instance, const Quat& orientation);
  /// Puts the properties of an instance's target back at their defaults. The target must be bare.
  void clear(const Instance& instance);

  /// The instance must still have its target.
  Pose of(std::uint32_t index) const;
  /// The same for a caller that knows the transform of its parent in the world. That is null if it has no parent.
  Pose under(const Instance& instance, const Transform* parent) const;
  /// What the target's own properties say, whatever it is attached to.
  Transform own_transform(std::uint32_t target) const;
  /// Where a value of the target's `position` lies in the world. For an instance, that depends on its parents.
  Vec3 in_world(Target target, Vec3 position) const;
  Reading reading_for(std::uint32_t target) const;

  /// Call it before the instance gets this parent, or `none`, so that it will have the pose that it has now.
  void keep_pose_under(std::uint32_t index, std::uint32_t parent);

  /// Drops the cached transforms of the instance and of all below it. Call it when the instance is new, gets another
  /// parent, or may have new values.
  void forget(std::uint32_t index) { cache_.forget(index); }
  void forget_all() { cache_.clear(); }
  /// While it is set, the caller promises that no time passes and no playback is controlled. So instances with tweens
  /// and bindings can be cached too.
  void set_frozen(bool is_frozen) {
    is_frozen_ = is_frozen;
    if (!is_frozen) forget_all();
  }

 private:
  Transform world_transform(std::uint32_t target) const;
  /// The entry for the top of a chain: a target that is no instance, or `none`.
  TransformCache::Entry root_entry(std::uint32_t root) const;
  Pose own_pose(std::uint32_t target) const;
  Pose read_whole_pose(std::uint32_t target) const;
  void mirror_facing(std::uint32_t target, Vec3 scale);

  TargetSystem& targets_;
  Values& values_;
  Instances& instances_;
  const Paged<Channel>& positions_;

  /// A chain of instances, each attached to the next. It takes the place of recursion, as chains have no limit.
  mutable Vector<std::uint32_t> chain_;
  mutable TransformCache cache_;
  bool is_frozen_ = false;
};

}  // namespace kinecue::detail::effects
