// Draws a frame of the game.
#pragma once

#include "canvas.hpp"
#include "game.hpp"
#include "scenery.hpp"

namespace sample {

class Screen {
 public:
  /// The picture lasts until the next call.
  const Canvas& draw(const Game& game);

 private:
  Scenery scenery_;
  Canvas canvas_{screen_width, screen_height};
};

}  // namespace sample
