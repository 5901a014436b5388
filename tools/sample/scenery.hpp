// The sky, the hills and the ground.
#pragma once

#include "canvas.hpp"
#include "view.hpp"

namespace sample {

/// Painted once, a little larger than the screen so that the camera can shake.
class Scenery {
 public:
  Scenery();
  void draw(Canvas& canvas, const View& view, float time) const;

 private:
  Canvas picture_;
};

}  // namespace sample
