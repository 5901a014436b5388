// What the player holds down, and scripts that stand in for a player.
#pragma once

#include <istream>
#include <string>
#include <vector>

namespace sample {

/// The buttons that are down during one frame.
struct Input {
  bool left = false;
  bool right = false;
  bool jump = false;
  bool attack = false;
  bool pause = false;
  bool rewind = false;
};

struct InputScript {
  std::vector<Input> frames;
  /// Empty if it was read.
  std::string error;
};

/// Each line is a number of frames and the buttons held for that long: `30 right attack`. A `#` starts a comment.
InputScript read_input_script(std::istream& text);

}  // namespace sample
