#include "effects/run/attachments.hpp"

#include <cstddef>
#include <utility>

namespace kinecue::detail::effects {

Attachments::Attachments(Store& store, Endings& endings)
    : store_(store), endings_(endings), pending_ends_(&store.core.memory) {}

bool Attachments::set_parent(Effect effect, Target parent) {
  const Instance* instance = store_.instances.find(effect);
  if (instance == nullptr || (parent && store_.targets.find(parent) == nullptr)) return false;
  if (store_.objects.refuses("set_parent")) return false;
  const std::uint32_t new_parent = parent ? parent.index : none;
  if (new_parent == instance->parent) return true;
  if (store_.instances.is_at_or_below(new_parent, effect.index)) {
    store_.core.events.error(Reason::bad_argument, instance->pool().id,
                             {"the effect {} cannot be attached to itself, or to what is attached to it"},
                             {effect, parent});
    return false;
  }

  const bool was_held = !instance->can_expire();
  attach_keeping_pose(effect.index, new_parent);
  if (was_held && instance->can_expire() && instance->is_past_duration(store_.core.now)) {
    endings_.end(effect.index, Reason::expired, Linger::yes);
  }
  return true;
}

KINECUE_NOINLINE void Attachments::attach(std::uint32_t index, std::uint32_t parent) {
  store_.poses.forget(index);
  store_.instances.relink(index, parent);
}

void Attachments::attach_keeping_pose(std::uint32_t index, std::uint32_t parent) {
  const Instance& instance = store_.instances[index];
  store_.poses.keep_pose_under(index, parent);
  attach(index, parent);
  store_.display.watch(index);
  store_.targets.set_inherited_scale(instance.target.index, parent != none ? store_.targets.scale(parent) : 1);
  if (instance.stage == Stage::live) store_.instances.schedule(index);
}

void Attachments::on_target_ending(std::uint32_t target) {
  if (store_.core.is_ending()) return store_.targets.hold(target);
  // Even a target with nothing attached is held: a spawn that called the backend may be about to attach to it.
  if (store_.objects.is_in_backend()) {
    store_.targets.hold(target);
    return store_.core.defer(*this, target, 0);
  }

  Instances& instances = store_.instances;
  TargetRecord& record = store_.targets[target];
  const bool is_outermost = pending_ends_.empty();
  if (record.instance != none && instances[record.instance].stage == Stage::live) {
    // This end needs no `finish_end`: the target and its playbacks are being destroyed already.
    endings_.begin_end(record.instance, Reason::stopped, Linger::yes);
  }
  if (!record.attached.empty()) detach_all(record.attached);
  if (const std::uint32_t index = std::exchange(record.instance, none); index != none) {
    attach(index, none);
    instances[index].target = {};
    if (instances[index].stage == Stage::returned) instances.slots().destroy(index);
  }

  if (!is_outermost) return;
  // Each is copied, since finishing it may add more to the list.
  for (std::size_t next = 0; next < pending_ends_.size();) endings_.finish_end(PendingEnd(pending_ends_[next++]));
  pending_ends_.clear();
}

void Attachments::run_deferred(std::uint32_t target, std::uint32_t /*generation*/, bool /*cut*/) {
  on_target_ending(target);
  store_.targets.release(target);
}

void Attachments::detach_all(const IndexList& attached) {
  Vector<std::uint32_t> children(&store_.core.memory);
  for (std::uint32_t index = attached.first; index != none; index = store_.instances[index].siblings.next) {
    children.push_back(index);
  }
  store_.instances.sort_by_spawn(children);
  for (const std::uint32_t index : children) lose_parent(index);
}

void Attachments::lose_parent(std::uint32_t index) {
  Instance& instance = store_.instances[index];
  if (instance.stage == Stage::live) {
    const Columns& columns = instance.columns();
    const bool is_past_duration = instance.is_past_duration(store_.core.now);
    if (columns.on_parent_lost == OnParentLost::finish) instance.is_finishing = true;
    if (columns.on_parent_lost == OnParentLost::end || (instance.is_finishing && is_past_duration)) {
      pending_ends_.push_back(endings_.begin_end(index, Reason::parent_lost, Linger::yes));
    } else if (columns.hold_while_attached && !columns.loop && is_past_duration) {
      pending_ends_.push_back(endings_.begin_end(index, Reason::expired, Linger::yes));
    }
  }
  // Even one that has ended keeps its pose, because the instances attached to it will need that to keep theirs.
  attach_keeping_pose(index, none);
}

}  // namespace kinecue::detail::effects
