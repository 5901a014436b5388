// How long steps take. The checker and the planner share these rules. An endless length is `never`.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/ticks.hpp"
#include "defs/tween.hpp"

namespace kinecue::detail {

/// A finite length stops growing here, so that it is never taken for an endless one.
inline constexpr Ticks length_cap = longest_tween + 1;

Ticks add_lengths(Ticks left, Ticks right);
Ticks capped_product(Ticks length, std::int64_t count);

/// When child `index` of a `parallel` starts, before its own delay.
Ticks staggered(const StepDef& parallel, std::size_t index);
/// The length of all the plays of a step, of which one takes `play`.
Ticks repeated_length(const StepDef& step, Ticks play);
/// The mode that was written, or else the default for the step's kind.
RepeatMode repeat_mode_of(const StepDef& step);
/// The length of one play of a step that holds no others; 0 for one that does.
Ticks own_length(const StepDef& step);

}  // namespace kinecue::detail
