#include "effects/run/display.hpp"

#include <utility>

namespace kinecue::detail::effects {

Display::Display(Core& core, TargetSystem& targets, Objects& objects, Pools& pools, Instances& instances, Poses& poses)
    : core_(core),
      targets_(targets),
      objects_(objects),
      pools_(pools),
      instances_(instances),
      poses_(poses),
      watched_(&core.memory),
      moved_(&core.memory),
      chain_(&core.memory) {}

KINECUE_NOINLINE void Display::start(std::uint32_t index) {
  Instance& instance = instances_[index];
  if (objects_.is_headless() || instance.object == none) return;
  instance.pose = poses_.of(index);
  objects_.start(*instance.object_record, instances_.slots().handle(index), instance.pose,
                 instance.clock.local(core_.now));
  if (instance.clock.rate != 1) objects_.set_speed(instance.object, instance.clock.rate);
}

void Display::resume(std::uint32_t index) {
  const Instance& instance = instances_[index];
  if (instance.stage != Stage::live) {
    objects_.stop(instance.object);
  } else if (objects_[instance.object].state != ObjectRecord::State::running) {
    start(index);
  } else {
    objects_.set_instance(instance.object, instances_.slots().handle(index));
  }
  objects_.set_speed(instance.object, instance.clock.rate);
}

KINECUE_NOINLINE void Display::watch(std::uint32_t index) {
  if (!objects_.is_headless() && !std::exchange(instances_[index].is_watched, true)) watched_.push_back(index);
}

void Display::unwatch_all() {
  for (const std::uint32_t index : watched_) instances_[index].is_watched = false;
  watched_.clear();
}

void Display::update() {
  const Core::Call call(core_);
  replace_lost();
  ++pass_;
  std::erase_if(watched_, [this](std::uint32_t index) {
    Instance& instance = instances_[index];
    const bool is_live = instance.stage == Stage::live;
    if (is_live) work_out_pose(index);
    instance.is_watched = is_live && (instance.parent != none || targets_[instance.target.index].claims > 0);
    return !instance.is_watched;
  });
  for (const std::uint32_t index : moved_) {
    const Instance& instance = instances_[index];
    if (instance.object != none) objects_.move(instance.object, instance.pose);
  }
  moved_.clear();
}

// What is reported lost meanwhile waits for the next update, so a backend that loses all it makes cannot hang this one.
void Display::replace_lost() {
  if (!objects_.has_lost()) return;
  for (const std::uint32_t object : objects_.take_lost()) {
    if (!objects_[object].is_lost) continue;
    const std::uint32_t index = objects_[object].instance;
    const bool is_replaced = pools_.replace(object, index != none ? instances_[index].version : nullptr);
    if (is_replaced && index != none && instances_[index].stage == Stage::live) start(index);
  }
}

std::uint32_t Display::parent_instance(const Instance& instance) const {
  return instance.parent != none ? targets_[instance.parent].instance : none;
}

// Parents come first, and each pose is worked out once in a pass.
void Display::work_out_pose(std::uint32_t index) {
  for (; index != none && instances_[index].pass != pass_; index = parent_instance(instances_[index])) {
    chain_.push_back(index);
  }
  for (; !chain_.empty(); chain_.pop_back()) {
    Instance& instance = instances_[chain_.back()];
    Transform parent;
    if (instance.parent != none) {
      const std::uint32_t above = parent_instance(instance);
      parent = above != none ? transform_from(instances_[above].pose) : poses_.own_transform(instance.parent);
    }
    const Pose pose = poses_.under(instance, instance.parent != none ? &parent : nullptr);
    instance.pass = pass_;
    if (pose == instance.pose) continue;
    instance.pose = pose;
    moved_.push_back(chain_.back());
  }
}

KINECUE_NOINLINE void Display::update_pose(std::uint32_t index) {
  Instance& instance = instances_[index];
  const Pose pose = poses_.of(index);
  if (pose == instance.pose) return;
  instance.pose = pose;
  if (instance.object != none) objects_.move(instance.object, pose);
}

}  // namespace kinecue::detail::effects
