// The part of `TapePlayer` that every start, step and end goes through. It is here so that it can be inlined.
//
// What is rare is called on another player, so that this one can stay in registers.
#pragma once

#include <utility>

#include "tweens/run/tape_player.hpp"

namespace kinecue::detail {

inline int row_count(const LaneState& lane) { return (lane.under != none ? 1 : 0) + (lane.over != none ? 1 : 0); }

KINECUE_INLINE bool TapePlayer::mount(PlaybackStore& store, std::uint32_t index, PlaybackRecord& record,
                                      TargetRecord& owner, const Tape& tape, Ticks origin, Ticks stretch) {
  const bool is_large = tape.size > sizeof record.room;
  auto* lanes =
      static_cast<LaneState*>(is_large ? store.core.memory.allocate(tape.size, alignof(Numbers)) : record.room.data());
  if (is_large) new (record.room.data()) LaneState*(lanes);

  const std::uint32_t main_target = record.target;
  bool has_accessors = false;
  LaneState* next = lanes;
  for (const Tape::Lane& lane : tape.lanes) {
    Channel& channel = store.values.channels().make(lane.role == 0 ? main_target : store.target_of(index, lane.role),
                                                    lane.property, *lane.column);
    // A writer may also be this playback, if one target plays two of its roles.
    if (lane.starts_slot && (channel.sole_writer != none || channel.mix != nullptr)) [[unlikely]] {
      abandon(store, index, tape, static_cast<std::size_t>(next - lanes));
      return false;
    }
    channel.sole_writer = index;
    has_accessors |= channel.accessors != nullptr;
    new (next++) LaneState{channel.memory, none, none};
  }

  record.tape = &tape;
  record.origin = origin;
  record.stretch = stretch;
  record.cursor = 0;
  record.has_accessors = has_accessors;
  if (tape.main_claims > 0) store.values.add_claims(owner, tape.main_claims);
  if (tape.has_role_lanes) TapePlayer(store, index).claim_roles();
  return true;
}

KINECUE_INLINE void TapePlayer::unmount(TargetRecord& owner) {
  LaneState* own = lanes_;
  for (const Tape::Lane& lane : tape_.lanes) {
    Channel& channel = channel_of(lane);
    channel.sole_writer = none;
    if (own->under != none) [[unlikely]] {
      store_.values.channels().count_rows(channel, -row_count(*own));
      remove_rows(*own);
    }
    ++own;
  }
  owner.claims -= tape_.main_claims;
  if (tape_.has_role_lanes) TapePlayer(store_, index_).release_roles();
  if (tape_.size > sizeof record_.room) store_.core.memory.deallocate(lanes_, tape_.size, alignof(Numbers));
  record_.tape = nullptr;
}

KINECUE_INLINE void TapePlayer::remove_rows(LaneState& lane) {
  if (lane.under != none) store_.values.rows().remove(std::exchange(lane.under, none));
  if (lane.over != none) store_.values.rows().remove(std::exchange(lane.over, none));
}

KINECUE_INLINE void TapePlayer::step(const Tape::Step& next) {
  if (record_.has_accessors) [[unlikely]] {
    TapePlayer(store_, index_).run_with_accessors(next);
  } else {
    run(store_, index_, record_, lanes_, next);
  }
  if (++record_.cursor != tape_.cycle_end) return;
  if (tape_.longest_shift < never && record_.origin - store_.state(index_).delay + tape_.period > tape_.longest_shift)
    return;
  record_.cursor = static_cast<std::uint16_t>(tape_.cycle_start);
  record_.origin += tape_.period;
}

}  // namespace kinecue::detail
