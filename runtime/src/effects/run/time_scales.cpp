#include "effects/run/time_scales.hpp"

#include <cstddef>

namespace kinecue::detail::effects {

TimeScales::TimeScales(Store& store) : store_(store), rescaled_parents_(&store.core.memory) {}

void TimeScales::on_target_rescaled(std::uint32_t target) {
  TargetSystem& targets = store_.targets;
  if (store_.objects.is_in_backend()) return store_.core.defer(*this, target, targets.handle(target).generation);
  if (targets[target].instance != none) update_rate(targets[target].instance);
  if (targets[target].attached.empty()) return;
  rescaled_parents_.push_back(target);
  if (rescaled_parents_.size() > 1) return;

  const Instances& instances = store_.instances;
  for (std::size_t next = 0; next < rescaled_parents_.size();) {
    const std::uint32_t parent = rescaled_parents_[next++];
    for (std::uint32_t index = targets[parent].attached.first; index != none; index = instances[index].siblings.next) {
      targets.set_inherited_scale(instances[index].target.index, targets.scale(parent));
    }
  }
  rescaled_parents_.clear();
}

void TimeScales::on_world_rescaled() {
  if (store_.objects.is_in_backend()) return store_.core.defer(*this, none, 0);
  const Instances::Slots& slots = store_.instances.slots();
  for (std::uint32_t index = 0; index < slots.size(); ++index) {
    if (slots.is_live(index)) update_rate(index);
  }
  update_cooldowns();
}

void TimeScales::update_cooldowns() {
  for (const std::uint32_t index : store_.pools.used()) {
    Pool& pool = store_.pools[index];
    if (!pool.since_spawn) continue;
    pool.since_spawn->set_rate(cooldown_rate(store_.core, pool.def != nullptr && pool.def->unscaled), store_.core.now);
  }
}

void TimeScales::run_deferred(std::uint32_t target, std::uint32_t generation, bool cut) {
  if (store_.core.is_ending()) return;
  tells_backends_ = !cut;
  if (target == none) {
    on_world_rescaled();
  } else if (store_.targets.find({target, generation}) != nullptr) {
    on_target_rescaled(target);
  }
  tells_backends_ = true;
}

void TimeScales::update_rate(std::uint32_t index) {
  Instance& instance = store_.instances[index];
  if (instance.stage == Stage::returned) return;
  const double rate = store_.instances.rate_of(instance);
  if (rate == instance.clock.rate) return;
  instance.clock.set_rate(rate, store_.core.now);
  store_.instances.schedule(index);
  if (instance.object != none && tells_backends_) store_.objects.set_speed(instance.object, rate);
}

}  // namespace kinecue::detail::effects
