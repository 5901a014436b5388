#include "machines/run/live_machine.hpp"

#include <algorithm>
#include <memory>

namespace kinecue::detail::machines {

LiveMachine::Details::Details(Memory* memory)
    : internal(memory),
      external(memory),
      owned(memory),
      timers(memory),
      history(memory),
      cooldown_ends(memory),
      roles(memory),
      objects(memory),
      object_indices(memory) {}

LiveMachine::~LiveMachine() {
  auto* storage = static_cast<Storage*>(details);
  storage->memory->destroy(storage);
}

void LiveMachine::reset(const Chart& new_chart, bool with_classes) {
  chart = &new_chart;
  last_row = none;
  leaf = root;
  routes = nullptr;
  flags = with_classes ? has_classes : 0;
  phases = 0;
  details->history.assign(chart->history_size, no_state);
  details->cooldown_ends.assign(chart->cooldowns.size(), 0);
  details->next_cooldown_end = never;
  details->roles.clear();
  details->timers.clear();
  details->owned.clear();

  // The world's memory aligns every block well enough for a double.
  Vector<std::byte>& large = static_cast<Storage*>(details)->large_block;
  const std::size_t count = chart->variables.size() + chart->routes.scratch_count;
  const std::size_t size = (chart->cells_of_slots() + count) * sizeof(double);
  if (size > small_block.size()) large.resize(size);
  block = reinterpret_cast<StateSlot*>(size > small_block.size() ? large.data() : small_block.data());
  std::uninitialized_value_construct_n(block, chart->slot_count);
  std::uninitialized_value_construct_n(cells() + chart->cells_of_slots(), count);
  block[0].state = root;
  std::ranges::transform(chart->def->variables, variables().begin(), &VariableDef::initial);
}

void LiveMachine::find_next_cooldown_end(Ticks now) {
  details->next_cooldown_end = never;
  for (std::uint32_t cooldown = 0; cooldown < chart->cooldowns.size() && !is(finished); ++cooldown) {
    if (!chart->cooldowns[cooldown].wakes_machine || !is_cooling(cooldown, now)) continue;
    details->next_cooldown_end = std::min(details->next_cooldown_end, details->cooldown_ends[cooldown]);
  }
}

}  // namespace kinecue::detail::machines
