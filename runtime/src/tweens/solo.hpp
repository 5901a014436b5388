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

  /// A stretch of time with one ease. A return leg is a stretch of its own, with the ease mirrored.
  struct Stretch {
    Ticks start;
    Ticks end;
    Ease ease;
    bool returns = false;
    /// A further play of the top step starts with it, and is to be reported.
    bool loops = false;
    std::int64_t play = 0;
    /// Null for a one-call playback.
    const Chain::Segment* segment = nullptr;
    /// The segment whose end value it starts from; null if that is the origin.
    const Chain::Segment* before = nullptr;

    Span span() const { return {start, end - start, 1}; }
  };

  /// `time` is before its end.
  Stretch stretch_at(Ticks time) const;

  /// Reads the base, and starts at time 0.
  void start();

  /// Takes its row away. With `write`, the memory then shows its present value.
  void lift(bool write);
  /// After `lift`: gives it the row for the segment at `time`, which is before its end. With `write`, the memory then
  /// shows the value at its clock's time.
  void put(Ticks time, bool write);
  /// `lift` and `put`, with no `write`, for a clock that is running.
  void move_on(const Stretch& stretch);
  /// The same for a chain that `repeats_alike`.
  void repeat(Ticks start, Ticks period);
  /// After `lift`: writes its end value.
  void write_end();

  /// For a `by`: its row's state, and a way to put it back.
  OffsetState offset_state() const { return channels_.buckets().offset_state(channel_.row); }
  void restore(Ticks time, const OffsetState& state);

 private:
  /// A stretch's values. For a `by`, the value at its start and its amount.
  struct Piece {
    Numbers from;
    Numbers to;
  };

  /// Whether its values are floats from end to end, so that it can do without a `Piece`.
  bool is_line() const { return !record_.is_offset && channel_.type != PropertyType::quat; }
  Line line_of(const Stretch& stretch) const;
  Piece piece_of(const Stretch& stretch) const;
  Numbers end_of(const Piece& piece) const;
  Row row_for(const Stretch& stretch) const;
  template <class Shape>
  void add_row(const Stretch& stretch, const Shape& row);
  template <class Shape>
  void replace_row(const Stretch& stretch, const Shape& row);
  void enter(const Stretch& stretch);
  void follow_games_change();
  void write(const Numbers& numbers);

  Core& core_;
  Channels& channels_;
  PlaybackRecord& record_;
  Channel& channel_;
};

/// Makes the record that of a one-call playback, which `has_row`.
inline void set_one_step(PlaybackRecord& record, const OneStep& step) {
  record.ease = static_cast<std::uint32_t>(step.ease) & 31U;
  record.boundary = step.duration;
  record.value = narrowed(step.value.numbers);
}

}  // namespace kinecue::detail
