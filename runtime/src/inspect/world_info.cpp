// What tools may read of a running world, beyond what a game needs.
#include "kinecue/inspect.hpp"
#include "world/systems.hpp"

namespace kinecue::inspect {
namespace {

/// A chart has one row for each state in a written row's `from`, so its own numbers are not the table's.
std::optional<std::size_t> written_row(const detail::machines::Chart& chart, std::uint32_t row) {
  if (row == detail::none) return std::nullopt;
  return chart.rows[row].def - chart.def->transitions.data();
}

}  // namespace

std::optional<std::size_t> last_row(const World& world, Machine machine) {
  const detail::machines::LiveMachine* live = detail::Systems::of(world).machines.find(machine);
  return live != nullptr ? written_row(*live->chart, live->last_row) : std::nullopt;
}

std::vector<Timer> timers(const World& world, Machine machine) {
  detail::Systems& systems = detail::Systems::of(world);
  const detail::machines::LiveMachine* live = systems.machines.find(machine);
  if (live == nullptr) return {};
  const detail::Ticks now = live->clock.local(systems.core.now);
  std::vector<Timer> pending;
  for (const auto& [key, timer] : live->details->timers) {
    pending.push_back({written_row(*live->chart, timer.row), timer.event, Time::from_ticks(key.deadline - now)});
  }
  return pending;
}

std::optional<Time> lifetime(const World& world, Effect effect) {
  const detail::effects::Instance* instance = detail::Systems::of(world).effects.find(effect);
  if (instance == nullptr) return std::nullopt;
  return detail::to_time(instance->can_expire() ? instance->duration : detail::never);
}

std::optional<PoolInfo> pool(const World& world, Name row) {
  const detail::effects::Pools& pools = detail::Systems::of(world).effects.store().pools;
  const std::uint32_t index = pools.table().find(row);
  if (index == detail::none) return std::nullopt;
  const detail::effects::Pool* found = pools.existing(index);
  const detail::effects::Group* group = pools.existing_group(pools.table()[index].group.text);
  return PoolInfo{found != nullptr ? found->lingering_count : 0, group != nullptr ? group->size() : 0};
}

}  // namespace kinecue::inspect
