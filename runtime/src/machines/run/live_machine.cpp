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
  shortcuts = nullptr;
  flags = with_classes ? has_classes : 0;
  phases = 0;
  details->history.assign(chart->history_size, no_state);
  details->roles.clear();
  details->timers.clear();
  details->owned.clear();

  // The world's memory aligns every block well enough for a double. A chart with no variables still gets room for one,
  // which the padding of its shortcuts adds nothing to.
  Vector<std::byte>& large = static_cast<Storage*>(details)->large_block;
  const std::size_t count = std::max<std::size_t>(1, chart->variables.size());
  const std::size_t size = chart->slot_count * sizeof(StateSlot) + count * sizeof(double);
  if (size > small_block.size()) large.resize(size);
  block = reinterpret_cast<StateSlot*>(size > small_block.size() ? large.data() : small_block.data());
  std::uninitialized_value_construct_n(block, chart->slot_count);
  std::uninitialized_value_construct_n(reinterpret_cast<double*>(block + chart->slot_count), count);
  block[0].state = root;
  std::ranges::transform(chart->def->variables, variables().begin(), &VariableDef::initial);
}

double number_named(std::span<const Number> numbers, Name wanted) {
  const auto found = std::ranges::find(numbers, wanted, &Number::name);
  return found != numbers.end() ? found->value : 0;
}

}  // namespace kinecue::detail::machines
