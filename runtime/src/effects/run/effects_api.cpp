#include "kinecue/effects.hpp"

#include "effects/run/effect_system.hpp"

namespace kinecue {

using detail::Core;
using detail::effects::Instance;

KINECUE_FLATTEN Effect Effects::spawn(Name row, const SpawnOptions& options) {
  const Core::Call call(system_.store().core);
  system_.begin_instants();
  if (!options.roles.empty()) system_.check_role_names(row, options);
  return system_.spawn(row, options);
}

bool Effects::stop(Effect effect) {
  const Core::Call call(system_.store().core);
  return system_.stop(effect);
}

bool Effects::kill(Effect effect) {
  const Core::Call call(system_.store().core);
  return system_.kill(effect);
}

bool Effects::set_parent(Effect effect, Target parent) {
  const Core::Call call(system_.store().core);
  return system_.set_parent(effect, parent);
}

bool Effects::is_alive(Effect effect) const { return system_.find(effect) != nullptr; }

Target Effects::target(Effect effect) const {
  const Instance* instance = system_.find(effect);
  return instance != nullptr ? instance->target : Target{};
}

Name Effects::id(Effect effect) const {
  const Instance* instance = system_.find(effect);
  return instance != nullptr ? instance->pool().id : Name();
}

Target Effects::parent(Effect effect) const {
  const Instance* instance = system_.find(effect);
  return instance != nullptr ? system_.store().instances.parent_of(*instance) : Target{};
}

std::optional<Pose> Effects::pose(Effect effect) const {
  return is_alive(effect) ? std::optional(system_.store().poses.of(effect.index)) : std::nullopt;
}

Time Effects::age(Effect effect) const {
  const Instance* instance = system_.find(effect);
  return Time::from_ticks(instance != nullptr ? instance->clock.local(system_.store().core.now) : 0);
}

std::optional<EffectBackend::Object> Effects::object(Effect effect) const {
  const Instance* instance = system_.find(effect);
  if (instance == nullptr || instance->object == detail::none) return std::nullopt;
  const detail::effects::ObjectRecord& record = system_.store().objects[instance->object];
  return record.backend != nullptr ? std::optional(record.object) : std::nullopt;
}

std::vector<Effect> Effects::instances() const {
  std::vector<Effect> live(system_.store().instances.slots().live());
  live.resize(instances(live));
  return live;
}

std::size_t Effects::instances(std::span<Effect> into) const { return system_.store().instances.list_live(into); }

std::optional<PoolCounters> Effects::counters(Name row) const { return system_.store().pools.counters(row); }

PrewarmProgress Effects::prewarm(std::size_t count) {
  const Core::Call call(system_.store().core);
  if (!system_.store().objects.refuses("prewarm")) system_.store().pools.prewarm(count);
  return prewarm_progress();
}

PrewarmProgress Effects::prewarm_progress() const { return system_.store().pools.prewarm_progress(); }

std::size_t Effects::trim() {
  const Core::Call call(system_.store().core);
  return system_.store().objects.refuses("trim") ? 0 : system_.store().pools.trim();
}

bool Effects::report_lost(const EffectBackend& backend, EffectBackend::Object object) {
  return system_.store().objects.report_lost(backend, object);
}

}  // namespace kinecue
