// The hero, the slimes and the boss, drawn from the properties of their targets.
#pragma once

#include <kinecue/world.hpp>

#include "canvas.hpp"
#include "scene.hpp"
#include "view.hpp"

namespace sample {

void draw_figure(Canvas& canvas, const View& view, const kinecue::World& world, const Actor& actor, float time);

/// In units, before any tween.
float figure_height(Kind kind);

}  // namespace sample
