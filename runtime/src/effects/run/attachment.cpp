// Instances and their parents: attaching, losing a parent, and the time scale that passes from one to the other.
#include <algorithm>
#include <utility>

#include "effects/run/effect_system.hpp"

namespace kinecue::detail {

bool EffectSystem::set_parent(Effect effect, Target parent) {
  const Instance* instance = find(effect);
  if (instance == nullptr || (parent && targets_.find(parent) == nullptr) || refuses("set_parent")) return false;
  const std::uint32_t new_parent = parent ? parent.index : none;
  if (new_parent == instance->parent) return true;
  if (is_within(new_parent, effect.index)) {
    core_.events.error(Reason::bad_argument, instance->edition->pool.id,
                       {"the effect {} cannot be attached to itself, or to what is attached to it"}, {effect, parent});
    return false;
  }

  const bool was_held = !instance->can_expire();
  move_under(effect.index, new_parent);
  if (was_held && instance->can_expire() && is_overdue(*instance)) end(effect.index, Reason::expired, Linger::yes);
  return true;
}

// Whether the target is this instance, or is attached to it through any number of others.
bool EffectSystem::is_within(std::uint32_t target, std::uint32_t index) const {
  const std::uint32_t own = instances_[index].target.index;
  if (targets_[own].attached.empty()) return target == own;
  for (; target != none && targets_[target].instance != none; target = instances_[targets_[target].instance].parent) {
    if (targets_[target].instance == index) return true;
  }
  return false;
}

KINECUE_NOINLINE void EffectSystem::attach(std::uint32_t index, std::uint32_t parent) {
  Instance& instance = instances_[index];
  poses_.forget(index);
  if (instance.parent != none) targets_[instance.parent].attached.erase(index, siblings());
  instance.parent = parent;
  if (parent != none) targets_[parent].attached.push_back(index, siblings());
}

void EffectSystem::move_under(std::uint32_t index, std::uint32_t parent) {
  const Instance& instance = instances_[index];
  poses_.keep_under(index, parent);
  attach(index, parent);
  poses_.watch(index);
  targets_.set_inherited_scale(instance.target.index, parent != none ? targets_.scale(parent) : 1);
  if (instance.stage == Stage::live) book(index);
}

void EffectSystem::on_target_ending(std::uint32_t target) {
  if (core_.is_ending()) return targets_.hold(target);
  // Even a target with nothing attached is held: a spawn that called the backend may be about to attach to it.
  if (objects_.is_calling()) {
    targets_.hold(target);
    return core_.defer(*this, target, 0);
  }

  TargetRecord& record = targets_[target];
  const bool is_outermost = unburied_.empty();
  if (record.instance != none && instances_[record.instance].stage == Stage::live) {
    retire(record.instance, Reason::stopped, Linger::yes);
  }
  if (!record.attached.empty()) orphan_all(record.attached);
  if (const std::uint32_t index = std::exchange(record.instance, none); index != none) {
    attach(index, none);
    instances_[index].target = {};
    if (instances_[index].stage == Stage::over) instances_.destroy(index);
  }

  if (!is_outermost) return;
  for (std::size_t next = 0; next < unburied_.size();) bury(Remains(unburied_[next++]));
  unburied_.clear();
}

// For a target that a backend destroyed.
void EffectSystem::run_deferred(std::uint32_t target, std::uint32_t /*generation*/, bool /*cut*/) {
  on_target_ending(target);
  targets_.release(target);
}

void EffectSystem::orphan_all(const IndexList& attached) {
  Vector<std::uint32_t> orphans(&core_.memory);
  for (std::uint32_t index = attached.first; index != none; index = instances_[index].siblings.next) {
    orphans.push_back(index);
  }
  sort_by_spawn(orphans);
  for (const std::uint32_t index : orphans) orphan(index);
}

void EffectSystem::sort_by_spawn(Vector<std::uint32_t>& indices) const {
  std::ranges::sort(indices, {}, [this](std::uint32_t index) { return std::pair(instances_[index].order, index); });
}

// One that ends is detached too: what is attached to it in turn will ask where it was.
void EffectSystem::orphan(std::uint32_t index) {
  Instance& instance = instances_[index];
  if (instance.stage == Stage::live) {
    const Traits& traits = instance.traits();
    if (traits.on_parent_lost == OnParentLost::finish) instance.is_finishing = true;
    if (traits.on_parent_lost == OnParentLost::end || (instance.is_finishing && is_overdue(instance))) {
      unburied_.push_back(retire(index, Reason::parent_lost, Linger::yes));
    } else if (traits.hold_while_attached && !traits.loop && is_overdue(instance)) {
      unburied_.push_back(retire(index, Reason::expired, Linger::yes));
    }
  }
  move_under(index, none);
}

double EffectSystem::rate_of(const Instance& instance) const {
  if (instance.traits().unscaled) return 1;
  return instance.stage == Stage::live ? targets_.rate(instance.target.index) : core_.time_scale();
}

void EffectSystem::retime(std::uint32_t index) {
  Instance& instance = instances_[index];
  if (instance.stage == Stage::over) return;
  const double rate = rate_of(instance);
  if (rate == instance.clock.rate) return;
  instance.clock.set_rate(rate, core_.now);
  book(index);
  if (instance.object != none && !hides_speeds_) objects_.set_speed(instance.object, rate);
}

void EffectSystem::LateRescaler::run_deferred(std::uint32_t target, std::uint32_t generation, bool cut) {
  if (system_.core_.is_ending()) return;
  system_.hides_speeds_ = cut;
  if (target == none) {
    system_.on_world_rescaled();
  } else if (system_.targets_.find({target, generation}) != nullptr) {
    system_.on_target_rescaled(target);
  }
  system_.hides_speeds_ = false;
}

void EffectSystem::on_target_rescaled(std::uint32_t target) {
  // A backend that answers a change of speed with another would otherwise be called from inside its own call.
  if (objects_.is_calling()) return core_.defer(late_rescaler_, target, targets_.handle(target).generation);
  if (targets_[target].instance != none) retime(targets_[target].instance);
  if (targets_[target].attached.empty()) return;
  rescaled_.push_back(target);
  if (rescaled_.size() > 1) return;

  for (std::size_t next = 0; next < rescaled_.size();) {
    const std::uint32_t parent = rescaled_[next++];
    for (std::uint32_t index = targets_[parent].attached.first; index != none;
         index = instances_[index].siblings.next) {
      targets_.set_inherited_scale(instances_[index].target.index, targets_.scale(parent));
    }
  }
  rescaled_.clear();
}

void EffectSystem::on_world_rescaled() {
  if (objects_.is_calling()) return core_.defer(late_rescaler_, none, 0);
  for (std::uint32_t index = 0; index < instances_.size(); ++index) {
    if (instances_.is_live(index)) retime(index);
  }
  retime_cooldowns();
}

void EffectSystem::retime_cooldowns() {
  for (const std::uint32_t index : pools_.used()) {
    Pool& pool = pools_[index];
    if (pool.since_spawn) pool.since_spawn->set_rate(world_rate(pool.def != nullptr && pool.def->unscaled), core_.now);
  }
}

}  // namespace kinecue::detail
