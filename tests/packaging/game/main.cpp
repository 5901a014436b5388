// Prints where `slide` has taken a target after half a second.
#include <iostream>

#include <kinecue/kinecue.hpp>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const kinecue::LoadResult loaded = kinecue::load(argv[1]);
  if (!loaded) {
    std::cerr << kinecue::format(loaded.diagnostics);
    return 1;
  }

  kinecue::World world(loaded.library);
  const kinecue::Target box = world.targets().create();
  world.tweens().play("slide", box);
  world.update(0.5);
  std::cout << world.targets().get<glm::vec3>(box, "position").x << '\n';
}
