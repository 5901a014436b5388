#include "effects/run/endings.hpp"

#include <cstddef>
#include <utility>

namespace kinecue::detail::effects {

Endings::Endings(Store& store, TweenSystem& tweens) : store_(store), tweens_(tweens) {
  store.core.serve(Lane::effects, *this);
}

bool Endings::stop(Effect effect, Name call, Linger linger) {
  if (store_.instances.find(effect) == nullptr || store_.objects.refuses(call)) return false;
  end(effect.index, Reason::stopped, linger);
  return true;
}

void Endings::stop_those_without_row() {
  Vector<std::uint32_t> without_row(&store_.core.memory);
  for (const std::uint32_t used : store_.pools.used()) {
    const Pool& pool = store_.pools[used];
    if (pool.def != nullptr) continue;
    for (std::uint32_t index = pool.live.first; index != none; index = store_.instances[index].links.next) {
      without_row.push_back(index);
    }
  }
  store_.instances.sort_by_spawn(without_row);
  Vector<PendingEnd> ends(&store_.core.memory);
  for (const std::uint32_t index : without_row) ends.push_back(begin_end(index, Reason::stopped, Linger::yes));
  for (const PendingEnd& pending : ends) finish_end(pending);
}

PendingEnd Endings::begin_end(std::uint32_t index, Reason reason, Linger linger) {
  Instances& instances = store_.instances;
  Instance& instance = instances[index];
  KINECUE_ASSERT(instance.stage == Stage::live);
  const PendingEnd pending{instance.target, instance.playback};
  store_.core.events.add(EventType::effect_ended, instance.pool().id,
                         {instances.slots().handle(index), instances.parent_of(instance)}, reason);
  if (linger == Linger::no || instance.columns().linger == 0) {
    return_to_pool(index);
    return pending;
  }

  instances.remove_from_lists(index);
  instance.stage = Stage::lingering;
  instance.clock = {store_.core.now, 0, instances.rate_of(instance)};
  instances.add_to_lists(index);
  instances.schedule(index);
  // It fades where it ended, not where the last frame left it.
  if (instance.is_watched) store_.display.update_pose(index);
  if (instance.object != none) {
    store_.objects.stop(instance.object);
    store_.objects.set_speed(instance.object, instance.clock.rate);
  }
  return pending;
}

KINECUE_NOINLINE void Endings::finish_end(const PendingEnd& pending) {
  if (pending.playback) tweens_.discard(pending.playback);
  if (pending.target) store_.targets.destroy(pending.target);
}

void Endings::return_to_pool(std::uint32_t index) {
  Instance& instance = store_.instances[index];
  store_.instances.remove_from_lists(index);
  instance.stage = Stage::returned;
  store_.core.cancel(Lane::effects, index);
  if (instance.object != none) {
    store_.pools.put_back(std::exchange(instance.object, none), instance.version->is_reusable);
  }
  if (!instance.target) store_.instances.slots().destroy(index);
}

KINECUE_FLATTEN void Endings::take_turn(std::uint32_t index, bool runaway) {
  prefetch_turns();
  Instance& instance = store_.instances[index];
  if (instance.stage == Stage::lingering) return return_to_pool(index);
  if (runaway) {
    store_.core.events.error(Reason::runaway, instance.pool().id,
                             {"a chain of 1,000 consequences at one tick was cut at the effect {}"});
  }
  const PendingEnd pending = begin_end(index, Reason::expired, Linger::yes);
  // Most instances have no parent, and nothing that uses their target. No system needs to hear that such a target ends.
  TargetSystem& targets = store_.targets;
  if (instance.stage != Stage::returned || instance.parent != none || targets.find(pending.target) == nullptr ||
      !targets.is_bare(pending.target.index)) {
    return finish_end(pending);
  }
  targets.drop(std::exchange(instance.target, {}).index);
  store_.instances.slots().destroy(index);
}

// Asks early for the memory that later expiries will read, and that the spawns which reuse their slots will write. The
// instance comes first, since it says where the rest is.
void Endings::prefetch_turns() const {
  const Instances& instances = store_.instances;
  if (const std::uint32_t far = store_.core.upcoming(Lane::effects, 12); far != none) {
    instances.slots().prefetch_slot(far, offsetof(Instance, tween_space));
  }
  const std::uint32_t near = store_.core.upcoming(Lane::effects, 6);
  if (near == none) return;
  const Instance& instance = instances[near];
  if (instance.target) {
    store_.targets.prefetch_record(instance.target.index);
    store_.poses.prefetch_position(instance.target.index);
  }
  if (instance.object != none) prefetch(&store_.objects[instance.object], sizeof(ObjectRecord));
  if (instance.links.previous != none) prefetch(&instances[instance.links.previous].links);
  if (instance.links.next != none) prefetch(&instances[instance.links.next].links);
}

}  // namespace kinecue::detail::effects
