// The last ten seconds of play. It keeps the buttons of every frame, and a checkpoint of every tenth. The frames in
// between are played again from the checkpoint before them, as rollback netcode does.
#pragma once

#include <array>
#include <cstddef>
#include <deque>
#include <functional>

#include <kinecue/world.hpp>

#include "input.hpp"
#include "scene.hpp"

namespace sample {

class History {
 public:
  static constexpr std::size_t capacity = 600;
  using PlayFrame = std::function<void(const Input& held, const Input& input)>;

  /// Before a frame is played. `held` is the input of the frame before.
  void record(const Scene& scene, const kinecue::World& world, const Input& held, const Input& input);
  /// The world has changed in a way that was not recorded, so the next frame needs a checkpoint of its own.
  void interrupt() { is_interrupted_ = true; }
  /// Puts both back as they were last recorded, and forgets that frame. False if there is none.
  bool go_back(Scene& scene, kinecue::World& world, const PlayFrame& play_frame);
  std::size_t size() const { return size_; }

 private:
  static constexpr std::size_t frames_per_checkpoint = 10;

  struct Frame {
    Input held;
    Input input;
  };

  /// A checkpoint, and the frames that were played from it.
  struct Stretch {
    Scene scene;
    kinecue::Checkpoint checkpoint;
    std::array<Frame, frames_per_checkpoint> frames;
    std::size_t size = 0;
  };

  std::deque<Stretch> stretches_;
  std::size_t size_ = 0;
  bool is_interrupted_ = true;
};

}  // namespace sample
