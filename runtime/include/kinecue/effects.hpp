// Effects: spawning instances from the pools of an effect table.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "kinecue/arguments.hpp"
#include "kinecue/effect_backend.hpp"
#include "kinecue/export.hpp"
#include "kinecue/handles.hpp"
#include "kinecue/name.hpp"
#include "kinecue/time.hpp"
#include "kinecue/value.hpp"

namespace kinecue {
namespace detail {
class EffectSystem;
struct Systems;
}  // namespace detail

struct SpawnOptions {
  /// Null makes a world spawn; a dead one is refused. It may be another instance's target.
  Target parent = detail::late_default(Target());
  /// Relative to the parent, if there is one. The row's `offset` is added.
  PackedVec3 position{0};
  PackedQuat orientation{1, PackedVec3(0)};
  /// One number, or one for each axis. It is multiplied with the row's `scale`.
  Value scale = 1;
  /// Parameters for the row's tween.
  List<Parameter> with{};
  /// Targets for that tween's optional and list roles, as in `PlayOptions`.
  List<Role> roles{};
  /// The user value of the instance's target, which has it before the tween and the backend start.
  std::uint64_t user_value = detail::late_default<std::uint64_t>(0);
};

/// A lingering instance is neither `live` nor `free`.
struct PoolCounters {
  std::uint32_t live = 0;
  std::uint32_t free = 0;
  /// Every instance ever made.
  std::uint64_t created = 0;
  /// The most that were live at once.
  std::uint32_t peak = 0;
  /// Live instances that this pool lost to a spawn at a cap.
  std::uint64_t stolen = 0;
  std::uint64_t rejected = 0;
};

/// Counted in instances. Those of a row whose backend failed count as done.
struct PrewarmProgress {
  std::size_t done = 0;
  std::size_t total = 0;

  bool is_complete() const { return done == total; }
};

/// A world's effects, from `World::effects()`. A call on a dead or null handle does nothing, and says so by its result.
class KINECUE_API Effects {
 public:
  Effects(const Effects&) = delete;
  Effects& operator=(const Effects&) = delete;

  /// Spawns the row with this id or name. A refused spawn takes nothing and gives a null handle; an `effect_rejected`
  /// event has the reason, or an `error` event if an option is at fault.
  Effect spawn(Name row, const SpawnOptions& options = {});
  /// Ends the instance, which then lingers if its row says so.
  bool stop(Effect effect);
  /// Ends the instance and returns it to the pool at once.
  bool kill(Effect effect);
  /// Attaches the instance, or detaches it if `parent` is null; it keeps its pose. False for a dead parent, and, with
  /// an `error` event, for one that is attached to this instance.
  bool set_parent(Effect effect, Target parent);

  bool is_alive(Effect effect) const;
  /// The instance as a target, to set its properties, play tweens on it or attach to it. It ends with the instance,
  /// and destroying it stops the instance.
  Target target(Effect effect) const;
  Target parent(Effect effect) const;
  /// The row's id, for `Library::effect`. Its text lasts as long as the world.
  Name id(Effect effect) const;
  /// As it is now; the backend hears of a change at the end of the next update.
  std::optional<Pose> pose(Effect effect) const;
  /// The time since its spawn, under the time scales that it follows.
  Time age(Effect effect) const;
  /// The backend's object that shows it. Nothing in a world without backends, or while the object is lost. After a
  /// restore or a loss it may be another.
  std::optional<EffectBackend::Object> object(Effect effect) const;

  /// The live instances, oldest first.
  std::vector<Effect> instances() const;
  /// The same without allocating: writes as many of them as fit, and returns how many are live.
  std::size_t instances(std::span<Effect> into) const;

  /// Nothing for an unknown row.
  std::optional<PoolCounters> counters(Name row) const;

  /// For a world made without prewarming: creates up to `count` of the instances that `repeat_count` asks for.
  /// Spawning works at any stage.
  PrewarmProgress prewarm(std::size_t count);
  PrewarmProgress prewarm_progress() const;
  /// Destroys free instances until no pool has more than its `repeat_count`, or any free. Returns how many.
  std::size_t trim();

  /// Tells the pool that an object was destroyed behind its back. The backend hears no more of it, and the next update
  /// replaces it; a live instance goes on in the new object. False if the pools have no such object.
  bool report_lost(const EffectBackend& backend, EffectBackend::Object object);

 private:
  friend struct detail::Systems;

  explicit Effects(detail::EffectSystem& system) : system_(system) {}

  detail::EffectSystem& system_;
};

}  // namespace kinecue
