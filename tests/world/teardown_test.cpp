// What the game's functions hold may call the world as it ends.
#include <gtest/gtest.h>

#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "support/world.hpp"

namespace kinecue::test {
namespace {

constexpr std::string_view teardown_data = R"(
host: {actions: [act], guards: [open]}
effects: [{id: glow, file_path: f, loop: true}]
machines: {m: {states: {a: {spawn: glow}, b: {}}, transitions: [{from: a, event: go, to: b}]}}
)";

class Farewell {
 public:
  explicit Farewell(std::function<void()> last_words) : last_words_(std::move(last_words)) {}
  Farewell(const Farewell&) = delete;
  Farewell& operator=(const Farewell&) = delete;
  ~Farewell() { last_words_(); }

 private:
  std::function<void()> last_words_;
};

using Held = std::shared_ptr<Farewell>;
using Holder = std::function<void(World& world, const Held& held)>;

struct Keeper : State<> {
  explicit Keeper(Held given) : held(std::move(given)) {}
  Held held;
};

Tween calling(const Held& held) {
  return Tween::sequence({Tween::wait(1), Tween::call([held](Playback) {})});
}

/// Every way in which a world can come to hold an object of the game's.
std::vector<Holder> holders() {
  return {
      [](World& world, const Held& held) {
        world.tweens().on_stop(world.tweens().fade(world.targets().create(), 0, 1), [held] {});
      },
      [](World& world, const Held& held) {
        world.tweens().define("calls", calling(held));
        world.tweens().play("calls", world.targets().create());
      },
      [](World& world, const Held& held) {
        world.tweens().define("replaced", calling(held));
        world.tweens().define("replaced", Tween::wait(1));
      },
      [](World& world, const Held& held) {
        const Progress jump = [held](double, double end, double, double) { return end; };
        world.tweens().define("jumps", Tween::to("opacity", 0, 1).progress(jump));
        world.tweens().play("jumps", world.targets().create());
      },
      [](World& world, const Held& held) { world.tweens().set_ease("mine", [held](float u) { return u; }); },
      [](World& world, const Held& held) {
        world.targets().bind(
            world.targets().create(), "opacity", [held] { return 1.0F; }, [held](float) {});
      },
      [](World& world, const Held& held) { world.subscribe(Phase::update, [held](Time) {}); },
      [](World& world, const Held& held) { world.machines().set_action("act", [held](const HostCall&) {}); },
      [](World& world, const Held& held) {
        world.machines().set_guard("open", [held](const HostCall&) { return true; });
      },
      [](World& world, const Held& held) {
        world.machines().attach("m", "a", StateClass::of<Keeper>(held));
        world.machines().start("m", world.targets().create());
      },
      [](World& world, const Held& held) {
        world.machines().define({"coded", {{"only", StateClass::of<Keeper>(held)}}});
        world.machines().start("coded", world.targets().create());
      },
  };
}

/// Uses every system as it is destroyed, and counts that it was.
Held busybody(World& world, int& farewells) {
  const Target target = world.targets().create();
  const Machine machine = world.machines().start("m", target);
  world.tweens().on_stop(world.tweens().fade(target, 0, 1), [] { ADD_FAILURE() << "a callback ran"; });
  return std::make_shared<Farewell>([&world, &farewells, target, machine] {
    ++farewells;
    world.machines().send(machine, "go");
    world.machines().start("coded", target);
    world.effects().spawn("glow", {.parent = target});
    world.tweens().play("calls", target);
    world.tweens().play("jumps", target);
    world.update(1);
    EXPECT_TRUE(world.targets().destroy(target));
    world.tweens().stop(Selection::all());
    for (const Event& event : world.pending_events()) describe(event);
  });
}

TEST(Teardown, WhateverHoldsAnObjectItsDestructorMayCallTheWorld) {
  for (const Holder& hold : holders()) {
    int farewells = 0;
    {
      World world = make_world(teardown_data);
      hold(world, busybody(world, farewells));
      EXPECT_EQ(farewells, 0);
    }
    EXPECT_EQ(farewells, 1);
  }
}

TEST(Teardown, ACheckpointKeepsNothingPastItsWorld) {
  for (const Holder& hold : holders()) {
    for (const bool is_taken_back : {false, true}) {
      int farewells = 0;
      Checkpoint before;
      Checkpoint after;
      {
        World world = make_world(teardown_data);
        Held held = busybody(world, farewells);
        world.checkpoint(before);
        hold(world, std::exchange(held, nullptr));
        world.checkpoint(after);
        EXPECT_TRUE(world.roll_back(is_taken_back ? before : after));
        EXPECT_EQ(farewells, 0);
      }
      EXPECT_EQ(farewells, 1);
    }
  }
}

TEST(Teardown, AWorldThatIsAssignedToEndsBeforeTheNewOneTakesItsPlace) {
  int farewells = 0;
  World world = make_world(teardown_data);
  for (const Holder& hold : holders()) hold(world, busybody(world, farewells));
  World next;
  const Target newcomer = next.targets().create();
  world = std::move(next);
  EXPECT_EQ(farewells, holders().size());
  EXPECT_TRUE(world.targets().is_alive(newcomer));
}

TEST(Teardown, ADestructorMayGiveTheWorldAnotherObjectToHold) {
  const auto library = make_library(teardown_data);
  for (const Holder& first : holders()) {
    for (const Holder& second : holders()) {
      int farewells = 0;
      {
        World world(library);
        const auto last_words = [&] { farewells += world.targets().destroy(world.targets().create()) ? 1 : 0; };
        first(world, std::make_shared<Farewell>(
                         [&world, &second, last_words] { second(world, std::make_shared<Farewell>(last_words)); }));
      }
      EXPECT_EQ(farewells, 1);
    }
  }
}

TEST(Teardown, ADestructorThatDestroysATargetDoesNotReachItsGetter) {
  int reads = 0;
  {
    World world;
    const Target target = world.targets().create();
    world.targets().bind(
        target, "opacity", [&reads] { return static_cast<float>(++reads); }, [](float) {});
    const auto held = std::make_shared<Farewell>([&world, target] { world.targets().destroy(target); });
    world.subscribe(Phase::update, [held](Time) {});
    reads = 0;
  }
  EXPECT_EQ(reads, 0);
}

}  // namespace
}  // namespace kinecue::test
