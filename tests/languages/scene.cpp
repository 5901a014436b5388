// The scene that every language plays, in C++. agree.cmake says what such a program does.
#include <cinttypes>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <string>

#include "determinism/scene.hpp"

namespace {

using namespace kinecue;

void start(World& world) {
  test::start_fight_scene(world);
  const Target mover = world.targets().create();
  const Target thinker = world.targets().create();
  const Target carrier = world.targets().create();
  world.tweens().play("families", mover, {.tags = {"scene"}, .speed = 1.5});
  world.tweens().play("paths", mover, {.with = {{"goal", {1, 2}}}, .delay = 0.2});
  world.targets().set_time_scale(thinker, 0.73);
  world.machines().send(world.machines().start("sums", thinker, {.with = {{"y", 3}, {"odd", true}}}), "nudge",
                        {{"by", 0.25}});
  world.tweens().to(carrier, "aim", {10, 77, -40}, 7.5, "back_out");
  world.tweens().by(carrier, "position", {0.1, -7, 3}, 8, "spring");
  world.effects().spawn(7, {.parent = carrier, .position = {1, 2, 3}, .scale = 2});
  world.tweens().pause({.tag = "scene"}, 0.5);
}

void play_five_seconds(World& world) {
  for (int frame = 0; frame < 300; ++frame) world.update(1.0 / 60);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 5) return 2;
  World world(load({argv[1], argv[2]}).library, {.seed = 42});
  if (std::string(argv[3]) == "play") {
    start(world);
    play_five_seconds(world);
    const std::vector<std::byte> bytes = world.save();
    std::ofstream(argv[4], std::ios::binary)
        .write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
  } else {
    std::ifstream file(argv[4], std::ios::binary);
    const std::string bytes(std::istreambuf_iterator<char>(file), {});
    if (!world.restore(std::as_bytes(std::span(bytes)))) return 1;
  }
  play_five_seconds(world);
  std::printf("%016" PRIx64 "\n", world.hash());
  return world.tweens().count() > 0 ? 0 : 1;
}
