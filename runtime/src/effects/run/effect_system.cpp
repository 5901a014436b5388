#include "effects/run/effect_system.hpp"

#include <utility>

namespace kinecue::detail {

EffectSystem::EffectSystem(Core& core, TargetSystem& targets, Values& values, TweenSystem& tweens,
                           std::shared_ptr<const EffectTable> table, std::span<const BackendSlot> backends,
                           bool prewarm)
    : store_(core, targets, values, std::move(table), backends, prewarm),
      endings_(store_, tweens),
      attachments_(store_, endings_),
      time_scales_(store_),
      spawner_(store_, tweens, endings_, attachments_),
      snapshot_(store_, attachments_) {
  values.listen(static_cast<InstanceListener&>(*this));
}

KINECUE_NOINLINE void EffectSystem::check_role_names(Name name, const SpawnOptions& options) {
  const effects::Pool* pool = store_.pools.find(name);
  const Plan* tween = pool != nullptr ? pool->tween : nullptr;
  if (tween != nullptr) playbacks::check_role_names(store_.core, *tween, options.roles, options.parent);
}

void EffectSystem::on_target_ending(std::uint32_t target) { attachments_.on_target_ending(target); }

void EffectSystem::on_target_rescaled(std::uint32_t target) { time_scales_.on_target_rescaled(target); }

void EffectSystem::on_world_rescaled() { time_scales_.on_world_rescaled(); }

void EffectSystem::on_instance_may_move(std::uint32_t instance) {
  store_.poses.forget(instance);
  store_.display.watch(instance);
}

void EffectSystem::reload(std::shared_ptr<const EffectTable> table) {
  store_.pools.reload(std::move(table));
  fit_to_table();
}

void EffectSystem::adapt() {
  snapshot_.restore_pools();
  fit_to_table();
}

// Live instances keep their versions of the rows, and so finish as they were, unless their row is gone.
void EffectSystem::fit_to_table() {
  store_.pools.drop_unused_versions();
  time_scales_.update_cooldowns();
  endings_.stop_those_without_row();
}

void EffectSystem::validate(Validation& validation) const {
  validation.require(
      attachments_.is_idle() && time_scales_.is_idle() && snapshot_.is_idle() && !spawner_.is_starting_tween(),
      "no work on effects is left over");
  effects::validate(store_, validation);
}

}  // namespace kinecue::detail
