// From a checked tween to its program.
#pragma once

#include "tweens/checker.hpp"
#include "tweens/program.hpp"

namespace kinecue::detail {

/// Of a broken tween it fills in only the heading. Reports the warnings about the tween's own steps.
void compile_tween(const TweenDef& tween, const Summary& summary, const Vocabulary& vocabulary, Program& program,
                   Report& report);

}  // namespace kinecue::detail
