// Checks that the scene has its pinned hash on every vector path of this CPU. Takes scene.yaml, or a pack of it.
#include <cinttypes>
#include <cstdio>

#include "scene.hpp"

int main(int argc, char** argv) {
  using namespace kinecue;
  constexpr std::uint64_t pinned = 0x076765b1f5351518;
  const LoadResult loaded = load(argc == 2 ? argv[1] : "scene.yaml");
  if (!loaded) {
    std::fputs(format(loaded.diagnostics).c_str(), stderr);
    return 2;
  }

  int status = 0;
  for (const VectorPath path : {VectorPath::scalar, VectorPath::baseline, VectorPath::avx2}) {
    World world(loaded.library, {.seed = 42, .vector_path = path});
    if (world.vector_path() != path) continue;
    test::start_scene(world);
    const std::uint64_t hash = test::run_scene(world, 600);
    std::printf("%-8s %016" PRIx64 " %s\n", to_string(path).data(), hash, hash == pinned ? "as pinned" : "DIFFERS");
    if (hash != pinned) status = 1;
  }
  return status;
}
