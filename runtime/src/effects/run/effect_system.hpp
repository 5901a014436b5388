// A world's effects, as the other systems see them. It owns the parts, and hands each call to the one whose job it is.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "core/core.hpp"
#include "effects/compile/effect_table.hpp"
#include "effects/run/attachments.hpp"
#include "effects/run/effect_snapshot.hpp"
#include "effects/run/effect_store.hpp"
#include "effects/run/endings.hpp"
#include "effects/run/spawner.hpp"
#include "effects/run/time_scales.hpp"
#include "kinecue/effects.hpp"
#include "tweens/run/tween_system.hpp"
#include "values/target_system.hpp"
#include "values/values.hpp"

namespace kinecue::detail {

/// Calls that change anything are made within a `Core::Call`.
class EffectSystem final : public TargetListener, private InstanceListener {
 public:
  EffectSystem(Core& core, TargetSystem& targets, Values& values, TweenSystem& tweens,
               std::shared_ptr<const EffectTable> table, std::span<const BackendSlot> backends, bool prewarm);
  EffectSystem(const EffectSystem&) = delete;
  EffectSystem& operator=(const EffectSystem&) = delete;

  Effect spawn(const Name& name, const SpawnOptions& options) { return spawner_.spawn(name, options, {}); }
  /// Reports a role of the game's that the row's tween spells otherwise.
  void check_role_names(Name name, const SpawnOptions& options);
  /// For a spawn that data asks for, whose tween counts towards the limit on instant steps.
  Effect spawn(const SpawnCue& cue) { return spawner_.spawn(cue); }
  /// Starts a new count towards that limit, for a call by the game or a machine's step. While a new instance's tween is
  /// starting, the count goes on instead, so that spawns which set each other off still meet the limit.
  void begin_instants() {
    if (!spawner_.is_starting_tween()) store_.core.begin_instants();
  }
  bool stop(Effect effect) { return endings_.stop(effect, "stop", effects::Linger::yes); }
  bool kill(Effect effect) { return endings_.stop(effect, "kill", effects::Linger::no); }
  bool set_parent(Effect effect, Target parent) { return attachments_.set_parent(effect, parent); }

  /// Null unless it is live.
  const effects::Instance* find(Effect effect) const { return store_.instances.find(effect); }
  effects::Store& store() { return store_; }
  const effects::Store& store() const { return store_; }

  /// Replaces lost objects, and tells the backends of every pose that has changed.
  void update_objects() { store_.display.update(); }

  void reload(std::shared_ptr<const EffectTable> table);
  void save(Writer& writer) const { snapshot_.save(writer); }
  void read(Reader& reader) { snapshot_.read(reader); }
  /// Calls no backend.
  void restore() { snapshot_.restore_instances(); }
  /// Once every system is restored: brings the objects in line, and treats rows that have changed as a reload would.
  void adapt();

  void validate(Validation& validation) const;

 private:
  void on_target_ending(std::uint32_t target) override;
  void on_target_rescaled(std::uint32_t target) override;
  void on_world_rescaled() override;
  void on_instance_may_move(std::uint32_t instance) override;

  void fit_to_table();

  effects::Store store_;
  effects::Endings endings_;
  effects::Attachments attachments_;
  effects::TimeScales time_scales_;
  effects::Spawner spawner_;
  effects::Snapshot snapshot_;
};

}  // namespace kinecue::detail
