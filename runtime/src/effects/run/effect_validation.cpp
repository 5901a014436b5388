// The invariants of instances, pools and parents between two calls.
#include "effects/run/effect_store.hpp"

namespace kinecue::detail::effects {
namespace {

void validate_instance(const Store& store, std::uint32_t index, Validation& validation) {
  const Instance& instance = store.instances[index];
  if (!validation.require(instance.stage != Stage::returned, "an instance that has returned has left its slot")) return;
  validation.require(instance.clock.rate >= 0, "an instance's time does not run backwards");
  if (instance.object != none) {
    const ObjectRecord& object = store.objects[instance.object];
    validation.require(object.instance == index, "an instance's object knows it");
    validation.require(instance.object_record == &object, "an instance points to its object");
    validation.require(object.pool == instance.pool().index, "an instance's object is of its pool");
  }
  if (instance.stage == Stage::lingering) {
    validation.require(!instance.target && instance.parent == none, "a lingering instance has no target or parent");
    return;
  }

  const TargetRecord* target = store.targets.find(instance.target);
  if (!validation.require(target != nullptr, "a live instance has a live target")) return;
  validation.require(target->instance == index, "an instance's target knows its instance");
  validation.require(instance.target_record == target, "an instance points to its target");
  validation.require(
      instance.parent == none || (instance.parent < store.targets.size() && store.targets.is_live(instance.parent)),
      "an instance's parent is alive");
  const Group* group = instance.version->group;
  validation.require(group == nullptr || group->contains({instance.columns().priority, instance.order, index}),
                     "a live instance is in its group");
}

void validate_pools(const Store& store, Validation& validation) {
  std::uint32_t listed = 0;
  for (const std::uint32_t used : store.pools.used()) {
    const Pool& pool = store.pools[used];
    const auto count = [&](const IndexList& list, Stage stage) {
      const auto links = [&](std::uint32_t index) {
        const Links& own = store.instances[index].links;
        return Links{index == pool.live.first ? none : own.previous, own.next};
      };
      return list.validate(validation, store.instances.slots().size(), links, [&](std::uint32_t index) {
        validation.require(store.instances.slots().is_live(index) && store.instances[index].stage == stage &&
                               &store.instances[index].pool() == &pool,
                           "a pool lists its own instances, by their stage");
      });
    };
    validation.require(count(pool.live, Stage::live) == pool.counters.live, "a pool counts its live instances");
    validation.require(count(pool.lingering, Stage::lingering) == pool.lingering_count,
                       "a pool counts its lingering instances");
    std::uint32_t free = 0;
    for (std::uint32_t at = pool.free.newest(); at != none && free <= pool.counters.free; ++free) {
      if (!validation.require(at < store.objects.size(), "a free object has a record")) return;
      const ObjectRecord& object = store.objects[at];
      validation.require(object.instance == none && object.pool == used && object.state == ObjectRecord::State::hidden,
                         "a free object is hidden, and in its own pool");
      at = object.links.previous;
    }
    validation.require(free == pool.counters.free, "a pool counts its free objects");

    std::uint32_t counted = 0;
    for (const RowVersion& version : pool.versions) counted += version.instance_count;
    validation.require(counted == pool.counters.live + pool.lingering_count, "a pool's versions count their instances");
    listed += counted;
  }
  validation.require(listed == store.instances.slots().live(), "every instance is in a pool");
}

// Walks down from every target that has no parent. An instance in a cycle of parents would not be reached.
void validate_parents(const Store& store, Validation& validation) {
  Vector<std::uint32_t> pending(&store.core.memory);
  for (std::uint32_t target = 0; target < store.targets.size(); ++target) {
    if (!store.targets.is_live(target)) continue;
    const std::uint32_t index = store.targets[target].instance;
    const bool is_sound =
        index == none || (index < store.instances.slots().size() && store.instances.slots().is_live(index) &&
                          store.instances[index].target == store.targets.handle(target));
    if (!validation.require(is_sound, "a target's instance has that target")) return;
    if (index == none || store.instances[index].parent == none) pending.push_back(target);
  }

  std::uint32_t reached = 0;
  for (; !pending.empty() && validation.broken() == nullptr; ++reached) {
    const std::uint32_t parent = pending.back();
    pending.pop_back();
    store.targets[parent].attached.validate(
        validation, store.instances.slots().size(), store.instances.sibling_links(), [&](std::uint32_t index) {
          const bool is_child = store.instances.slots().is_live(index) && store.instances[index].parent == parent;
          if (validation.require(is_child, "a target lists only what is attached to it")) {
            pending.push_back(store.instances[index].target.index);
          }
        });
  }
  validation.require(reached == store.targets.live(),
                     "every attached instance is in its parent's list, and in no cycle");
}

}  // namespace

void validate(const Store& store, Validation& validation) {
  for (std::uint32_t index = 0; index < store.instances.slots().size(); ++index) {
    if (store.instances.slots().is_live(index)) validate_instance(store, index, validation);
  }
  // These two follow references, so they are safe only once the instances have passed.
  if (validation.broken() == nullptr) validate_pools(store, validation);
  if (validation.broken() == nullptr) validate_parents(store, validation);
}

}  // namespace kinecue::detail::effects
