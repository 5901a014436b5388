// The values and the length of a step that moves properties.
#include <algorithm>
#include <cmath>

#include "core/math.hpp"
#include "defs/field.hpp"
#include "tweens/compile/layout.hpp"
#include "tweens/compile/timing.hpp"

namespace kinecue::detail {
namespace {

constexpr double above_zero = std::numeric_limits<double>::denorm_min();
constexpr Calculator::Range height_range = {-type::largest_float, type::largest_float, "a height must fit a float"};
constexpr Calculator::Range jumps_range = {1, most_jumps, "a jump's count must be from 1 to 1,000,000"};
constexpr Calculator::Range rate_range = {above_zero, highest_rate,
                                          "cycles, frequency and fps must be above 0, and at most 1,000,000"};
constexpr Calculator::Range velocity_range = {above_zero, type::largest_float, "a velocity must be above 0"};

double straight_distance(PropertyType type, const Numbers& from, const PartialValue& to) {
  double sum = 0;
  if (type == PropertyType::quat) {
    const Numbers turn = multiply(inverse_of(normalised(from)), to.numbers);
    for (std::size_t at = 0; at < 3; ++at) sum += turn[at] * turn[at];
    return angle_of(std::abs(turn[3]), square_root(sum)) * (360 / pi);
  }
  for_each_component(to.mask,
                     [&](std::size_t at) { sum += (to.numbers[at] - from[at]) * (to.numbers[at] - from[at]); });
  return square_root(sum);
}

}  // namespace

Ticks Layout::work_out_moves(const PlacedStep& placed, Ticks first_start) {
  const Program& program = inputs_->program;
  const Program::Step& step = *placed.step;
  const std::span<const Program::Move> moves = step.moves.of(program.moves);
  results.resize(results.size() + step.result_count);
  const auto result = [&](const Operand& operand) -> PartialValue& {
    return results[placed.first_result + operand.result];
  };

  for (std::size_t at = 0; at < moves.size() && step.result_count > 0; ++at) {
    const Program::Move& move = moves[at];
    const Track& track = move.track;
    if (step.kind == StepKind::frames) {
      if (track.is_from && !move.value.is_constant()) work_out_frames(placed, move, moves[at + moves.size() / 2]);
      continue;
    }
    if (track.value.result != none) {
      result(track.value) =
          move.leader != none ? work_out_offset(move, at) : calculator_.fitted(move.value, track.value.field);
      note(result(track.value).mask);
    }
    for (const Program::Point& point : track.points.of(program.points)) {
      if (point.operand.result != none)
        note((result(point.operand) = calculator_.fitted(point.source, track.value.field)).mask);
    }
  }
  const auto waving =
      std::ranges::find_if(moves, [](const Program::Move& move) { return move.track.wave.result != none; });
  if (waving != moves.end()) result(waving->track.wave).numbers = work_out_wave(step);

  Ticks length = 0;
  if (step.has_rate) {
    const double rate = calculator_.number(step.rate, step.kind == StepKind::frames ? rate_range : velocity_range);
    const double seconds = distance_of(placed, first_start) / rate;
    if (seconds <= to_seconds(longest_time)) {
      length = Time(seconds).ticks();
    } else {
      calculator_.refuse({"at its 'velocity' or 'fps', a step must take at most 24 hours"});
    }
  } else {
    length = calculator_.time(step.time);
  }
  if (program.measured_count > 0 && step.next < program.steps.size()) expect(placed, first_start, length);
  return length;
}

Numbers Layout::work_out_wave(const Program::Step& step) {
  if (!step.def->jump) return {0, 0, 0, calculator_.number(step.count, rate_range)};
  const Vec3 written = step.def->jump->up.constant;
  const double height = calculator_.number(step.size, height_range);
  const double count =
      step.count.expression != none ? calculator_.count(step.count.expression, jumps_range) : step.count.constant;
  const Numbers up = step.vector.is_constant() ? Numbers{written.x, written.y, written.z}
                                               : calculator_.fitted(step.vector, {0, PropertyType::vec3}).numbers;
  if (up == Numbers{}) calculator_.refuse(step.vector, "a jump's 'up' must point somewhere");
  return make_wave(up, height, count);
}

void Layout::work_out_frames(const PlacedStep& placed, const Program::Move& first, const Program::Move& last) {
  const Value range = calculator_.value(first.value).value;
  for (const Program::Move* move : {&first, &last}) {
    double frame = std::floor(range.numbers[move == &first ? 0 : 1]);
    if (range.size != 2 || saturates_int(frame)) {
      calculator_.refuse(first.value, "a range of frames must fit two ints");
      frame = 0;
    }
    results[placed.first_result + move->track.value.result] = *fit(move->track.value.field, frame);
  }
}

// If its leader is absent or has died, the result is its fixed end.
PartialValue Layout::work_out_offset(const Program::Move& move, std::size_t number) {
  const PropertyRef& field = move.track.value.field;
  PartialValue offset = calculator_.fitted(move.value, field);
  offset.mask = field.component != PropertyRef::all ? bit(field.component) : all_components(field.type);
  offsets_.resize(number + 1);
  offsets_[number] = offset.numbers;
  const Calculator::Actor& leader = calculator_.actors[move.leader];
  leaders.push_back(calculator_.is_present(move.leader) ? leader.place : none);
  if (leaders.back() != none) return offset;
  const Numbers* last = calculator_.reads.find(read_key(leader.key, move.property_key, ReadKind::last_shown));
  offset.numbers = followed_end(
      field.type, last != nullptr ? *last : calculator_.read(move.leader, move.property_key, ReadKind::shown),
      offset.numbers);
  return offset;
}

std::pair<Numbers, PartialValue> Layout::expected_ends(const PlacedStep& placed, const Program::Move& move,
                                                       Ticks first_start) {
  const Program::Step& step = *placed.step;
  const Track& track = move.track;
  const Numbers first = calculator_.read(step.actor, move.property_key, ReadKind::base);
  Numbers from = expected_.at(channel_of(placed, move), first_start, first);
  PartialValue to = {from, 0};
  for (const Program::Move& other : step.moves.of(inputs_->program.moves)) {
    if (&other > &move || !other.track.is_from) break;
    if (other.property != move.property) continue;
    const PartialValue& start = value_of(placed, other.track.value);
    assign(from, start.numbers, start.mask);
    to.mask |= start.mask;
  }
  if (track.is_from) return {from, to};

  PartialValue end = value_of(placed, track.value);
  if (move.leader != none) {
    // Where the leader was as the playback started, even if it has died since.
    const Numbers leader = calculator_.read(move.leader, move.property_key, ReadKind::shown);
    end.numbers =
        followed_end(track.motion.type, leader,
                     offsets_[static_cast<std::size_t>(&move - step.moves.of(inputs_->program.moves).data())]);
  }
  assign(to.numbers, end.numbers, end.mask);
  to.mask |= end.mask;
  if (track.motion.turns_shortest) assign(from, nearest_turns(from, to.numbers), end.mask);
  return {from, to};
}

// In units for `velocity`, and in frames for `fps`.
double Layout::distance_of(const PlacedStep& placed, Ticks first_start) {
  const Program& program = inputs_->program;
  const std::span<const Program::Move> moves = placed.step->moves.of(program.moves);
  const Program::Move& move = moves[moves.size() - (moves.back().track.way != none ? 2 : 1)];
  const Track& track = move.track;
  if (placed.step->kind == StepKind::frames) {
    return 1 + straight_distance(track.motion.type, value_of(placed, moves[0].track.value).numbers,
                                 value_of(placed, track.value));
  }
  const auto [from, to] = track.motion.is_offset()
                              ? std::pair(no_offset(track.motion.type), value_of(placed, track.value))
                              : expected_ends(placed, move, first_start);
  Mask curved = track.points.empty() ? 0 : to.mask;
  points_.clear();
  for (const Program::Point& point : track.points.of(program.points)) {
    points_.push_back(value_of(placed, point.operand).numbers);
    curved &= value_of(placed, point.operand).mask;
  }
  if (curved == 0) return straight_distance(track.motion.type, from, to);
  const Numbers zero{};
  distances_.forget();
  return distances_.of({track.motion, {}, to.mask, curved, from, to.numbers, points_, zero, zero, 0, nullptr}).back();
}

void Layout::expect(const PlacedStep& placed, Ticks first_start, Ticks length) {
  const Ticks end = add_lengths(first_start, length);
  for (const Program::Move& move : placed.step->moves.of(inputs_->program.moves)) {
    const Motion& motion = move.track.motion;
    if (move.measured == none || motion.vibrates() || move.track.is_from || move.track.way != none) continue;
    const std::uint32_t channel = channel_of(placed, move);
    if (motion.is_folded() && motion.type != PropertyType::quat) {
      expected_.add_amount(channel, end, value_of(placed, move.track.value));
      continue;
    }
    auto [from, to] = expected_ends(placed, move, first_start);
    if (motion.is_folded()) to.numbers = multiply(from, to.numbers);
    expected_.add_move(channel, first_start, end, from, to, motion.curve);
  }
}

}  // namespace kinecue::detail
