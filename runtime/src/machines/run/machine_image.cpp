#include "machines/run/machine_image.hpp"

#include <algorithm>
#include <cmath>

namespace kinecue::detail::machines {
namespace {

// The bits of a machine's flags, and the kinds of timer.
constexpr std::uint8_t has_finished = 1;
constexpr std::uint8_t has_cooldowns = 2;
enum class TimerKind : std::uint8_t { send, after, send_to_role };

bool is_in_use(const StateSlot& slot) { return slot.state != no_state; }

std::span<const StateSlot> slots_below_root(const LiveMachine& machine) { return machine.slots().subspan(1); }

std::uint32_t count_timed_rows(const Chart& chart, StateId state) {
  std::uint32_t count = 0;
  for (std::uint32_t row = chart.states[state].first_timed_row; row != none; row = chart.rows[row].next) ++count;
  return count;
}

/// For each slot in use, where its state stands in the list that `write_states` writes. Only timers and what states own
/// refer to those positions, so it is empty for a machine that has neither.
Vector<std::uint32_t> saved_positions(const LiveMachine& machine) {
  Vector<std::uint32_t> positions(machine.details->history.get_allocator());
  if (machine.details->timers.empty() && machine.details->owned.empty()) return positions;
  positions.resize(machine.chart->slot_count);
  for (std::size_t slot = 2; slot < positions.size(); ++slot) {
    positions[slot] = positions[slot - 1] + (is_in_use(machine.slots()[slot - 1]) ? 1 : 0);
  }
  return positions;
}

void write_states(const LiveMachine& machine, Writer& writer) {
  const Chart& chart = *machine.chart;
  writer.count(static_cast<std::size_t>(std::ranges::count_if(slots_below_root(machine), is_in_use)));
  for (const StateSlot& slot : slots_below_root(machine)) {
    if (!is_in_use(slot)) continue;
    const ChartState& state = chart.states[slot.state];
    writer.text(state.name.text());
    writer.i64(slot.entered);
    writer.boolean(state.is_leaf());
    writer.count(count_timed_rows(chart, slot.state));
    for (std::uint32_t row = state.first_timed_row; row != none; row = chart.rows[row].next) {
      writer.u64(chart.rows[row].after_hash);
    }
  }
}

void write_histories(const LiveMachine& machine, Writer& writer) {
  const Chart& chart = *machine.chart;
  const auto remembers = [&](const ChartState& state) {
    return !state.history_slots.empty() && machine.details->history[state.history_slots.first] != no_state;
  };
  if (chart.history_size == 0) return writer.count(0);
  writer.count(static_cast<std::size_t>(std::ranges::count_if(chart.states, remembers)));
  for (const ChartState& parent : chart.states) {
    if (!remembers(parent)) continue;
    const ChartState* history = &parent + 1;
    while (!history->is_history()) history = &chart.states[history->end];
    writer.u64(parent.name.hash());
    writer.u64(history->name.hash());
    const std::span<const StateId> remembered = parent.history_slots.of(machine.details->history);
    writer.count(remembered.size() - static_cast<std::size_t>(std::ranges::count(remembered, no_state)));
    for (const StateId state : remembered) {
      if (state != no_state) writer.u64(chart.states[state].name.hash());
    }
  }
}

void write_timers(const LiveMachine& machine, std::span<const std::uint32_t> positions, Writer& writer) {
  writer.count(machine.details->timers.size());
  for (const auto& [key, timer] : machine.details->timers) {
    writer.i64(key.deadline);
    writer.choice(timer.row != none ? TimerKind::after : (timer.to ? TimerKind::send_to_role : TimerKind::send));
    if (timer.row != none) {
      const TransitionRow& row = machine.chart->rows[timer.row];
      writer.count(positions[machine.chart->states[row.source].slot]);
      writer.u32(row.timed_position);
      continue;
    }
    if (timer.to) writer.u64(*timer.to);
    writer.u64(timer.id);
    writer.text(timer.event.text());
    writer.count(timer.numbers.size());
    for (const Number& number : timer.numbers) {
      writer.text(number.name.text());
      writer.f64(number.value);
    }
  }
}

void write_owned(const LiveMachine& machine, std::span<const std::uint32_t> positions, Writer& writer) {
  Vector<Owned> in_order(machine.details->history.get_allocator());
  for (const auto& [state, owned] : machine.details->owned) in_order.push_back(owned);
  std::ranges::sort(in_order, {}, &Owned::order);
  writer.count(in_order.size());
  for (const Owned& owned : in_order) {
    writer.count(positions[machine.chart->states[owned.state].slot]);
    writer.handle(owned.playback);
    writer.handle(owned.effect);
  }
}

std::uint32_t count_running_cooldowns(const LiveMachine& machine, Ticks now) {
  std::uint32_t count = 0;
  for (std::uint32_t cooldown = 0; cooldown < machine.chart->cooldowns.size(); ++cooldown) {
    count += machine.is_cooling(cooldown, now) ? 1U : 0U;
  }
  return count;
}

double read_finite(Reader& reader) {
  const double number = reader.f64();
  return reader.require(std::isfinite(number), "a machine's number is not finite") ? number : 0;
}

/// Reads a count, and then that many items onto the end of the list.
template <class Item, class ReadItem>
IndexRange read_list(Reader& reader, Vector<Item>& list, const ReadItem& read_item) {
  constexpr std::size_t smallest_item = 8;
  const std::size_t first = list.size();
  for (std::uint32_t left = reader.count(smallest_item); left > 0 && reader.ok(); --left) list.push_back(read_item());
  return added_since(first, list);
}

std::uint32_t read_state_position(Reader& reader, const MachineImage& image) {
  const std::uint32_t position = reader.u32();
  reader.require(position < image.states.size(), "a machine refers to a state that is not active");
  return position;
}

MachineImage::SavedTimer read_timer(Reader& reader, MachineImage& image) {
  MachineImage::SavedTimer timer{reader.ticks(0, never - 1), none, 0, {}, {}};
  const TimerKind kind = reader.choice(TimerKind::send_to_role);
  if (kind == TimerKind::after) {
    const std::uint32_t state = read_state_position(reader, image);
    const std::uint32_t position = reader.u32();
    if (reader.ok() && reader.require(position < image.states[state].after_hashes.size(), "a timer has no row")) {
      timer.after = image.states[state].after_hashes.first + position;
    }
    return timer;
  }
  if (kind == TimerKind::send_to_role) timer.to = reader.u64();
  timer.id = reader.u64();
  timer.event = reader.text();
  timer.numbers = read_list(reader, image.numbers, [&] { return Number{reader.text(), read_finite(reader)}; });
  return timer;
}

}  // namespace

MachineImage::MachineImage(Memory* memory)
    : states(memory),
      after_hashes(memory),
      variables(memory),
      roles(memory),
      histories(memory),
      remembered(memory),
      timers(memory),
      numbers(memory),
      owned(memory),
      cooldowns(memory),
      unarmed_rows(memory),
      orphaned(memory) {}

void write_machine(const LiveMachine& machine, Ticks now, Writer& writer) {
  const Chart& chart = *machine.chart;
  writer.text(chart.name.text());
  writer.u64(chart.hash);
  writer.handle(machine.details->target);
  writer.u64(machine.details->order);
  machine.clock.save(writer);
  writer.u64(machine.details->random.state);
  const std::uint32_t cooldowns = count_running_cooldowns(machine, now);
  writer.choice((machine.is(LiveMachine::finished) ? has_finished : 0) | (cooldowns > 0 ? has_cooldowns : 0));
  write_states(machine, writer);

  writer.count(chart.variables.size());
  for (std::size_t index = 0; index < chart.variables.size(); ++index) {
    writer.u64(chart.variables[index].hash());
    writer.boolean(chart.def->variables[index].is_boolean);
    writer.f64(machine.variables()[index]);
  }
  writer.count(machine.details->roles.size());
  for (const Role& role : machine.details->roles) {
    writer.u64(role.name.hash());
    writer.handle(role.target);
  }
  write_histories(machine, writer);
  const Vector<std::uint32_t> positions = saved_positions(machine);
  write_timers(machine, positions, writer);
  write_owned(machine, positions, writer);
  if (cooldowns > 0) writer.count(cooldowns);
  for (std::uint32_t cooldown = 0; cooldown < chart.cooldowns.size(); ++cooldown) {
    if (!machine.is_cooling(cooldown, now)) continue;
    writer.u64(chart.cooldowns[cooldown].key);
    writer.i64(machine.details->cooldown_ends[cooldown]);
  }
}

void read_machine(Reader& reader, Ticks now, MachineImage& image) {
  image.name = reader.text();
  image.hash = reader.u64();
  image.target = reader.handle<Target>();
  image.order = reader.u64();
  image.clock = Clock::read(reader, now);
  const Ticks local = image.clock.local(now);
  reader.require(image.clock.rate >= 0 && local >= 0 && local <= never / 2, "a machine's clock is out of range");
  image.random.state = reader.u64();
  const std::uint8_t flags = reader.choice(std::uint8_t{has_finished | has_cooldowns});
  image.finished = (flags & has_finished) != 0;

  const auto read_hash = [&] { return reader.u64(); };
  read_list(reader, image.states, [&] {
    return MachineImage::State{reader.text(), reader.ticks(0, local), reader.boolean(),
                               read_list(reader, image.after_hashes, read_hash)};
  });
  read_list(reader, image.variables, [&] {
    const MachineImage::SavedVariable variable{reader.u64(), reader.boolean(), read_finite(reader)};
    reader.require(!variable.is_boolean || variable.value == 0 || variable.value == 1, "a boolean is neither 0 nor 1");
    return variable;
  });
  read_list(reader, image.roles, [&] { return MachineImage::SavedRole{reader.u64(), reader.handle<Target>()}; });
  read_list(reader, image.histories, [&] {
    return MachineImage::History{reader.u64(), reader.u64(), read_list(reader, image.remembered, read_hash)};
  });
  read_list(reader, image.timers, [&] { return read_timer(reader, image); });
  read_list(reader, image.owned, [&] {
    return MachineImage::SavedOwned{read_state_position(reader, image), reader.handle<Playback>(),
                                    reader.handle<Effect>()};
  });
  if ((flags & has_cooldowns) == 0) return;
  read_list(reader, image.cooldowns, [&] {
    return MachineImage::SavedCooldown{reader.u64(), reader.ticks(0, never - 1)};
  });
}

}  // namespace kinecue::detail::machines
