// The pool workload: each frame spawns as many effects as expire on average, with random lifetimes. An item is one
// spawn and one expiry, with its share of the frame.
#include <algorithm>
#include <cstddef>
#include <random>
#include <string>
#include <vector>

#include "bench/ratios.hpp"
#include "kinecue/kinecue.hpp"

namespace kinecue::bench {
namespace {

/// Lifetimes are whole frames, from 30 to 90, so that every side keeps exactly the same effects alive.
constexpr int shortest_life = 30;
constexpr int lifetimes = 61;
constexpr int mean_life = shortest_life + lifetimes / 2;
constexpr int frames_per_second = 60;
constexpr int warm_up_frames = 2 * (shortest_life + lifetimes);

/// The engine's side, which is the same for every pool: it shows and hides an object.
class Stage final : public EffectBackend {
 public:
  std::optional<Object> create(const EffectRow& /*row*/) override { return ++objects_; }
  void start(Object /*object*/, const Pose& /*pose*/, Time /*age*/) override { ++shown; }
  void move(Object /*object*/, const Pose& /*pose*/) override {}
  void stop(Object /*object*/) override { --shown; }
  void destroy(Object /*object*/) override {}

  std::size_t shown = 0;

 private:
  Object objects_ = 0;
};

/// A row for each lifetime, spawned through the public interface with every event on.
class KinecuePool {
 public:
  KinecuePool(std::size_t live, Stage& stage) {
    std::string table = "id,file_path,repeat_count,duration\n";
    for (int life = shortest_life; life < shortest_life + lifetimes; ++life) {
      table += std::to_string(life) + ",fx/spark," + std::to_string(2 * live / lifetimes) + "," +
               std::to_string(1000.0 * life / frames_per_second) + "ms\n";
      rows_.emplace_back(life);
    }
    world_ = World(load({Buffer{"bench.csv", table}}).library, {.backends = {{1, &stage}}});
  }

  void spawn(int life, glm::vec3 position) {
    world_.effects().spawn(rows_[static_cast<std::size_t>(life - shortest_life)], {.position = position});
  }
  void frame() { world_.update(1.0 / frames_per_second); }

 private:
  World world_;
  std::vector<Name> rows_;
};

/// The usual hand-written pool: a spawn takes the first inactive instance, and each frame ages the active ones.
class ScanningPool {
 public:
  ScanningPool(std::size_t live, Stage& stage) : stage_(stage), instances_(live) {}

  void spawn(int life, glm::vec3 position) {
    auto instance = std::ranges::find(instances_, 0, &Instance::frames_left);
    if (instance == instances_.end()) instance = instances_.emplace(instance);
    *instance = {life, position};
    stage_.start(static_cast<EffectBackend::Object>(instance - instances_.begin()), {.position = position}, {});
  }

  void frame() {
    for (std::size_t index = 0; index < instances_.size(); ++index) {
      if (instances_[index].frames_left > 0 && --instances_[index].frames_left == 0) stage_.stop(index);
    }
  }

 private:
  struct Instance {
    int frames_left = 0;
    glm::vec3 position{0};
  };

  Stage& stage_;
  std::vector<Instance> instances_;
};

template <class Pool>
void spawn_and_expire(benchmark::State& state) {
  const auto live = static_cast<std::size_t>(state.range(0));
  const std::size_t spawns_per_frame = (live + mean_life - 1) / (mean_life - 1);
  std::minstd_rand random(1);
  std::vector<int> lives(warm_up_frames * spawns_per_frame);
  for (int& life : lives) life = shortest_life + static_cast<int>(random() % lifetimes);

  Stage stage;
  Pool pool(live, stage);
  std::size_t next = 0;
  const auto frame = [&] {
    if (next == lives.size()) next = 0;
    for (const std::size_t end = next + spawns_per_frame; next < end; ++next) {
      pool.spawn(lives[next], {static_cast<float>(next), 1, 2});
    }
    pool.frame();
  };

  for (int count = 0; count < warm_up_frames; ++count) frame();
  std::size_t expected = 0;
  for (std::size_t spawn = 0; spawn < lives.size(); ++spawn) {
    expected += static_cast<int>(spawn / spawns_per_frame) + lives[spawn] > warm_up_frames ? 1U : 0U;
  }
  if (stage.shown != expected) return state.SkipWithError("the wrong effects are alive");

  for ([[maybe_unused]] auto pass : state) frame();
  report_items(state, static_cast<std::int64_t>(spawns_per_frame));
}

BENCHMARK(spawn_and_expire<KinecuePool>)->Name("pool/kinecue")->Arg(10'000)->Arg(100'000);
BENCHMARK(spawn_and_expire<ScanningPool>)->Name("pool/scanning")->Arg(10'000);

[[maybe_unused]] const bool are_pools_added = add_ratios({
    {5, "spawn and expiry, 10000 live", "pool/kinecue/10000", {"pool/scanning/10000"}, Ratio::Goal::times_faster, 20},
    {5, "spawn and expiry, 100000 live", "pool/kinecue/100000", {"pool/kinecue/10000"}, Ratio::Goal::within, 2},
});

}  // namespace
}  // namespace kinecue::bench
