// The playbacks that have their channel to themselves: their values follow from their time and their first base.
#pragma once

#include "tweens/playback.hpp"
#include "values/channels.hpp"

namespace kinecue::detail {

/// A view of one such playback. It has a row unless its clock stands; a `by` is never solo with a standing clock.
class Solo {
 public:
  Solo(Core& core, Channels& channels, PlaybackRecord& record)
      : Solo(core, channels, record, channels.at(record.target, record.property)) {}
  Solo(Core& core, Channels& channels, PlaybackRecord& record, Channel& channel)
      : core_(core), channels_(channels), record_(record), channel_(channel) {}

  Channel& channel() const { return channel_; }
  Ticks duration() const { return record_.program != nullptr ? record_.program->duration : record_.boundary; }
  /// Its time, but short of a boundary that is still to be crossed.
  Ticks position() const { return std::min(record_.clock.local(core_.now), record_.boundary - 1); }

  /// Reads the base, and starts at time 0.
  void start();

  /// Takes its row away. With `write`, the memory then shows its present value.
  void lift(bool write);
  /// After `lift`: gives it the row for the segment at `time`, which is before its end. With `write`, the memory then
  /// shows the value at its clock's time.
  void put(Ticks time, bool write);
  /// After `lift`: writes its end value.
  void write_end();

  /// Moves on to the next segment without touching its row. Returns whether a further play of the top step starts.
  bool cross_boundary();

  /// For a `by`: its row's state, and a way to put it back.
  OffsetState offset_state() const { return channels_.buckets().offset_state(channel_.row); }
  void restore(Ticks time, const OffsetState& state);

 private:
  /// A stretch of time with one ease. A return leg is a stretch of its own, with the ease mirrored.
  struct Piece {
    Ticks start;
    Ticks end;
    Ease ease;
    /// For a `by`, the value at its start and its amount.
    Numbers from;
    Numbers to;
  };

  Piece piece_at(Ticks time) const;
  Numbers end_of(const Piece& piece) const;
  Row row_for(const Piece& piece) const;
  void add_row(const Piece& piece, const Row& row);
  void follow_games_change();
  void write(const Numbers& numbers);

  Core& core_;
  Channels& channels_;
  PlaybackRecord& record_;
  Channel& channel_;
};

inline Numbers widened(const Floats& floats) { return {floats[0], floats[1], floats[2], floats[3]}; }

inline Floats narrowed(const Numbers& numbers) {
  return {static_cast<float>(numbers[0]), static_cast<float>(numbers[1]), static_cast<float>(numbers[2]),
          static_cast<float>(numbers[3])};
}

/// Makes the record that of a one-call playback, which `has_row`.
inline void set_one_step(PlaybackRecord& record, const OneStep& step) {
  record.ease = static_cast<std::uint32_t>(step.ease) & 31U;
  record.boundary = step.duration;
  record.value = narrowed(step.value.numbers);
}

}  // namespace kinecue::detail
