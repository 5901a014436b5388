// Whole worlds: one where everything waits, one that mixes everything as a game does, and one that is rolled back.
#include <array>
#include <random>
#include <utility>

#include "bench/tween_jobs.hpp"
#include "kinecue/kinecue.hpp"

namespace kinecue::bench {
namespace {

constexpr std::string_view game_data = R"(
tweens:
  later: {to: {position: 1}, delay: 86400}
  breathe: {to: {scale: 1.1}, duration: 0.6, ease: sine_in_out, repeat: forever, repeat_mode: yoyo, on_stop: revert}
  sway: {to: {angle: 8}, duration: 0.9, ease: sine_in_out, repeat: forever, repeat_mode: yoyo}
  glow:
    repeat: forever
    sequence: [{to: {opacity: 0.5, color: "#f80"}, duration: 0.3}, {to: {opacity: 1, color: "#fff"}, duration: 0.4}]
  lunge:
    sequence:
      - {by: {position.x: -0.3}, duration: 0.1, ease: quad_out}
      - parallel: [{by: {position.x: 1.3}, duration: 0.2, ease: back_out}, {punch: {scale: 0.2}}]
      - emit: strike
      - {by: {position.x: -1}, duration: 0.3, ease: sine_in_out}
  flinch: {parallel: [{from: {color: "#f00"}, duration: 0.25}, {shake: {position: 0.1}, duration: 0.25}]}
  burst: {to: {scale: 2, opacity: 0}, duration: 0.4, ease: expo_out}
effects:
  - {id: decal, file_path: fx/decal, loop: true}
  - {id: aura, file_path: fx/aura, loop: true}
  - {id: spark, file_path: fx/spark, duration: 0.4, tween: burst, repeat_count: 64}
machines:
  sentry:
    states: [asleep, awake]
    transitions: [{from: asleep, after: 86400, to: awake}]
  fighter:
    variables: {hits: 0}
    states:
      idle: {play: breathe}
      attack: {play: lunge, spawn: aura}
      hurt: {enter: [{play: flinch}, {spawn: spark}]}
    transitions:
      - {from: idle, after: 0.3 + random(), to: attack}
      - {from: attack, event: strike, do: {spawn: spark, offset: [1, 0, 0]}}
      - {from: attack, event: done.tween.lunge, to: idle}
      - {from: any, event: hit, to: hurt, do: {set: {hits: hits + 1}}}
      - {from: hurt, after: 0.25, to: idle}
)";

World make_world(const WorldOptions& options = {}) {
  return World(load({Buffer{"bench.yaml", game_data}}).library, options);
}

void idle_frame(benchmark::State& state) {
  World world = make_world();
  for (std::int64_t index = 0; index < state.range(0); ++index) {
    const Target target = world.targets().create();
    world.tweens().play("later", target);
    world.machines().start("sentry", target);
    world.effects().spawn("decal");
  }
  world.update(frame_seconds);
  world.update(frame_seconds);
  for ([[maybe_unused]] auto pass : state) world.update(frame_seconds);
  report_items(state, state.range(0));
}

/// Fighters that attack and are hit, among props that sway or glow.
class Game {
 public:
  Game(std::size_t fighters, std::size_t props, std::size_t decals, const WorldOptions& options = {})
      : world(make_world(options)), positions_(fighters + props, glm::vec3(0)) {
    for (std::size_t index = 0; index < positions_.size(); ++index) {
      const Target target = world.targets().create();
      world.targets().bind(target, "position", &positions_[index]);
      if (index < fighters) {
        fighters_.push_back(world.machines().start("fighter", target));
      } else {
        world.tweens().seek(world.tweens().play(index % 4 == 0 ? "glow" : "sway", target),
                            0.013 * static_cast<double>(index));
      }
    }
    for (std::size_t index = 0; index < decals; ++index) world.effects().spawn("decal");
    for (int warm_up = 0; warm_up < 300; ++warm_up) frame();
  }

  /// Each fighter is hit about once in three seconds.
  void frame() {
    for (owed_ += fighters_.size(); owed_ >= 180; owed_ -= 180)
      world.machines().send(fighters_[random_() % fighters_.size()], "hit");
    world.update(frame_seconds);
  }

  World world;

 private:
  std::vector<glm::vec3> positions_;
  std::vector<Machine> fighters_;
  std::mt19937 random_{1};
  std::size_t owed_ = 0;
};

void game_frame(benchmark::State& state) {
  Game game(1000, 4000, 2000);
  for ([[maybe_unused]] auto pass : state) game.frame();
  report_items(state, 1);
}

// With the fighters' own, this makes about 200 playbacks and 200 effects.
Game make_fight(const WorldOptions& options = {}) { return {50, 135, 170, options}; }

/// Draws nothing, so that only the world's side of its calls is timed.
class BlankBackend final : public EffectBackend {
 public:
  std::optional<Object> create(const EffectRow& /*row*/) override { return ++created_; }
  void start(Object /*object*/, const Pose& /*pose*/, Time /*age*/) override {}
  void move(Object /*object*/, const Pose& /*pose*/) override {}
  void stop(Object /*object*/) override {}
  void destroy(Object /*object*/) override {}

 private:
  Object created_ = 0;
};

WorldOptions options_with(EffectBackend* backend) {
  return backend != nullptr ? WorldOptions{.backends = {{1, backend}}} : WorldOptions();
}

void fight_frame(benchmark::State& state, bool has_backend) {
  BlankBackend backend;
  Game game = make_fight(options_with(has_backend ? &backend : nullptr));
  for ([[maybe_unused]] auto pass : state) game.frame();
  report_items(state, 1);
}

void fight_rollback(benchmark::State& state) {
  Game game = make_fight();
  const std::uint64_t hash = game.world.hash();
  std::vector<std::byte> bytes;
  for ([[maybe_unused]] auto pass : state) {
    game.world.save(bytes);
    if (!game.world.restore(bytes)) return state.SkipWithError("the snapshot was refused");
  }
  if (game.world.hash() != hash) return state.SkipWithError("the restored world is another");
  state.counters["bytes"] = static_cast<double>(bytes.size());
  report_items(state, 1);
}

// Netcode keeps a ring, which does not stay in the nearer caches as one checkpoint might. Each pass goes to the next
// frame of the ring and copies it into the place before, so every rollback has a frame's changes to deal with.
void fight_checkpoint(benchmark::State& state, bool has_backend) {
  BlankBackend backend;
  Game game = make_fight(options_with(has_backend ? &backend : nullptr));
  std::array<Checkpoint, 8> ring;
  for (Checkpoint& checkpoint : ring) {
    game.frame();
    game.world.checkpoint(checkpoint);
  }
  std::size_t place = 0;
  for ([[maybe_unused]] auto pass : state) {
    const std::size_t next = (place + 1) % ring.size();
    const Time before = game.world.now();
    if (!game.world.roll_back(ring[next]) || game.world.now() == before) {
      return state.SkipWithError("the world did not go to another frame");
    }
    game.world.checkpoint(ring[std::exchange(place, next)]);
  }
  state.counters["bytes"] = static_cast<double>(ring[0].size());
  report_items(state, 1);
}

BENCHMARK(idle_frame)->Name("idle/kinecue")->Arg(100'000)->Iterations(100'000);
BENCHMARK(game_frame)->Name("game/kinecue")->Iterations(600);
BENCHMARK_CAPTURE(fight_frame, headless, false)->Name("fight/frame");
BENCHMARK_CAPTURE(fight_frame, drawn, true)->Name("fight/frame_with_backend");
BENCHMARK(fight_rollback)->Name("fight/rollback");
BENCHMARK_CAPTURE(fight_checkpoint, headless, false)->Name("fight/checkpoint");
BENCHMARK_CAPTURE(fight_checkpoint, drawn, true)->Name("fight/checkpoint_with_backend");

[[maybe_unused]] const bool are_scenes_added = add_ratios({
    {7,
     "waiting playback + machine + effect, 100000",
     "idle/kinecue/100000",
     {"uniform/kinecue/100000"},
     Ratio::Goal::within,
     0.01},
    {7, "a game's frame: 1000 fighters, 4000 props", "game/kinecue", {}},
    {7, "save and restore of a fight", "fight/rollback", {"fight/frame"}, Ratio::Goal::within, 100},
    {7, "its snapshot", "fight/rollback", {}, Ratio::Goal::within, 0, "bytes"},
    {7, "checkpoint and roll back a fight", "fight/checkpoint", {"fight/frame"}, Ratio::Goal::within, 8},
    {7,
     "the same with an effect backend",
     "fight/checkpoint_with_backend",
     {"fight/frame_with_backend"},
     Ratio::Goal::within,
     8},
    {7, "its checkpoint", "fight/checkpoint", {}, Ratio::Goal::within, 0, "bytes"},
});

}  // namespace
}  // namespace kinecue::bench
