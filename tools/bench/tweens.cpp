// The tween workloads in Kinecue, and their rows in the table.
#include <algorithm>
#include <cmath>
#include <memory_resource>
#include <numeric>
#include <random>

#include "bench/tween_jobs.hpp"
#include "defs/ease.hpp"
#include "kinecue/kinecue.hpp"

namespace kinecue::bench {
namespace {

constexpr std::size_t ease_count = 31;

// Tweens in data come in 20 lengths for each ease, and each length has its goal.
constexpr int length_step_ms = 100;
glm::vec3 goal_of(int duration_ms) { return glm::vec3(duration_ms / 400, duration_ms / 100 % 10, 5); }

}  // namespace

Scene::Scene(Workload workload, std::size_t count) : workload_(workload), packed_(count) {
  std::mt19937 random(1);
  const auto place = [&random] { return glm::vec3(random() % 100, random() % 100, random() % 100) / 10.0F; };
  for (std::size_t index = 0; index < count; ++index) {
    Job job{place(), place(), static_cast<std::uint16_t>(2000 + random() % 2000), 0, Ease::quad_out};
    if (workload == Workload::mixed || workload == Workload::restarted_mixed) {
      job.ease = static_cast<Ease>(random() % ease_count);
    }
    if (!is_restarted(workload)) {
      job.duration_ms -= job.duration_ms % length_step_ms;
      job.to = goal_of(job.duration_ms);
    }
    if (workload == Workload::sequence) job = {glm::vec3(0), {}, sequence_ms, 0, {}};
    job.phase_ms = static_cast<std::uint16_t>(random() % job.duration_ms);
    jobs_.push_back(job);
  }
  if (workload != Workload::shuffled) return;
  objects_.resize(count);
  places_.resize(count);
  std::iota(places_.begin(), places_.end(), 0);
  std::ranges::shuffle(places_, random);
}

namespace {

constexpr std::string_view sequence_data = R"(
tweens:
  patrol:
    repeat: forever
    sequence:
      - {to: {position: [10, 0, 0]}, duration: 0.3, ease: quad_out}
      - {to: {position: [10, 10, 5]}, duration: 0.5, ease: sine_in_out}
      - {to: {position: [0, 0, 0]}, duration: 0.4, ease: back_out}
)";

/// A workload with one thing changed.
enum class Variant : std::uint8_t { vector, by, scaled, scalar, color, quat };

std::string name_of(Ease ease) { return std::string(detail::ease_names[static_cast<std::size_t>(ease)]); }
std::string loop_name(Ease ease, int duration_ms) { return name_of(ease) + std::to_string(duration_ms); }

std::string step_of(Variant variant, const glm::vec3& goal) {
  const std::string x = std::to_string(goal.x);
  const std::string xyz = x + ", " + std::to_string(goal.y) + ", " + std::to_string(goal.z);
  switch (variant) {
    case Variant::by:
      return "by: {position: [" + xyz + "]}";
    case Variant::scalar:
      return "to: {opacity: " + x + "}";
    case Variant::color:
      return "to: {color: [" + xyz + ", 1]}";
    case Variant::quat:
      return "to: {orientation: [" + xyz + "]}";
    default:
      return "to: {position: [" + xyz + "]}";
  }
}

std::shared_ptr<const Library> tween_library(Variant variant) {
  std::string data(sequence_data);
  for (std::size_t number = 0; number < ease_count; ++number) {
    const auto ease = static_cast<Ease>(number);
    for (int length = 2000; length < 4000; length += length_step_ms) {
      data += "  " + loop_name(ease, length) + ": {" + step_of(variant, goal_of(length)) +
              ", duration: " + std::to_string(length) + "ms, ease: " + name_of(ease) + ", repeat: forever}\n";
    }
  }
  return load({Buffer{"bench.yaml", data}}).library;
}

Time milliseconds(std::uint16_t count) { return std::chrono::milliseconds(count); }

class KinecuePlayer final : public Player {
 public:
  KinecuePlayer(Scene& scene, Variant variant) : scene_(scene), variant_(variant), world_(tween_library(variant)) {
    const std::size_t count = scene.jobs().size();
    floats_.resize(variant == Variant::scalar ? count : 0);
    colors_.resize(variant == Variant::color ? count : 0);
    quats_.resize(variant == Variant::quat ? count : 0, glm::quat(1, 0, 0, 0));
    if (variant == Variant::scaled) world_.set_time_scale(0.9);
    for (std::size_t index = 0; index < count; ++index) {
      const Target target = world_.targets().create();
      bind(target);
      world_.tweens().seek(start(target), milliseconds(scene.jobs()[index].phase_ms));
    }
  }

  void frame() override {
    world_.update(frame_seconds);
    for (const Event& event : world_.events()) {
      if (event.type == EventType::tween_completed) start(event.target);
    }
  }

  bool has_lost_jobs() const override { return world_.tweens().count() != scene_.jobs().size(); }

 private:
  // The targets were created in the order of the jobs.
  void bind(Target target) {
    Targets& targets = world_.targets();
    if (variant_ == Variant::scalar) {
      targets.bind(target, "opacity", &floats_[target.index]);
    } else if (variant_ == Variant::color) {
      targets.bind(target, "color", &colors_[target.index]);
    } else if (variant_ == Variant::quat) {
      targets.bind(target, "orientation", &quats_[target.index]);
    } else {
      targets.bind(target, "position", scene_.position(target.index));
    }
  }

  Playback start(Target target) {
    const Job& job = scene_.jobs()[target.index];
    const Time duration = milliseconds(job.duration_ms);
    Tweens& tweens = world_.tweens();
    if (!is_restarted(scene_.workload())) {
      *scene_.position(target.index) = job.from;
      const bool is_sequence = scene_.workload() == Workload::sequence;
      return tweens.play(is_sequence ? "patrol" : loop_name(job.ease, job.duration_ms), target);
    }
    switch (variant_) {
      case Variant::scalar:
        floats_[target.index] = job.from.x;
        return tweens.to(target, "opacity", job.to.x, duration, job.ease);
      case Variant::color:
        colors_[target.index] = glm::vec4(job.from, 0);
        return tweens.to(target, "color", glm::vec4(job.to, 1), duration, job.ease);
      case Variant::quat:
        quats_[target.index] = glm::quat(1, 0, 0, 0);
        return tweens.to(target, "orientation", glm::vec4(job.to, 1), duration, job.ease);
      default:
        *scene_.position(target.index) = job.from;
        if (variant_ == Variant::by) return tweens.by(target, "position", job.to - job.from, duration, job.ease);
        return tweens.to(target, "position", job.to, duration, job.ease);
    }
  }

  Scene& scene_;
  Variant variant_;
  std::vector<float> floats_;
  std::vector<glm::vec4> colors_;
  std::vector<glm::quat> quats_;
  World world_;
};

template <Variant variant>
std::unique_ptr<Player> play_variant(Scene& scene) {
  return std::make_unique<KinecuePlayer>(scene, variant);
}

// Tweeny counts whole milliseconds, so on a steep curve it may be off by a little, but on average by very little.
bool agrees_with_kinecue(Workload workload, MakePlayer make) {
  constexpr std::size_t count = 1000;
  constexpr int frames = 300;
  Scene ours(workload, count);
  Scene theirs(workload, count);
  const std::unique_ptr<Player> our_player = play_with_kinecue(ours);
  const std::unique_ptr<Player> their_player = make(theirs);
  double total = 0;
  for (int frame = 0; frame < frames; ++frame) {
    our_player->frame();
    their_player->frame();
    for (std::size_t job = 0; job < count; ++job) {
      const glm::vec3 gap = *ours.position(job) - *theirs.position(job);
      total += std::abs(gap.x) + std::abs(gap.y) + std::abs(gap.z);
    }
  }
  return total / (count * frames) < 0.05;
}

void time_frames(benchmark::State& state, Workload workload, MakePlayer make, bool is_compared) {
  if (is_compared && !agrees_with_kinecue(workload, make)) return state.SkipWithError("its values are not Kinecue's");
  Scene scene(workload, static_cast<std::size_t>(state.range(0)));
  const std::unique_ptr<Player> player = make(scene);
  // Until every tween has ended once, Kinecue's samplers are still in the order of the objects in memory.
  const bool settles = !is_compared || make == play_variant<Variant::by>;
  for (int frame = 0; frame < (settles ? 300 : 2); ++frame) player->frame();
  if (player->has_lost_jobs()) return state.SkipWithError("not every tween is playing");
  for ([[maybe_unused]] auto pass : state) player->frame();
  report_items(state, state.range(0));
}

class CountingResource final : public std::pmr::memory_resource {
 public:
  std::size_t bytes = 0;

 private:
  void* do_allocate(std::size_t size, std::size_t alignment) override {
    bytes += size;
    return std::pmr::new_delete_resource()->allocate(size, alignment);
  }
  void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
    std::pmr::new_delete_resource()->deallocate(block, size, alignment);
  }
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

/// A world whose targets are bound to a scene, and which starts one `to` on each.
class Starter {
 public:
  Starter(Scene& scene, const WorldOptions& options) : scene_(scene), world_(nullptr, options) {
    for (std::size_t job = 0; job < scene.jobs().size(); ++job) {
      world_.targets().bind(targets_.emplace_back(world_.targets().create()), "position", scene.position(job));
    }
  }

  void start_all() {
    for (const Target target : targets_) {
      const Job& job = scene_.jobs()[target.index];
      world_.tweens().to(target, "position", job.to, milliseconds(job.duration_ms), job.ease);
    }
  }

  void stop_all() {
    world_.tweens().stop(Selection::all());
    world_.update(5);
  }

 private:
  Scene& scene_;
  World world_;
  std::vector<Target> targets_;
};

double bytes_for_each_start(Scene& scene) {
  CountingResource memory;
  Starter starter(scene, {.memory = &memory});
  const std::size_t before = memory.bytes;
  starter.start_all();
  return static_cast<double>(memory.bytes - before) / static_cast<double>(scene.jobs().size());
}

void start_with_kinecue(benchmark::State& state) {
  Scene scene(Workload::restarted, static_cast<std::size_t>(state.range(0)));
  state.counters["bytes"] = bytes_for_each_start(scene);
  Starter starter(scene, {});
  starter.start_all();
  for ([[maybe_unused]] auto pass : state) {
    state.PauseTiming();
    starter.stop_all();
    state.ResumeTiming();
    starter.start_all();
  }
  report_items(state, state.range(0));
}

std::string add_frames(const std::string& name, Workload workload, MakePlayer make, bool is_compared,
                       std::int64_t count) {
  // Enough frames to reach a steady state, but few enough for the slow peers to finish soon.
  const std::int64_t frames =
      std::max<std::int64_t>(12, (name.find("kinecue") == std::string::npos ? 6'000'000 : 36'000'000) / count);
  benchmark::RegisterBenchmark(name.c_str(), time_frames, workload, make, is_compared)->Arg(count)->Iterations(frames);
  return name + "/" + std::to_string(count);
}

void add_workload(const std::string& name, Workload workload, std::int64_t count, double bound) {
  const std::string ours = add_frames(name + "/kinecue", workload, play_with_kinecue, false, count);
  std::vector<std::string> tweeny = {
      add_frames(name + "/tweeny_vec3", workload, play_with_tweeny_vectors, true, count)};
  if (workload != Workload::sequence)
    tweeny.push_back(add_frames(name + "/tweeny_float", workload, play_with_tweeny_floats, true, count));
  const std::string label = name + ", " + std::to_string(count) + " tweens";
  add_ratios({{1, label, ours, tweeny, Ratio::Goal::times_faster, bound}});
  if (count == 100'000 && workload != Workload::sequence && !is_restarted(workload)) {
    add_ratios({{1, label, ours, {add_frames(name + "/plain", workload, play_plainly, true, count)}}});
  }
}

// Each kind is compared with a plain `to` on a vector that is played in the same way.
void add_variant(const std::string& name, MakePlayer make, bool is_compared, double bound) {
  const std::string looping = add_frames("uniform_" + name + "/kinecue", Workload::uniform, make, false, 100'000);
  const std::string restarted =
      add_frames("restarted_" + name + "/kinecue", Workload::restarted, make, is_compared, 100'000);
  add_ratios({{2, "uniform, " + name, looping, {"uniform/kinecue/100000"}, Ratio::Goal::within, bound},
              {2, "restarted, " + name, restarted, {"restarted/kinecue/100000"}, Ratio::Goal::within, bound}});
}

[[maybe_unused]] const bool are_tweens_added = [] {
  for (const std::int64_t count : {100'000, 1000, 1'000'000}) {
    const bool is_main = count == 100'000;
    add_workload("uniform", Workload::uniform, count, is_main ? 10 : 0);
    add_workload("mixed", Workload::mixed, count, is_main ? 10 : 0);
    add_workload("restarted", Workload::restarted, count, 0);
    if (is_main) add_workload("restarted_mixed", Workload::restarted_mixed, count, 0);
    add_workload("sequence", Workload::sequence, count, is_main ? 6 : 0);
  }
  add_workload("shuffled", Workload::shuffled, 100'000, 0);

  add_variant("by", play_variant<Variant::by>, true, 2);
  add_variant("float", play_variant<Variant::scalar>, false, 2);
  add_variant("color", play_variant<Variant::color>, false, 2);
  add_variant("time-scaled", play_variant<Variant::scaled>, false, 2);
  add_variant("quaternion", play_variant<Variant::quat>, false, 4);

  benchmark::RegisterBenchmark("start/kinecue", start_with_kinecue)->Arg(100'000)->Iterations(10);
  benchmark::RegisterBenchmark("start/tweeny", start_with_tweeny)->Arg(100'000)->Iterations(10);
  return add_ratios(
      {{3, "starting a `to`", "start/kinecue/100000", {"start/tweeny/100000"}, Ratio::Goal::times_faster, 1},
       {3, "a live `to`", "start/kinecue/100000", {"start/tweeny/100000"}, Ratio::Goal::within, 0, "bytes"}});
}();

}  // namespace

std::unique_ptr<Player> play_with_kinecue(Scene& scene) { return play_variant<Variant::vector>(scene); }

}  // namespace kinecue::bench
