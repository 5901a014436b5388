// A spawn: its refusals, the places that it takes at a cap, and the new instance.
#pragma once

#include <array>
#include <cstdint>
#include <span>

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
  Effect spawn(Name name, const SpawnOptions& options, Effect spawned_by);
  /// For a spawn that data asks for, which is checked for a runaway first.
  Effect spawn(const SpawnCue& cue);

  /// Whether the tween of a new instance is in the middle of its start.
  bool is_starting_tween() const { return starting_tweens_ > 0; }

 private:
  /// The instances whose places a spawn takes, or `none`: for the row's cap, and for the group's.
  using Victims = std::array<std::uint32_t, 2>;

  void on_spawn(const SpawnCue& cue) override;

  bool is_runaway(const Pool& pool, Target source);
  bool check_options(const Pool& pool, const SpawnOptions& options);
  Effect reject(Pool& pool, Reason reason, Target parent);
  bool find_victims(const RowVersion& version, Target parent, Effect spawned_by, Victims& victims) const;
  std::uint32_t take_object(const RowVersion& version, const Victims& victims);
  PendingEnd take_place_of(std::uint32_t victim);
  Ticks duration_of(Pool& pool, std::uint32_t object);
  Effect create_instance(RowVersion& version, std::uint32_t object, const SpawnOptions& options);
  void create_target(std::uint32_t index, Instance& instance, const SpawnOptions& options);
  void play_tween(Effect effect, const Plan& tween, std::span<const Parameter> with);

  Store& store_;
  TweenSystem& tweens_;
  Endings& endings_;
  Attachments& attachments_;
  /// A tween may spawn as it starts, so starts can nest.
  std::uint32_t starting_tweens_ = 0;
};

}  // namespace kinecue::detail::effects
