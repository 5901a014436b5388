// The warning `cut-short`.
#pragma once

#include "core/report.hpp"

namespace kinecue::detail {

class EffectTable;

/// Warns of each row whose instances always expire before they first reach an `emit` or a `spawn` of their tween.
void warn_of_rows_cut_short(const EffectTable& table, Report& report);

}  // namespace kinecue::detail
