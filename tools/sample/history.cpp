#include "history.hpp"

#include <algorithm>

namespace sample {

void History::record(const Scene& scene, const kinecue::World& world) {
  frames_[next_].scene = scene;
  world.save(frames_[next_].snapshot);
  next_ = (next_ + 1) % capacity;
  size_ = std::min(size_ + 1, capacity);
}

bool History::go_back(Scene& scene, kinecue::World& world) {
  if (size_ == 0) return false;
  next_ = (next_ + capacity - 1) % capacity;
  --size_;
  // The scene goes first: while restoring, the world tells the backend the ages of effects, by the scene's clock.
  const Scene present = scene;
  scene = frames_[next_].scene;
  if (world.restore(frames_[next_].snapshot)) return true;
  scene = present;
  return false;
}

}  // namespace sample
