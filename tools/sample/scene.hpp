// All of the game's own state. It is plain data, so a copy of it and a world's checkpoint make a whole frame.
#pragma once

#include <array>

#include <kinecue/handles.hpp>

#include "arena.hpp"

namespace sample {

enum class Kind { hero, enemy, boss };

struct Actor {
  Kind kind = Kind::enemy;
  kinecue::Target target;
  /// Null while it waits for a wave that has a use for it.
  kinecue::Machine machine;
  Body body;
  /// 1 to the right, -1 to the left.
  float facing = 1;
  double full_hp = 1;
};

struct Scene {
  /// The hero is first. An actor keeps its place and its target for good, because its position is bound by address.
  std::array<Actor, 5> actors{{{Kind::hero}, {Kind::enemy}, {Kind::enemy}, {Kind::enemy}, {Kind::boss}}};
  /// Seconds of play, which stand still in a pause or a hit-stop.
  double clock = 0;
  int wave = 0;
  /// Of this wave.
  int foes = 0;
  int defeated = 0;
  int hits = 0;

  Actor& hero() { return actors[0]; }
  const Actor& hero() const { return actors[0]; }
};

}  // namespace sample
