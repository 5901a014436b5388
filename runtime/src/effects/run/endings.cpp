#include "effects/run/endings.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace kinecue::detail::effects {
namespace {

/// How many turns ahead an instance is prefetched, and then what it points to.
constexpr std::size_t far_turn = 20;
constexpr std::size_t near_turn = 10;

}  // namespace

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

KINECUE_NOINLINE PendingEnd Endings::begin_end(std::uint32_t index, Reason reason, Linger linger) {
  Instance& instance = store_.instances[index];
  const PendingEnd pending{instance.target, instance.playback};
  report_end(index, instance, reason);
  if (linger == Linger::no || instance.columns().linger == 0) {
    return_to_pool(index);
  } else {
    begin_linger(index, instance);
  }
  return pending;
}

void Endings::report_end(std::uint32_t index, Instance& instance, Reason reason) {
  KINECUE_ASSERT(instance.stage == Stage::live);
  const Effect effect{index, Instances::Slots::generation_of(instance)};
  store_.core.events.add(EventType::effect_ended, instance.pool().id, {effect, store_.instances.parent_of(instance)},
                         reason);
}

void Endings::begin_linger(std::uint32_t index, Instance& instance) {
  Instances& instances = store_.instances;
  instances.remove_from_lists(index, instance);
  instance.stage = Stage::lingering;
  instance.clock = {store_.core.now, 0, instances.rate_of(instance)};
  instances.add_to_lists(index, instance);
  instances.schedule(index, instance);
  // It fades where it ended, not where the last frame left it.
  if (instance.is_watched) store_.display.update_pose(index);
  if (instance.object != none) {
    store_.objects.stop(instance.object);
    store_.objects.set_speed(instance.object, instance.clock.rate);
  }
}

KINECUE_NOINLINE void Endings::finish_end(const PendingEnd& pending) {
  if (pending.playback) tweens_.discard(pending.playback);
  if (pending.target) store_.targets.destroy(pending.target);
}

KINECUE_NOINLINE void Endings::return_to_pool(std::uint32_t index) {
  Instance& instance = store_.instances[index];
  store_.core.cancel(Lane::effects, index);
  vacate(index, instance);
  if (!instance.target) store_.instances.slots().destroy(index);
}

void Endings::vacate(std::uint32_t index, Instance& instance) {
  store_.instances.remove_from_lists(index, instance);
  instance.stage = Stage::returned;
  if (instance.object == none) return;
  store_.pools.put_back(instance.pool(), std::exchange(instance.object, none), *instance.object_record,
                        instance.version->is_reusable);
}

KINECUE_COLD void Endings::report_runaway(const Instance& instance) {
  if (instance.stage == Stage::lingering) return;
  store_.core.events.error(Reason::runaway, instance.pool().id,
                           {"a chain of 1,000 consequences at one tick was cut at the effect {}"});
}

KINECUE_FLATTEN void Endings::take_turn(std::uint32_t index, bool runaway) {
  if (runaway) report_runaway(store_.instances[index]);
  do {
    prefetch_turns();
    expire(index);
    index = store_.core.take_further_turn(Lane::effects);
  } while (index != none);
}

// This is `end`, less what an expiry does not need, since its turn is off the agenda already.
void Endings::expire(std::uint32_t index) {
  Instance& instance = store_.instances[index];
  if (instance.stage != Stage::live) return return_to_pool(index);
  if (instance.columns().linger != 0) return end(index, Reason::expired, Linger::yes);
  report_end(index, instance, Reason::expired);
  vacate(index, instance);

  // Most instances have no parent, and nothing that uses their target. No system needs to hear that such a target ends.
  TargetRecord& target = *instance.target_record;
  if (instance.parent != none || !target.is_bare()) [[unlikely]] {
    return finish_end({instance.target, instance.playback});
  }
  store_.poses.clear(instance);
  store_.targets.drop(std::exchange(instance.target, {}).index, target);
  store_.instances.slots().destroy(index, instance);
}

// Asks early for the memory that the next expiries will read, and that the spawns which reuse their slots will write.
// The instances come first, since they say where the rest is.
void Endings::prefetch_turns() {
  const std::span<const Agenda::Turn> turns = store_.core.upcoming();
  if (turns.size() > std::exchange(upcoming_, turns.size())) [[unlikely]]
    prefetch_first_turns(turns);
  if (turns.size() > far_turn) prefetch_instance(turns[far_turn]);
  if (turns.size() > near_turn) prefetch_records(turns[near_turn]);
}

KINECUE_NOINLINE void Endings::prefetch_first_turns(std::span<const Agenda::Turn> turns) const {
  for (const Agenda::Turn& turn : turns.first(std::min(turns.size(), far_turn))) prefetch_instance(turn);
  for (const Agenda::Turn& turn : turns.first(std::min(turns.size(), near_turn))) prefetch_records(turn);
}

void Endings::prefetch_instance(const Agenda::Turn& turn) const {
  if (turn.lane() != Lane::effects) return;
  store_.instances.slots().prefetch_slot(turn.index, offsetof(Instance, pass));
  store_.core.prefetch_turn(turn);
}

void Endings::prefetch_records(const Agenda::Turn& turn) const {
  if (turn.lane() != Lane::effects) return;
  const Instance& instance = store_.instances[turn.index];
  if (instance.stage != Stage::live) return;
  prefetch(instance.target_record);
  prefetch(&instance.target_record->holds);
  prefetch(instance.position);
  prefetch(instance.object_record);
}

}  // namespace kinecue::detail::effects
