#include "tweens/run/tape.hpp"

#include <algorithm>

namespace kinecue::detail {

Tape::Phase Tape::find_phase(std::span<const Phase> slice_phases, std::uint32_t cursor) {
  const auto after = std::ranges::lower_bound(slice_phases, cursor, {}, &Phase::step);
  return after == slice_phases.begin() ? Phase{0} : *(after - 1);
}

Tape::Place Tape::place_at(Ticks time) const {
  Ticks shift = 0;
  if (cycle_end != none && time >= steps[cycle_end - 1].time) {
    shift = ((time - steps[cycle_end - 1].time) / period + 1) * period;
    if (shift > longest_shift) return {none, 0};
  }
  const auto next = std::ranges::upper_bound(steps.begin() + 1, steps.end() - 1, time - shift, {}, &Step::time);
  if (next->kind == Step::Kind::handover && next->time <= time - shift) return {none, 0};
  const auto cursor = static_cast<std::uint32_t>(next - steps.begin());
  return {shift > 0 ? std::max(cursor, cycle_start) : cursor, shift};
}

}  // namespace kinecue::detail
