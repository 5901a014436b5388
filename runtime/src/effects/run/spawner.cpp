#include "effects/run/spawner.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

#include "effects/run/time_scales.hpp"

namespace kinecue::detail::effects {
namespace {

bool is_finite(glm::vec3 vector) {
  return std::isfinite(vector.x) && std::isfinite(vector.y) && std::isfinite(vector.z);
}

bool is_orientation(glm::quat quat) {
  const float square = quat.x * quat.x + quat.y * quat.y + quat.z * quat.z + quat.w * quat.w;
  return std::isfinite(square) && square > 0;
}

glm::vec3 size_of(const EffectDef& row, const Value& scale) {
  glm::vec3 size(static_cast<float>(scale.numbers[0]));
  if (scale.size > 1) size.y = static_cast<float>(scale.numbers[1]);
  if (scale.size > 1) size.z = scale.size > 2 ? static_cast<float>(scale.numbers[2]) : 1;
  return row.scale * size;
}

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
    options.position += store_.poses.in_world(cue.target, cue.position);
  }
  return spawn(cue.effect, options, cue.spawner);
}

KINECUE_FLATTEN Effect Spawner::spawn(Name name, const SpawnOptions& options, Effect spawned_by) {
  if (store_.objects.refuses("spawn")) return {};
  Pool* pool = store_.pools.find(name);
  if (pool == nullptr) {
    store_.core.events.add(EventType::effect_rejected, store_.core.events.keep(name), options.parent, Reason::unknown);
    store_.core.events.error(Reason::unknown, name, {"there is no effect named {}"}, options.parent);
    return {};
  }
  if (!check_options(*pool, options)) return {};
  const Plan* tween = store_.pools.table().tween(pool->row);
  const std::optional<Ticks> tween_length = tween != nullptr ? try_tween(*pool, *tween, options) : 0;
  if (!tween_length) return {};
  if (options.parent && store_.targets.find(options.parent) == nullptr)
    return reject(*pool, Reason::parent, options.parent);

  RowVersion& version = store_.pools.current_version(*pool);
  Victims victims{none, none};
  if (!find_victims(version, options.parent, spawned_by, victims)) return reject(*pool, Reason::full, options.parent);
  if (pool->since_spawn && pool->since_spawn->local(store_.core.now) < pool->def->cooldown) {
    return reject(*pool, Reason::cooldown, options.parent);
  }
  const std::uint32_t object = take_object(version, victims);
  if (object == none) {
    reject(*pool, Reason::backend, options.parent);
    store_.pools.report_failure(version);
    return {};
  }

  // The game's code runs only once the new instance counts, so whatever it spawns meets the caps as they now stand.
  std::array<PendingEnd, 2> taken{};
  if (victims[0] != none) taken[0] = take_place_of(victims[0]);
  if (victims[1] != none) taken[1] = take_place_of(victims[1]);
  const Effect effect = create_instance(version, object, options, *tween_length);
  if (victims != Victims{none, none}) {
    for (const PendingEnd& pending : taken) endings_.finish_end(pending);
  }
  if (tween != nullptr) play_tween(effect, *tween, options);
  if (store_.instances.find(effect) != nullptr) store_.display.start(effect.index);
  return effect;
}

bool Spawner::check_options(const Pool& pool, const SpawnOptions& options) {
  const auto fail = [&](std::string_view fault) {
    store_.core.events.error(Reason::bad_argument, pool.id, {"the effect {} cannot be spawned ", fault},
                             options.parent);
    return false;
  };
  if (!is_finite(options.position + pool.def->offset)) return fail("at a position that is not finite");
  if (!is_orientation(options.orientation)) return fail("with an orientation that is zero or not finite");
  if (options.scale.size > 3 || !is_finite(size_of(*pool.def, options.scale))) {
    return fail("with a scale that is not one to three finite numbers");
  }
  return options.with.empty() || store_.pools.table().tween(pool.row) != nullptr ||
         fail("with parameters, as it has no tween");
}

// The instance's tween will get the next order of creation, and so the chance that this tries it with.
KINECUE_NOINLINE std::optional<Ticks> Spawner::try_tween(const Pool& pool, const Plan& tween,
                                                         const SpawnOptions& options) {
  std::array<FirstRead, 2> pose{};
  if (tween.is_worked_out) {
    const glm::vec3 position = options.position + pool.def->offset;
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

KINECUE_NOINLINE Effect Spawner::reject(Pool& pool, Reason reason, Target parent) {
  store_.pools.mark_used(pool);
  ++pool.counters.rejected;
  store_.core.events.add(EventType::effect_rejected, pool.id, parent, reason);
  return {};
}

// False if a cap leaves no place. The parent and `spawned_by` are spared, so a search skips two instances at most.
bool Spawner::find_victims(const RowVersion& version, Target parent, Effect spawned_by, Victims& victims) const {
  const auto is_spared = [&](std::uint32_t index) {
    return store_.instances.slots().handle(index) == spawned_by || store_.instances[index].target == parent;
  };
  const Pool& pool = version.pool;
  const EffectDef& row = *pool.def;
  if (row.max_count != 0 && pool.counters.live + pool.lingering_count >= row.max_count) {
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
std::uint32_t Spawner::take_object(const RowVersion& version, const Victims& victims) {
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

Effect Spawner::create_instance(RowVersion& version, std::uint32_t object, const SpawnOptions& options,
                                Ticks tween_length) {
  Core& core = store_.core;
  Instances& instances = store_.instances;
  Pool& pool = version.pool;
  const Ticks duration = duration_of(pool, object, tween_length);
  const Effect effect = instances.slots().create();
  Instance& instance = instances[effect.index];
  store_.poses.forget(effect.index);
  instance.version = &version;
  instance.playback = {};
  instance.parent = none;
  instance.stage = Stage::live;
  instance.is_finishing = false;
  instance.has_tween_space = false;
  instance.order = core.next_order();
  instance.duration = duration;
  instance.size = size_of(*pool.def, options.scale);
  instances.give_object(effect.index, object);
  create_target(effect.index, instance, options);

  instance.clock = {core.now, 0, instances.rate_of(instance)};
  if (!pool.is_used) store_.pools.mark_used(pool);
  pool.since_spawn = Clock{core.now, 0, cooldown_rate(core, version.columns.unscaled)};
  instances.add_to_lists(effect.index);
  instances.schedule(effect.index);
  core.events.add(EventType::effect_spawned, pool.id, {effect, options.parent});
  return effect;
}

void Spawner::create_target(std::uint32_t index, Instance& instance, const SpawnOptions& options) {
  TargetSystem& targets = store_.targets;
  instance.target = targets.create();
  const std::uint32_t target = instance.target.index;
  store_.poses.place_new(target, options.position + instance.pool().def->offset, options.orientation);
  targets[target].instance = index;
  if (options.user_value != 0) store_.core.events.user_values.set(instance.target, options.user_value);
  if (!options.parent) return;
  attachments_.attach(index, options.parent.index);
  targets[target].inherited_scale = targets.scale(instance.parent);
  store_.display.watch(index);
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
