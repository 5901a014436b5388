#include "effects/run/poses.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <optional>
#include <utility>

#include "values/rotation.hpp"

namespace kinecue::detail {
namespace {

constexpr auto position_property = static_cast<std::uint32_t>(BuiltIn::position);
constexpr std::uint64_t position_bit = 1U << position_property;

glm::vec3 apply(const Frame& frame, glm::vec3 point) {
  return frame.origin + rotate(frame.turn, frame.stretch * point);
}

Frame frame_from(const Pose& pose) { return {pose.position, pose.orientation, pose.scale}; }

// By bits, since 0 and -0 can lead to different poses.
bool is_same(const Frame& one, const Frame& other) {
  using Bits = std::array<std::uint32_t, sizeof(Frame) / sizeof(float)>;
  return std::bit_cast<Bits>(one) == std::bit_cast<Bits>(other);
}

// What an instance with these traits takes from a parent.
Frame inherited(const Frame& parent, const Traits& traits) {
  Frame frame{.origin = parent.origin};
  if (traits.inherit_rotation) frame.turn = parent.turn;
  if (traits.inherit_scale) frame.stretch = parent.stretch;
  return frame;
}

// No factor undoes a scale of 0, so along such an axis the value is kept for when the parent has a size again.
glm::vec3 unscale(glm::vec3 value, glm::vec3 scale) {
  for (int axis = 0; axis < 3; ++axis) {
    if (scale[axis] != 0 && std::isfinite(value[axis] / scale[axis])) value[axis] /= scale[axis];
  }
  return value;
}

}  // namespace

Poses::Poses(Memory& memory, TargetSystem& targets, Values& values, Instances& instances, Objects& objects)
    : targets_(targets),
      values_(values),
      instances_(instances),
      objects_(objects),
      watched_(&memory),
      moved_(&memory),
      chain_(&memory),
      frames_(memory) {}

// Most instances never get more than a position. That case goes straight to the channel, here and in `own_pose`: the
// general way, through doubles and checks, would be the larger part of a spawn.
void Poses::place_new(std::uint32_t target, glm::vec3 position, glm::quat orientation) {
  if (position != Pose{}.position) {
    values_.channels().start_unset(target, position_property).own = {position.x, position.y, position.z};
  }
  if (orientation != Pose{}.orientation) values_.place(target, BuiltIn::orientation, orientation);
}

void Poses::prefetch_position(std::uint32_t target) const {
  prefetch(values_.channels().place_of(target, position_property));
}

Pose Poses::own_pose(std::uint32_t target) const {
  const TargetRecord& record = targets_[target];
  if (record.touched == 0) return {};
  if (record.touched == position_bit && record.claims == 0) {
    const Floats& position = values_.channels().at(target, position_property).own;
    return {.position = {position[0], position[1], position[2]}};
  }
  return read_pose(target);
}

KINECUE_NOINLINE Pose Poses::read_pose(std::uint32_t target) const {
  return {values_.position(target), values_.facing(target), values_.scale(target), values_.color(target),
          values_.opacity(target)};
}

std::uint32_t Poses::parent_instance(const Instance& instance) const {
  return instance.parent != none ? targets_[instance.parent].instance : none;
}

Frame Poses::own_frame(std::uint32_t target) const {
  return {values_.position(target), values_.facing(target), values_.scale(target)};
}

Pose Poses::compose(const Instance& instance, const Frame* parent) const {
  Pose pose = own_pose(instance.target.index);
  pose.scale *= instance.size;
  if (instance.has_frame) {
    pose.position = apply(instance.frame, pose.position);
    pose.orientation = multiply(instance.frame.turn, pose.orientation);
    pose.scale *= instance.frame.stretch;
  }
  if (parent == nullptr) return pose;

  if (instance.traits().inherit_scale) {
    pose.position *= parent->stretch;
    pose.scale *= parent->stretch;
  }
  if (instance.traits().inherit_rotation) {
    pose.position = rotate(parent->turn, pose.position);
    pose.orientation = multiply(parent->turn, pose.orientation);
  }
  pose.position += parent->origin;
  return pose;
}

// Climbs to the first instance whose place is known, and remembers the places on the way down for as long as nothing
// can change them without notice.
KINECUE_NOINLINE Frame Poses::frame_of(std::uint32_t target) const {
  const std::size_t outer = chain_.size();
  std::optional<FrameCache::Entry> top;
  std::uint32_t above = none;
  while (target != none && targets_[target].instance != none) {
    const std::uint32_t index = targets_[target].instance;
    if (const FrameCache::Entry* known = frames_.find(index)) {
      if (!top) top = top_at(known->root);
      if (is_same(known->root_frame, top->root_frame)) {
        top->frame = known->frame;
        above = index;
        break;
      }
    }
    chain_.push_back(index);
    target = instances_[index].parent;
  }

  FrameCache::Entry entry = top ? *top : top_at(target);
  for (bool is_still = true; chain_.size() > outer; chain_.pop_back()) {
    const std::uint32_t index = chain_.back();
    const Instance& instance = instances_[index];
    entry.frame = frame_from(compose(instance, instance.parent != none ? &entry.frame : nullptr));
    is_still = is_still && (is_frozen_ || targets_[instance.target.index].claims == 0) &&
               (above == none || frames_.find(above) != nullptr);
    if (is_still) frames_.keep(index, std::exchange(above, index), entry);
  }
  return entry.frame;
}

FrameCache::Entry Poses::top_at(std::uint32_t root) const {
  const Frame frame = root != none ? own_frame(root) : Frame{};
  return {frame, root, frame};
}

Pose Poses::of(std::uint32_t index) const {
  const Instance& instance = instances_[index];
  if (instance.parent == none) return compose(instance, nullptr);
  const Frame parent = frame_of(instance.parent);
  return compose(instance, &parent);
}

glm::vec3 Poses::in_world(Target target, glm::vec3 position) const {
  // The target may be ending, so its handle is compared and not looked up.
  const std::uint32_t index = target ? targets_[target.index].instance : none;
  if (index == none || instances_[index].target != target) return position;
  const Instance& instance = instances_[index];
  if (instance.has_frame) position = apply(instance.frame, position);
  if (instance.parent == none) return position;
  return apply(inherited(frame_of(instance.parent), instance.traits()), position);
}

void Poses::keep_under(std::uint32_t index, std::uint32_t parent) {
  Instance& instance = instances_[index];
  const std::uint32_t target = instance.target.index;
  const auto space_of = [&](std::uint32_t holder) {
    return holder != none ? inherited(frame_of(holder), instance.traits()) : Frame{};
  };
  const Frame from = space_of(instance.parent);
  const Frame to = space_of(parent);
  const Frame own = instance.has_frame ? instance.frame : Frame{};

  const glm::quat back = inverse_of(to.turn);
  const glm::vec3 position =
      unscale(rotate(back, apply(from, apply(own, values_.position(target))) - to.origin), to.stretch);
  const Frame kept{.turn = multiply(back, multiply(from.turn, own.turn)),
                   .stretch = unscale(from.stretch * own.stretch, to.stretch)};

  // A tween would write over new values, and its later steps know only the old space: so that space is kept.
  instance.has_frame = !targets_[target].playbacks.empty() || !targets_[target].roles.empty();
  if (instance.has_frame) {
    instance.frame = {position - apply(kept, values_.position(target)), kept.turn, kept.stretch};
    return;
  }
  values_.place(target, BuiltIn::position, position);
  if (kept.stretch != Frame{}.stretch) values_.place(target, BuiltIn::scale, kept.stretch * values_.scale(target));
  if (kept.turn != Frame{}.turn) {
    values_.place(target, BuiltIn::orientation, multiply(kept.turn, values_.facing(target)));
    values_.place(target, BuiltIn::rotation, 0);
  }
}

KINECUE_NOINLINE void Poses::watch(std::uint32_t index) {
  if (!objects_.is_headless() && !std::exchange(instances_[index].is_watched, true)) watched_.push_back(index);
}

void Poses::unwatch_all() {
  for (const std::uint32_t index : watched_) instances_[index].is_watched = false;
  watched_.clear();
}

// Parents come first, and each pose is worked out once in a pass.
void Poses::refresh(std::uint32_t index) {
  for (; index != none && instances_[index].pass != pass_; index = parent_instance(instances_[index])) {
    chain_.push_back(index);
  }
  for (; !chain_.empty(); chain_.pop_back()) {
    Instance& instance = instances_[chain_.back()];
    Frame parent;
    if (instance.parent != none) {
      const std::uint32_t above = parent_instance(instance);
      parent = above != none ? frame_from(instances_[above].pose) : own_frame(instance.parent);
    }
    const Pose pose = compose(instance, instance.parent != none ? &parent : nullptr);
    instance.pass = pass_;
    if (pose == instance.pose) continue;
    instance.pose = pose;
    moved_.push_back(chain_.back());
  }
}

void Poses::follow() {
  ++pass_;
  std::erase_if(watched_, [this](std::uint32_t index) {
    Instance& instance = instances_[index];
    const bool is_live = instance.stage == Instance::Stage::live;
    if (is_live) refresh(index);
    instance.is_watched = is_live && (instance.parent != none || targets_[instance.target.index].claims > 0);
    return !instance.is_watched;
  });
  for (const std::uint32_t index : moved_) {
    const Instance& instance = instances_[index];
    if (instance.object != none) objects_.move(instance.object, instance.pose);
  }
  moved_.clear();
}

KINECUE_NOINLINE void Poses::send(std::uint32_t index) {
  Instance& instance = instances_[index];
  const Pose pose = of(index);
  if (pose == instance.pose) return;
  instance.pose = pose;
  if (instance.object != none) objects_.move(instance.object, pose);
}

}  // namespace kinecue::detail
