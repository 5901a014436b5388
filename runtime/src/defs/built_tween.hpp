// Tweens that do not come through the decoder: those built in code, and those that a snapshot holds by value.
#pragma once

#include "core/bytes.hpp"
#include "core/report.hpp"
#include "defs/tween.hpp"

namespace kinecue::detail {

/// Checks its names and ranges, as the decoder does for a tween in a file.
void check_built_tween(const TweenDef& tween, Report& report);

/// Writes the whole tween but for its functions, which cannot be saved.
void write_tween(Writer& writer, const TweenDef& tween);
/// Fails the reader unless the tween passes `check_built_tween`.
TweenDef read_tween(Reader& reader);

}  // namespace kinecue::detail
