// What tools may read of a running world, beyond what a game needs.
#include <algorithm>
#include <utility>

#include "kinecue/inspect.hpp"
#include "machines/run/evaluation.hpp"
#include "world/systems.hpp"

namespace kinecue::inspect {

std::optional<std::size_t> last_row(const World& world, Machine machine) {
  const detail::machines::LiveMachine* live = detail::Systems::of(world).machines.find(machine);
  return live != nullptr ? live->chart->written_row(live->last_row) : std::nullopt;
}

void listen_to_rows(World& world, std::function<void(const Firing&)> listener) {
  detail::MachineSystem& machines = detail::Systems::of(world).machines;
  machines.row_listener().set(std::move(listener));
  machines.leave_routes_for_listener();
}

std::vector<Timer> timers(const World& world, Machine machine) {
  detail::Systems& systems = detail::Systems::of(world);
  const detail::machines::LiveMachine* live = systems.machines.find(machine);
  if (live == nullptr) return {};
  const detail::Ticks now = live->clock.local(systems.core.now);
  std::vector<Timer> pending;
  for (const auto& [key, timer] : live->details->timers) {
    pending.push_back({live->chart->written_row(timer.row), timer.event, Time::from_ticks(key.deadline - now)});
  }
  return pending;
}

std::optional<RowInfo> row(const World& world, Machine machine, std::size_t index, List<Number> numbers) {
  using detail::machines::TransitionRow;
  detail::MachineSystem& machines = detail::Systems::of(world).machines;
  detail::machines::LiveMachine* live = machines.find(machine);
  if (live == nullptr || index >= live->chart->def->transitions.size()) return std::nullopt;
  const detail::machines::StepContext context(machines.services(), *live);
  const std::vector<TransitionRow>& rows = live->chart->rows;
  const detail::TransitionDef* written = &live->chart->def->transitions[index];
  // It is compiled once for each state in its `from`.
  const auto first = std::ranges::lower_bound(rows, written, {}, &TransitionRow::def);
  const auto last = std::ranges::upper_bound(rows, written, {}, &TransitionRow::def);
  if (first == last) return std::nullopt;

  RowInfo info;
  info.is_active =
      !live->is(detail::machines::LiveMachine::finished) && std::any_of(first, last, [&](const TransitionRow& each) {
        return live->is_active(each.source) && live->is_active(each.scope);
      });
  if (live->is_cooling(first->cooldown, context.core.now)) {
    info.cooldown_left = Time::from_ticks(context.details.cooldown_ends[first->cooldown] - context.local_now());
  }
  info.holds = detail::machines::would_hold(context, first->guard, numbers);
  return info;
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
