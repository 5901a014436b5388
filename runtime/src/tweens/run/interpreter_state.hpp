// The state of an interpreted playback, and the rules by which its steps take, move and give back their properties.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "tweens/compile/plan.hpp"
#include "tweens/run/target_index.hpp"
#include "values/path.hpp"
#include "values/values.hpp"

namespace kinecue::detail {

/// What a playback has done to one channel, so that it can rewind.
struct ChannelUse {
  /// Null once its target has died. The entry stays, since tracks point to those after it.
  Mix* mix = nullptr;
  /// The components whose base it has taken; and that base as it was before, without this playback's own offsets.
  Mask taken = 0;
  Numbers first_base{};
  /// What its finished `by` steps have added to the base, which is called folding. A component's share is lost once any
  /// step takes its base over, which shows as `Mix::takeovers` differing from `takeovers_at_fold`.
  Numbers folded{};
  std::array<std::uint32_t, 4> takeovers_at_fold{};
  /// Whole turns are taken off `folded`, and off the base, as they pile up.
  bool wraps_angle = false;

  /// The part of `folded` that is still in the base.
  Numbers folded_in_base() const;
};

/// One track of the plan, in one playback.
struct TrackState : Mover {
  /// Null if its target is absent or has died. It then does nothing.
  ChannelUse* use = nullptr;
  /// The target that it follows whenever its step runs forward, or `none`.
  std::uint32_t leader_target = none;
  /// As written, with the parameters filled in.
  PartialValue written_from;
  PartialValue written_to;
  /// For an immediate `from`: the components that no earlier step moves, whose start values are therefore shown from
  /// the moment of `play`; and the values that they will end on.
  Mask immediate = 0;
  Numbers immediate_end{};

  bool has_begun = false;
  bool is_active = false;
  /// The components that a later step of this playback has taken over from it; and for each component, the track that
  /// it took that one over from. Going backwards undoes both.
  Mask lost = 0;
  std::array<std::uint32_t, 4> taken_from{none, none, none, none};
};

/// The part of a track's state that does not follow from its plan, as read from a snapshot.
struct SavedTrack {
  std::uint32_t index;
  bool is_active;
  bool is_following;
  Mask owned;
  Mask lost;
  std::array<std::uint32_t, 4> taken_from;
  Span span;
  std::uint64_t seed;
  /// `from`, `to`, `found`, `shift` and `immediate_end`.
  std::array<Numbers, 5> numbers;
};

/// Is told of each thing that the interpreter is about to do to a value, so that it can be put on a tape.
class InterpreterObserver {
 public:
  enum class TrackValue : std::uint8_t { from, to, found };

  /// It comes before any other change to a track, as the base of its components is brought up to the playback's time.
  virtual void on_open(const TrackState& track) = 0;
  /// The track reads the base of these components, and keeps it as `found`.
  virtual void on_take_base(const TrackState& track, Mask mask) = 0;
  virtual void on_become_owner(const TrackState& track, std::size_t component) = 0;
  virtual void on_set_base(const TrackState& track, TrackValue which, Mask mask) = 0;
  /// The track's amount is added to the base, or for a sign of −1 taken away.
  virtual void on_fold(const TrackState& track, int sign) = 0;
  /// Whole plays of a repeat are passed over.
  virtual void on_skip() = 0;
  /// A `spawn` step notes where its target is.
  virtual void on_spawn(std::uint32_t cue) = 0;

 protected:
  ~InterpreterObserver() = default;
};

/// Its calls open mixes and leave them open, for the caller to commit.
class InterpreterState {
 public:
  InterpreterState(Memory& memory, Values& values, const Clock& clock, std::uint64_t order);
  InterpreterState(const InterpreterState&) = delete;
  InterpreterState& operator=(const InterpreterState&) = delete;

  Playhead playhead;
  /// The time up to which boundaries have been crossed.
  Ticks position = -1;
  Vector<ChannelUse> channel_uses;
  Vector<TrackState> tracks;
  /// For each `continue` repeat, its bases before its first play.
  Vector<Numbers> repeat_bases;
  /// When a step is undone, only these tracks may get back a base that it took from them.
  IndexRange may_regain_base{0, none};
  /// An int property that a step has taken past its limits, for the caller to report and clear.
  std::uint32_t saturated = none;
  /// A search has found that its plan has no tape.
  bool has_no_tape = false;
  InterpreterObserver* observer = nullptr;

  /// Claims the channels of the plan's slots. `targets` are as `Cast::targets`.
  void claim(const Plan& plan, std::span<const std::uint32_t> targets);
  /// Sets up the tracks on the channels that have been claimed. False, and no tracks, if a slot's channel is not among
  /// them.
  bool prepare(const Plan& plan, std::span<const std::uint32_t> targets, std::span<const GivenValue> given);
  /// After `prepare`. Writes no value.
  void restore_track(const SavedTrack& saved);
  /// For a plan that has the same tracks as the prepared one.
  void repoint(const Plan& plan);
  /// Gives up its channels. Their mixes must have been committed, and none of its tracks may be active.
  void release();
  bool has_target(std::uint32_t slot) const {
    return use_of_slot_[slot] != none && channel_uses[use_of_slot_[slot]].mix != nullptr;
  }
  ChannelUse& use_of(std::uint32_t slot) { return channel_uses[use_of_slot_[slot]]; }

  void open_all();
  /// After `open_all`, for a clock that has jumped.
  void resample_offsets();
  /// For a playback that starts: shows the start values of its `from` steps at once, however late those steps begin.
  void show_immediate_froms() { show_froms({0, static_cast<std::uint32_t>(tracks.size())}, false); }
  /// The same for the tracks of a repeat that has gone back to its first play. They keep the ends that they had.
  void show_immediate_froms_again(IndexRange range) { show_froms(range, true); }

  /// `is_first_play` says that no `continue` repeat around it has gone past its first play.
  void begin(TrackState& track, const Span& span, bool is_first_play, std::uint64_t seed);
  void end(TrackState& track);
  /// The inverses of `end` and of `begin`.
  void undo_end(TrackState& track, const Span& span, std::uint64_t seed);
  void undo_begin(TrackState& track, bool is_first_play);
  /// Makes a track inactive, or active again, without applying its start or its end.
  void suspend(TrackState& track);
  void resume(TrackState& track, const Span& span, std::uint64_t seed);

  /// Adds a finished offset to the base.
  void fold(ChannelUse& use, const Numbers& offset, Mask mask);
  /// For each of `channel_uses`, what its active `by` steps add to the channel.
  Vector<Numbers> running_offsets() const;
  /// Its `ChannelUse::folded_in_base` for this mix, or no offset if it does not use the mix.
  Numbers folded_into(const Mix& mix);
  /// Stops all tracks. The values stay as they are, except that any punch or shake is taken off.
  void hold();
  /// Stops all tracks, and takes back what the playback did.
  void rewind();

  // For a target that is dying. These commit the mixes that they open.

  /// Gives the tracks that follow it, or will, the fixed end that they would have now.
  void stop_following(std::uint32_t target);
  /// Stops the tracks that move it as `hold` does, and gives up its channels.
  void drop_target(std::uint32_t target);

 private:
  void prepare_track(const Plan& plan, std::uint32_t index, std::span<const Argument> arguments);
  void find_immediate_froms(const Plan& plan);
  void show_froms(IndexRange range, bool again);
  /// Builds the index at the first call.
  std::span<const TargetIndex::Entry> entries_for(std::uint32_t target, TargetIndex::Kind kind);
  /// Adds what the track adds to its channel now, if it is an active `by`.
  void add_running_offset(const TrackState& track, Numbers& sum) const;
  void open(TrackState& track);
  void set_base(TrackState& track, InterpreterObserver::TrackValue which, Mask mask);
  void fold_amount(TrackState& track, int sign);
  /// Reads the base, works out the track's start and end values from it, and takes it over.
  void take_base(TrackState& track, Mask mask);
  void become_owner(TrackState& track, std::size_t component);
  /// `become_owner`, after noting which track of this playback loses the component.
  void take_over(TrackState& track, std::size_t component);
  void activate(TrackState& track, const Span& span, std::uint64_t seed);
  void deactivate(TrackState& track);

  // In interpreter_following.cpp. They do nothing to a track that neither follows nor faces.

  /// Makes its written end what its leader shows now.
  void aim(TrackState& track);
  void start_following(TrackState& track);
  /// Stops following, and keeps the present end.
  void fix_end(TrackState& track);

  Memory& memory_;
  Values& values_;
  Vector<std::uint32_t> use_of_slot_;
  Vector<Numbers> points_;
  /// One for each track that is `even`.
  Vector<Distances> distances_;
  TargetIndex by_target_;
};

}  // namespace kinecue::detail
