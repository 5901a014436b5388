#include "tweens/compile/timing.hpp"

#include <algorithm>

namespace kinecue::detail {

Ticks add_lengths(Ticks left, Ticks right) {
  return left >= never || right >= never ? never : std::min(length_cap, left + right);
}

Ticks capped_product(Ticks length, std::int64_t count) {
  return length != 0 && count > length_cap / length ? length_cap : length * count;
}

Ticks staggered(const StepDef& parallel, std::size_t index) {
  return capped_product(parallel.stagger, static_cast<std::int64_t>(index));
}

Ticks repeated_length(const StepDef& step, Ticks play) {
  if (step.repeat == forever || play >= never) return never;
  return add_lengths(capped_product(add_lengths(play, step.repeat_delay), step.repeat - 1), play);
}

RepeatMode repeat_mode_of(const StepDef& step) {
  if (step.repeat_mode) return *step.repeat_mode;
  switch (step.kind) {
    case StepKind::to:
    case StepKind::set:
      return RepeatMode::restart;
    case StepKind::by:
    case StepKind::punch:
    case StepKind::shake:
    case StepKind::wait:
    case StepKind::emit:
    case StepKind::spawn:
    case StepKind::sequence:
    case StepKind::parallel:
    case StepKind::play:
    case StepKind::call:
      break;
  }
  return RepeatMode::continue_;
}

Ticks own_length(const StepDef& step) {
  switch (step.kind) {
    case StepKind::to:
    case StepKind::by:
    case StepKind::punch:
    case StepKind::shake:
    case StepKind::wait:
      return step.duration;
    case StepKind::set:
    case StepKind::emit:
    case StepKind::spawn:
    case StepKind::sequence:
    case StepKind::parallel:
    case StepKind::play:
    case StepKind::call:
      break;
  }
  return 0;
}

}  // namespace kinecue::detail
