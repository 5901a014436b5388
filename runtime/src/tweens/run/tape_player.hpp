// Running a playback's tape: its steps, and the values of its slices between them.
#pragma once

#include <cstdint>

#include "tweens/run/store.hpp"

namespace kinecue::detail {

/// What a playback on tape knows, in terms of its plan and not of its tape. It is what passes to and from the
/// interpreter, and what a snapshot stores.
struct TapeState {
  struct Slot {
    /// As `ChannelUse` has them.
    Mask taken = 0;
    Numbers first_base{};
    /// The components for which the next three fields are known. For the others, the base is what the property shows.
    Mask kept = 0;
    BaseAndShown values{};
    Numbers folded{};
    /// What its active `by` steps add.
    Numbers running{};
  };

  TapeState(Memory& memory, const Plan& plan) : slots(plan.slots.size(), &memory), found(plan.tracks.size(), &memory) {}

  Vector<Slot> slots;
  /// For each track, the base that it last found.
  Vector<PartialValue> found;
};

/// A short-lived view of one playback that is on tape. It runs none of the game's code except getters and setters. Its
/// inline functions are defined in tape_player_inline.hpp.
class TapePlayer {
 public:
  KINECUE_INLINE TapePlayer(PlaybackStore& store, std::uint32_t index, PlaybackRecord& record)
      : store_(store),
        index_(index),
        record_(record),
        tape_(*record.tape),
        slices_(slices_of(record, tape_)),
        cells_(cells_of(record, tape_)) {}
  TapePlayer(PlaybackStore& store, std::uint32_t index);

  /// Puts a playback at the start of a tape. False, and no change, if something else writes its properties, or one
  /// of their targets is absent. The caller then fills its inputs, and either takes its first step or calls
  /// `set_state`.
  KINECUE_INLINE static bool put_on_tape(PlaybackStore& store, std::uint32_t index, PlaybackRecord& record,
                                         TargetRecord& target_record, const Tape& tape, Ticks origin, Ticks stretch);
  /// Takes it off its tape, and writes nothing.
  KINECUE_INLINE void take_off_tape(TargetRecord& target_record);

  void fill_inputs(std::span<const GivenValue> given);
  /// The same for a tween that is worked out.
  void fill_inputs(const Worksheet& sheet);
  /// The value of a one-call playback.
  Numbers& one_call_value() const { return cells_[tape_.inputs[0].cell]; }

  const Tape::Step& next_step() const { return tape_.steps[record_.cursor]; }
  KINECUE_INLINE TapeTiming timing() const { return {record_.origin, record_.stretch, cells_ + tape_.time_cell}; }
  /// On the playback's clock.
  KINECUE_INLINE Ticks time_of(const Tape::Step& step) const { return timing().at(step.time); }
  /// Its clock's time, or the tick before its next step if that step is due and has not been taken.
  Ticks position() const;
  /// Takes the next step, which must have operations or cues.
  KINECUE_INLINE void step(const Tape::Step& next);

  /// Writes the present values, and takes its samplers away: for a playback that is about to leave its tape.
  void stop_sampling();
  /// Writes the present values, and then goes on at this rate.
  void set_rate(double rate);
  /// Stops all moves. The values stay as they are, except that any punch or shake is taken off.
  void hold();

  /// What the channel shows now, and its base.
  BaseAndShown peek(const Channel& channel) const;
  /// Whether a sampler is moving the base of some component of the channel.
  bool moves_base_of(const Channel& channel) const;
  /// Sets the base of the components that `base` gives, if any, and writes the channel's present value.
  void refresh(const Channel& channel, const PartialValue& base = {});
  /// As `Mixer::rebase`.
  void rebase(const Channel& channel);
  /// Implements `BindingListener::on_base_written`.
  Numbers take_base(const Channel& channel, const PartialValue& base);
  /// For a playback that completes: a base that the game has written since its last step still gets its offsets.
  void show_on_written_bases() const;
  void on_memory_moved(Channel& channel, const float* old_memory);

  TapeState state() const;
  /// After `put_on_tape` and the inputs, and with its clock set. Writes nothing.
  void set_state(const TapeState& state, Tape::Place place);

  std::span<const SliceState> slices() const { return {slices_, tape_.slices.size()}; }
  KINECUE_INLINE Channel& channel_of(const Tape::Slice& slice) const {
    return (*slice.column)[slice.role == 0 ? record_.target : store_.target_of(index_, slice.role)];
  }
  Channel& channel_of(std::size_t slice) const { return channel_of(tape_.slices[slice]); }
  KINECUE_INLINE static SliceState* slices_of(PlaybackRecord& record, const Tape& tape) {
    void* storage = record.storage.data();
    return tape.size <= sizeof record.storage ? static_cast<SliceState*>(storage) : *static_cast<SliceState**>(storage);
  }
  KINECUE_INLINE static Numbers* cells_of(PlaybackRecord& record, const Tape& tape) {
    return reinterpret_cast<Numbers*>(reinterpret_cast<std::byte*>(slices_of(record, tape)) + tape.slices_size);
  }

 private:
  static bool has_targets_for(const PlaybackStore& store, std::uint32_t index, const Tape& tape);
  static void undo_claims(PlaybackStore& store, std::uint32_t index, const Tape& tape, std::size_t claimed_slices);
  void claim_roles();
  void release_roles();

  KINECUE_INLINE const Numbers& cell(Cell index) const {
    return index >= constant_cell ? tape_.constants[index - constant_cell] : cells_[index];
  }
  Tape::Phase phase_of(const Tape::Slice& slice) const { return tape_.phase_of(slice, record_.cursor); }
  bool is_owner(std::uint16_t move) const { return move != no_move && !tape_.moves[move].is_offset; }
  /// Whether a sampler writes the slice's base in each pass.
  bool has_moving_base(std::size_t slice, Tape::Phase phase) const {
    return slices_[slice].under != none && is_owner(phase.under);
  }
  KINECUE_INLINE Span span_of(const Tape::Move& move) const { return timing().at(move.span); }
  KINECUE_INLINE Move move_of(std::uint16_t index, const Tape::Slice& slice) const;
  Numbers sample_now(std::uint16_t move, const Tape::Slice& slice) const;

  template <class Work>
  void with_accessors(const Work& work);
  static void run_step(PlaybackStore& store, std::uint32_t index, PlaybackRecord& record, SliceState* slices,
                       const Tape::Step& step);
  void run_with_accessors(const Tape::Step& step);
  static const Tape::Change* run_general_ops(PlaybackStore& store, std::uint32_t index, PlaybackRecord& record,
                                             const Tape::Change* next, const Tape::Change* end);
  KINECUE_INLINE void run_general_op(const Tape::Op& op);
  KINECUE_INLINE void run_on_base(const Tape::Op& op);

  BaseAndShown last_state(std::size_t index, Tape::Phase phase) const;
  BaseAndShown present_state(std::size_t index, Tape::Phase phase, const Numbers& memory) const;
  Numbers with_offsets(const Tape::Slice& slice, Tape::Phase phase, const Numbers& base) const;
  Numbers running_offset(const Tape::Slice& slice, Tape::Phase phase) const;
  void fold(const Tape::Slice& slice, const Numbers& offset, double sign);
  KINECUE_INLINE void show(std::size_t index, const Numbers& value);
  void add_samplers(std::size_t index, Tape::Phase phase);
  KINECUE_INLINE void remove_samplers(SliceState& slice);
  void stop_sampling(std::size_t index, Tape::Phase phase);

  PlaybackStore& store_;
  std::uint32_t index_;
  PlaybackRecord& record_;
  const Tape& tape_;
  SliceState* slices_;
  Numbers* cells_;
};

}  // namespace kinecue::detail
