// The scenes whose hashes are pinned, and whose snapshots are the fixtures of the format's versions.
#pragma once

#include <array>
#include <cstdint>

#include "kinecue/kinecue.hpp"

namespace kinecue::test {

/// Starts all of scene.yaml, and a one-call move for each ease and each type.
inline void start_scene(World& world) {
  Tweens& tweens = world.tweens();
  for (int ease = 0; ease <= static_cast<int>(Ease::spring); ++ease) {
    const Target target = world.targets().create();
    const Time duration = std::chrono::milliseconds(2000 + 131 * ease);
    for (const char* property : {"fill", "gold", "uv", "rect", "tint"}) {
      tweens.to(target, property, 1000.5 + ease, duration, static_cast<Ease>(ease));
    }
    tweens.to(target, "aim", {10 * ease, 77, -40}, duration, static_cast<Ease>(ease));
    tweens.by(target, "wind", {0.1, -7, 3}, duration, static_cast<Ease>(ease));
    if (ease % 5 == 0) world.targets().set_time_scale(target, 0.37);
  }

  tweens.define("built", Tween::by("angle", 33, 0.4).ease(Ease::back_in).then(Tween::play("flare")).repeat(forever));
  for (const double speed : {1.0, 0.73, 2.9}) {
    const Target target = world.targets().create();
    world.targets().set_time_scale(target, speed);
    for (const char* tween : {"families", "patrol", "built"}) tweens.play(tween, target, {.tags = {"scene"}});
    world.machines().start("sums", target);
  }
  tweens.play("flare", world.targets().create(), {.speed = -0.2, .keep = true});
  tweens.pause(tweens.play("paths", world.targets().create(), {.with = {{"goal", {1, 2}}}, .delay = 0.2}), 2);
}

/// Starts all of worked_out.yaml, and what only code can play.
inline void start_worked_out_scene(World& world) {
  Tweens& tweens = world.tweens();
  for (const double speed : {1.0, 0.73, 2.9}) {
    std::array<Target, 6> all{};
    for (Target& target : all) world.targets().set_time_scale(target = world.targets().create(), speed);
    const PlayOptions options = {.roles = {{"foe", all[0]}, {"cards", all[3]}, {"cards", all[4]}, {"cards", all[5]}}};
    tweens.play("wander", all[0]);
    tweens.play("hunt", all[1], options);
    tweens.play("deal", all[2], options);
    tweens.finish(tweens.play("flipbook", all[2], {.with = {{"t", 1.7}}}));
    tweens.play(Tween::to("scale", StepValue::follow("foe", "random(1, 2)"), 9).role("foe"), all[1], options);
    tweens.fade(all[1], 0.1, 8, "snappy");
    world.targets().destroy(all[4]);
  }
}

/// Starts all of fight.yaml: fighters that hit each other round a ring.
inline void start_fight_scene(World& world) {
  std::array<Target, 3> all{};
  for (Target& target : all) target = world.targets().create(100 + world.targets().count());
  for (std::size_t at = 0; at < all.size(); ++at) {
    world.targets().set(all[at], "position.x", 1.3 * static_cast<double>(at));
    world.targets().set_time_scale(all[at], 1 + 0.37 * static_cast<double>(at));
    const Target next = all[(at + 1) % all.size()];
    world.machines().start("fighter", all[at], {.roles = {{"foe", next}, {"crowd", all[0]}, {"crowd", next}}});
  }
}

/// Folds in the hash of every frame, so that a value that differs only for a while still shows.
inline std::uint64_t run_scene(World& world, int frames) {
  std::uint64_t sum = 0;
  for (int frame = 0; frame < frames; ++frame) {
    world.update(Time::from_ticks(12'000));
    sum = sum * 1'000'003 + world.hash();
  }
  return sum;
}

}  // namespace kinecue::test
