#include "effects/run/poses.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <optional>
#include <utility>

#include "values/rotation.hpp"

namespace kinecue::detail::effects {
namespace {

constexpr auto position_property = static_cast<std::uint32_t>(BuiltIn::position);
constexpr std::uint64_t position_bit = 1U << position_property;

Vec3 apply(const Transform& transform, Vec3 point) {
  return transform.position + rotate(transform.orientation, transform.scale * point);
}

// For the axis of a turn, or for Euler angles: the same turn, seen in the mirrors that the negative axes of a scale
// make. A mirror reverses the turns about the two axes that lie in its plane. Subtracting from 0 never gives -0.
Vec3 mirrored(Vec3 turn, Vec3 scale) {
  if ((scale.y < 0) != (scale.z < 0)) turn.x = 0 - turn.x;
  if ((scale.z < 0) != (scale.x < 0)) turn.y = 0 - turn.y;
  if ((scale.x < 0) != (scale.y < 0)) turn.z = 0 - turn.z;
  return turn;
}

Quat mirrored(Quat turn, Vec3 scale) {
  const Vec3 axis = mirrored(Vec3(turn.x, turn.y, turn.z), scale);
  turn.x = axis.x;
  turn.y = axis.y;
  turn.z = axis.z;
  return turn;
}

// Which way a thing faces, if it faces `turn` within the space that `transform` makes.
Quat apply(const Transform& transform, Quat turn) {
  return multiply(transform.orientation, mirrored(turn, transform.scale));
}

// Compares the bits, since 0 and -0 can lead to different poses.
bool is_same(const Transform& one, const Transform& other) {
  using Bits = std::array<std::uint32_t, sizeof(Transform) / sizeof(float)>;
  return std::bit_cast<Bits>(one) == std::bit_cast<Bits>(other);
}

// What an instance with these columns takes from a parent.
Transform inherited(const Transform& parent, const Columns& columns) {
  Transform transform{.position = parent.position};
  if (columns.inherit_rotation) transform.orientation = parent.orientation;
  if (columns.inherit_scale) transform.scale = parent.scale;
  return transform;
}

// No factor undoes a scale of 0, so along such an axis the value is kept for when the parent has a size again.
Vec3 unscale(Vec3 value, Vec3 scale) {
  for (int axis = 0; axis < 3; ++axis) {
    if (scale[axis] != 0 && std::isfinite(value[axis] / scale[axis])) value[axis] /= scale[axis];
  }
  return value;
}

}  // namespace

Poses::Poses(Memory& memory, TargetSystem& targets, Values& values, Instances& instances)
    : targets_(targets),
      values_(values),
      instances_(instances),
      positions_(values.channels().column(position_property)),
      chain_(&memory),
      cache_(memory) {}

// Most instances never get more than a position. It is written straight to its channel here, and read straight from it
// in `own_pose`: the general way, through doubles and checks, would take longer than the rest of a spawn.
void Poses::place_new(Instance& instance, const Vec3& position) {
  instance.position = nullptr;
  if (position.x == 0 && position.y == 0 && position.z == 0) return;
  Channel* channel = positions_.find(instance.target.index);
  if (channel == nullptr) [[unlikely]]
    channel = &values_.channels().start_unset(instance.target.index, position_property);
  channel->memory = channel->own.data();
  channel->own = {position.x, position.y, position.z};
  channel->type = PropertyType::vec3;
  instance.position = channel;
  instance.target_record->touched = position_bit;
}

void Poses::turn_new(const Instance& instance, const Quat& orientation) {
  if (orientation != Quat()) values_.place(instance.target.index, BuiltIn::orientation, orientation);
}

void Poses::clear(const Instance& instance) {
  if (instance.target_record->touched != position_bit || instance.position == nullptr ||
      !values_.channels().tracks_every_property()) [[unlikely]] {
    return values_.channels().clear(instance.target.index);
  }
  instance.position->memory = nullptr;
  instance.target_record->touched = 0;
}

Poses::Reading Poses::reading_for(std::uint32_t target) const {
  const TargetRecord& record = targets_[target];
  if (record.touched == 0) return Reading::nothing;
  return record.touched == position_bit && record.claims == 0 ? Reading::position : Reading::everything;
}

Pose Poses::own_pose(std::uint32_t target) const {
  switch (reading_for(target)) {
    case Reading::nothing:
      return {};
    case Reading::position: {
      const Floats& position = values_.channels().at(target, position_property).own;
      return {.position = {position[0], position[1], position[2]}};
    }
    case Reading::everything:
      break;
  }
  return read_whole_pose(target);
}

KINECUE_NOINLINE Pose Poses::read_whole_pose(std::uint32_t target) const {
  return {values_.position(target), values_.facing(target), values_.scale(target), values_.color(target),
          values_.opacity(target)};
}

Transform Poses::own_transform(std::uint32_t target) const {
  return {values_.position(target), values_.facing(target), values_.scale(target)};
}

Pose Poses::under(const Instance& instance, const Transform* parent) const {
  Pose pose = own_pose(instance.target.index);
  pose.scale = pose.scale * instance.size;
  if (instance.has_tween_space) {
    pose.position = apply(instance.tween_space, pose.position);
    pose.orientation = apply(instance.tween_space, pose.orientation);
    pose.scale = pose.scale * instance.tween_space.scale;
  }
  if (parent == nullptr) return pose;

  if (instance.columns().inherit_scale) {
    pose.position = pose.position * parent->scale;
    pose.orientation = mirrored(pose.orientation, parent->scale);
    pose.scale = pose.scale * parent->scale;
  }
  if (instance.columns().inherit_rotation) {
    pose.position = rotate(parent->orientation, pose.position);
    pose.orientation = multiply(parent->orientation, pose.orientation);
  }
  pose.position = pose.position + parent->position;
  return pose;
}

// Walks up to the first instance that is cached, and then down again. On the way down it caches each instance until it
// meets one with a tween or a binding, which can move without a call to `forget`.
KINECUE_NOINLINE Transform Poses::world_transform(std::uint32_t target) const {
  const std::size_t outer = chain_.size();
  std::optional<TransformCache::Entry> top;
  std::uint32_t above = none;
  while (target != none && targets_[target].instance != none) {
    const std::uint32_t index = targets_[target].instance;
    if (const TransformCache::Entry* cached = cache_.find(index)) {
      if (!top) top = root_entry(cached->root);
      if (is_same(cached->root_transform, top->root_transform)) {
        top->transform = cached->transform;
        above = index;
        break;
      }
    }
    chain_.push_back(index);
    target = instances_[index].parent;
  }

  TransformCache::Entry entry = top ? *top : root_entry(target);
  for (bool can_cache = true; chain_.size() > outer; chain_.pop_back()) {
    const std::uint32_t index = chain_.back();
    const Instance& instance = instances_[index];
    entry.transform = transform_from(under(instance, instance.parent != none ? &entry.transform : nullptr));
    can_cache = can_cache && (is_frozen_ || targets_[instance.target.index].claims == 0) &&
                (above == none || cache_.find(above) != nullptr);
    if (can_cache) cache_.keep(index, std::exchange(above, index), entry);
  }
  return entry.transform;
}

TransformCache::Entry Poses::root_entry(std::uint32_t root) const {
  const Transform transform = root != none ? own_transform(root) : Transform{};
  return {transform, root, transform};
}

Pose Poses::of(std::uint32_t index) const {
  const Instance& instance = instances_[index];
  if (instance.parent == none) return under(instance, nullptr);
  const Transform parent = world_transform(instance.parent);
  return under(instance, &parent);
}

Vec3 Poses::in_world(Target target, Vec3 position) const {
  // The target may be ending, so its handle is compared and not looked up.
  const std::uint32_t index = target ? targets_[target.index].instance : none;
  if (index == none || instances_[index].target != target) return position;
  const Instance& instance = instances_[index];
  if (instance.has_tween_space) position = apply(instance.tween_space, position);
  if (instance.parent == none) return position;
  return apply(inherited(world_transform(instance.parent), instance.columns()), position);
}

void Poses::keep_pose_under(std::uint32_t index, std::uint32_t parent) {
  Instance& instance = instances_[index];
  const std::uint32_t target = instance.target.index;
  const auto space_under = [&](std::uint32_t above) {
    return above != none ? inherited(world_transform(above), instance.columns()) : Transform{};
  };
  const Transform from = space_under(instance.parent);
  const Transform to = space_under(parent);
  const Transform own = instance.has_tween_space ? instance.tween_space : Transform{};

  const Quat back = inverse_of(to.orientation);
  const Vec3 position =
      unscale(rotate(back, apply(from, apply(own, values_.position(target))) - to.position), to.scale);
  const Transform kept{.orientation = mirrored(multiply(back, apply(from, own.orientation)), to.scale),
                       .scale = unscale(from.scale * own.scale, to.scale)};

  // A tween would overwrite new values, and its later steps are written for the old parent. So its values stay, and
  // `tween_space` makes up the difference.
  instance.has_tween_space = !targets_[target].playbacks.empty() || !targets_[target].roles.empty();
  if (instance.has_tween_space) {
    instance.tween_space = {position - apply(kept, values_.position(target)), kept.orientation, kept.scale};
    return;
  }
  values_.place(target, BuiltIn::position, position);
  if (kept.scale != Transform{}.scale) values_.place(target, BuiltIn::scale, kept.scale * values_.scale(target));
  if (kept.orientation != Transform{}.orientation) {
    values_.place(target, BuiltIn::orientation, apply(kept, values_.facing(target)));
    values_.place(target, BuiltIn::rotation, 0);
  } else {
    mirror_facing(target, kept.scale);
  }
}

// Each of the two properties is mirrored by itself, so a 2D game still finds its turn in `angle`.
void Poses::mirror_facing(std::uint32_t target, Vec3 scale) {
  const Quat orientation = to_quat(values_.get(target, static_cast<std::uint32_t>(BuiltIn::orientation)));
  const Vec3 degrees = to_vec3(values_.get(target, static_cast<std::uint32_t>(BuiltIn::rotation)));
  if (mirrored(orientation, scale) != orientation) {
    values_.place(target, BuiltIn::orientation, mirrored(orientation, scale));
  }
  if (mirrored(degrees, scale) != degrees) values_.place(target, BuiltIn::rotation, mirrored(degrees, scale));
}

}  // namespace kinecue::detail::effects
