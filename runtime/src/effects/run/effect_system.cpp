#include "effects/run/effect_system.hpp"

#include <utility>

namespace kinecue::detail {

EffectSystem::EffectSystem(Core& core, TargetSystem& targets, Values& values, TweenSystem& tweens,
                           std::shared_ptr<const EffectTable> table, std::span<const BackendSlot> backends,
                           bool prewarm)
    : core_(core),
      targets_(targets),
      tweens_(tweens),
      instances_(core.memory),
      objects_(core, backends),
      pools_(core, objects_, std::move(table), prewarm),
      poses_(core.memory, targets, values, instances_, objects_),
      unburied_(&core.memory),
      rescaled_(&core.memory),
      image_(core.memory),
      restored_(&core.memory),
      dismissed_(&core.memory) {
  core.serve(Lane::effects, *this);
  tweens.listen(static_cast<SpawnListener&>(*this));
  values.listen(static_cast<StirListener&>(*this));
}

bool EffectSystem::refuse(Name call) {
  core_.events.error(Reason::bad_call, call, {"{} cannot be called from an effect backend"});
  return true;
}

bool EffectSystem::stop(Effect effect, Name call, Linger linger) {
  if (find(effect) == nullptr || refuses(call)) return false;
  end(effect.index, Reason::stopped, linger);
  return true;
}

// Counts the instance in its pool and its group, as its stage says.
void EffectSystem::enlist(std::uint32_t index) {
  const Instance& instance = instances_[index];
  Edition& edition = *instance.edition;
  Pool& pool = edition.pool;
  ++edition.users;
  if (instance.stage == Stage::lingering) {
    pool.lingering.push_back(index, links());
    ++pool.lingering_count;
    return;
  }
  pool.live.push_back(index, links());
  pool.counters.peak = std::max(pool.counters.peak, ++pool.counters.live);
  if (edition.group != nullptr) edition.group->insert({edition.traits.priority, instance.order, index});
}

void EffectSystem::delist(std::uint32_t index) {
  const Instance& instance = instances_[index];
  Edition& edition = *instance.edition;
  Pool& pool = edition.pool;
  --edition.users;
  if (instance.stage == Stage::lingering) {
    pool.lingering.erase(index, links());
    --pool.lingering_count;
    return;
  }
  pool.live.erase(index, links());
  --pool.counters.live;
  if (edition.group != nullptr) edition.group->erase({edition.traits.priority, instance.order, index});
}

// The first part of an end, which runs none of the game's code but the backend.
EffectSystem::Remains EffectSystem::retire(std::uint32_t index, Reason reason, Linger linger) {
  Instance& instance = instances_[index];
  KINECUE_ASSERT(instance.stage == Stage::live);
  const Remains remains{instance.target, instance.playback};
  core_.events.add(EventType::effect_ended, instance.edition->pool.id, {instances_.handle(index), parent_of(instance)},
                   reason);
  if (linger == Linger::no || instance.traits().linger == 0) {
    release(index);
    return remains;
  }

  delist(index);
  instance.stage = Stage::lingering;
  instance.clock = {core_.now, 0, rate_of(instance)};
  enlist(index);
  book(index);
  // It fades where it ended, not where the last frame left it.
  if (instance.is_watched) poses_.send(index);
  if (instance.object != none) {
    objects_.stop(instance.object);
    objects_.set_speed(instance.object, instance.clock.rate);
  }
  return remains;
}

KINECUE_NOINLINE void EffectSystem::bury(const Remains& remains) {
  if (remains.playback) tweens_.discard(remains.playback);
  if (remains.target) targets_.destroy(remains.target);
}

// Returns a live or lingering instance to its pool.
void EffectSystem::release(std::uint32_t index) {
  Instance& instance = instances_[index];
  KINECUE_ASSERT(instance.stage != Stage::over);
  delist(index);
  instance.stage = Stage::over;
  core_.cancel(Lane::effects, index);
  if (instance.object != none) pools_.put_back(std::exchange(instance.object, none), instance.edition->is_reusable);
  if (!instance.target) instances_.destroy(index);
}

void EffectSystem::lend(std::uint32_t index, std::uint32_t object) {
  instances_[index].object = object;
  if (object != none) objects_[object].holder = index;
}

void EffectSystem::show(std::uint32_t index) {
  Instance& instance = instances_[index];
  if (objects_.is_headless() || instance.object == none) return;
  instance.pose = poses_.of(index);
  objects_.start(instance.object, instance.pose, instance.clock.local(core_.now));
  if (instance.clock.rate != 1) objects_.set_speed(instance.object, instance.clock.rate);
}

void EffectSystem::book(std::uint32_t index) {
  const Instance& instance = instances_[index];
  const Ticks span = instance.stage == Stage::lingering ? instance.traits().linger
                     : instance.can_expire()            ? instance.duration
                                                        : never;
  core_.schedule(Lane::effects, index, instance.clock.due(span, core_.now), instance.order);
}

KINECUE_FLATTEN void EffectSystem::take_turn(std::uint32_t index, bool runaway) {
  prefetch_turns();
  Instance& instance = instances_[index];
  if (instance.stage == Stage::lingering) return release(index);
  if (runaway) {
    core_.events.error(Reason::runaway, instance.edition->pool.id,
                       {"a chain of 1,000 consequences at one tick was cut at the effect {}"});
  }
  const Remains remains = retire(index, Reason::expired, Linger::yes);
  // Most have only shown something for a while. Their targets go without the round of the listeners.
  if (instance.stage != Stage::over || instance.parent != none || targets_.find(remains.target) == nullptr ||
      !targets_.is_bare(remains.target.index)) {
    return bury(remains);
  }
  targets_.drop(std::exchange(instance.target, {}).index);
  instances_.destroy(index);
}

// What an end reads, and what the spawn that takes its slot will write.
void EffectSystem::prefetch_turns() const {
  if (const std::uint32_t far = core_.upcoming(Lane::effects, 12); far != none)
    instances_.prefetch_slot(far, offsetof(Instance, frame));
  const std::uint32_t near = core_.upcoming(Lane::effects, 6);
  if (near == none) return;
  const Instance& instance = instances_[near];
  if (instance.target) {
    targets_.prefetch_record(instance.target.index);
    poses_.prefetch_position(instance.target.index);
  }
  if (instance.object != none) prefetch(&objects_[instance.object], sizeof(ObjectRecord));
  if (instance.links.previous != none) prefetch(&instances_[instance.links.previous].links);
  if (instance.links.next != none) prefetch(&instances_[instance.links.next].links);
}

void EffectSystem::follow() {
  const Core::Call call(core_);
  replace_lost();
  poses_.follow();
}

// What is reported lost meanwhile waits for the next update, so a backend that loses all it makes cannot hang this one.
void EffectSystem::replace_lost() {
  if (!objects_.has_lost()) return;
  for (const std::uint32_t object : objects_.take_lost()) {
    if (!objects_[object].is_lost) continue;
    const std::uint32_t holder = objects_[object].holder;
    const bool is_replaced = pools_.replace(object, holder != none ? instances_[holder].edition : nullptr);
    if (is_replaced && holder != none && instances_[holder].stage == Stage::live) show(holder);
  }
}

}  // namespace kinecue::detail
