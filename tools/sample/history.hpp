// The last ten seconds of play, frame by frame.
#pragma once

#include <cstddef>
#include <vector>

#include <kinecue/world.hpp>

#include "scene.hpp"

namespace sample {

class History {
 public:
  static constexpr std::size_t capacity = 600;

  void record(const Scene& scene, const kinecue::World& world);
  /// Puts both back as they were last recorded, and forgets that frame. False if there is none.
  bool go_back(Scene& scene, kinecue::World& world);
  std::size_t size() const { return size_; }

 private:
  struct Frame {
    Scene scene;
    kinecue::Checkpoint checkpoint;
  };

  /// A ring, whose checkpoints are used again: once it has gone round, recording allocates nothing.
  std::vector<Frame> frames_{capacity};
  std::size_t next_ = 0;
  std::size_t size_ = 0;
};

}  // namespace sample
