// The values of a playback on tape between two of its steps, for whatever reads or interrupts it. The rules are the
// mixer's, for at most two moves on a slice.
#include "tweens/run/tape_slices.hpp"

namespace kinecue::detail {

Numbers TapePlayer::sample_now(std::uint16_t move, const Tape::Slice& slice) const {
  return sample(move_of(move, slice), record_.clock.local(store_.core.now), {}, store_.values.eases());
}

Numbers TapePlayer::with_offsets(const Tape::Slice& slice, Tape::Phase phase, const Numbers& base) const {
  Numbers value{};
  assign(value, base, slice.mask);
  for (const std::uint16_t move : {phase.under, phase.over}) {
    if (move != no_move && !is_owner(move)) apply_offset(slice.type, sample_now(move, slice), slice.mask, value);
  }
  return as_stored(slice.type, value);
}

Numbers TapePlayer::running_offset(const Tape::Slice& slice, Tape::Phase phase) const {
  Numbers sum{};
  for (const std::uint16_t move : {phase.under, phase.over}) {
    if (move == no_move || !tape_.plan->tracks[tape_.moves[move].track].motion.is_folded()) continue;
    assign(sum, add_offset(slice.type, sum, sample_now(move, slice)), slice.mask);
  }
  return sum;
}

// For a slice that keeps its base: that base and what was last written. If a sampler is moving the base, it gives what
// a sampling pass would write now.
BaseAndShown TapePlayer::last_state(std::size_t index, Tape::Phase phase) const {
  const Tape::Slice& slice = tape_.slices[index];
  BaseAndShown state{};
  assign(state.base, cells_[slice.base], slice.mask);
  assign(state.shown, cells_[slice.shown], slice.mask);
  if (slices_[index].under == none) return state;
  if (is_owner(phase.under)) {
    assign(state.base, sample_now(phase.under, slice), slice.mask);
    state.shown = with_offsets(slice, phase, state.base);
  } else {
    store_.values.samplers().read_state(slices_[index].under, slice.first, state.base, state.shown);
  }
  return state;
}

// The base with the game's changes taken in, and what the slice shows on it.
BaseAndShown TapePlayer::present_state(std::size_t index, Tape::Phase phase, const Numbers& memory) const {
  const Tape::Slice& slice = tape_.slices[index];
  // A moving base overwrites whatever the game put in the memory before this tick.
  const bool ignores_memory = has_moving_base(index, phase) && !store_.values.channels().is_sampled();
  if (!slice.keeps_base()) {
    const Numbers value = ignores_memory ? as_stored(slice.type, sample_now(phase.under, slice)) : memory;
    return {value, value};
  }
  BaseAndShown state = last_state(index, phase);
  const bool is_ridden = phase.over != no_move || (phase.under != no_move && !is_owner(phase.under));
  if (!ignores_memory) absorb(slice.type, memory, slice.mask, is_ridden ? slice.mask : Mask{0}, state);
  state.shown = with_offsets(slice, phase, state.base);
  return state;
}

// Writes what the slice shows now, and takes its samplers away.
void TapePlayer::stop_sampling(std::size_t index, Tape::Phase phase) {
  const Tape::Slice& slice = tape_.slices[index];
  SliceState& slice_state = slices_[index];
  if (slice.keeps_base() || (slice_state.under != none && !store_.values.channels().is_sampled())) {
    const BaseAndShown state = present_state(index, phase, load(slice.type, slice_state.memory));
    if (slice.keeps_base()) assign(cells_[slice.base], state.base, slice.mask);
    show(index, state.shown);
  }
  remove_samplers(slice_state);
}

void TapePlayer::stop_sampling() {
  with_accessors([&] {
    for (std::size_t slice = 0; slice < tape_.slices.size(); ++slice)
      stop_sampling(slice, phase_of(tape_.slices[slice]));
  });
}

void TapePlayer::set_rate(double rate) {
  with_accessors([&] {
    for (std::size_t slice = 0; slice < tape_.slices.size(); ++slice)
      stop_sampling(slice, phase_of(tape_.slices[slice]));
    record_.clock.set_rate(rate, store_.core.now);
    for (std::size_t slice = 0; slice < tape_.slices.size(); ++slice)
      add_samplers(slice, phase_of(tape_.slices[slice]));
  });
}

void TapePlayer::hold() {
  with_accessors([&] {
    for (std::size_t index = 0; index < tape_.slices.size(); ++index) {
      const Tape::Slice& slice = tape_.slices[index];
      const Tape::Phase phase = phase_of(slice);
      if (phase.under == no_move) continue;
      stop_sampling(index, phase);
      if (!slice.keeps_base()) continue;
      if (slice.folded != no_cell) fold(slice, running_offset(slice, phase), 1);
      show(index, cells_[slice.base]);
    }
  });
}

BaseAndShown TapePlayer::peek(const Channel& channel) const {
  const Numbers memory = load(channel);
  BaseAndShown values = {memory, memory};
  for (std::size_t index = 0; index < tape_.slices.size(); ++index) {
    if (&channel_of(index) != &channel) continue;
    const Tape::Slice& slice = tape_.slices[index];
    const BaseAndShown present = present_state(index, phase_of(slice), memory);
    assign(values.base, present.base, slice.mask);
    assign(values.shown, present.shown, slice.mask);
  }
  return values;
}

bool TapePlayer::moves_base_of(const Channel& channel) const {
  for (std::size_t slice = 0; slice < tape_.slices.size(); ++slice) {
    if (&channel_of(slice) == &channel && has_moving_base(slice, phase_of(tape_.slices[slice]))) return true;
  }
  return false;
}

void TapePlayer::refresh(const Channel& channel, const PartialValue& base) {
  with_accessors([&] {
    Mask left = base.mask;
    const Numbers given = as_stored(channel.type, base.numbers);
    for (std::size_t index = 0; index < tape_.slices.size(); ++index) {
      const Tape::Slice& slice = tape_.slices[index];
      if (&channel_of(index) != &channel || !slice.keeps_base()) continue;
      const Tape::Phase phase = phase_of(slice);
      stop_sampling(index, phase);
      assign(cells_[slice.base], given, base.mask & slice.mask);
      show(index, with_offsets(slice, phase, cells_[slice.base]));
      add_samplers(index, phase);
      left = without(left, slice.mask);
    }
    Numbers numbers = load(channel.type, channel.memory);
    assign(numbers, given, left);
    store(channel.type, numbers, channel.memory);
  });
}

void TapePlayer::rebase(const Channel& channel) {
  with_accessors([&] {
    for (std::size_t index = 0; index < tape_.slices.size(); ++index) {
      const Tape::Slice& slice = tape_.slices[index];
      const Tape::Phase phase = phase_of(slice);
      if (&channel_of(index) != &channel || !slice.keeps_base() || has_moving_base(index, phase)) continue;
      remove_samplers(slices_[index]);
      assign(cells_[slice.base], {}, slice.mask);
      assign(cells_[slice.shown], with_offsets(slice, phase, {}), slice.mask);
      stop_sampling(index, phase);
      add_samplers(index, phase);
    }
  });
}

Numbers TapePlayer::take_base(const Channel& channel, const PartialValue& base) {
  Numbers shown = base.numbers;
  // The first step has yet to fill the cells, and reads the base from the memory.
  if (record_.cursor == 0) return shown;
  for (std::size_t index = 0; index < tape_.slices.size(); ++index) {
    const Tape::Slice& slice = tape_.slices[index];
    const auto mask = static_cast<Mask>(slice.mask & base.mask);
    if (mask == 0 || !slice.keeps_base() || &channel_of(index) != &channel) continue;
    const Tape::Phase phase = phase_of(slice);
    const std::uint32_t rider = is_owner(phase.under) ? none : slices_[index].under;
    Numbers& slice_base = cells_[slice.base];
    Numbers& slice_shown = cells_[slice.shown];
    if (rider != none) store_.values.samplers().read_state(rider, slice.first, slice_base, slice_shown);
    for_each_component(mask, [&](std::size_t at) {
      slice_base[at] = base.numbers[at] + (slice.folded != no_cell ? cells_[slice.folded][at] : 0);
    });
    assign(shown, with_offsets(slice, phase, slice_base), mask);
    assign(slice_shown, shown, mask);
    if (rider != none) store_.values.samplers().write_state(rider, slice.first, slice_base, slice_shown);
  }
  return shown;
}

void TapePlayer::show_on_written_bases() const {
  for (const Tape::Slice& slice : tape_.slices) {
    if (slice.starts_slot) show_on_written_base(channel_of(slice));
  }
}

void TapePlayer::on_memory_moved(Channel& channel, const float* old_memory) {
  record_.has_accessors = record_.has_accessors || channel.accessors != nullptr;
  for (std::size_t index = 0; index < tape_.slices.size(); ++index) {
    if (&channel_of(index) != &channel) continue;
    SliceState& slice = slices_[index];
    slice.memory = channel.memory;
    for (const std::uint32_t sampler : {slice.under, slice.over}) {
      if (sampler != none) store_.values.samplers().redirect(sampler, old_memory, channel.memory);
    }
    store_.values.channels().count_samplers(channel, sampler_count(slice));
  }
}

}  // namespace kinecue::detail
