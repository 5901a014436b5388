// What a tween does with positions. It decides where a role stands when the data does not say.
#pragma once

#include <cstdint>
#include <vector>

#include "kinecue/inspect.hpp"

namespace kinecue::previewer {

/// How a target's position and its place on the stage go together.
enum class Footing : std::uint8_t {
  /// Its position starts at its place.
  absolute,
  /// The same, but the preview made that place up, so its curves count from there.
  made_up,
  /// Its position starts at 0, and it is drawn from its place.
  relative,
  /// It needs no place: it starts at 0, and the tween takes it away from the others.
  at_zero,
};

struct PositionUses {
  /// For each of the tween's roles: the one that shows its moves, apart from the others' and with true curves.
  std::vector<Footing> footings;
  /// The largest number that any step gives a position.
  double reach = 0;
};

/// It looks at the library's sample, in which the parameters have their defaults and every target starts at 0.
PositionUses position_uses(const Library& library, Name tween, const inspect::TweenInfo& info);

}  // namespace kinecue::previewer
