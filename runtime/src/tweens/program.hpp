// A compiled tween: every `play` inlined, every step at its time, and a timeline for each repeat.
#pragma once

#include <cstdint>
#include <optional>

#include "core/memory.hpp"
#include "core/ticks.hpp"
#include "defs/tween.hpp"
#include "values/mover.hpp"

namespace kinecue::detail {

/// Indices from `first` up to, but not including, `last`.
struct Range {
  std::uint32_t first = 0;
  std::uint32_t last = 0;

  bool contains(std::uint32_t index) const { return index >= first && index < last; }
};

/// A parameter's value, before it meets a property.
struct Argument {
  Value value;
  bool is_list = false;
};

/// A value that is known, or that one of the tween's parameters gives.
struct Operand {
  PropertyRef field;
  std::uint32_t parameter = none;
  Partial known;
};

/// One property of one of the playback's targets: 0 is the main one, and n is role n − 1.
struct Slot {
  std::uint32_t role;
  std::uint64_t property_key;
};

/// One `property: value` of a step.
struct Track {
  std::uint32_t slot = 0;
  Motion motion;
  Ticks duration = 0;
  Operand value;
  /// In `Program::points`.
  Range points;
  /// All the tracks of its step.
  Range step;
  bool is_from = false;
  bool immediate = false;
  bool under_yoyo = false;
  /// When it first starts.
  Ticks first_start = 0;
};

struct Cue {
  enum class Kind : std::uint8_t { emit, spawn, call };

  Kind kind;
  std::uint32_t role;
  Name name;
  /// For its direction, its spawn options or its function.
  const StepDef* step;
  Ticks first_time;

  bool fires(int direction) const {
    return step->direction == Direction::both || (step->direction == Direction::forward) == (direction > 0);
  }
};

struct Item {
  enum class Kind : std::uint8_t { move, cue, loop };

  Kind kind;
  Ticks start;
  Ticks end;
  /// A move's tracks. For the others, `first` is the cue or the timeline.
  Range range;
};

/// One play of a repeat, or the whole tween.
struct Timeline {
  /// A time at which items start or end: those in `range` of `marked`.
  struct Mark {
    Ticks time;
    Range range;
  };

  /// `reach` is the latest end of this loop and of those that start before it.
  struct Loop {
    std::uint32_t item;
    Ticks start;
    Ticks reach;
  };

  explicit Timeline(std::pmr::memory_resource* memory)
      : items(memory), marks(memory), marked(memory), loops(memory), slots(memory) {}

  Ticks length = 0;
  /// The length and the gap after it.
  Ticks period = 0;
  /// `never` for `forever`.
  std::int64_t plays = 1;
  RepeatMode mode = RepeatMode::continue_;
  /// It is the top step, which reports `tween_looped`.
  bool reports = false;

  /// In document order.
  Vector<Item> items;
  /// In order of time; 0 and a finite `length` are always among them.
  Vector<Mark> marks;
  Vector<std::uint32_t> marked;
  Vector<Loop> loops;

  /// All the tracks within it, nested ones too.
  Range tracks;
  /// For `continue`: the slots of those tracks, and where a playback keeps their bases from before the first play.
  Vector<std::uint32_t> slots;
  std::uint32_t first_record = 0;
};

/// A tween that is no more than plain steps end to end on one property, perhaps repeated: the values then follow from
/// the time and the first base alone, and a playback needs no records.
struct Chain {
  struct Segment {
    Ticks end;
    Ease ease;
    Numbers value;
    Floats rounded;
  };

  /// Whether each stretch moves as the one before it did, so that a playback's row needs only a new start.
  bool repeats_alike() const { return segments.size() == 1 && mode == RepeatMode::restart && !is_offset; }

  Vector<Segment> segments;
  Mask mask = 0;
  /// A lone `by`; or else all are `to`.
  bool is_offset = false;
  RepeatMode mode = RepeatMode::continue_;
  bool reports = false;
};

/// It borrows from the definitions it was compiled from.
struct Program {
  struct Parameter {
    Name name;
    Argument initial;
    /// What a value for it must fit.
    Vector<PropertyRef> uses;
  };

  explicit Program(std::pmr::memory_resource* memory);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  /// Or `none`.
  std::uint32_t find_parameter(std::uint64_t name_hash) const;
  /// The time of the first `emit` of that name.
  std::optional<Ticks> find_label(Name label) const;

  Name name;
  /// `done.tween.NAME`
  Name done_event;
  /// Of all that decides how it plays.
  std::uint64_t hash = 0;
  /// `never` if it is endless.
  Ticks duration = 0;
  IfPlaying if_playing = IfPlaying::overlap;
  OnStop on_stop = OnStop::hold;
  bool unscaled = false;
  /// It has an error, or inlines a tween that has: only its name and its parameters can be trusted.
  bool broken = false;

  Vector<Name> roles;
  Vector<Name> tags;
  Vector<Name> labels;
  Vector<Name> host_eases;
  Vector<Parameter> parameters;

  Vector<Slot> slots;
  Vector<Track> tracks;
  Vector<Operand> points;
  Vector<Cue> cues;
  /// The first is the whole tween.
  Vector<Timeline> timelines;
  /// The tracks in the order they first start, if any `from` may be shown early.
  Vector<std::uint32_t> start_order;
  std::uint32_t record_count = 0;
  /// No segments if it is not one.
  Chain chain;

  String done_text;
};

/// Fills in the marks and the loops from the items.
void index_timeline(Timeline& timeline);

/// What `Tweens::to` and `Tweens::by` play.
struct OneStep {
  PropertyType type = PropertyType::float_;
  std::uint64_t property_key = 0;
  bool is_offset = false;
  Ease ease = Ease::linear;
  Partial value;
  Ticks duration = 0;
};

/// Whether the kernels can sample it.
bool has_row(const OneStep& step);
void compile_one_step(const OneStep& step, Program& program);

}  // namespace kinecue::detail
