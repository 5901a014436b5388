// What is drawn over the arena: the player's display, and a window on what the library is doing.
#pragma once

#include "canvas.hpp"
#include "game.hpp"
#include "view.hpp"

namespace sample {

void draw_hud(Canvas& canvas, const View& view, const Game& game);

}  // namespace sample
