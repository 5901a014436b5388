#include "effects/run/instances.hpp"

#include <algorithm>
#include <utility>

namespace kinecue::detail::effects {
namespace {

KINECUE_NOINLINE void join_group(Group& group, std::uint32_t index, const Instance& instance) {
  group.insert({instance.columns().priority, instance.order, index});
}

KINECUE_NOINLINE void leave_group(Group& group, std::uint32_t index, const Instance& instance) {
  group.erase({instance.columns().priority, instance.order, index});
}

}  // namespace

Instances::Instances(Core& core, TargetSystem& targets, Objects& objects)
    : core_(core), targets_(targets), objects_(objects), slots_(core.memory) {}

bool Instances::is_at_or_below(std::uint32_t target, std::uint32_t index) const {
  const std::uint32_t own = slots_[index].target.index;
  // With nothing below it, there is no need to walk up from the target.
  if (targets_[own].attached.empty()) return target == own;
  for (; target != none && targets_[target].instance != none; target = slots_[targets_[target].instance].parent) {
    if (targets_[target].instance == index) return true;
  }
  return false;
}

double Instances::rate_of(const Instance& instance) const {
  if (instance.columns().unscaled) return 1;
  return instance.stage == Stage::live ? targets_.rate(*instance.target_record) : core_.time_scale();
}

void Instances::sort_by_spawn(Vector<std::uint32_t>& indices) const {
  std::ranges::sort(indices, {}, [this](std::uint32_t index) { return std::pair(slots_[index].order, index); });
}

// Once the span is full it is kept as a heap, whose newest instance gives way to an older one.
std::size_t Instances::list_live(std::span<Effect> into) const {
  const auto age_rank = [this](Effect effect) { return std::pair(slots_[effect.index].order, effect.index); };
  std::size_t count = 0;
  for (std::uint32_t index = 0; index < slots_.size(); ++index) {
    const Effect effect = slots_.handle(index);
    if (find(effect) == nullptr) continue;
    if (count == into.size()) std::ranges::make_heap(into, {}, age_rank);
    if (count < into.size()) {
      into[count] = effect;
    } else if (!into.empty() && age_rank(effect) < age_rank(into.front())) {
      std::ranges::pop_heap(into, {}, age_rank);
      into.back() = effect;
      std::ranges::push_heap(into, {}, age_rank);
    }
    ++count;
  }
  std::ranges::sort(into.first(std::min(count, into.size())), {}, age_rank);
  return count;
}

void Instances::add_to_lists(std::uint32_t index, Instance& instance) {
  KINECUE_ASSERT(instance.stage != Stage::returned);
  RowVersion& version = *instance.version;
  Pool& pool = version.pool;
  if (instance.stage == Stage::lingering) {
    ++version.instance_count;
    pool.lingering.push_back(index, pool_links());
    ++pool.lingering_count;
    return;
  }
  add_live(index, instance, pool);
  if (version.group != nullptr) join_group(*version.group, index, instance);
}

void Instances::add_live(std::uint32_t index, Instance& instance, Pool& pool) {
  ++instance.version->instance_count;
  pool.live.push_back(index, instance.links, pool_links());
  pool.counters.peak = std::max(pool.counters.peak, ++pool.counters.live);
}

void Instances::remove_from_lists(std::uint32_t index, const Instance& instance) {
  KINECUE_ASSERT(instance.stage != Stage::returned && instance.version->instance_count > 0);
  RowVersion& version = *instance.version;
  Pool& pool = version.pool;
  --version.instance_count;
  if (instance.stage == Stage::lingering) {
    pool.lingering.erase(index, pool_links());
    --pool.lingering_count;
    return;
  }
  // Instances of one length end oldest first. The next of them may be far off in memory, so it is left untouched.
  if (index == pool.live.first) [[likely]] {
    pool.live.first = instance.links.next;
    if (pool.live.first == none) pool.live.last = none;
  } else {
    pool.live.erase(index, pool_links());
  }
  --pool.counters.live;
  if (version.group != nullptr) leave_group(*version.group, index, instance);
}

void Instances::relink(std::uint32_t index, std::uint32_t parent) {
  Instance& instance = slots_[index];
  if (instance.parent != none) targets_[instance.parent].attached.erase(index, sibling_links());
  instance.parent = parent;
  if (parent != none) targets_[parent].attached.push_back(index, sibling_links());
}

void Instances::give_object(std::uint32_t index, std::uint32_t object) {
  slots_[index].object = object;
  if (object == none) return;
  slots_[index].object_record = &objects_[object];
  objects_[object].instance = index;
}

void Instances::schedule(std::uint32_t index, const Instance& instance) {
  const Ticks length = instance.stage == Stage::lingering ? instance.columns().linger
                       : instance.can_expire()            ? instance.duration
                                                          : never;
  core_.schedule(Lane::effects, index, instance.clock.due(length, core_.now), instance.order);
}

}  // namespace kinecue::detail::effects
