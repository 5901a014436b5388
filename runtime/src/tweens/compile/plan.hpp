// A tween's plan: every `play` inlined, every step at its time, and a timeline for each repeat.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "core/index_range.hpp"
#include "core/memory.hpp"
#include "core/ticks.hpp"
#include "defs/tween.hpp"
#include "values/motion.hpp"
#include "values/named_eases.hpp"

namespace kinecue::detail {

/// A parameter's value, before it meets a property.
struct Argument {
  Value value;
  bool is_list = false;
};

/// Number by number. The game has just written the value in that way, and a processor stalls on any wider read of it.
KINECUE_INLINE void copy_value(const Value& from, Value& to) {
  to = {};
  to.size = from.size;
  for (std::size_t at = 0; at < 4 && at < from.size; ++at) to.numbers[at] = from.numbers[at];
}

/// A value that the game gave for a parameter.
struct GivenValue {
  std::uint64_t name;
  Value value;
};

KINECUE_INLINE void add_given(std::span<const Parameter> parameters, Vector<GivenValue>& given) {
  for (const Parameter& parameter : parameters) {
    GivenValue& added = given.emplace_back();
    added.name = parameter.name.hash();
    copy_value(parameter.value, added.value);
  }
}

/// A value in a step: `known`, unless `parameter` is the index of the tween's parameter that gives it.
struct Operand {
  PropertyRef field;
  std::uint32_t parameter = none;
  PartialValue known;
  /// If it was worked out, its index in `Layout::results`. Another playback may then have another value.
  std::uint32_t result = none;
};

/// One property of one of the playback's targets. `role` is an index into `Cast::targets`, in which 0 is the main
/// target.
struct Slot {
  std::uint32_t role;
  std::uint64_t property_key;
};

/// One `property: value` of a step.
struct Track {
  std::uint32_t slot = 0;
  Motion motion;
  Ticks duration = 0;
  /// For a track that has a `leader`, its offset.
  Operand value;
  /// As `Move::wave`, and the components that a jump moves.
  Operand wave;
  Mask rises = 0;
  /// The target that it follows, as a `Slot::role`; and for a `face`, the track that it points along.
  std::uint32_t leader = none;
  std::uint32_t way = none;
  /// In `Plan::points`.
  IndexRange points;
  /// All the tracks of its step.
  IndexRange step;
  /// It was written under `from`; its step is `immediate`; and a yoyo lies around it.
  bool is_from = false;
  bool immediate = false;
  bool under_yoyo = false;
  /// When it first starts.
  Ticks first_start = 0;
};

/// A step that moves no value, and only happens at one tick.
struct Cue {
  enum class Kind : std::uint8_t { emit, spawn, call };

  /// How the rest of the code treats a kind of cue.
  struct Traits {
    /// `seek_label` finds it by its name.
    bool is_label = false;
    /// It may call the game, after which anything may have changed.
    bool runs_code = false;
    /// `complete` fires it if the playback has not reached it yet.
    bool fires_on_complete = false;
    /// It needs its target's position as the steps before it have left that.
    bool reads_position = false;
  };

  Kind kind;
  std::uint32_t role;
  Name name;
  /// The step as written, for its direction, its spawn options or its function.
  const StepDef* step;
  Ticks first_time;
  /// Its first in `Layout::results`, if it has any: one for each entry of its `with`. A `spawn` has `count` instances,
  /// and for each of them its offset and scale, and then those entries.
  std::uint32_t first_result;
  std::uint32_t count;

  Traits traits() const {
    switch (kind) {
      case Kind::emit:
        return {.is_label = true, .fires_on_complete = true};
      case Kind::spawn:
        return {.runs_code = true, .reads_position = true};
      case Kind::call:
        return {.runs_code = true, .fires_on_complete = true};
    }
    return {};
  }

  bool fires(int direction) const {
    return step->direction == Direction::both || (step->direction == Direction::forward) == (direction > 0);
  }
};

/// Nothing for a kind of step that is no cue.
inline std::optional<Cue::Kind> cue_kind_of(StepKind kind) {
  if (kind == StepKind::emit) return Cue::Kind::emit;
  if (kind == StepKind::spawn) return Cue::Kind::spawn;
  return kind == StepKind::call ? std::optional(Cue::Kind::call) : std::nullopt;
}

/// One entry of a timeline: a step that moves values, a cue, or a repeat.
struct Item {
  enum class Kind : std::uint8_t { move, cue, loop };

  Kind kind;
  Ticks start;
  Ticks end;
  /// For a move, its range of `Plan::tracks`. Otherwise `first` is an index into `Plan::cues` or `Plan::timelines`.
  IndexRange range;
};

/// One play of a repeat, or the whole tween.
struct Timeline {
  /// A time at which items start or end: those in `range` of `marked_items`.
  struct Mark {
    Ticks time;
    IndexRange range;
  };

  /// A repeat within the timeline. `latest_end` is that of this repeat and of all that start before it, which tells a
  /// search for the repeats around a time when to stop.
  struct Loop {
    std::uint32_t item;
    Ticks start;
    Ticks latest_end;
  };

  explicit Timeline(std::pmr::memory_resource* memory)
      : items(memory), marks(memory), marked_items(memory), loops(memory), slots(memory) {}

  Ticks length = 0;
  /// The length and the gap after it.
  Ticks period = 0;
  /// `never` for `forever`.
  std::int64_t plays = 1;
  RepeatMode mode = RepeatMode::continue_;
  /// It is the repeat of the tween's top step, so each further play reports `tween_looped`.
  bool reports_loops = false;

  /// In document order.
  Vector<Item> items;
  /// In order of time; 0 and a finite `length` are always among them.
  Vector<Mark> marks;
  Vector<std::uint32_t> marked_items;
  Vector<Loop> loops;

  /// All the tracks within it, nested ones too.
  IndexRange tracks;
  /// For a `continue` repeat: the slots of those tracks, and the index in `InterpreterState::repeat_bases` from which a
  /// playback keeps the bases that they had before the first play.
  Vector<std::uint32_t> slots;
  std::uint32_t first_repeat_base = 0;
};

/// A built-in ease, unless `named` is set.
struct OneCallEase {
  Ease built_in = Ease::linear;
  const NamedEase* named = nullptr;
};

struct Program;

/// It borrows from the definitions it was compiled from.
///
/// Each tween has a plan of its own, which its playbacks share. But if it `is_worked_out`, that plan's steps are only a
/// sample, and each playback has a plan that is made from its own `Layout`. Such a plan has its `source` for the roles,
/// the parameters and the other lists of names.
struct Plan {
  struct Parameter {
    Name name;
    Argument initial;
    /// What a value for it must fit.
    Vector<PropertyRef> uses;
  };

  explicit Plan(std::pmr::memory_resource* memory);
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;
  ~Plan();

  const Plan& tween() const { return source != nullptr ? *source : *this; }

  /// The parameter's index, or `none`.
  std::uint32_t find_parameter(std::uint64_t name_hash) const {
    for (std::uint32_t index = 0; index < parameters.size(); ++index) {
      if (parameters[index].name.hash() == name_hash) return index;
    }
    return none;
  }
  /// Whether it has the parameter, and the value fits its uses. After a reload, a playback's values may not.
  bool takes(const GivenValue& given) const;
  /// Whether the tween is endless and the slot is `rotation`, so that whole turns must be taken off it as they pile up.
  bool wraps_angle(std::uint32_t slot) const;
  /// The time of the first `emit` of that name.
  std::optional<Ticks> find_label(Name label) const;

  Name name;
  /// `done.tween.NAME`
  Name done_event;
  /// The content hash of all that decides how it plays.
  std::uint64_t hash = 0;
  /// `never` if it is endless.
  Ticks duration = 0;
  IfPlaying if_playing = IfPlaying::overlap;
  Name exclusive;
  OnStop on_stop = OnStop::hold;
  bool unscaled = false;
  /// It has an error, or inlines a tween that has: only its name and its parameters can be trusted.
  bool broken = false;

  bool is_worked_out = false;
  /// An effect's row plays it, so its `emit` steps report where their instance is.
  bool is_of_a_row = false;
  /// It has a step that no tape can hold.
  bool is_always_interpreted = false;
  /// It repeats forever, or did until `finish`.
  bool is_endless = false;
  /// It is one play of a `refresh` repeat, and another comes after it.
  bool continues = false;
  const Plan* source = nullptr;
  /// Null unless a playback may need a plan of its own.
  std::unique_ptr<const Program> program;

  Vector<Name> roles;
  Vector<RoleKind> role_kinds;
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
  /// The tracks in the order they first start. It is empty unless the tween has an immediate `from`.
  Vector<std::uint32_t> start_order;
  std::uint32_t repeat_base_count = 0;
  /// Set for a `OneCallTween`, and for nothing else.
  std::optional<OneCallEase> one_call_ease;
  /// Some step has a `progress` function, which the hash cannot cover.
  bool has_progress = false;

  /// The text that `done_event` refers to.
  String done_text;
};

/// Fills in the marks and the loops from the items.
void index_timeline(Timeline& timeline);

/// The tween of one step that `Tweens::to` or `Tweens::by` plays.
struct OneCallTween {
  PropertyType type = PropertyType::float_;
  std::uint64_t property_key = 0;
  bool is_offset = false;
  OneCallEase ease;
  PartialValue value;
  Ticks duration = 0;
};

void make_plan(const OneCallTween& step, Plan& plan);
/// The inverse of that `make_plan`.
OneCallTween one_call_of(const Plan& plan);

}  // namespace kinecue::detail
