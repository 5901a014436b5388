// The values of a playback on tape between two of its steps, for whatever reads or interrupts it. The rules are the
// mixer's, for at most two moves on a lane.
#include "tweens/run/tape_lanes.hpp"

namespace kinecue::detail {

Numbers TapePlayer::sample_now(std::uint16_t move, const Tape::Lane& lane) const {
  return sample(move_of(move, lane), record_.clock.local(store_.core.now), {}, store_.values.eases());
}

Numbers TapePlayer::with_offsets(const Tape::Lane& lane, Tape::Phase phase, const Numbers& base) const {
  Numbers value{};
  assign(value, base, lane.mask);
  for (const std::uint16_t move : {phase.under, phase.over}) {
    if (move != no_move && !is_owner(move)) apply_offset(lane.type, sample_now(move, lane), lane.mask, value);
  }
  return as_stored(lane.type, value);
}

Numbers TapePlayer::running_offset(const Tape::Lane& lane, Tape::Phase phase) const {
  Numbers sum{};
  for (const std::uint16_t move : {phase.under, phase.over}) {
    if (move == no_move || tape_.plan->tracks[tape_.moves[move].track].motion.kind != Motion::Kind::by) continue;
    assign(sum, add_offset(lane.type, sum, sample_now(move, lane)), lane.mask);
  }
  return sum;
}

// For a lane that keeps its base. Under an owner's row it is what a pass now would leave.
BaseAndShown TapePlayer::last_state(std::size_t index, Tape::Phase phase) const {
  const Tape::Lane& lane = tape_.lanes[index];
  BaseAndShown state{};
  assign(state.base, cells_[lane.base], lane.mask);
  assign(state.shown, cells_[lane.shown], lane.mask);
  if (lanes_[index].under == none) return state;
  if (is_owner(phase.under)) {
    assign(state.base, sample_now(phase.under, lane), lane.mask);
    state.shown = with_offsets(lane, phase, state.base);
  } else {
    store_.values.rows().read_state(lanes_[index].under, lane.first, state.base, state.shown);
  }
  return state;
}

// The base with the game's changes taken in, and what the lane shows on it.
BaseAndShown TapePlayer::present_state(std::size_t index, Tape::Phase phase, const Numbers& memory) const {
  const Tape::Lane& lane = tape_.lanes[index];
  // A base that is moving has left behind whatever the game did to it before this tick.
  const bool is_overrun =
      lanes_[index].under != none && is_owner(phase.under) && !store_.values.channels().is_sampled();
  if (!lane.keeps_base()) {
    const Numbers value = is_overrun ? as_stored(lane.type, sample_now(phase.under, lane)) : memory;
    return {value, value};
  }
  BaseAndShown state = last_state(index, phase);
  const bool is_ridden = phase.over != no_move || (phase.under != no_move && !is_owner(phase.under));
  if (!is_overrun) absorb(lane.type, memory, lane.mask, is_ridden ? lane.mask : Mask{0}, state);
  state.shown = with_offsets(lane, phase, state.base);
  return state;
}

// Writes what the lane shows now, and takes its rows away.
void TapePlayer::settle(std::size_t index, Tape::Phase phase) {
  const Tape::Lane& lane = tape_.lanes[index];
  LaneState& own = lanes_[index];
  if (lane.keeps_base() || (own.under != none && !store_.values.channels().is_sampled())) {
    const BaseAndShown state = present_state(index, phase, load(lane.type, own.memory));
    if (lane.keeps_base()) assign(cells_[lane.base], state.base, lane.mask);
    show(index, state.shown);
  }
  remove_rows(own);
}

void TapePlayer::settle() {
  with_accessors([&] {
    for (std::size_t lane = 0; lane < tape_.lanes.size(); ++lane) settle(lane, phase_of(tape_.lanes[lane]));
  });
}

void TapePlayer::set_rate(double rate) {
  with_accessors([&] {
    for (std::size_t lane = 0; lane < tape_.lanes.size(); ++lane) settle(lane, phase_of(tape_.lanes[lane]));
    record_.clock.set_rate(rate, store_.core.now);
    for (std::size_t lane = 0; lane < tape_.lanes.size(); ++lane) add_rows(lane, phase_of(tape_.lanes[lane]));
  });
}

void TapePlayer::hold() {
  with_accessors([&] {
    for (std::size_t index = 0; index < tape_.lanes.size(); ++index) {
      const Tape::Lane& lane = tape_.lanes[index];
      const Tape::Phase phase = phase_of(lane);
      if (phase.under == no_move) continue;
      settle(index, phase);
      if (!lane.keeps_base()) continue;
      if (lane.folded != no_cell) fold(lane, running_offset(lane, phase), 1);
      show(index, cells_[lane.base]);
    }
  });
}

Numbers TapePlayer::peek(const Channel& channel) const {
  const Numbers memory = load(channel);
  Numbers value = memory;
  for (std::size_t index = 0; index < tape_.lanes.size(); ++index) {
    if (&channel_of(index) != &channel) continue;
    const Tape::Lane& lane = tape_.lanes[index];
    assign(value, present_state(index, phase_of(lane), memory).shown, lane.mask);
  }
  return value;
}

bool TapePlayer::moves_base_of(const Channel& channel) const {
  for (std::size_t lane = 0; lane < tape_.lanes.size(); ++lane) {
    if (&channel_of(lane) == &channel && lanes_[lane].under != none && is_owner(phase_of(tape_.lanes[lane]).under))
      return true;
  }
  return false;
}

void TapePlayer::refresh(const Channel& channel, const Partial& base) {
  with_accessors([&] {
    Mask left = base.mask;
    const Numbers given = as_stored(channel.type, base.numbers);
    for (std::size_t index = 0; index < tape_.lanes.size(); ++index) {
      const Tape::Lane& lane = tape_.lanes[index];
      if (&channel_of(index) != &channel || !lane.keeps_base()) continue;
      const Tape::Phase phase = phase_of(lane);
      settle(index, phase);
      assign(cells_[lane.base], given, base.mask & lane.mask);
      show(index, with_offsets(lane, phase, cells_[lane.base]));
      add_rows(index, phase);
      left = without(left, lane.mask);
    }
    Numbers numbers = load(channel.type, channel.memory);
    assign(numbers, given, left);
    store(channel.type, numbers, channel.memory);
  });
}

void TapePlayer::rebase(const Channel& channel) {
  with_accessors([&] {
    for (std::size_t index = 0; index < tape_.lanes.size(); ++index) {
      const Tape::Lane& lane = tape_.lanes[index];
      const Tape::Phase phase = phase_of(lane);
      const bool is_moving_base = lanes_[index].under != none && is_owner(phase.under);
      if (&channel_of(index) != &channel || !lane.keeps_base() || is_moving_base) continue;
      remove_rows(lanes_[index]);
      assign(cells_[lane.base], {}, lane.mask);
      assign(cells_[lane.shown], with_offsets(lane, phase, {}), lane.mask);
      settle(index, phase);
      add_rows(index, phase);
    }
  });
}

void TapePlayer::on_memory_moved(Channel& channel, const float* old_memory) {
  record_.has_accessors = record_.has_accessors || channel.accessors != nullptr;
  for (std::size_t index = 0; index < tape_.lanes.size(); ++index) {
    if (&channel_of(index) != &channel) continue;
    LaneState& lane = lanes_[index];
    lane.memory = channel.memory;
    for (const std::uint32_t row : {lane.under, lane.over}) {
      if (row != none) store_.values.rows().redirect(row, old_memory, channel.memory);
    }
    store_.values.channels().count_rows(channel, row_count(lane));
  }
}

}  // namespace kinecue::detail
