// The C interface's tables of worlds and libraries, from many threads at once.
#ifdef KINECUE_HAS_C
#include <string>
#include <vector>

#include "at_once.hpp"
#include "kinecue/kinecue.h"

namespace kinecue::test {
namespace {

TEST(CThreads, WorldsComeAndGoOnManyThreadsAndShareALibrary) {
  const char* const path = KINECUE_SOURCE_DIR "/tests/determinism/scene.yaml";
  const kinecue_library library = kinecue_load(&path, 1, nullptr);
  const auto results = expect_same_as_alone([&](std::size_t number) {
    const char* tween = "";
    kinecue_library_names(library, KINECUE_KIND_TWEEN, &tween, 1);
    std::vector<kinecue_world> worlds;
    std::uint64_t sum = 0;
    for (std::size_t round = 0; round < 20; ++round) {
      const kinecue_world world = worlds.emplace_back(kinecue_world_create(library, nullptr));
      kinecue_play(world, tween, kinecue_target_create(world, 0), nullptr);
      kinecue_world_update(world, 0.1 * static_cast<double>(round + number));
      if (round % 2 == 1) kinecue_world_destroy(worlds[round / 2]);
      for (const kinecue_world other : worlds) sum += kinecue_world_hash(other);
    }
    for (const kinecue_world world : worlds) kinecue_world_destroy(world);
    return sum;
  });
  EXPECT_NE(results[0], results[1]);
  kinecue_library_release(library);
}

}  // namespace
}  // namespace kinecue::test
#endif
