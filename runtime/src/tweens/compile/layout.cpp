#include "tweens/compile/layout.hpp"

#include <algorithm>

#include "defs/field.hpp"
#include "tweens/compile/timing.hpp"

namespace kinecue::detail {
namespace {

constexpr std::size_t most_results = 1'000'000;
constexpr Calculator::Range repeat_range = {0, 1e18, "a repeat cannot be negative"};
constexpr Calculator::Range burst_range = {0, largest_burst, "a spawn's count must be from 0 to 10,000"};
constexpr Calculator::Range scale_range = {-type::largest_float, type::largest_float, "a scale must fit a float"};

}  // namespace

const std::optional<Refusal>& Layout::work_out(const PlaybackInputs& inputs, bool is_sample) {
  inputs_ = &inputs;
  is_sample_ = is_sample;
  steps.clear();
  results.clear();
  leaders.clear();
  shape = instants_ = visits_ = 0;
  continues = is_cut_short = is_endless = false;
  calculator_.begin(inputs);
  if (inputs.program.measured_count > 0) expected_.reset(inputs.targets.size() * inputs.program.measured_count);
  for (const std::uint32_t end : inputs.role_ends) note(end);

  duration = place(inputs.program.steps.front(), 0, 0) != none ? steps.front().end : 0;
  is_endless = is_endless || duration >= never;
  if (duration > longest_tween && duration < never) calculator_.refuse({"a tween lasts at most 100 years"});
  if (inputs.program.measured_count > 0 && expected_.is_exhausted()) {
    calculator_.refuse({"'velocity' cannot measure among so many steps that overlap"});
  }
  return calculator_.refusal;
}

bool Layout::has_room() {
  if (visits_ <= most_inlined_steps && results.size() <= most_results) return true;
  calculator_.refuse({"with every 'each' and 'count', a tween has at most 100,000 steps and 1,000,000 values"});
  return false;
}

// A `refresh` repeat keeps the count that its first play worked out.
std::int64_t Layout::plays_of(const Program::Step& step) {
  if (step.repeat.expression == none) return step.repeat.constant == forever ? never : step.repeat.constant;
  const double count = calculator_.count(step.repeat.expression, repeat_range);
  if (step.mode != RepeatMode::refresh) return static_cast<std::int64_t>(count);
  const double kept = calculator_.reads.get(read_key(0, 0, ReadKind::plays), [&] { return Numbers{count}; })[0];
  return kept >= 0 && kept <= repeat_range.highest ? static_cast<std::int64_t>(kept) : 0;
}

// The steps that it holds may make `steps` grow, so it keeps its own by index.
std::uint32_t Layout::place(const Program::Step& step, Ticks cursor, Ticks origin, Ticks overlap) {
  ++visits_;
  const bool refreshes = step.mode == RepeatMode::refresh;
  const std::int64_t plays = cursor < never && has_room() && calculator_.holds(step.condition) ? plays_of(step) : 0;
  if (step.condition != none || step.repeat.expression != none)
    note(refreshes ? plays > 0 : static_cast<std::uint64_t>(plays));
  if (plays == 0) return none;

  // A delay that is written overlaps as far as it can, if the step before has come out shorter.
  const Ticks delay = std::max(-overlap, calculator_.time(step.delay, -overlap));
  const Ticks start = add_lengths(cursor, refreshes && inputs_->play > 0 ? 0 : delay);
  const std::uint32_t index = size_of(steps);
  PlacedStep& added = steps.emplace_back();
  added.step = &step;
  added.target = calculator_.actors[step.actor].place;
  added.first_result = size_of(results);
  added.start = start;

  if (plays != 1 && !refreshes) {
    place_repeat(index, origin, plays);
  } else {
    ++instants_;
    const Ticks end = place_one_play(index, start, origin);
    PlacedStep& placed = steps[index];
    placed.end = end;
    placed.length = placed.period = end < never ? end - start : never;
    if (refreshes) close_refresh(placed, plays);
  }
  steps[index].next = size_of(steps);
  return index;
}

KINECUE_NOINLINE void Layout::place_repeat(std::uint32_t index, Ticks origin, std::int64_t plays) {
  const std::size_t first_expected = expected_.size();
  const std::uint64_t instants_before = instants_++;
  const Ticks length = place_one_play(index, 0, add_lengths(origin, steps[index].start));
  PlacedStep& placed = steps[index];
  placed.repeats = true;
  placed.length = length;
  placed.plays = plays;
  if (index == 0 && inputs_->most_plays < never) {
    is_cut_short = true;
    is_endless = placed.step->repeat.constant == forever;
    placed.plays = std::min(plays, inputs_->most_plays);
  }
  close_repeat(placed, origin, first_expected, instants_before);
}

void Layout::close_repeat(PlacedStep& placed, Ticks origin, std::size_t first_expected, std::uint64_t instants_before) {
  const Program::Step& step = *placed.step;
  const Ticks gap = calculator_.time(step.repeat_delay);
  const bool is_forever = step.repeat.constant == forever && placed.plays == never;
  placed.period = add_lengths(placed.length, gap);
  if (is_forever && placed.period < one_millisecond) {
    calculator_.refuse({"a play that repeats forever must take at least 1 ms"});
    placed.period = one_millisecond;
  }
  placed.end = add_lengths(placed.start, repeated_length(placed.length, gap, is_forever ? forever : placed.plays));
  if (placed.length >= never) placed.plays = 1;
  if (placed.period == 0) {
    const auto instants =
        static_cast<std::uint64_t>(capped_product(static_cast<Ticks>(instants_ - instants_before), placed.plays));
    if (instants > most_inlined_steps) calculator_.refuse({"a tween runs at most 100,000 steps at one moment"});
    instants_ = instants_before + std::min(instants, most_inlined_steps);
  }
  if (inputs_->program.measured_count > 0) {
    expected_.add_repeat({first_expected, add_lengths(origin, placed.end), placed.plays, step.mode});
  }
}

// The gap comes at the end of a play, so that the next is worked out as it really starts. An endless repeat waits out a
// play of less than 1 ms, such as a move to where it already is.
void Layout::close_refresh(PlacedStep& placed, std::int64_t plays) {
  const Ticks gap = calculator_.time(placed.step->repeat_delay);
  is_endless = placed.step->repeat.constant == forever;
  continues = inputs_->play + 1 < std::min(plays, inputs_->most_plays);
  note((continues ? 1U : 0U) + (inputs_->play > 0 ? 2U : 0U));
  if (!continues) return;
  placed.end = std::max(add_lengths(placed.end, gap), is_endless ? placed.start + one_millisecond : 0);
}

Ticks Layout::place_one_play(std::uint32_t index, Ticks cursor, Ticks origin) {
  const Program::Step& step = *steps[index].step;
  switch (step.kind) {
    case StepKind::play:
      for (const Program::Assignment& assignment : step.assignments.of(inputs_->program.assignments)) {
        calculator_.variables[assignment.variable] = calculator_.value(assignment.source);
      }
      [[fallthrough]];
    case StepKind::sequence:
      return place_sequence(step, cursor, origin);
    case StepKind::parallel:
      return place_parallel(step, cursor, origin);
    case StepKind::each:
      return place_each(step, cursor, origin);
    case StepKind::emit:
    case StepKind::spawn:
    case StepKind::call:
      if (step.result_count > 0) work_out_cue(steps[index]);
      return cursor;
    case StepKind::to:
    case StepKind::by:
    case StepKind::set:
    case StepKind::punch:
    case StepKind::shake:
    case StepKind::frames:
    case StepKind::wait:
      break;
  }
  const bool has_only_time = step.result_count == 0 && !step.has_rate && inputs_->program.measured_count == 0;
  return add_lengths(
      cursor, has_only_time ? calculator_.time(step.time) : work_out_moves(steps[index], add_lengths(origin, cursor)));
}

Ticks Layout::place_sequence(const Program::Step& step, Ticks cursor, Ticks origin) {
  const Program::Step* const all = inputs_->program.steps.data();
  Ticks end = cursor;
  Ticks overlap = 0;
  for (const Program::Step* child = &step + 1; child != all + step.next; child = all + child->next) {
    const std::uint32_t index = place(*child, cursor, origin, overlap);
    if (index == none) continue;
    const PlacedStep& placed = steps[index];
    overlap = std::min(placed.end - std::min(placed.start, cursor), longest_time);
    cursor = placed.end;
    end = std::max(end, placed.end);
  }
  return end;
}

// A step that is left out takes no place in the stagger.
Ticks Layout::place_parallel(const Program::Step& step, Ticks cursor, Ticks origin) {
  const Program::Step* const all = inputs_->program.steps.data();
  const Ticks stagger = calculator_.time(step.time);
  Ticks end = cursor;
  for (const Program::Step* child = &step + 1; child != all + step.next; child = all + child->next) {
    const std::uint32_t index = place(*child, cursor, origin);
    if (index == none) continue;
    end = std::max(end, steps[index].end);
    cursor = add_lengths(cursor, stagger);
  }
  return end;
}

Ticks Layout::place_each(const Program::Step& step, Ticks cursor, Ticks origin) {
  const Ticks stagger = calculator_.time(step.time);
  const Calculator::Actor list = calculator_.actors[step.list];
  calculator_.variables[step.index + 1] = {list.count};
  Ticks end = cursor;
  for (std::uint32_t member = 0; member < list.count && has_room(); ++member) {
    calculator_.actors[step.item] = {list.place + member, 1, cast_key(list.key, member)};
    calculator_.variables[step.index] = {member};
    if (const std::uint32_t index = place(*(&step + 1), cursor, origin); index != none)
      end = std::max(end, steps[index].end);
    cursor = add_lengths(cursor, stagger);
  }
  return end;
}

void Layout::work_out_cue(PlacedStep& placed) {
  const Program::Step& step = *placed.step;
  const bool spawns = step.kind == StepKind::spawn;
  if (spawns) {
    const double count =
        step.count.expression != none ? calculator_.count(step.count.expression, burst_range) : step.count.constant;
    placed.count = static_cast<std::uint32_t>(is_sample_ ? std::min(count, 1.0) : count);
    note(placed.count);
    if (step.index != none) calculator_.variables[step.index + 1] = {count};
  }
  for (std::uint32_t instance = 0; instance < placed.count && has_room(); ++instance) {
    if (step.index != none) calculator_.variables[step.index] = {instance};
    if (spawns) {
      const Vec3 offset = step.def->spawn.offset.constant;
      PartialValue& pose =
          results.emplace_back(step.vector.is_constant() ? PartialValue{{offset.x, offset.y, offset.z}}
                                                         : calculator_.fitted(step.vector, {0, PropertyType::vec3}));
      pose.numbers[3] = calculator_.number(step.size, scale_range);
    }
    for (const Program::Assignment& assignment : step.assignments.of(inputs_->program.assignments)) {
      const Value value = calculator_.value(assignment.source).value;
      if (!fit({0, PropertyType::vec4}, value))
        calculator_.refuse(assignment.source, "a value in 'with' must fit a float");
      results.push_back({value.numbers, static_cast<Mask>((1U << value.size) - 1)});
    }
  }
}

}  // namespace kinecue::detail
