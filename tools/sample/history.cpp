#include "history.hpp"

#include <memory>
#include <span>
#include <utility>

namespace sample {

void History::record(const Scene& scene, const kinecue::World& world, const Input& held, const Input& input) {
  if (std::exchange(is_interrupted_, false) || stretches_.back().size == frames_per_checkpoint) {
    // The oldest checkpoint is used again, since one that is warm allocates nothing.
    kinecue::Checkpoint checkpoint;
    while (size_ + frames_per_checkpoint > capacity) {
      size_ -= stretches_.front().size;
      checkpoint = std::move(stretches_.front().checkpoint);
      stretches_.pop_front();
    }
    world.checkpoint(checkpoint);
    stretches_.push_back({scene, std::move(checkpoint), {}});
  }
  Stretch& stretch = stretches_.back();
  stretch.frames[stretch.size++] = {held, input};
  ++size_;
}

bool History::go_back(Scene& scene, kinecue::World& world, const PlayFrame& play_frame) {
  if (stretches_.empty()) return false;
  Stretch& stretch = stretches_.back();
  // The scene goes first: while rolling back, the world tells the backend the ages of effects, by the scene's clock.
  const Scene present = std::exchange(scene, stretch.scene);
  const std::shared_ptr<const kinecue::Library> library = world.library();
  if (!world.roll_back(stretch.checkpoint)) {
    scene = present;
    return false;
  }
  for (const Frame& frame : std::span(stretch.frames).first(--stretch.size)) play_frame(frame.held, frame.input);
  --size_;
  if (stretch.size == 0) stretches_.pop_back();
  // A rollback takes back a reload too, but a designer who rewinds wants to see the edit.
  if (world.library() != library) world.reload(library);
  interrupt();
  return true;
}

}  // namespace sample
