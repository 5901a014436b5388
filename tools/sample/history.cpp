#include "history.hpp"

#include <algorithm>
#include <memory>

namespace sample {

void History::record(const Scene& scene, const kinecue::World& world) {
  frames_[next_].scene = scene;
  world.checkpoint(frames_[next_].checkpoint);
  next_ = (next_ + 1) % capacity;
  size_ = std::min(size_ + 1, capacity);
}

bool History::go_back(Scene& scene, kinecue::World& world) {
  if (size_ == 0) return false;
  next_ = (next_ + capacity - 1) % capacity;
  --size_;
  // The scene goes first: while rolling back, the world tells the backend the ages of effects, by the scene's clock.
  const Scene present = scene;
  scene = frames_[next_].scene;
  const std::shared_ptr<const kinecue::Library> library = world.library();
  if (!world.roll_back(frames_[next_].checkpoint)) {
    scene = present;
    return false;
  }
  // A rollback takes back a reload too, but a designer who rewinds wants to see the edit.
  if (world.library() != library) world.reload(library);
  return true;
}

}  // namespace sample
