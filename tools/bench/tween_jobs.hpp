// The tween workloads as plain data, and what each side must do with them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "bench/ratios.hpp"
#include "kinecue/ease.hpp"
#include "kinecue/value.hpp"

namespace kinecue::bench {

enum class Workload : std::uint8_t {
  /// `quad_out`, 2 to 4 s long, each a tween from data that repeats for ever.
  uniform,
  /// The same with Penner's 31 eases at random.
  mixed,
  /// Uniform and mixed, but each is a one-call `to`. When it ends, the game reads the event and starts a new one, while
  /// the peers still only set their progress back to 0.
  restarted,
  restarted_mixed,
  /// The same as uniform, on 64-byte objects in shuffled order.
  shuffled,
  /// An endless loop of three steps.
  sequence,
};

constexpr bool is_restarted(Workload workload) {
  return workload == Workload::restarted || workload == Workload::restarted_mixed;
}

struct Job {
  glm::vec3 from;
  glm::vec3 to;
  std::uint16_t duration_ms;
  std::uint16_t phase_ms;
  Ease ease;
};

inline constexpr double frame_seconds = 1.0 / 60;

/// The jobs, and the memory that they move.
class Scene {
 public:
  Scene(Workload workload, std::size_t count);

  Workload workload() const { return workload_; }
  const std::vector<Job>& jobs() const { return jobs_; }
  glm::vec3* position(std::size_t job) { return places_.empty() ? &packed_[job] : &objects_[places_[job]].position; }

 private:
  struct alignas(64) HostObject {
    glm::vec3 position;
  };

  Workload workload_;
  std::vector<Job> jobs_;
  std::vector<glm::vec3> packed_;
  std::vector<HostObject> objects_;
  std::vector<std::uint32_t> places_;
};

/// One library playing a scene.
class Player {
 public:
  virtual ~Player() = default;
  virtual void frame() = 0;
  /// For a library that may refuse a tween, or end it.
  virtual bool has_lost_jobs() const { return false; }
};

using MakePlayer = std::unique_ptr<Player> (*)(Scene& scene);

std::unique_ptr<Player> play_with_kinecue(Scene& scene);
/// A `tween<glm::vec3>` each; or a `tween<float>` of the progress, with the interpolation done outside it.
std::unique_ptr<Player> play_with_tweeny_vectors(Scene& scene);
std::unique_ptr<Player> play_with_tweeny_floats(Scene& scene);
/// One heap object each, with a `std::function` for its ease and for its setter.
std::unique_ptr<Player> play_plainly(Scene& scene);

/// Times the making of uniform tweens, and counts their bytes.
void start_with_tweeny(benchmark::State& state);

/// The steps of the sequence, which starts at the last one's end.
struct SequenceStep {
  float x, y, z;
  std::uint16_t duration_ms;
  Ease ease;
};
inline constexpr std::array<SequenceStep, 3> sequence_steps = {
    {{10, 0, 0, 300, Ease::quad_out}, {10, 10, 5, 500, Ease::sine_in_out}, {0, 0, 0, 400, Ease::back_out}}};
inline constexpr std::uint16_t sequence_ms = 1200;

}  // namespace kinecue::bench
