// A tape: what the interpreter does when it plays a plan forward and nothing else writes the plan's properties.
//
// That work is the same for every such playback but for the numbers, so it is recorded once, as steps of simple
// operations on numbered cells. A playback on tape holds only a cursor, its cells and its samplers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "tweens/compile/plan.hpp"
#include "values/values.hpp"

namespace kinecue::detail {

struct PlayedTween;

/// The index of one of a playback's values; or, with `constant_cell` added, of one of the tape's.
using Cell = std::uint16_t;
inline constexpr Cell constant_cell = 0x8000;
inline constexpr Cell no_cell = 0xffff;
inline constexpr std::uint16_t no_move = 0xffff;

/// A playback's part in one of its tape's slices.
struct SliceState {
  /// That of its channel.
  float* memory;
  /// The samplers of the phase's `under` and `over`. It has none while its clock stands.
  std::uint32_t under;
  std::uint32_t over;
};

struct alignas(cache_line) Tape {
  /// Components of one property that lie side by side, and that every track treats alike.
  struct Slice {
    const Paged<Channel>* column;
    std::uint32_t property;
    std::uint32_t role;
    std::uint32_t slot;
    PropertyType type;
    std::uint8_t first;
    std::uint8_t width;
    Mask mask;
    bool starts_slot;
    bool wraps_angle = false;
    /// A slice with an offset, or of an int, shows something other than its base, and so keeps both in cells. In any
    /// other, the property's memory is the base.
    Cell base = no_cell;
    Cell shown = no_cell;
    /// As `ChannelUse` has them, if the slice needs them. `origin` is set by the step `taken_at`.
    Cell folded = no_cell;
    Cell first_base = no_cell;
    std::uint32_t taken_at = none;
    IndexRange phases;

    bool keeps_base() const { return base != no_cell; }
  };

  /// One pass of a track over one slice.
  struct Move {
    Span span;
    std::uint32_t sampler_kind;
    Cell from;
    Cell to;
    Cell first_point;
    std::uint16_t point_count;
    std::uint32_t track;
    bool is_offset;
    /// Whether each turn of the tape's cycle gives a shake a new seed; and its seed, less the playback's.
    bool reseeds;
    std::uint64_t seed;

    /// Where it lies on the clock of a playback with this `origin` and `stretch`.
    KINECUE_INLINE Span span_at(Ticks origin, Ticks stretch) const {
      return {origin + span.origin * stretch, span.duration * stretch, span.direction};
    }
  };

  /// The moves at work on a slice once `step` has run. `under` is the base's owner or an offset; `over` is an offset.
  struct Phase {
    std::uint32_t step;
    std::uint16_t under = no_move;
    std::uint16_t over = no_move;
  };

  struct Op {
    enum class Code : std::uint8_t {
      /// For a slice that keeps no base, each of these that it names: `into` = the memory; the memory = `from`; the
      /// sampler
      /// is removed; `move` gets a sampler.
      change,
      /// Starts the slice's sampler again as `move`, which differs from the last in its time alone.
      retime,
      /// `into` = `from`
      copy,
      /// `into` = `move` at the time `passed` into it
      sample,
      /// `into` = the quat `from`, with the sign that is nearer to the start of `move`
      choose_sign,

      // For slices that keep their base.

      /// The base is what the memory holds.
      start,
      /// Takes the samplers of `move` away and keeps their state. `stop_sampling_owner` is for a base that the step
      /// goes on to set.
      stop_sampling,
      stop_sampling_owner,
      /// The base and `folded` gain `from`, or lose it.
      fold,
      unfold,
      /// `into` loses `from`
      subtract,
      /// Notes whether `from` is past the limits of an int.
      check_int,
      /// Writes the memory, and adds the samplers of `move` and `over`. `show_base` is for offsets that are all still
      /// 0.
      show,
      show_base,
    };

    Code code;
    std::uint8_t slice;
    std::uint8_t first;
    std::uint8_t width;
    Cell into = no_cell;
    Cell from = no_cell;
    std::uint16_t move = no_move;
    std::uint16_t over = no_move;
    bool removes_sampler = false;
    Ticks passed = 0;
  };

  /// A `change` or a `copy` with all that it needs at hand: what nearly every start, step and end is made of.
  struct Change {
    /// A value's first component in the slice: among the constants, or else this many doubles into the cells.
    struct Source {
      const double* constant = nullptr;
      std::size_t offset = 0;

      const double* in(const double* cells) const { return constant != nullptr ? constant : cells + offset; }
    };

    std::uint8_t slice;
    std::uint8_t first;
    /// 0 for an operation of another kind.
    std::uint8_t width = 0;
    /// It is a `copy` from `written` to the cell at `read_offset`.
    bool copies = false;
    bool reads = false;
    bool writes = false;
    bool removes_sampler = false;
    bool adds_sampler = false;
    bool adds_line = false;
    /// It is a `retime`, and has an `origin`.
    bool retimes = false;
    std::uint32_t sampler_kind = 0;
    std::uint32_t read_offset = 0;
    Source written;
    Source from;
    Source to;
    Ticks origin = 0;
    Ticks signed_duration = 0;
    const Op* op = nullptr;
  };

  struct Step {
    enum class Kind : std::uint8_t {
      boundary,
      /// The part of a boundary up to a `spawn`, whose cue is `spawn_cue`.
      until_spawn,
      // A tape ends with one of these two, which have no operations.
      completion,
      /// The interpreter has to go on from here.
      handover,
    };

    Ticks time;
    /// One for each operation.
    std::span<const Change> changes;
    std::span<const std::uint32_t> cues;
    std::uint32_t spawn_cue = none;
    Kind kind = Kind::boundary;
    /// Its boundary has a `call` or a `spawn`, after which anything may have changed.
    bool runs_code = false;
    /// Its only cue is the start of a further play of the top step.
    bool only_reports_loop = false;
    /// Whether it does no more than start samplers again, and whether it reads or retimes any sampler.
    bool only_retimes = false;
    bool uses_samplers = false;
    /// The playback completes in the same turn.
    bool completes = false;
  };

  /// Where a track keeps the base that it found on a slice, from the step that first sets it.
  struct FoundBase {
    std::uint32_t track;
    std::uint32_t step;
    std::uint32_t slice;
    Cell cell;
    /// For a quat, its end with the sign chosen.
    Cell end;
    Cell from;
    Cell to;
  };

  /// A cell that each playback fills as it starts: with its value for the operand's parameter, or else from `fixed`.
  struct Input {
    Cell cell;
    PropertyRef field;
    std::uint64_t parameter;
    Cell fixed;
  };

  explicit Tape(std::pmr::memory_resource* memory)
      : steps(memory),
        slices(memory),
        inputs(memory),
        ops(memory),
        changes(memory),
        moves(memory),
        constants(memory),
        cues(memory),
        phases(memory),
        found_bases(memory) {}

  // What a turn reads comes first, to share cache lines.

  /// The plan that it was recorded from, or one with the same hash.
  const Plan* plan = nullptr;
  /// The bytes of a playback's `SliceState`s, and of those and its cells.
  std::uint32_t slices_size = 0;
  std::uint32_t size = 0;
  /// On reaching the step `cycle_end`, a playback goes back to `cycle_start` and all times move on by `period`; but no
  /// further in all than `longest_shift`.
  std::uint32_t cycle_start = none;
  std::uint32_t cycle_end = none;
  Ticks period = 0;
  Ticks longest_shift = never;
  /// The first runs as the playback starts, whatever its delay. They point into `changes` and `cues`.
  Vector<Step> steps;

  Vector<Slice> slices;
  /// Null for a one-call tween.
  PlayedTween* tween = nullptr;
  /// How many properties of the main target it writes, and whether it writes any of a role's.
  std::uint32_t main_claims = 0;
  bool has_role_slices = false;
  Vector<Input> inputs;

  Vector<Op> ops;
  Vector<Change> changes;
  Vector<Move> moves;
  Vector<Numbers> constants;
  Vector<std::uint32_t> cues;
  Vector<Phase> phases;
  Vector<FoundBase> found_bases;
  std::uint32_t cell_count = 0;

  /// For a playback whose next step is `cursor`.
  Phase phase_of(const Slice& slice, std::uint32_t cursor) const { return find_phase(slice.phases.of(phases), cursor); }
  static Phase find_phase(std::span<const Phase> slice_phases, std::uint32_t cursor);

  struct Place {
    std::uint32_t cursor;
    Ticks shift;
  };
  /// Where a playback stands once it has crossed all up to this time of the plan. `cursor` is `none` past a handover.
  Place place_at(Ticks time) const;
};

}  // namespace kinecue::detail
