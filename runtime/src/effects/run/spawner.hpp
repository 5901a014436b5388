// A spawn: its refusals, the places that it takes at a cap, and the new instance.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/vectors.hpp"
#include "effects/run/attachments.hpp"
#include "effects/run/effect_store.hpp"
#include "effects/run/endings.hpp"
#include "kinecue/effects.hpp"
#include "tweens/run/tween_system.hpp"

namespace kinecue::detail::effects {

class Spawner final : private SpawnListener {
 public:
  Spawner(Store& store, TweenSystem& tweens, Endings& endings, Attachments& attachments);
  Spawner(const Spawner&) = delete;
  Spawner& operator=(const Spawner&) = delete;

  /// `spawned_by` is the instance whose tween asks for it, if any.
  Effect spawn(const Name& name, const SpawnOptions& options, Effect spawned_by);
  /// For a spawn that data asks for, which is checked for a runaway first.
  Effect spawn(const SpawnCue& cue) { return is_runaway(cue) ? Effect() : spawn_at(cue); }

  /// Whether the tween of a new instance is in the middle of its start.
  bool is_starting_tween() const { return starting_tweens_ > 0; }

 private:
  /// The instances whose places a spawn takes, or `none`: for the row's cap, and for the group's.
  using Victims = std::array<std::uint32_t, 2>;

  /// A spawn's position and scale, with those of its row.
  struct Placement {
    Vec3 position;
    Vec3 size;
  };

  bool on_spawn(const SpawnCue& cue) override;
  void on_tween_refreshed(Effect effect, Ticks length) override;
  Vec3 in_world(Target target, Vec3 position) const override { return store_.poses.in_world(target, position); }

  Effect spawn_with_checks(const Name& name, const SpawnOptions& options, Effect spawned_by);
  bool is_runaway(const SpawnCue& cue);
  Effect spawn_at(const SpawnCue& cue);
  bool check_options(const Pool& pool, const SpawnOptions& options, const Placement& placement);
  void refuse_option(const Pool& pool, Target parent, std::string_view fault);
  /// The length of the row's tween on the new instance, or 0 if it is endless. Nothing if it cannot be played.
  std::optional<Ticks> try_tween(const Pool& pool, const Plan& tween, const SpawnOptions& options);
  Effect reject(Pool& pool, Reason reason, Target parent);
  Effect reject_unknown(const Name& name, Target parent);
  bool find_victims(const RowVersion& version, Target parent, Effect spawned_by, Victims& victims) const;
  std::uint32_t take_object(const RowVersion& version, const Victims& victims);
  PendingEnd take_place_of(std::uint32_t victim);
  Ticks duration_of(Pool& pool, std::uint32_t object, Ticks tween_length);
  Instances::Slots::Created create_instance(RowVersion& version, std::uint32_t object, ObjectRecord& shown_by,
                                            const Placement& placement);
  Effect add_instance(RowVersion& version, std::uint32_t object, const SpawnOptions& options,
                      const Placement& placement, Ticks tween_length);
  void play_tween(Effect effect, const Plan& tween, const SpawnOptions& options);

  Store& store_;
  TweenSystem& tweens_;
  Endings& endings_;
  Attachments& attachments_;
  /// A tween may spawn as it starts, so starts can nest.
  std::uint32_t starting_tweens_ = 0;
};

}  // namespace kinecue::detail::effects
