// Fuzzes `World::restore` behind the checksum, on the data of the determinism scene.
#include <algorithm>
#include <array>
#include <cstring>
#include <random>
#include <span>
#include <vector>

#include "checks.hpp"
#include "core/bytes.hpp"
#include "kinecue/kinecue.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* bytes, std::size_t size, std::size_t room);

namespace {

using namespace kinecue;
using fuzz::require;

constexpr std::size_t checksum_at = 8;
constexpr std::size_t header_size = 16;

class UnseenEffects : public EffectBackend {
 public:
  std::optional<Object> create(const EffectRow& /*row*/) override { return 0; }
  void start(Object /*object*/, const Pose& /*pose*/, Time /*age*/) override {}
  void move(Object /*object*/, const Pose& /*pose*/) override {}
  void stop(Object /*object*/) override {}
  void destroy(Object /*object*/) override {}
};

World make_world() {
  static const LoadResult scene = load(KINECUE_SOURCE_DIR "/tests/determinism/scene.yaml");
  static UnseenEffects backend;
  require(static_cast<bool>(scene), "the scene loads");
  return World(scene.library, {.backends = {{1, &backend}}});
}

/// A few things at a random moment: in a small snapshot, a change is more likely to hit something that counts.
std::vector<std::byte> save_small_world(std::minstd_rand& random) {
  World world = make_world();
  const Target target = world.targets().create();
  constexpr std::array<const char*, 5> tweens = {"families", "paths", "patrol", "step", "flare"};
  for (auto count = 1 + random() % 3; count != 0; --count) {
    const auto choice = random() % 9;
    if (choice < tweens.size()) world.tweens().play(tweens[choice], target, {.speed = 1.5, .keep = true});
    if (choice == 5) world.machines().start("sums", target);
    if (choice == 6) world.effects().spawn("spark", {.parent = target});
    if (choice == 7) world.tweens().to(target, "aim", {10, 20, 30}, 9, Ease::back_out, {.name = "turn"});
    if (choice == 8) world.tweens().play("step", target);
    world.update(static_cast<double>(random() % 1200) / 1000);
  }
  return world.save();
}

}  // namespace

/// It makes its own seeds, and mostly changes bytes in place, since moving them spoils all that follows.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* bytes, std::size_t size, std::size_t room, unsigned seed) {
  std::minstd_rand random(seed);
  if (!fuzz::as_text(bytes, size).starts_with("KCSN") || size <= header_size || random() % 64 == 0) {
    const std::vector<std::byte> saved = save_small_world(random);
    if (saved.size() > room) return LLVMFuzzerMutate(bytes, size, room);
    std::memcpy(bytes, saved.data(), saved.size());
    return saved.size();
  }
  if (random() % 8 == 0) return LLVMFuzzerMutate(bytes, size, room);
  const std::size_t at = header_size + random() % (size - header_size);
  const std::size_t width = std::min<std::size_t>(size - at, 1 + random() % 8);
  LLVMFuzzerMutate(bytes + at, width, width);
  return size;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  const std::span<const std::byte> input = std::as_bytes(std::span(bytes, size));
  std::vector<std::byte> sealed(input.begin(), input.end());
  if (size >= header_size) {
    const std::uint64_t sum = detail::checksum(input.subspan(header_size));
    std::memcpy(&sealed[checksum_at], &sum, sizeof sum);
  }

  World world = make_world();
  const std::uint64_t before = world.hash();
  if (!world.restore(sealed)) {
    require(world.hash() == before, "refused bytes change nothing");
    return 0;
  }
  world.update(0.016);
  world.update(0.9);
  const RestoreResult again = world.restore(world.save());
  // A clock or a counter may have been forged to stand at its limit, and have passed it since.
  require(again || again.reason.ends_with("out of range"), "a world's own snapshot is taken", again.reason);
  world.update(0.4);
  return 0;
}
