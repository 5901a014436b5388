// A spawn: its refusals, the places it takes, and the new instance.
#include <algorithm>
#include <cmath>
#include <utility>

#include "effects/run/effect_system.hpp"

namespace kinecue::detail {
namespace {

bool is_finite(glm::vec3 vector) {
  return std::isfinite(vector.x) && std::isfinite(vector.y) && std::isfinite(vector.z);
}

bool is_turn(glm::quat turn) {
  const float square = turn.x * turn.x + turn.y * turn.y + turn.z * turn.z + turn.w * turn.w;
  return std::isfinite(square) && square > 0;
}

glm::vec3 size_of(const EffectDef& row, const Value& scale) {
  glm::vec3 size(static_cast<float>(scale.numbers[0]));
  if (scale.size > 1) size.y = static_cast<float>(scale.numbers[1]);
  if (scale.size > 1) size.z = scale.size > 2 ? static_cast<float>(scale.numbers[2]) : 1;
  return row.scale * size;
}

}  // namespace

// Spawns can multiply at one moment, or over several. The second test reads only the table and the live instances, so
// it is the same at any frame rate and after a restore.
bool EffectSystem::is_runaway(const Pool& pool, Target source) {
  if (!core_.admit_instants(pools_.table().instants(pool.row), pool.id, source)) return true;
  if (std::uint64_t{pool.counters.live} * pools_.table().offspring(pool.row) <= most_offspring) return false;
  core_.events.error(Reason::runaway, pool.id,
                     {"the effect {} was not spawned: over 4,000,000 effects would descend from its live instances"},
                     source);
  core_.exhaust_instants();
  return true;
}

void EffectSystem::on_spawn(const SpawnCue& cue) {
  if (starting_ == 0) core_.begin_instants(cue.target);
  spawn(cue);
}

Effect EffectSystem::spawn(const SpawnCue& cue) {
  if (const Pool* pool = pools_.find(cue.effect); pool != nullptr && is_runaway(*pool, cue.target)) return {};
  SpawnOptions options{.position = cue.options.offset, .scale = cue.options.scale};
  if (cue.options.attach) {
    options.parent = cue.target;
  } else {
    options.position += poses_.in_world(cue.target, cue.position);
  }
  return spawn(cue.effect, options, cue.spawner);
}

KINECUE_FLATTEN Effect EffectSystem::spawn(Name name, const SpawnOptions& options, Effect spawner) {
  if (refuses("spawn")) return {};
  Pool* pool = pools_.find(name);
  if (pool == nullptr) {
    core_.events.add(EventType::effect_rejected, core_.events.keep(name), options.parent, Reason::unknown);
    core_.events.error(Reason::unknown, name, {"there is no effect named {}"}, options.parent);
    return {};
  }
  if (!accepts(*pool, options)) return {};
  if (options.parent && targets_.find(options.parent) == nullptr) return reject(*pool, Reason::parent, options.parent);

  Edition& edition = pools_.current_edition(*pool);
  Victims victims{none, none};
  if (!find_victims(edition, options.parent, spawner, victims)) return reject(*pool, Reason::full, options.parent);
  if (pool->since_spawn && pool->since_spawn->local(core_.now) < pool->def->cooldown) {
    return reject(*pool, Reason::cooldown, options.parent);
  }
  const std::uint32_t object = object_for(edition, victims);
  if (object == none) {
    reject(*pool, Reason::backend, options.parent);
    pools_.report_failure(edition);
    return {};
  }

  // The game's code runs only once the new instance counts, so whatever it spawns meets the caps as they now stand.
  std::array<Remains, 2> taken{};
  if (victims[0] != none) taken[0] = take_place_of(victims[0]);
  if (victims[1] != none) taken[1] = take_place_of(victims[1]);
  const Effect effect = admit(edition, object, options);
  if (victims != Victims{none, none}) {
    for (const Remains& remains : taken) bury(remains);
  }
  if (const Plan* tween = pools_.table().tween(pool->row)) play_tween(effect, *tween, options.with);
  if (find(effect) != nullptr) show(effect.index);
  return effect;
}

bool EffectSystem::accepts(const Pool& pool, const SpawnOptions& options) {
  const auto fail = [&](std::string_view fault) {
    core_.events.error(Reason::bad_argument, pool.id, {"the effect {} cannot be spawned ", fault}, options.parent);
    return false;
  };
  if (!is_finite(options.position + pool.def->offset)) return fail("at a position that is not finite");
  if (!is_turn(options.orientation)) return fail("with an orientation that is zero or not finite");
  if (options.scale.size > 3 || !is_finite(size_of(*pool.def, options.scale))) {
    return fail("with a scale that is not one to three finite numbers");
  }
  if (options.with.empty()) return true;
  const Plan* tween = pools_.table().tween(pool.row);
  if (tween == nullptr) return fail("with parameters, as it has no tween");
  return tweens_.accepts(tween->name, options.with, options.parent);
}

KINECUE_NOINLINE Effect EffectSystem::reject(Pool& pool, Reason reason, Target parent) {
  pools_.mark_used(pool);
  ++pool.counters.rejected;
  core_.events.add(EventType::effect_rejected, pool.id, parent, reason);
  return {};
}

// False if a cap leaves no place. Each search passes over two instances at most.
bool EffectSystem::find_victims(const Edition& edition, Target parent, Effect spawner, Victims& victims) const {
  const auto is_spared = [&](std::uint32_t index) {
    return instances_.handle(index) == spawner || instances_[index].target == parent;
  };
  const Pool& pool = edition.pool;
  const EffectDef& row = *pool.def;
  if (row.max_count != 0 && pool.counters.live + pool.lingering_count >= row.max_count) {
    std::uint32_t oldest = pool.lingering.first;
    if (oldest == none && row.overflow == Overflow::oldest) {
      oldest = pool.live.first;
      while (oldest != none && is_spared(oldest)) oldest = instances_[oldest].links.next;
    }
    if (oldest == none) return false;
    victims[0] = oldest;
  }

  if (edition.group == nullptr || edition.group->size() < pools_.table().group(pool.row)->max_count) return true;
  if (victims[0] != none) {
    const Instance& victim = instances_[victims[0]];
    if (victim.stage == Stage::live && victim.edition->group == edition.group) return true;
  }
  const auto lowest =
      std::ranges::find_if(*edition.group, [&](const GroupMember& member) { return !is_spared(member.instance); });
  if (lowest == edition.group->end() || lowest->priority > row.priority) return false;
  victims[1] = lowest->instance;
  return true;
}

// A victim's object if it will do, so that a pool at its cap creates none.
std::uint32_t EffectSystem::object_for(const Edition& edition, const Victims& victims) {
  for (const std::uint32_t index : victims) {
    if (index == none) continue;
    Instance& victim = instances_[index];
    if (&victim.edition->pool != &edition.pool || !victim.edition->is_reusable || victim.object == none) continue;
    objects_.recycle(victim.object);
    return std::exchange(victim.object, none);
  }
  return pools_.take(edition);
}

KINECUE_NOINLINE EffectSystem::Remains EffectSystem::take_place_of(std::uint32_t victim) {
  if (instances_[victim].stage == Stage::lingering) {
    release(victim);
    return {};
  }
  ++instances_[victim].edition->pool.counters.stolen;
  return retire(victim, Reason::stolen, Linger::no);
}

Ticks EffectSystem::duration_of(Pool& pool, std::uint32_t object) {
  if (pool.def->duration) return *pool.def->duration;
  if (!pool.length && !objects_[object].is_lost) pool.length = objects_.length(object);
  const Plan* tween = pools_.table().tween(pool.row);
  return std::max(pool.length.value_or(0), tween != nullptr && tween->duration < never ? tween->duration : 0);
}

Effect EffectSystem::admit(Edition& edition, std::uint32_t object, const SpawnOptions& options) {
  Pool& pool = edition.pool;
  const Ticks duration = duration_of(pool, object);
  const Effect effect = instances_.create();
  Instance& instance = instances_[effect.index];
  poses_.forget(effect.index);
  instance.edition = &edition;
  instance.target = targets_.create();
  instance.playback = {};
  instance.parent = none;
  instance.stage = Stage::live;
  instance.is_finishing = false;
  instance.has_frame = false;
  instance.order = core_.next_order();
  instance.duration = duration;
  instance.size = size_of(*pool.def, options.scale);
  lend(effect.index, object);

  const std::uint32_t target = instance.target.index;
  poses_.place_new(target, options.position + pool.def->offset, options.orientation);
  targets_[target].instance = effect.index;
  if (options.parent) {
    attach(effect.index, options.parent.index);
    targets_[target].inherited_scale = targets_.scale(instance.parent);
    poses_.watch(effect.index);
  }

  instance.clock = {core_.now, 0, rate_of(instance)};
  if (!pool.is_used) pools_.mark_used(pool);
  pool.since_spawn = Clock{core_.now, 0, world_rate(edition.traits.unscaled)};
  enlist(effect.index);
  book(effect.index);
  core_.events.add(EventType::effect_spawned, pool.id, {effect, options.parent});
  return effect;
}

// The playback shares the instance's place in the order of turns, where a playback goes first.
KINECUE_NOINLINE void EffectSystem::play_tween(Effect effect, const Plan& tween, std::span<const Parameter> with) {
  const Instance* instance = find(effect);
  if (instance == nullptr) return;
  PlayRequest request;
  request.with = with;
  request.unscaled = instance->traits().unscaled;
  request.effect = effect;
  request.order = instance->order;
  ++starting_;
  const Playback playback = tweens_.play(tween.name, instance->target, request);
  --starting_;
  if (Instance* survivor = find(effect)) survivor->playback = playback;
}

}  // namespace kinecue::detail
