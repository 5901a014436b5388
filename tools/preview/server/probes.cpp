#include "preview/server/probes.hpp"

#include "world/systems.hpp"

namespace kinecue::previewer {

std::optional<std::size_t> last_fired_row(const World& world, Machine machine) {
  const detail::machines::Instance* instance = detail::Systems::of(world).machines.find(machine);
  if (instance == nullptr || instance->last_row == detail::none) return std::nullopt;
  return instance->chart->rows[instance->last_row].def - instance->chart->def->transitions.data();
}

Time lifetime_of(const World& world, Effect effect) {
  const detail::Instance* instance = detail::Systems::of(world).effects.find(effect);
  return Time::from_ticks(instance != nullptr && instance->can_expire() ? instance->duration : 0);
}

PoolLoad load_of_pool(const World& world, Name row) {
  detail::Pools& pools = detail::Systems::of(world).effects.pools();
  detail::Pool* pool = pools.find(row);
  if (pool == nullptr) return {};
  const detail::Group* group = pools.current_edition(*pool).group;
  return {pool->lingering_count, group != nullptr ? group->size() : 0};
}

}  // namespace kinecue::previewer
