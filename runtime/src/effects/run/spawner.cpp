#include "effects/run/spawner.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <string_view>
#include <utility>

#include "effects/run/time_scales.hpp"

namespace kinecue::detail::effects {
namespace {

bool is_finite(Vec3 vector) { return std::isfinite(vector.x) && std::isfinite(vector.y) && std::isfinite(vector.z); }

bool is_orientation(Quat quat) {
  const float square = quat.x * quat.x + quat.y * quat.y + quat.z * quat.z + quat.w * quat.w;
  return std::isfinite(square) && square > 0;
}

Vec3 size_of(const EffectDef& row, const Value& scale) {
  Vec3 size(static_cast<float>(scale.numbers[0]));
  if (scale.size > 1) size.y = static_cast<float>(scale.numbers[1]);
  if (scale.size > 1) size.z = scale.size > 2 ? static_cast<float>(scale.numbers[2]) : 1;
  return Vec3(row.scale) * size;
}

// The game has just written the numbers one by one, and a processor stalls on any wider read of them.
Vec3 read_by_number(const volatile PackedVec3& vector) { return {float{vector.x}, float{vector.y}, float{vector.z}}; }

bool are_plain(const SpawnOptions& options) {
  using Bits = std::array<std::uint64_t, 2>;
  const auto turn = std::bit_cast<Bits>(Quat(options.orientation));
  const auto unturned = std::bit_cast<Bits>(Quat());
  return !options.parent && options.scale.size == 1 && options.with.empty() && turn[0] == unturned[0] &&
         turn[1] == unturned[1];
}

bool allows_plain_spawns(const RowVersion& version) {
  const Pool& pool = version.pool;
  const bool has_fixed_length = !pool.def->loop && (pool.def->duration || pool.length);
  return has_fixed_length && pool.tween == nullptr && version.group == nullptr && pool.def->cooldown == 0;
}

bool is_at_cap(const Pool& pool) { return pool.counters.live + pool.lingering_count >= pool.max_count; }

bool may_be_full(const RowVersion& version) { return version.group != nullptr || is_at_cap(version.pool); }

}  // namespace

Spawner::Spawner(Store& store, TweenSystem& tweens, Endings& endings, Attachments& attachments)
    : store_(store), tweens_(tweens), endings_(endings), attachments_(attachments) {
  tweens.listen(static_cast<SpawnListener&>(*this));
}

// The first test catches spawns that multiply at one tick, and the second those that multiply over time. The second
// reads only the table and the live instances, so it gives the same answer at any frame rate and after a restore.
bool Spawner::is_runaway(const SpawnCue& cue) {
  const Pool* found = store_.pools.find(cue.effect);
  if (found == nullptr) return false;
  const Pool& pool = *found;
  const Target source = cue.target;
  if (!store_.core.admit_instants(store_.pools.table().instants(pool.row), pool.id, source)) return true;
  if (std::uint64_t{pool.counters.live} * store_.pools.table().offspring(pool.row) <= most_offspring) return false;
  store_.core.events.error(
      Reason::runaway, pool.id,
      {"the effect {} was not spawned: over 4,000,000 effects would descend from its live instances"}, source);
  store_.core.exhaust_instants();
  return true;
}

bool Spawner::on_spawn(const SpawnCue& cue) {
  if (!is_starting_tween()) store_.core.begin_instants(cue.target);
  if (is_runaway(cue)) return false;
  spawn_at(cue);
  return true;
}

void Spawner::on_tween_refreshed(Effect effect, Ticks length) {
  Instance* instance = store_.instances.find(effect);
  if (instance == nullptr || instance->pool().def == nullptr || instance->pool().def->duration) return;
  instance->duration = std::max(instance->duration, instance->clock.local(store_.core.now) + length);
  store_.instances.schedule(effect.index);
}

Effect Spawner::spawn_at(const SpawnCue& cue) {
  SpawnOptions options{
      .position = cue.options.offset, .scale = cue.options.scale, .with = cue.with, .roles = cue.roles};
  if (cue.options.attach) {
    options.parent = cue.target;
  } else {
    options.position = options.position + store_.poses.in_world(cue.target, cue.position);
  }
  return spawn(cue.effect, options, cue.spawner);
}

// A plain spawn has nothing to try, refuse or take the place of, and nothing can move its instance before the backend
// starts it. It does what `spawn_with_checks` would, from what that has left in `Pool::plain`.
Effect Spawner::spawn(const Name& name, const SpawnOptions& options, Effect spawned_by) {
  Store& store = store_;
  Core& core = store.core;
  Pool* pool = store.pools.find(name);
  if (pool == nullptr || !pool->plain || pool->free.empty() || is_at_cap(*pool) || !are_plain(options) ||
      core.time_scale() != 1 || store.objects.is_in_backend()) [[unlikely]] {
    return spawn_with_checks(name, options, spawned_by);
  }
  const Pool::Plain& row = *pool->plain;
  const Vec3 position = read_by_number(options.position) + row.offset;
  const float size = row.scale * static_cast<float>(options.scale.numbers[0]);
  const std::uint32_t object = pool->free.newest();
  ObjectRecord& shown_by = store.objects[object];
  // A sum is finite only if all its parts are.
  if (!std::isfinite(position.x + position.y + position.z + size) || shown_by.is_lost) [[unlikely]] {
    return spawn_with_checks(name, options, spawned_by);
  }

  store.pools.take_free(*pool, shown_by);
  const auto [effect, instance] = create_instance(*pool->current, object, shown_by, {position, Vec3(size)});
  if (options.user_value != 0) [[unlikely]]
    core.events.user_values.set(instance.target, options.user_value);
  instance.duration = row.duration;
  instance.clock = {core.now, 0, 1};
  pool->since_spawn.emplace(Clock{core.now, 0, 1});
  store.instances.add_live(effect.index, instance, *pool);
  core.schedule(Lane::effects, effect.index, core.now + row.duration, instance.order);
  core.events.add(EventType::effect_spawned, pool->id, {effect, Target()});
  if (shown_by.backend != nullptr) store.objects.start(shown_by, effect, instance.pose, 0);
  return effect;
}

KINECUE_NOINLINE KINECUE_FLATTEN Effect Spawner::spawn_with_checks(const Name& name, const SpawnOptions& options,
                                                                   Effect spawned_by) {
  if (store_.objects.refuses("spawn")) return {};
  Pool* pool = store_.pools.find(name);
  if (pool == nullptr) return reject_unknown(name, options.parent);
  const EffectDef& row = *pool->def;
  const Placement placement{options.position + row.offset, size_of(row, options.scale)};
  if (!check_options(*pool, options, placement)) return {};
  const Plan* tween = pool->tween;
  const std::optional<Ticks> tween_length = tween != nullptr ? try_tween(*pool, *tween, options) : 0;
  if (!tween_length) [[unlikely]]
    return {};
  if (options.parent && store_.targets.find(options.parent) == nullptr)
    return reject(*pool, Reason::parent, options.parent);

  RowVersion& version = store_.pools.current_version(*pool);
  Victims victims{none, none};
  if (may_be_full(version) && !find_victims(version, options.parent, spawned_by, victims)) {
    return reject(*pool, Reason::full, options.parent);
  }
  if (row.cooldown > 0 && pool->since_spawn && pool->since_spawn->local(store_.core.now) < row.cooldown) {
    return reject(*pool, Reason::cooldown, options.parent);
  }
  const bool has_victims = victims[0] != none || victims[1] != none;
  const std::uint32_t object = has_victims ? take_object(version, victims) : store_.pools.take(version);
  if (object == none) {
    reject(*pool, Reason::backend, options.parent);
    store_.pools.report_failure(version);
    return {};
  }

  // The game's code runs only once the new instance counts, so whatever it spawns meets the caps as they now stand.
  std::array<PendingEnd, 2> taken{};
  if (has_victims) taken = {take_place_of(victims[0]), take_place_of(victims[1])};
  const Effect effect = add_instance(version, object, options, placement, *tween_length);
  if (has_victims) {
    for (const PendingEnd& pending : taken) endings_.finish_end(pending);
  }
  if (tween != nullptr) play_tween(effect, *tween, options);
  if (store_.instances.find(effect) != nullptr) store_.display.start(effect.index);
  return effect;
}

bool Spawner::check_options(const Pool& pool, const SpawnOptions& options, const Placement& placement) {
  const auto fail = [&](std::string_view fault) { return refuse_option(pool, options.parent, fault), false; };
  if (!is_finite(placement.position)) return fail("at a position that is not finite");
  if (!is_orientation(options.orientation)) return fail("with an orientation that is zero or not finite");
  if (options.scale.size > 3 || !is_finite(placement.size)) {
    return fail("with a scale that is not one to three finite numbers");
  }
  return options.with.empty() || pool.tween != nullptr || fail("with parameters, as it has no tween");
}

KINECUE_COLD void Spawner::refuse_option(const Pool& pool, Target parent, std::string_view fault) {
  store_.core.events.error(Reason::bad_argument, pool.id, {"the effect {} cannot be spawned ", fault}, parent);
}

// The instance's tween will get the next order of creation, and so the chance that this tries it with.
KINECUE_NOINLINE std::optional<Ticks> Spawner::try_tween(const Pool& pool, const Plan& tween,
                                                         const SpawnOptions& options) {
  std::array<FirstRead, 2> pose{};
  if (tween.is_worked_out) {
    const Vec3 position = options.position + pool.def->offset;
    const Numbers turn =
        fit({0, PropertyType::quat}, options.orientation).value_or(PartialValue{identity_quat}).numbers;
    pose = {{{read_key(0, property_key("position", PropertyType::vec3), ReadKind::base),
              {position.x, position.y, position.z}},
             {read_key(0, property_key("orientation", PropertyType::quat), ReadKind::base),
              as_stored(PropertyType::quat, turn)}}};
  }
  const std::optional<Ticks> length =
      tweens_.try_on_new_target(tween, {.with = options.with, .roles = options.roles}, pose, options.parent);
  return length && *length >= never ? 0 : length;
}

KINECUE_COLD Effect Spawner::reject_unknown(const Name& name, Target parent) {
  store_.core.events.add(EventType::effect_rejected, store_.core.events.keep(name), parent, Reason::unknown);
  store_.core.events.error(Reason::unknown, name, {"there is no effect named {}"}, parent);
  return {};
}

KINECUE_COLD Effect Spawner::reject(Pool& pool, Reason reason, Target parent) {
  store_.pools.mark_used(pool);
  ++pool.counters.rejected;
  store_.core.events.add(EventType::effect_rejected, pool.id, parent, reason);
  return {};
}

// False if a cap leaves no place. The parent and `spawned_by` are spared, so a search skips two instances at most.
KINECUE_NOINLINE bool Spawner::find_victims(const RowVersion& version, Target parent, Effect spawned_by,
                                            Victims& victims) const {
  const auto is_spared = [&](std::uint32_t index) {
    return store_.instances.slots().handle(index) == spawned_by || store_.instances[index].target == parent;
  };
  const Pool& pool = version.pool;
  const EffectDef& row = *pool.def;
  if (is_at_cap(pool)) {
    std::uint32_t oldest = pool.lingering.first;
    if (oldest == none && row.overflow == Overflow::oldest) {
      oldest = pool.live.first;
      while (oldest != none && is_spared(oldest)) oldest = store_.instances[oldest].links.next;
    }
    if (oldest == none) return false;
    victims[0] = oldest;
  }

  if (version.group == nullptr || version.group->size() < store_.pools.table().group(pool.row)->max_count) return true;
  if (victims[0] != none) {
    const Instance& victim = store_.instances[victims[0]];
    if (victim.stage == Stage::live && victim.version->group == version.group) return true;
  }
  const auto lowest =
      std::ranges::find_if(*version.group, [&](const GroupMember& member) { return !is_spared(member.instance); });
  if (lowest == version.group->end() || lowest->priority > row.priority) return false;
  victims[1] = lowest->instance;
  return true;
}

// Reuses a victim's object if that is of the right resource, so that a pool at its cap creates none.
KINECUE_NOINLINE std::uint32_t Spawner::take_object(const RowVersion& version, const Victims& victims) {
  for (const std::uint32_t index : victims) {
    if (index == none) continue;
    Instance& victim = store_.instances[index];
    if (&victim.pool() != &version.pool || !victim.version->is_reusable || victim.object == none) continue;
    store_.objects.recycle(victim.object);
    return std::exchange(victim.object, none);
  }
  return store_.pools.take(version);
}

KINECUE_NOINLINE PendingEnd Spawner::take_place_of(std::uint32_t victim) {
  if (victim == none) return {};
  if (store_.instances[victim].stage == Stage::lingering) {
    endings_.return_to_pool(victim);
    return {};
  }
  ++store_.instances[victim].pool().counters.stolen;
  return endings_.begin_end(victim, Reason::stolen, Linger::no);
}

Ticks Spawner::duration_of(Pool& pool, std::uint32_t object, Ticks tween_length) {
  if (pool.def->duration) return *pool.def->duration;
  if (!pool.length && !store_.objects[object].is_lost) pool.length = store_.objects.length(object);
  return std::max(pool.length.value_or(0), tween_length);
}

// It leaves the instance's times to the caller, and lists it nowhere.
Instances::Slots::Created Spawner::create_instance(RowVersion& version, std::uint32_t object, ObjectRecord& shown_by,
                                                   const Placement& placement) {
  const auto [effect, instance] = store_.instances.slots().create_warm_item();
  instance.version = &version;
  instance.parent = none;
  instance.object = object;
  instance.stage = Stage::live;
  instance.is_finishing = false;
  instance.has_tween_space = false;
  instance.object_record = &shown_by;
  instance.playback = {};
  instance.order = store_.core.next_order();
  instance.size = placement.size;
  instance.pose = {.position = placement.position, .scale = placement.size};
  shown_by.instance = effect.index;

  const auto [target, record] = store_.targets.create_record();
  instance.target = target;
  instance.target_record = &record;
  record.instance = effect.index;
  store_.poses.place_new(instance, placement.position);
  store_.poses.forget(effect.index);
  return {effect, instance};
}

Effect Spawner::add_instance(RowVersion& version, std::uint32_t object, const SpawnOptions& options,
                             const Placement& placement, Ticks tween_length) {
  Core& core = store_.core;
  Instances& instances = store_.instances;
  Pool& pool = version.pool;
  const Ticks duration = duration_of(pool, object, tween_length);
  const auto [effect, instance] = create_instance(version, object, store_.objects[object], placement);
  store_.poses.turn_new(instance, options.orientation);
  if (options.user_value != 0) core.events.user_values.set(instance.target, options.user_value);
  if (options.parent) {
    attachments_.attach(effect.index, options.parent.index);
    instance.target_record->inherited_scale = store_.targets.scale(instance.parent);
    store_.display.watch(effect.index);
  }

  instance.duration = duration;
  instance.clock = {core.now, 0, instances.rate_of(instance)};
  if (!pool.is_used) store_.pools.mark_used(pool);
  if (!pool.plain && allows_plain_spawns(version)) pool.plain = {pool.def->offset, pool.def->scale, duration};
  pool.since_spawn = Clock{core.now, 0, cooldown_rate(core, version.columns.unscaled)};
  instances.add_to_lists(effect.index, instance);
  instances.schedule(effect.index, instance);
  core.events.add(EventType::effect_spawned, pool.id, {effect, options.parent});
  return effect;
}

// The playback gets the instance's order of creation. At one tick it then takes its turn just before the instance.
KINECUE_NOINLINE void Spawner::play_tween(Effect effect, const Plan& tween, const SpawnOptions& options) {
  const Instance* instance = store_.instances.find(effect);
  if (instance == nullptr) return;
  PlayRequest request;
  request.with = options.with;
  request.roles = options.roles;
  request.unscaled = instance->columns().unscaled;
  request.effect = effect;
  request.order = instance->order;
  ++starting_tweens_;
  const Playback playback = tweens_.play(tween.name, instance->target, request);
  --starting_tweens_;
  if (Instance* still_live = store_.instances.find(effect)) still_live->playback = playback;
}

}  // namespace kinecue::detail::effects
