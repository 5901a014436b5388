// Plays the everyday workloads on both sides, checks that they show the same, and times them.
#include "bench/everyday.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <random>

#include "bench/ratios.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace kinecue::bench {
namespace {

/// One side's memory, and who plays what from which age. Both sides get the same.
struct Cast {
  struct Group {
    const TweenShape* shape;
    std::size_t first_sprite;
    std::vector<int> ages;
  };

  Cast(const EverydayWorkload& workload, std::size_t actors) {
    std::mt19937 random(1);
    const std::size_t count = workload.shapes.size();
    for (const TweenShape& shape : workload.shapes) {
      Group group{&shape, shapes.size(), std::vector<int>((actors + groups.size()) / count)};
      for (int& age : group.ages) age = static_cast<int>(random() % static_cast<unsigned>(shape.frames));
      shapes.insert(shapes.end(), group.ages.size() * shape.sprites, &shape);
      groups.push_back(std::move(group));
      longest = std::max(longest, shape.frames);
    }
    sprites.resize(shapes.size());
    extras.resize(shapes.size());
  }

  Actor actor(std::size_t sprite) { return {&sprites[sprite], &extras[sprite]}; }

  std::vector<Group> groups;
  /// For each sprite.
  std::vector<const TweenShape*> shapes;
  std::vector<Sprite> sprites;
  std::vector<Extras> extras;
  int longest = 0;
};

class KinecueSide {
 public:
  KinecueSide(const EverydayWorkload& workload, std::size_t actors) : cast(workload, actors), world_(workload.library) {
    for (std::size_t sprite = 0; sprite < cast.sprites.size(); ++sprite) add_target(sprite);
    for (int age = cast.longest - 1; age >= 0; --age) {
      frame();
      for (const Cast::Group& group : cast.groups) {
        for (std::size_t at = 0; at < group.ages.size(); ++at) {
          if (group.ages[at] == age) play(group.first_sprite + at * group.shape->sprites);
        }
      }
    }
  }

  // The sprites' targets were the world's first, so a target's index is its sprite's.
  void frame() {
    world_.update(1.0 / 60);
    for (const Event& event : world_.events()) {
      if (event.type == EventType::tween_completed) play(event.target.index);
      if (event.type == EventType::emitted) ++cast.extras[event.target.index].heard;
    }
  }

  Cast cast;

 private:
  void add_target(std::size_t sprite) {
    Targets& targets = world_.targets();
    const Target target = targets_.emplace_back(targets.create());
    const Actor actor = cast.actor(sprite);
    targets.bind(target, "position", &actor.sprite->position);
    targets.bind(target, "scale", &actor.sprite->scale);
    targets.bind(target, "opacity", &actor.sprite->opacity);
    if (!cast.shapes[sprite]->binds_extras) return;
    targets.bind(target, "rotation", &actor.extras->rotation);
    targets.bind(target, "flash", &actor.extras->flash);
    targets.bind(target, "game_speed", &actor.extras->game_speed);
    targets.bind(target, "amount", &actor.extras->amount);
  }

  void play(std::size_t sprite) {
    const TweenShape& shape = *cast.shapes[sprite];
    shape.play(world_.tweens(), shape.tween, &targets_[sprite], cast.actor(sprite));
  }

  World world_;
  std::vector<Target> targets_;
};

class TweenySide {
 public:
  TweenySide(const EverydayWorkload& workload, std::size_t actors) : cast(workload, actors) {
    for (const auto& [shape, first_sprite, ages] : cast.groups) {
      peers_.push_back(shape->make_peer(shape->frames, cast.actor(first_sprite), shape->sprites, ages));
    }
  }

  void frame() {
    for (const std::unique_ptr<Peer>& peer : peers_) peer->frame();
  }

  Cast cast;

 private:
  std::vector<std::unique_ptr<Peer>> peers_;
};

/// Tweeny cuts its time to whole units, and an integer towards zero.
bool shows_the_same(Actor ours, Actor theirs, glm::vec3 shake) {
  const auto is_near = [](float left, float right) { return std::abs(left - right) <= 0.003F; };
  for (int axis = 0; axis < 3; ++axis) {
    const float position = ours.sprite->position[axis];
    if (shake[axis] > 0 ? !(std::abs(position) <= shake[axis]) : !is_near(position, theirs.sprite->position[axis])) {
      return false;
    }
    if (!is_near(ours.sprite->scale[axis], theirs.sprite->scale[axis])) return false;
  }
  return is_near(ours.sprite->opacity, theirs.sprite->opacity) && is_near(ours.extras->flash, theirs.extras->flash) &&
         is_near(ours.extras->rotation.z / 360, theirs.extras->rotation.z / 360) &&
         is_near(ours.extras->game_speed, theirs.extras->game_speed) &&
         std::abs(ours.extras->amount - theirs.extras->amount) <= 1 && ours.extras->heard == theirs.extras->heard;
}

/// Compares every sprite in every frame of two plays. Gives what is wrong, or nothing.
std::string compare_sides(const EverydayWorkload& workload, std::size_t actors) {
  if (workload.library == nullptr) return "its data does not load";
  KinecueSide ours(workload, actors);
  TweenySide theirs(workload, actors);
  const std::vector<const TweenShape*>& shapes = ours.cast.shapes;
  std::vector<bool> has_moved(shapes.size());
  for (int frame = 0; frame < 2 * ours.cast.longest; ++frame) {
    ours.frame();
    theirs.frame();
    for (std::size_t sprite = 0; sprite < shapes.size(); ++sprite) {
      if (!shows_the_same(ours.cast.actor(sprite), theirs.cast.actor(sprite), shapes[sprite]->shake)) {
        return shapes[sprite]->tween.to_string() + " differs from Tweeny's in frame " + std::to_string(frame);
      }
      if (ours.cast.sprites[sprite].position.x != 0) has_moved[sprite] = true;
    }
  }
  for (std::size_t sprite = 0; sprite < shapes.size(); ++sprite) {
    if (shapes[sprite]->shake.x > 0 && !has_moved[sprite]) return shapes[sprite]->tween.to_string() + " does not shake";
  }
  return {};
}

/// A workload at one size, which is checked only once, however often it is timed.
struct Match {
  EverydayWorkload workload;
  std::size_t actors;
  std::optional<std::string> fault{};
};

/// Tweeny allocates each tween, and should not be slowed by the holes that earlier benchmarks left.
void tidy_heap() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

template <class Side>
void time_side(benchmark::State& state, const std::shared_ptr<Match>& match) {
  if (!match->fault) match->fault = compare_sides(match->workload, match->actors);
  if (!match->fault->empty()) return state.SkipWithError(match->fault->c_str());
  tidy_heap();
  Side side(match->workload, match->actors);
  // Every tween ends and starts again once, so that what is timed is the steady state.
  for (int frame = 0; frame < side.cast.longest; ++frame) side.frame();
  for ([[maybe_unused]] auto pass : state) side.frame();
  report_items(state, state.range(0));
}

void add_match(const EverydayWorkload& workload, std::int64_t actors, double goal) {
  const auto match = std::make_shared<Match>(Match{workload, static_cast<std::size_t>(actors)});
  const auto add = [&](const char* side, auto time) {
    const std::string name = std::string("everyday_") + workload.name + side;
    benchmark::RegisterBenchmark(name.c_str(), time, match)->Arg(actors)->Iterations(1'000'000 / actors);
    return name + "/" + std::to_string(actors);
  };
  const std::string ours = add("/kinecue", time_side<KinecueSide>);
  const std::string theirs = add("/tweeny", time_side<TweenySide>);
  const std::string label = workload.name + (", " + std::to_string(actors)) + " objects";
  add_ratios({{0, label, ours, {theirs}, Ratio::Goal::times_faster, goal}});
}

[[maybe_unused]] const bool is_everyday_added = [] {
  std::vector<EverydayWorkload> workloads = single_shapes();
  workloads.push_back(sample_data_mix());
  for (const EverydayWorkload& workload : workloads) add_match(workload, 10'000, workload.goal);
  for (const EverydayWorkload& workload : workloads) add_match(workload, 100, 1);
  return true;
}();

}  // namespace
}  // namespace kinecue::bench
