#include "effects/run/effect_snapshot.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace kinecue::detail::effects {
namespace {

// The loader's limit on prewarmed instances. A real snapshot has no more free objects than this plus one for each slot,
// so a forged one is not allowed to make the backends create more.
constexpr std::size_t most_prewarmed = 1'000'000;

std::uint64_t excess_of(std::uint64_t count, std::uint64_t over) { return count - std::min(count, over); }

}  // namespace

Snapshot::Snapshot(Store& store, Attachments& attachments)
    : store_(store),
      attachments_(attachments),
      image_(store.core.memory),
      saved_pools_(&store.core.memory),
      spare_objects_(&store.core.memory) {}

void Snapshot::restore_instances() {
  Vector<std::uint32_t> objects(&store_.core.memory);
  objects.reserve(image_.instances.size());
  for (const EffectImage::SavedInstance& saved : image_.instances) objects.push_back(take_surviving_object(saved));
  remove_running_instances();

  store_.instances.slots().restore(image_.slots);
  saved_pools_.clear();
  for (const EffectImage::SavedPool& saved : image_.pools) {
    Pool& pool = store_.pools.with_id(saved.id);
    store_.pools.mark_used(pool);
    saved_pools_.push_back(&pool);
  }
  restore_cooldowns();

  RowVersion* version = nullptr;
  std::uint32_t columns = none;
  for (std::size_t at = 0; at < objects.size(); ++at) {
    const EffectImage::SavedInstance& saved = image_.instances[at];
    if (std::exchange(columns, saved.columns) != saved.columns) {
      version = &store_.pools.version(*saved_pools_[saved.pool], image_.columns[saved.columns]);
    }
    restore_instance(saved, *version, objects[at]);
  }
}

// An instance that is in the snapshot and still in the world keeps its object, so that a rollback does not restart it.
std::uint32_t Snapshot::take_surviving_object(const EffectImage::SavedInstance& saved) {
  Instance* running = store_.instances.slots().find({saved.index, image_.slots.generation(saved.index)});
  const bool is_same = running != nullptr && running->order == saved.order &&
                       running->pool().id.text() == image_.pools[saved.pool].id &&
                       running->columns().resource == image_.columns[saved.columns].resource;
  return is_same ? std::exchange(running->object, none) : none;
}

void Snapshot::remove_running_instances() {
  store_.display.unwatch_all();
  store_.poses.forget_all();
  Instances& instances = store_.instances;
  for (std::uint32_t index = 0; index < instances.slots().size(); ++index) {
    if (!instances.slots().is_live(index)) continue;
    Instance& instance = instances[index];
    if (instance.object != none) spare_objects_.push_back({instance.object, instance.version->is_reusable});
    instances.remove_from_lists(index, instance);
    instance.stage = Stage::returned;
  }
}

void Snapshot::restore_cooldowns() {
  for (const std::uint32_t index : store_.pools.used()) store_.pools[index].since_spawn.reset();
  for (std::size_t at = 0; at < saved_pools_.size(); ++at) saved_pools_[at]->since_spawn = image_.pools[at].since_spawn;
}

void Snapshot::restore_instance(const EffectImage::SavedInstance& saved, RowVersion& version, std::uint32_t object) {
  Instance& instance = store_.instances[saved.index];
  instance.version = &version;
  instance.target = saved.target;
  instance.position = nullptr;
  instance.playback = saved.playback;
  instance.parent = none;
  instance.stage = saved.stage;
  instance.is_finishing = saved.is_finishing;
  instance.has_tween_space = saved.tween_space.has_value();
  if (saved.tween_space) instance.tween_space = *saved.tween_space;
  instance.order = saved.order;
  instance.clock = saved.clock;
  instance.duration = saved.duration;
  instance.size = saved.size;
  store_.instances.give_object(saved.index, object);

  if (saved.stage == Stage::live) {
    instance.target_record = &store_.targets[saved.target.index];
    instance.target_record->instance = saved.index;
    instance.target_record->inherited_scale = saved.inherited_scale;
    attachments_.attach(saved.index, saved.parent);
    store_.display.watch(saved.index);
  }
  store_.instances.add_to_lists(saved.index, instance);
  store_.instances.schedule(saved.index);
}

void Snapshot::restore_pools() {
  restore_objects();
  restore_counters();
}

void Snapshot::restore_objects() {
  store_.pools.put_back_all(spare_objects_);
  spare_objects_.clear();
  // After a failure, the following instances of that version do not ask the backend again, so there is one error.
  const RowVersion* failed = nullptr;
  store_.poses.set_frozen(true);
  for (const EffectImage::SavedInstance& saved : image_.instances) {
    const Instance& instance = store_.instances[saved.index];
    // Changed tweens have been replayed by now, and one of their spawns may have taken this instance's place.
    if (instance.stage == Stage::returned) continue;
    const RowVersion& version = *instance.version;
    const bool is_live = instance.stage == Stage::live;
    const bool wants_object = is_live ? version.pool.def != nullptr : version.is_reusable;
    if (instance.object == none && wants_object && &version != failed) {
      store_.instances.give_object(saved.index, store_.pools.take(version));
      if (instance.object == none) store_.pools.report_failure(*(failed = &version));
    }
    if (instance.object != none) store_.display.resume(saved.index);
  }
  store_.poses.set_frozen(false);
}

// A pool grows to its saved size, but keeps any objects beyond that: a rollback will soon want them again.
void Snapshot::restore_counters() {
  store_.pools.reset_counters();
  std::size_t budget = image_.slots.size() + most_prewarmed;
  for (std::size_t at = 0; at < saved_pools_.size(); ++at) {
    Pool& pool = *saved_pools_[at];
    const EffectImage::SavedPool& saved = image_.pools[at];
    store_.pools.mark_used(pool);
    const auto missing = static_cast<std::size_t>(std::min<std::uint64_t>(budget, excess_of(saved.size, pool.size())));
    budget -= missing;
    store_.pools.add_free(pool, missing);
    pool.counters.created = saved.counters.created + excess_of(pool.size(), saved.size);
    pool.counters.peak = saved.counters.peak;
    pool.counters.stolen = saved.counters.stolen;
    pool.counters.rejected = saved.counters.rejected;
  }
}

}  // namespace kinecue::detail::effects
