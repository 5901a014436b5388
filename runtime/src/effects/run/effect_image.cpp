#include "effects/run/effect_image.hpp"

#include <algorithm>
#include <utility>

namespace kinecue::detail::effects {
namespace {

/// In bytes: a lingering instance with the row of the one before it.
constexpr std::size_t smallest_instance = 37;

void save_vector(Writer& writer, Vec3 vector) {
  for (const float number : {vector.x, vector.y, vector.z}) writer.f32(number);
}

Vec3 read_vector(Reader& reader) { return Vec3{reader.f32(), reader.f32(), reader.f32()}; }

void save_transform(Writer& writer, const Transform& transform) {
  save_vector(writer, transform.position);
  save_vector(writer, {transform.orientation.x, transform.orientation.y, transform.orientation.z});
  writer.f32(transform.orientation.w);
  save_vector(writer, transform.scale);
}

Transform read_transform(Reader& reader) {
  Transform transform{.position = read_vector(reader)};
  for (float* number :
       {&transform.orientation.x, &transform.orientation.y, &transform.orientation.z, &transform.orientation.w})
    *number = reader.f32();
  transform.scale = read_vector(reader);
  return transform;
}

Clock read_clock(Reader& reader, Ticks now) {
  const Clock clock = Clock::read(reader, now);
  reader.require(clock.rate >= 0 && clock.local_at_anchor >= 0, "an effect's time runs backwards");
  return clock;
}

void save_columns(Writer& writer, const Columns& columns) {
  writer.text(columns.resource.file_path);
  writer.u32(static_cast<std::uint32_t>(columns.resource.res_type));
  writer.i64(columns.linger);
  writer.u64(columns.group);
  writer.u32(static_cast<std::uint32_t>(columns.priority));
  writer.choice(columns.on_parent_lost);
  for (const bool flag :
       {columns.loop, columns.hold_while_attached, columns.inherit_rotation, columns.inherit_scale, columns.unscaled}) {
    writer.boolean(flag);
  }
}

Columns read_columns(Reader& reader) {
  return {.resource = {reader.text(), static_cast<std::int32_t>(reader.u32())},
          .linger = reader.ticks(0, longest_time),
          .group = reader.u64(),
          .priority = static_cast<std::int32_t>(reader.u32()),
          .on_parent_lost = reader.choice(OnParentLost::keep),
          .loop = reader.boolean(),
          .hold_while_attached = reader.boolean(),
          .inherit_rotation = reader.boolean(),
          .inherit_scale = reader.boolean(),
          .unscaled = reader.boolean()};
}

void save_live_part(Writer& writer, const Instance& instance, const TargetSystem& targets) {
  writer.i64(instance.duration);
  writer.handle(instance.target);
  writer.u32(instance.parent);
  writer.handle(instance.playback);
  writer.f64(targets[instance.target.index].inherited_scale);
  save_vector(writer, instance.size);
  writer.boolean(instance.is_finishing);
  writer.boolean(instance.has_tween_space);
  if (instance.has_tween_space) save_transform(writer, instance.tween_space);
}

void read_live_part(Reader& reader, EffectImage::SavedInstance& saved, const SlotImage& targets) {
  saved.duration = reader.ticks(0);
  saved.target = reader.handle<Target>();
  saved.parent = reader.u32();
  saved.playback = reader.handle<Playback>();
  saved.inherited_scale = reader.f64(0, highest_time_scale);
  saved.size = read_vector(reader);
  saved.is_finishing = reader.boolean();
  if (reader.boolean()) saved.tween_space = read_transform(reader);
  reader.require(targets.contains(saved.target) && (saved.parent == none || targets.is_live(saved.parent)),
                 "an effect's target or parent is dead");
}

void save_pool(Writer& writer, const Pool& pool, const Instances& instances, const TargetSystem& targets) {
  writer.text(pool.id.text());
  writer.boolean(pool.since_spawn.has_value());
  if (pool.since_spawn) pool.since_spawn->save(writer);
  if (!writer.for_hash()) {
    writer.u32(pool.counters.free);
    writer.u64(pool.counters.created);
    writer.u32(pool.counters.peak);
    writer.u64(pool.counters.stolen);
    writer.u64(pool.counters.rejected);
  }

  // Rows are saved by value, once for each run of instances that share one.
  const RowVersion* version = nullptr;
  writer.count(pool.counters.live);
  writer.count(pool.lingering_count);
  for (const IndexList& list : {pool.live, pool.lingering}) {
    for (std::uint32_t index = list.first; index != none; index = instances[index].links.next) {
      const Instance& instance = instances[index];
      writer.u32(index);
      writer.boolean(instance.version != version);
      if (std::exchange(version, instance.version) != instance.version) save_columns(writer, version->columns);
      writer.u64(instance.order);
      instance.clock.save(writer);
      if (instance.stage == Stage::live) save_live_part(writer, instance, targets);
    }
  }
}

}  // namespace

void save_effects(Writer& writer, const Instances& instances, const Pools& pools, const TargetSystem& targets) {
  const auto is_saved = [&](std::uint32_t index) { return !writer.for_hash() || pools[index].since_spawn; };
  instances.slots().save(writer);
  writer.count(static_cast<std::size_t>(std::ranges::count_if(pools.used(), is_saved)));
  for (const std::uint32_t index : pools.used()) {
    if (is_saved(index)) save_pool(writer, pools[index], instances, targets);
  }
}

EffectImage::EffectImage(Memory& memory)
    : slots(memory), pools(&memory), columns(&memory), instances(&memory), marks_(&memory), by_target_(&memory) {}

void EffectImage::read(Reader& reader, const Core::Image& core, const SlotImage& targets) {
  pools.clear();
  columns.clear();
  instances.clear();
  slots.read(reader);
  for (std::uint32_t left = reader.count(); left > 0 && reader.ok(); --left) read_pool(reader, core, targets);
  if (reader.ok()) check_slots(reader);
  if (reader.ok()) check_targets(reader, targets);
}

void EffectImage::read_pool(Reader& reader, const Core::Image& core, const SlotImage& targets) {
  SavedPool pool;
  pool.id = reader.text();
  reader.require(pools.empty() || Name(pools.back().id).hash() < Name(pool.id).hash(), "the pools are out of order");
  if (reader.boolean()) pool.since_spawn = read_clock(reader, core.now);
  pool.counters = {.free = reader.u32(),
                   .created = reader.u64(),
                   .peak = reader.u32(),
                   .stolen = reader.u64(),
                   .rejected = reader.u64()};
  const std::uint64_t live = reader.count(smallest_instance);
  const std::uint64_t in_use = live + reader.count(smallest_instance);
  pool.size = in_use + pool.counters.free;

  for (std::uint64_t at = 0; at < in_use && reader.ok(); ++at) {
    SavedInstance& saved = instances.emplace_back();
    saved.index = reader.u32();
    const bool has_columns = reader.boolean();
    reader.require(has_columns || at > 0, "an effect has no row");
    if (has_columns) columns.push_back(read_columns(reader));
    saved.pool = static_cast<std::uint32_t>(pools.size());
    saved.columns = static_cast<std::uint32_t>(columns.size() - 1);
    saved.stage = at < live ? Stage::live : Stage::lingering;
    saved.order = reader.u64();
    reader.require(saved.order > 0 && saved.order <= core.last_order, "an effect is newer than its world");
    saved.clock = read_clock(reader, core.now);
    if (saved.stage == Stage::live) read_live_part(reader, saved, targets);
  }
  pools.push_back(pool);
}

void EffectImage::check_slots(Reader& reader) {
  reader.require(instances.size() + slots.free_slots().size() == slots.size(), "an effect is in no pool");
  marks_.assign(slots.size(), 0);
  for (const SavedInstance& saved : instances) {
    if (!reader.require(slots.is_live(saved.index) && marks_[saved.index]++ == 0, "an effect is listed twice")) return;
  }
}

void EffectImage::check_targets(Reader& reader, const SlotImage& targets) {
  const auto count = static_cast<std::uint32_t>(instances.size());
  by_target_.assign(targets.size(), none);
  for (std::uint32_t at = 0; at < count; ++at) {
    if (instances[at].stage != Stage::live) continue;
    reader.require(std::exchange(by_target_[instances[at].target.index], at) == none, "two effects share a target");
  }

  // Looks for a cycle of parents. Each walk up a chain marks the instances that it passes, and stops at one that is
  // marked already. If that mark is its own, it has gone round.
  marks_.assign(count, none);
  for (std::uint32_t start = 0; start < count; ++start) {
    std::uint32_t at = start;
    while (at != none && marks_[at] == none) {
      marks_[at] = start;
      at = instances[at].parent != none ? by_target_[instances[at].parent] : none;
    }
    reader.require(at == none || marks_[at] != start, "an effect is attached to itself");
  }
}

}  // namespace kinecue::detail::effects
