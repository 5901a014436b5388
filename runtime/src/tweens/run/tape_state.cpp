// Between a playback's cells and its `TapeState`.
#include "tweens/run/tape_lanes.hpp"

namespace kinecue::detail {

TapeState TapePlayer::state() const {
  TapeState state(store_.core.memory, *tape_.plan);
  for (std::size_t index = 0; index < tape_.lanes.size(); ++index) {
    const Tape::Lane& lane = tape_.lanes[index];
    TapeState::Slot& slot = state.slots[lane.slot];
    if (lane.taken_at < record_.cursor) {
      slot.taken |= lane.mask;
      assign(slot.origin, cells_[lane.origin], lane.mask);
    }
    if (!lane.keeps_base()) continue;
    const Tape::Phase phase = phase_of(lane);
    const BaseAndShown values = last_state(index, phase);
    slot.kept |= lane.mask;
    assign(slot.values.base, values.base, lane.mask);
    assign(slot.values.shown, values.shown, lane.mask);
    if (lane.folded != no_cell) assign(slot.folded, cells_[lane.folded], lane.mask);
    assign(slot.running, running_offset(lane, phase), lane.mask);
  }
  for (const Tape::Found& found : tape_.founds) {
    if (found.step >= record_.cursor) continue;
    const Mask mask = tape_.lanes[found.lane].mask;
    state.found[found.track].mask |= mask;
    assign(state.found[found.track].numbers, cells_[found.cell], mask);
  }
  return state;
}

void TapePlayer::set_state(const TapeState& state, Tape::Place place) {
  record_.cursor = static_cast<std::uint16_t>(place.cursor);
  record_.origin += place.shift;
  for (const Tape::Found& found : tape_.founds) {
    if (found.step >= place.cursor) continue;
    assign(cells_[found.cell], state.found[found.track].numbers, tape_.lanes[found.lane].mask);
    if (found.end != no_cell) cells_[found.end] = nearer_sign(cell(found.from), cell(found.to));
  }
  for (std::size_t index = 0; index < tape_.lanes.size(); ++index) {
    const Tape::Lane& lane = tape_.lanes[index];
    const TapeState::Slot& slot = state.slots[lane.slot];
    if (lane.taken_at < place.cursor) assign(cells_[lane.origin], slot.origin, lane.mask);
    if (lane.folded != no_cell) assign(cells_[lane.folded], slot.folded, lane.mask);
    if (lane.keeps_base()) {
      assign(cells_[lane.base], slot.values.base, lane.mask);
      assign(cells_[lane.shown], slot.values.shown, lane.mask);
    }
    add_rows(index, phase_of(lane));
    store_.values.channels().count_rows(channel_of(index), row_count(lanes_[index]));
  }
}

}  // namespace kinecue::detail
