// Eases: the curves that shape a step's progress.
#pragma once

#include <cstdint>

#include "kinecue/export.hpp"

namespace kinecue {

/// The built-in eases: Penner's 31, CSS's four and a spring. Their numbers are stored in snapshots and will not change.
enum class Ease : std::uint8_t {
  linear,
  quad_in,
  quad_out,
  quad_in_out,
  cubic_in,
  cubic_out,
  cubic_in_out,
  quart_in,
  quart_out,
  quart_in_out,
  quint_in,
  quint_out,
  quint_in_out,
  sine_in,
  sine_out,
  sine_in_out,
  expo_in,
  expo_out,
  expo_in_out,
  circ_in,
  circ_out,
  circ_in_out,
  back_in,
  back_out,
  back_in_out,
  elastic_in,
  elastic_out,
  elastic_in_out,
  bounce_in,
  bounce_out,
  bounce_in_out,
  ease,
  ease_in,
  ease_out,
  ease_in_out,
  spring,
};

/// The ease at `progress`, which is clamped to 0..1. The same bits as a tween uses, on every CPU.
KINECUE_API float evaluate(Ease ease, float progress);

}  // namespace kinecue
