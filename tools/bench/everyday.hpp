// The everyday workloads: tweens of the shapes that games write, each started anew when it ends.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "kinecue/kinecue.hpp"

namespace kinecue::bench {

struct Sprite {
  glm::vec3 position{0};
  glm::vec3 scale{1};
  float opacity = 1;
};

/// What only some shapes need. It is kept apart, so that the others do not pay for it.
struct Extras {
  glm::vec3 rotation{0};
  float flash = 0;
  float game_speed = 1;
  std::int32_t amount = 0;
  /// The callbacks and labels that the game has heard.
  int heard = 0;
};

/// The memory that one playback moves. The sprites of its roles follow its own.
struct Actor {
  Sprite* sprite;
  Extras* extras;
};

/// Tweeny, playing one shape on its share of the actors.
class Peer {
 public:
  virtual ~Peer() = default;
  virtual void frame() = 0;
};

/// `ages` says how many frames ago each actor's tween started.
using MakePeer =
    std::function<std::unique_ptr<Peer>(int frames, Actor first, std::size_t sprites, std::span<const int> ages)>;

struct TweenShape {
  /// `targets` are those of the actor's sprites.
  using Play = void (*)(Tweens& tweens, Name tween, const Target* targets, Actor actor);

  Name tween;
  /// Its length at 60 Hz, rounded up.
  int frames;
  MakePeer make_peer;
  Play play = [](Tweens& tweens, Name name, const Target* targets, Actor) { tweens.play(name, *targets); };
  /// For each actor.
  std::size_t sprites = 1;
  bool binds_extras = false;
  /// How far it shakes the position. Each side has noise of its own.
  glm::vec3 shake{0};
};

struct EverydayWorkload {
  const char* name;
  /// How many times as fast as Tweeny it is to be, on many objects.
  double goal;
  std::shared_ptr<const Library> library;
  /// The actors are shared out evenly among these.
  std::vector<TweenShape> shapes;
};

/// One workload for each shape.
std::vector<EverydayWorkload> single_shapes();
/// The finite tweens of the sample game's data, together.
EverydayWorkload sample_data_mix();

}  // namespace kinecue::bench
