// The C calls of effects and their pools.
#include "c/arguments.hpp"

namespace kinecue::detail::c {
namespace {

PackedQuat orientation_of(const kinecue_spawn_options& options) {
  const auto [x, y, z, w] = options.orientation;
  return {x == 0 && y == 0 && z == 0 && w == 0 ? 1 : w, PackedVec3(x, y, z)};
}

}  // namespace
}  // namespace kinecue::detail::c

using namespace kinecue;
using namespace kinecue::detail::c;

kinecue_effect kinecue_effect_spawn(kinecue_world world, const char* row, const kinecue_spawn_options* options) {
  return with_world(world, [&](CWorld& own) {
    Arguments arguments(own, "kinecue_spawn_options");
    const kinecue_spawn_options given = arguments.take(options);
    const SpawnOptions converted = {.parent = from_c(given.parent),
                                    .position = {given.position[0], given.position[1], given.position[2]},
                                    .orientation = orientation_of(given),
                                    .scale = given.scale.count != 0 ? from_c(given.scale) : 1,
                                    .with = arguments.list(given.parameters, given.parameter_count),
                                    .roles = arguments.list(given.roles, given.role_count),
                                    .user_value = given.user_value};
    return to_c(arguments ? own.world().effects().spawn(row, converted) : Effect());
  });
}

bool kinecue_effect_stop(kinecue_world world, kinecue_effect effect) {
  return with_effects(world, [&](Effects& all) { return all.stop(from_c(effect)); });
}

bool kinecue_effect_kill(kinecue_world world, kinecue_effect effect) {
  return with_effects(world, [&](Effects& all) { return all.kill(from_c(effect)); });
}

bool kinecue_effect_set_parent(kinecue_world world, kinecue_effect effect, kinecue_target parent) {
  return with_effects(world, [&](Effects& all) { return all.set_parent(from_c(effect), from_c(parent)); });
}

bool kinecue_effect_is_alive(kinecue_world world, kinecue_effect effect) {
  return with_effects(world, [&](Effects& all) { return all.is_alive(from_c(effect)); });
}

kinecue_target kinecue_effect_target(kinecue_world world, kinecue_effect effect) {
  return with_effects(world, [&](Effects& all) { return to_c(all.target(from_c(effect))); });
}

kinecue_target kinecue_effect_parent(kinecue_world world, kinecue_effect effect) {
  return with_effects(world, [&](Effects& all) { return to_c(all.parent(from_c(effect))); });
}

double kinecue_effect_age(kinecue_world world, kinecue_effect effect) {
  return with_effects(world, [&](Effects& all) { return all.age(from_c(effect)).seconds(); });
}

const char* kinecue_effect_id(kinecue_world world, kinecue_effect effect) {
  return name_from(world, [&](World& own) { return own.effects().id(from_c(effect)); });
}

bool kinecue_effect_pose(kinecue_world world, kinecue_effect effect, kinecue_pose* pose) {
  const std::optional<Pose> found = with_effects(world, [&](Effects& all) { return all.pose(from_c(effect)); });
  if (!found || pose == nullptr) return false;
  *pose = to_c(*found);
  return true;
}

bool kinecue_effect_object(kinecue_world world, kinecue_effect effect, uint64_t* object) {
  const auto found = with_effects(world, [&](Effects& all) { return all.object(from_c(effect)); });
  if (!found || object == nullptr) return false;
  *object = *found;
  return true;
}

size_t kinecue_effects_list(kinecue_world world, kinecue_effect* effects, size_t capacity) {
  static_assert(sizeof(Effect) == sizeof(kinecue_effect));
  const std::span into(reinterpret_cast<Effect*>(effects), effects != nullptr ? capacity : 0);
  return with_effects(world, [&](Effects& all) { return all.instances(into); });
}

bool kinecue_effects_counters(kinecue_world world, const char* row, kinecue_pool_counters* counters) {
  const std::optional<PoolCounters> found = with_effects(world, [&](Effects& all) { return all.counters(row); });
  return found && give_struct({.created = found->created,
                               .stolen = found->stolen,
                               .rejected = found->rejected,
                               .live = found->live,
                               .free = found->free,
                               .peak = found->peak},
                              counters);
}

size_t kinecue_effects_prewarm(kinecue_world world, size_t count) {
  const PrewarmProgress progress = with_effects(world, [&](Effects& all) { return all.prewarm(count); });
  return progress.total - progress.done;
}

size_t kinecue_effects_trim(kinecue_world world) {
  return with_effects(world, [](Effects& all) { return all.trim(); });
}

bool kinecue_effects_report_lost(kinecue_world world, int32_t res_type, uint64_t object) {
  return with_world(world, [&](CWorld& own) {
    BatchedBackend* backend = own.backend(res_type);
    if (backend == nullptr || !own.world().effects().report_lost(*backend, object)) return false;
    backend->forget(object);
    return true;
  });
}
