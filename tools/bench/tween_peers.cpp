// The tween workloads in Tweeny, and in the design that most games write for themselves.
#include <cstdint>
// Tweeny uses that header without including it.
#include <tweeny/tweeny.h>

#include <cmath>
#include <functional>

#include "bench/ratios.hpp"
#include "bench/tween_jobs.hpp"

namespace kinecue::bench {
namespace {

using Easing = tweeny::easing;

// In the order of `Ease`.
template <class Visit>
auto make_eases(const Visit& visit) {
  return std::array{visit(Easing::linear),           visit(Easing::quadraticIn),   visit(Easing::quadraticOut),
                    visit(Easing::quadraticInOut),   visit(Easing::cubicIn),       visit(Easing::cubicOut),
                    visit(Easing::cubicInOut),       visit(Easing::quarticIn),     visit(Easing::quarticOut),
                    visit(Easing::quarticInOut),     visit(Easing::quinticIn),     visit(Easing::quinticOut),
                    visit(Easing::quinticInOut),     visit(Easing::sinusoidalIn),  visit(Easing::sinusoidalOut),
                    visit(Easing::sinusoidalInOut),  visit(Easing::exponentialIn), visit(Easing::exponentialOut),
                    visit(Easing::exponentialInOut), visit(Easing::circularIn),    visit(Easing::circularOut),
                    visit(Easing::circularInOut),    visit(Easing::backIn),        visit(Easing::backOut),
                    visit(Easing::backInOut),        visit(Easing::elasticIn),     visit(Easing::elasticOut),
                    visit(Easing::elasticInOut),     visit(Easing::bounceIn),      visit(Easing::bounceOut),
                    visit(Easing::bounceInOut)};
}

using FloatEase = std::function<float(float, float, float)>;
using VectorEase = std::function<glm::vec3(float, glm::vec3, glm::vec3)>;

const FloatEase& float_ease(Ease ease) {
  static const auto eases = make_eases([](auto kind) {
    return FloatEase([](float u, float from, float to) { return decltype(kind)::run(u, from, to); });
  });
  return eases[static_cast<std::size_t>(ease)];
}

// The curve is worked out once, and not once for each component.
const VectorEase& vector_ease(Ease ease) {
  static const auto eases = make_eases([](auto kind) {
    return VectorEase(
        [](float u, glm::vec3 from, glm::vec3 to) { return from + (to - from) * decltype(kind)::run(u, 0.0F, 1.0F); });
  });
  return eases[static_cast<std::size_t>(ease)];
}

glm::vec3 end_of(const SequenceStep& step) { return {step.x, step.y, step.z}; }

tweeny::tween<glm::vec3> vector_tween(const Job& job) {
  auto tween = tweeny::from(job.from);
  tween.to(job.to).during(job.duration_ms).via(vector_ease(job.ease));
  return tween;
}

/// Progress in 0..1, kept outside Tweeny so that a frame is one `seek` with no callbacks.
class Phase {
 public:
  Phase(const Job& job, const Scene& scene)
      : progress_(static_cast<float>(job.phase_ms) / job.duration_ms),
        step_(static_cast<float>(1000 * frame_seconds / job.duration_ms)),
        carry_(is_restarted(scene.workload()) ? 0 : 1) {}

  float next() {
    progress_ += step_;
    if (progress_ >= 0.99999F) progress_ = carry_ * std::max(0.0F, progress_ - 1);
    return progress_;
  }

 private:
  float progress_;
  float step_;
  float carry_;
};

class TweenyVectors final : public Player {
 public:
  explicit TweenyVectors(Scene& scene) {
    const bool is_sequence = scene.workload() == Workload::sequence;
    items_.reserve(scene.jobs().size());
    for (std::size_t index = 0; index < scene.jobs().size(); ++index) {
      const Job& job = scene.jobs()[index];
      items_.push_back({is_sequence ? sequence(job) : vector_tween(job), Phase(job, scene), scene.position(index)});
    }
  }

  void frame() override {
    for (Item& item : items_) *item.out = item.tween.seek(item.phase.next(), true);
  }

 private:
  struct Item {
    tweeny::tween<glm::vec3> tween;
    Phase phase;
    glm::vec3* out;
  };

  static tweeny::tween<glm::vec3> sequence(const Job& job) {
    auto tween = tweeny::from(job.from);
    for (const SequenceStep& step : sequence_steps)
      tween.to(end_of(step)).during(step.duration_ms).via(vector_ease(step.ease));
    return tween;
  }

  std::vector<Item> items_;
};

class TweenyFloats final : public Player {
 public:
  explicit TweenyFloats(Scene& scene) {
    items_.reserve(scene.jobs().size());
    for (std::size_t index = 0; index < scene.jobs().size(); ++index) {
      const Job& job = scene.jobs()[index];
      items_.push_back({tweeny::from(0.0F), Phase(job, scene), job.from, job.to - job.from, scene.position(index)});
      items_.back().tween.to(1.0F).during(job.duration_ms).via(float_ease(job.ease));
    }
  }

  void frame() override {
    for (Item& item : items_) *item.out = item.from + item.delta * item.tween.seek(item.phase.next(), true);
  }

 private:
  struct Item {
    tweeny::tween<float> tween;
    Phase phase;
    glm::vec3 from;
    glm::vec3 delta;
    glm::vec3* out;
  };

  std::vector<Item> items_;
};

class Plain final : public Player {
 public:
  explicit Plain(Scene& scene) {
    for (std::size_t index = 0; index < scene.jobs().size(); ++index) {
      const Job& job = scene.jobs()[index];
      const auto setter = [out = scene.position(index)](const glm::vec3& value) { *out = value; };
      items_.push_back(std::make_unique<Item>(Item{Phase(job, scene), job.from, job.to, float_ease(job.ease), setter}));
    }
  }

  void frame() override {
    for (const auto& item : items_)
      item->set(item->from + (item->to - item->from) * item->ease(item->phase.next(), 0, 1));
  }

 private:
  struct Item {
    Phase phase;
    glm::vec3 from;
    glm::vec3 to;
    FloatEase ease;
    std::function<void(const glm::vec3&)> set;
  };

  std::vector<std::unique_ptr<Item>> items_;
};

}  // namespace

std::unique_ptr<Player> play_with_tweeny_vectors(Scene& scene) { return std::make_unique<TweenyVectors>(scene); }
std::unique_ptr<Player> play_with_tweeny_floats(Scene& scene) { return std::make_unique<TweenyFloats>(scene); }
std::unique_ptr<Player> play_plainly(Scene& scene) { return std::make_unique<Plain>(scene); }

void start_with_tweeny(benchmark::State& state) {
  const Scene scene(Workload::restarted, static_cast<std::size_t>(state.range(0)));
  std::vector<tweeny::tween<glm::vec3>> tweens;
  tweens.reserve(scene.jobs().size());
  for ([[maybe_unused]] auto pass : state) {
    for (const Job& job : scene.jobs())
      tweens.emplace_back(tweeny::from(job.from)).to(job.to).during(job.duration_ms).via(vector_ease(job.ease));
    state.PauseTiming();
    tweens.clear();
    state.ResumeTiming();
  }
  state.counters["bytes"] = sizeof(tweens[0]) + 2 * sizeof(tweeny::detail::tweenpoint<glm::vec3>);
  report_items(state, state.range(0));
}

}  // namespace kinecue::bench
