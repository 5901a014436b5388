// Running the operations of a tape's steps.
#include "tweens/run/tape_player.hpp"

#include <algorithm>
#include <utility>

#include "tweens/run/tape_lanes.hpp"

namespace kinecue::detail {
namespace {

using OpCode = Tape::Op::Code;

/// The tick of the world at which the change's move starts, for a clock at the world's own pace.
KINECUE_INLINE Ticks start_of(const PlaybackRecord& record, const Tape::Change& change) {
  return record.clock.anchor - record.clock.local_at_anchor + record.origin + change.origin * record.stretch;
}

/// Returns false if the lane still needs its row.
template <std::size_t width>
KINECUE_INLINE bool run_change(Rows& rows, const PlaybackRecord& record, LaneState& lane, double* cells,
                               const Tape::Change& change) {
  if (change.copies) {
    const double* const value = change.written.in(cells);
    for (std::size_t at = 0; at < width; ++at) cells[change.read_offset + at] = value[at];
    return true;
  }
  float* const memory = lane.memory + change.first;
  if (change.reads) {
    double* const into = cells + change.read_offset;
    for (std::size_t at = 0; at < width; ++at) into[at] = memory[at];
  }
  if (change.writes) {
    const double* const value = change.written.in(cells);
    for (std::size_t at = 0; at < width; ++at) memory[at] = static_cast<float>(value[at]);
  }
  if (change.removes_row && lane.under != none) rows.remove(std::exchange(lane.under, none));
  if (!change.adds_line) return !change.adds_row;
  if (record.clock.rate != 1 || record.stretch > Rows::longest_plain) return false;
  const Rows::NewLine line = rows.try_add_line<width>(change.row_kind, record.target);
  if (line.timings == nullptr) return false;
  lane.under = line.id;
  line.set_timing(start_of(record, change), change.signed_duration * record.stretch);
  line.set_line<width>(memory, change.from.in(cells), change.to.in(cells));
  return true;
}

}  // namespace

KINECUE_NOINLINE TapePlayer::TapePlayer(PlaybackStore& store, std::uint32_t index)
    : TapePlayer(store, index, store.records[index]) {}

KINECUE_NOINLINE void TapePlayer::run(PlaybackStore& store, std::uint32_t index, PlaybackRecord& record,
                                      LaneState* lanes, const Tape::Step& step) {
  Rows& rows = store.values.rows();
  auto* const cells = reinterpret_cast<double*>(reinterpret_cast<std::byte*>(lanes) + record.tape->lanes_size);
  const Tape::Change* const end = std::to_address(step.changes.end());
  for (const Tape::Change* change = step.changes.data(); change != end;) {
    LaneState& lane = lanes[change->lane];
    bool is_done = false;
    if (change->width != 0) {
      is_done = with_width(change->width, [&](auto width) KINECUE_INLINE_LAMBDA {
        return run_change<width>(rows, record, lane, cells, *change);
      });
    } else if (change->retimes && lane.under != none && record.clock.rate == 1) {
      is_done = rows.try_retime(lane.under, start_of(record, *change));
    }
    change = is_done ? change + 1 : run_others(store, index, record, change, end);
  }
}

void TapePlayer::abandon(PlaybackStore& store, std::uint32_t index, const Tape& tape, std::size_t claimed_lanes) {
  for (const Tape::Lane& lane : std::span(tape.lanes).first(claimed_lanes)) {
    store.values.channels().at(store.target_of(index, lane.role), lane.property).sole_writer = none;
  }
  PlaybackRecord& record = store.records[index];
  if (tape.size > sizeof record.room) store.core.memory.deallocate(lanes_of(record, tape), tape.size, alignof(Numbers));
}

void TapePlayer::claim_roles() {
  for (const Tape::Lane& lane : tape_.lanes) {
    if (lane.role != 0 && lane.starts_slot)
      store_.values.add_claims(store_.targets[store_.target_of(index_, lane.role)], 1);
  }
}

void TapePlayer::release_roles() {
  for (const Tape::Lane& lane : tape_.lanes) {
    if (lane.role != 0 && lane.starts_slot) --store_.targets[store_.target_of(index_, lane.role)].claims;
  }
}

void TapePlayer::fill_inputs(std::span<const GivenValue> given) {
  for (const Tape::Input& input : tape_.inputs) {
    const auto value = std::ranges::find(given.rbegin(), given.rend(), input.parameter, &GivenValue::name);
    cells_[input.cell] = input.fixed != no_cell ? cell(input.fixed) : fit(input.field, value->value)->numbers;
  }
}

Ticks TapePlayer::position() const {
  const Tape::Step& next = next_step();
  return std::min(record_.clock.local(store_.core.now),
                  time_of(next) - (next.kind == Tape::Step::Kind::completion ? 0 : 1));
}

void TapePlayer::run_with_accessors(const Tape::Step& step) {
  with_accessors([&] { run(store_, index_, record_, lanes_, step); });
}

// Runs this operation, and those after it up to the next `change`. Returns where it has got to.
KINECUE_NOINLINE const Tape::Change* TapePlayer::run_others(PlaybackStore& store, std::uint32_t index,
                                                            PlaybackRecord& record, const Tape::Change* next,
                                                            const Tape::Change* end) {
  TapePlayer player(store, index, record);
  do {
    player.run_other(*next->op);
  } while (++next != end && next->width == 0);
  return next;
}

KINECUE_INLINE void TapePlayer::run_other(const Tape::Op& op) {
  const Tape::Lane& lane = tape_.lanes[op.lane];
  switch (op.code) {
    case OpCode::retime:
      if (const std::uint32_t row = lanes_[op.lane].under;
          row != none && store_.values.rows().try_retime_scaled(row, record_.clock, span_of(tape_.moves[op.move]))) {
        return;
      }
      remove_rows(lanes_[op.lane]);
      [[fallthrough]];
    case OpCode::change:
      // Only the row is left to add. A clock that stands has none, so no pass will write for it.
      if (record_.clock.rate == 0) return show(op.lane, sample_now(op.move, lane));
      return add_rows(op.lane, {0, op.move});
    case OpCode::copy:
      // Only a quat's comes here. As in `Run::take`, a slerp starts from what the property holds.
      return assign(cells_[op.into], as_stored(lane.type, cell(op.from)), lane.mask);
    case OpCode::sample: {
      const Move move = move_of(op.move, lane);
      const Ticks time = move.span.origin + move.span.direction * op.passed * record_.stretch;
      return assign(cells_[op.into], sample(move, time, {}, store_.values.eases()), lane.mask);
    }
    case OpCode::choose_sign:
      cells_[op.into] = nearer_sign(cell(tape_.moves[op.move].from), cell(op.from));
      return;
    default:
      return run_on_base(op);
  }
}

KINECUE_INLINE void TapePlayer::run_on_base(const Tape::Op& op) {
  const Tape::Lane& lane = tape_.lanes[op.lane];
  LaneState& own = lanes_[op.lane];
  Numbers& base = cells_[lane.base];
  Numbers& shown = cells_[lane.shown];
  switch (op.code) {
    case OpCode::start:
      read_lane(lane, own.memory, base);
      for_each_of(lane, [&](std::size_t at) KINECUE_INLINE_LAMBDA { shown[at] = base[at]; });
      if (lane.folded != no_cell) cells_[lane.folded] = {};
      return;
    case OpCode::lift: {
      Numbers memory;
      read_lane(lane, own.memory, memory);
      if (own.under != none) store_.values.rows().read_state(own.under, lane.first, base, shown);
      for_each_of(lane, [&](std::size_t at) KINECUE_INLINE_LAMBDA {
        if (memory[at] != shown[at])
          base[at] = op.move != no_move ? shifted_base(base[at], shown[at], memory[at]) : memory[at];
      });
      return remove_rows(own);
    }
    case OpCode::lift_owner:
      return remove_rows(own);
    case OpCode::fold:
    case OpCode::unfold:
      return fold(lane, cell(op.from), op.code == OpCode::fold ? 1 : -1);
    case OpCode::subtract:
      return for_each_of(lane, [&](std::size_t at) { cells_[op.into][at] -= cell(op.from)[at]; });
    case OpCode::check_int:
      if (saturates_int(cell(op.from)[0])) store_.saturated = lane.property;
      return;
    default: {
      const Tape::Phase phase{0, op.move, op.over};
      // An offset that is 0 at its step's time may not be so on the clock, which can have passed that time.
      const bool is_base = op.code == OpCode::show_base && (record_.clock.rate != 0 || op.move == no_move);
      show(op.lane, is_base ? base : with_offsets(lane, phase, base));
      if (op.move != no_move) add_rows(op.lane, phase);
    }
  }
}

void TapePlayer::fold(const Tape::Lane& lane, const Numbers& offset, double sign) {
  Numbers& base = cells_[lane.base];
  Numbers& folded = cells_[lane.folded];
  const bool could_saturate = lane.type == PropertyType::int_ && !saturates_int(base[0]);
  for_each_of(lane, [&](std::size_t at) {
    base[at] += sign * offset[at];
    folded[at] += sign * offset[at];
    if (!lane.spins) return;
    const double excess = excess_turns(folded[at]);
    base[at] -= excess;
    folded[at] -= excess;
  });
  if (could_saturate && saturates_int(base[0])) store_.saturated = lane.property;
}

void TapePlayer::add_rows(std::size_t index, Tape::Phase phase) {
  if (phase.under == no_move || record_.clock.rate == 0) return;
  const Tape::Lane& lane = tape_.lanes[index];
  LaneState& own = lanes_[index];
  Rows& rows = store_.values.rows();
  RowPlace place{record_.target, own.memory};
  if (lane.keeps_base()) place.base = &cells_[lane.base], place.shown = &cells_[lane.shown];
  place.under = own.under =
      rows.add(tape_.moves[phase.under].row_kind, place, move_of(phase.under, lane), record_.clock);
  if (phase.over != no_move)
    own.over = rows.add(tape_.moves[phase.over].row_kind, place, move_of(phase.over, lane), record_.clock);
}

}  // namespace kinecue::detail
