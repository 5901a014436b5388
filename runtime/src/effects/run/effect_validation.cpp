// The invariants of instances, pools and parents between two calls.
#include "effects/run/effect_system.hpp"

namespace kinecue::detail {

void EffectSystem::validate(Validation& validation) const {
  validation.require(unburied_.empty() && rescaled_.empty() && dismissed_.empty() && starting_ == 0,
                     "no work on effects is left over");
  for (std::uint32_t index = 0; index < instances_.size(); ++index) {
    if (instances_.is_live(index)) validate_instance(index, validation);
  }
  // These two follow references that have only now been checked.
  if (validation.broken() == nullptr) validate_pools(validation);
  if (validation.broken() == nullptr) validate_parents(validation);
}

void EffectSystem::validate_instance(std::uint32_t index, Validation& validation) const {
  const Instance& instance = instances_[index];
  if (!validation.require(instance.stage != Stage::over, "an instance that is over has left its slot")) return;
  validation.require(instance.clock.rate >= 0, "an instance's time does not run backwards");
  if (instance.object != none) {
    const ObjectRecord& object = objects_[instance.object];
    validation.require(object.holder == index, "an instance's object knows its holder");
    validation.require(object.pool == instance.edition->pool.index, "an instance's object is of its pool");
  }
  if (instance.stage == Stage::lingering) {
    validation.require(!instance.target && instance.parent == none, "a lingering instance has no target or parent");
    return;
  }

  const TargetRecord* target = targets_.find(instance.target);
  if (!validation.require(target != nullptr, "a live instance has a live target")) return;
  validation.require(target->instance == index, "an instance's target knows its instance");
  validation.require(
      instance.parent == none || (instance.parent < targets_.size() && targets_.is_live(instance.parent)),
      "an instance's parent is alive");
  const Group* group = instance.edition->group;
  validation.require(group == nullptr || group->contains({instance.traits().priority, instance.order, index}),
                     "a live instance is in its group");
}

void EffectSystem::validate_pools(Validation& validation) const {
  std::uint32_t listed = 0;
  for (const std::uint32_t used : pools_.used()) {
    const Pool& pool = pools_[used];
    const auto count = [&](const IndexList& list, Stage stage) {
      return list.validate(validation, instances_.size(), links(), [&](std::uint32_t index) {
        validation.require(
            instances_.is_live(index) && instances_[index].stage == stage && &instances_[index].edition->pool == &pool,
            "a pool lists its own instances, by their stage");
      });
    };
    validation.require(count(pool.live, Stage::live) == pool.counters.live, "a pool counts its live instances");
    validation.require(count(pool.lingering, Stage::lingering) == pool.lingering_count,
                       "a pool counts its lingering instances");
    const std::uint32_t free = pool.free.validate(
        validation, objects_.size(), [this](std::uint32_t object) -> Links& { return objects_[object].links; },
        [&](std::uint32_t object) {
          validation.require(objects_[object].holder == none && objects_[object].pool == used &&
                                 objects_[object].state == ObjectRecord::State::hidden,
                             "a free object is hidden, and in its own pool");
        });
    validation.require(free == pool.counters.free, "a pool counts its free objects");

    std::uint32_t users = 0;
    for (const Edition& edition : pool.editions) users += edition.users;
    validation.require(users == pool.counters.live + pool.lingering_count, "a pool's editions count their users");
    listed += users;
  }
  validation.require(listed == instances_.live(), "every instance is in a pool");
}

// Walks down from every target that has no parent. An instance in a cycle of parents would not be reached.
void EffectSystem::validate_parents(Validation& validation) const {
  Vector<std::uint32_t> pending(&core_.memory);
  for (std::uint32_t target = 0; target < targets_.size(); ++target) {
    if (!targets_.is_live(target)) continue;
    const std::uint32_t index = targets_[target].instance;
    const bool is_sound = index == none || (index < instances_.size() && instances_.is_live(index) &&
                                            instances_[index].target == targets_.handle(target));
    if (!validation.require(is_sound, "a target's instance has that target")) return;
    if (index == none || instances_[index].parent == none) pending.push_back(target);
  }

  std::uint32_t reached = 0;
  for (; !pending.empty() && validation.broken() == nullptr; ++reached) {
    const std::uint32_t parent = pending.back();
    pending.pop_back();
    targets_[parent].attached.validate(validation, instances_.size(), siblings(), [&](std::uint32_t index) {
      const bool is_child = instances_.is_live(index) && instances_[index].parent == parent;
      if (validation.require(is_child, "a target lists only what is attached to it")) {
        pending.push_back(instances_[index].target.index);
      }
    });
  }
  validation.require(reached == targets_.live(), "every attached instance is in its parent's list, and in no cycle");
}

}  // namespace kinecue::detail
