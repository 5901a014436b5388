// The tracks whose ends are not fixed as they begin: those that follow another target, and those that face along a
// move.
#include "tweens/run/interpreter_state.hpp"

namespace kinecue::detail {

void InterpreterState::aim(TrackState& track) {
  if (track.leader_target == none) return;
  const Mix& mix = *track.use->mix;
  track.written_to.numbers =
      followed_end(mix.type(), values_.get(track.leader_target, mix.property), track.leader_offset);
}

// A step that would close a circle keeps the end that it has.
void InterpreterState::start_following(TrackState& track) {
  if (track.way != nullptr) return fix_end(track);
  if (track.leader_target == none) return;
  Mix& mix = *track.use->mix;
  Channel& leader = values_.channels().make(track.leader_target, mix.property);
  Mixer::stop_following(track);
  if (values_.mixer().closes_circle(mix, leader)) return values_.report_circle(mix.target, mix.property);
  Mixer::follow(track, leader);
}

void InterpreterState::fix_end(TrackState& track) {
  if (track.leader == nullptr && track.way == nullptr) return;
  assign(track.to, values_.mixer().end_of(track), track.written_to.mask);
  Mixer::stop_following(track);
}

void InterpreterState::stop_following(std::uint32_t target) {
  for (const TargetIndex::Entry& follower : entries_for(target, TargetIndex::Kind::follower)) {
    TrackState& track = tracks[follower.index];
    if (track.use == nullptr) continue;
    // A `face` comes after its move, and is sampled in another way once that stops following.
    if (track.way != nullptr && track.is_active) values_.mixer().open(*track.use->mix);
    if (track.leader_target != target) continue;
    values_.mixer().open(*track.use->mix);
    aim(track);
    fix_end(track);
    // An immediate `from` that has yet to begin has taken its end already.
    for (Numbers* end : {&track.to, &track.immediate_end}) {
      if (track.span.direction == 0) assign(*end, track.written_to.numbers, track.immediate);
    }
    track.leader_target = none;
  }
  values_.mixer().commit();
}

}  // namespace kinecue::detail
