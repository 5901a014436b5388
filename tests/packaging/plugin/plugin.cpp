#include <iostream>

#include <kinecue/kinecue.hpp>

/// Where `slide` has taken a target after half a second, or -1 if the data does not load.
extern "C" float play_slide(const char* data) {
  const kinecue::LoadResult loaded = kinecue::load(data);
  if (!loaded) {
    std::cerr << kinecue::format(loaded.diagnostics);
    return -1;
  }

  kinecue::World world(loaded.library);
  const kinecue::Target box = world.targets().create();
  world.tweens().play("slide", box);
  world.update(0.5);
  return world.targets().get<glm::vec3>(box, "position").x;
}
