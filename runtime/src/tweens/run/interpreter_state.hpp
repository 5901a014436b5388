// A playback's records, and the rules by which its steps take, move and give back their properties.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "tweens/compile/plan.hpp"
#include "values/values.hpp"

namespace kinecue::detail {

/// What a playback has done to one channel, so that it can rewind.
struct ChannelUse {
  Mix* mix = nullptr;
  /// The components whose base it has moved, and that base as it first found it, less its own offsets.
  Mask taken = 0;
  Numbers first_base{};
  /// Its finished `by` steps. They count only until some step takes the base over: `takeovers_at_fold` tells.
  Numbers folded{};
  std::array<std::uint32_t, 4> takeovers_at_fold{};
  /// Whole turns are taken off `folded`, and off the base, as they pile up.
  bool wraps_angle = false;

  /// The part of `folded` that is still in the base.
  Numbers folded_in_base() const;
};

struct TrackState : Mover {
  ChannelUse* use = nullptr;
  /// As written, with the parameters filled in.
  PartialValue written_from;
  PartialValue written_to;
  /// The components that it is the first to touch, and so shows from the moment of `play`; and where they end.
  Mask immediate = 0;
  Numbers immediate_end{};

  bool has_begun = false;
  bool is_active = false;
  /// The components that a later step of this playback has taken; and the tracks that this one took its own from.
  Mask lost = 0;
  std::array<std::uint32_t, 4> taken_from{none, none, none, none};
};

/// The part of a track's state that does not follow from its plan, as read from a snapshot.
struct SavedTrack {
  std::uint32_t index;
  bool is_active;
  Mask owned;
  Mask lost;
  std::array<std::uint32_t, 4> taken_from;
  Span span;
  std::uint64_t seed;
  /// `from`, `to`, `found`, `shift` and `immediate_end`.
  std::array<Numbers, 5> numbers;
};

/// Is told of each thing that a run is about to do to a value, so that it can be put on a tape.
class InterpreterObserver {
 public:
  enum class Which : std::uint8_t { from, to, found };

  /// First for any change to a track: the base of its components is brought up to the playback's time.
  virtual void on_open(const TrackState& track) = 0;
  /// It reads the base of these components.
  virtual void on_take_base(const TrackState& track, Mask mask) = 0;
  virtual void on_become_owner(const TrackState& track, std::size_t component) = 0;
  virtual void on_set_base(const TrackState& track, Which which, Mask mask) = 0;
  /// Its amount is added to the base, or for a sign of −1 taken away.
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
  /// A restart's undoing hands bases back only to these tracks.
  IndexRange may_regain_base{0, none};
  /// An int property that a step has taken past its limits, for the caller to report and clear.
  std::uint32_t saturated = none;
  InterpreterObserver* observer = nullptr;

  /// Claims the channels of the plan's slots. `targets` are the main one and the roles'.
  void claim(const Plan& plan, std::span<const std::uint32_t> targets);
  /// Sets up the tracks on the touches. False, and no tracks, if a slot has no touch.
  bool prepare(const Plan& plan, std::span<const std::uint32_t> targets, std::span<const GivenValue> given);
  /// After `prepare`. Writes no value.
  void restore_track(const SavedTrack& saved);
  /// For a plan that differs from the prepared one in nothing but its address.
  void repoint(const Plan& plan);
  /// Gives up its channels, which must have been committed with none of its tracks at work.
  void release();
  ChannelUse& use_of(std::uint32_t slot) { return channel_uses[use_of_slot_[slot]]; }

  void open_all();
  /// After `open_all`, for a clock that has jumped.
  void resample_offsets();
  /// For a playback that starts: shows the start values of its `from` steps at once, however late those steps begin.
  void show_immediate_froms() { show_froms({0, static_cast<std::uint32_t>(tracks.size())}, false); }
  /// The same for the tracks of a repeat that has gone back to its first play. They keep the ends that they had.
  void show_immediate_froms_again(IndexRange range) { show_froms(range, true); }

  /// `is_first_pass` says that no `continue` repeat around it has gone past its first play.
  void begin(TrackState& track, const Span& span, bool is_first_pass, std::uint64_t seed);
  void end(TrackState& track);
  /// The inverses of `end` and of `begin`.
  void undo_end(TrackState& track, const Span& span, std::uint64_t seed);
  void undo_begin(TrackState& track, bool is_first_pass);
  /// Takes a track off its work, or puts it back, and changes no value.
  void suspend(TrackState& track);
  void resume(TrackState& track, const Span& span, std::uint64_t seed);

  /// Adds a finished offset to the base.
  void fold(ChannelUse& use, const Numbers& offset, Mask mask);
  /// For each touch, what its `by` steps that are at work add to the channel.
  Vector<Numbers> running_offsets() const;
  /// Stops all tracks, and leaves the values as they show, less any punch or shake.
  void hold();
  /// Stops all tracks, and takes back what the playback did.
  void rewind();

 private:
  void prepare_track(const Plan& plan, std::uint32_t index, std::span<const Argument> arguments);
  void find_immediate_froms(const Plan& plan);
  void show_froms(IndexRange range, bool again);
  void open(TrackState& track);
  void set_base(TrackState& track, InterpreterObserver::Which which, Mask mask);
  void fold_amount(TrackState& track, int sign);
  void take_base(TrackState& track, Mask mask);
  void become_owner(TrackState& track, std::size_t component);
  void take_over(TrackState& track, std::size_t component);
  void deactivate(TrackState& track);

  Memory& memory_;
  Values& values_;
  Vector<std::uint32_t> use_of_slot_;
  Vector<Numbers> points_;
};

}  // namespace kinecue::detail
